"""What a tray tells the broker. The stored games are the outbox: only a cursor into them is kept."""

import logging
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
from paho.mqtt.client import MQTTMessage

from firmware.mqtt import protocol
from firmware.mqtt.address import Address
from firmware.mqtt.connection import BrokerConnection
from firmware.mqtt.home_assistant import announcements
from firmware.mqtt.protocol import StateMessage, Wanted, checked, to_message
from firmware.mqtt.topic_claim import TopicClaim
from firmware.network import RateLimiter
from firmware.stats.game_report import GameReport
from firmware.stats.results import ResultsDatabase
from firmware.stats.sync import readable_report
from firmware.store.games import GameStore
from firmware.store.lineage import Lineage, lineage_of
from firmware.store.model import StoredGame
from firmware.table.effects import FreeThrow
from firmware.table.events import GameOffer
from hardware.settings import TableSettings

log = logging.getLogger(__name__)

BATCH = 50
MOST_WAITING_BOARDS = 8
BACKLOGS_A_SECOND = 20


class Publisher:
    """`show` may be called from any thread, and `work` from the updater's, each time that `wake` asks."""

    def __init__(
        self,
        address: Address,
        table: TableSettings,
        wake: Callable[[], None],
        data: Path,
        on_offer: Callable[[GameOffer | None], None] | None = None,
    ) -> None:
        self._table, self._on_offer = table.title, on_offer
        self._address = address
        self._claim = TopicClaim(table.name, data)
        self._rival: StateMessage | None = None  # of a tray that this one must give way to
        self._wake = wake
        self._lock = threading.Lock()
        self._game: dict[str, Any] | None = None
        self._throws: Sequence[FreeThrow] = ()
        self._too_long: str | None = None
        self._log: str | None = None
        self._latest = 0
        self._lineage: Lineage | None = None  # until the store has been read
        self._wanted: set[tuple[str, int]] = set()
        self._backlogs = RateLimiter(BACKLOGS_A_SECOND, BACKLOGS_A_SECOND)
        self._in_flight: tuple[str | None, int, set[int]] | None = None  # log, cursor, and message ids
        self._acknowledged: set[int] = set()
        self._prepare_connection()
        self.all_sent = False

    @property
    def connected(self) -> bool:
        return self._broker.connected

    @property
    def _history(self) -> str | None:
        return self._lineage.history(self._claim.tray) if self._lineage else None

    def start(self) -> None:
        self._broker.start()

    def close(self) -> None:
        if self._broker.connected:
            self._client.publish(self._topic(protocol.STATUS), protocol.OFFLINE, retain=True)
        self._broker.close()

    def show(self, report: GameReport | None, throws: Sequence[FreeThrow]) -> None:
        """Each throw is sent once, and only as it happens: lights have no use for an old one."""
        self._game = self._message(report) if report else None
        self._publish_state()
        sent, self._throws = self._throws, throws
        for throw in reversed(throws):
            if throw not in sent and self._broker.connected:
                self._send(protocol.THROW, {"table": self._table, **throw.as_json()})

    def work(self, store: GameStore, results: ResultsDatabase) -> None:
        if self._rival is not None:
            self._move(self._rival)
        position = results.note("log"), results.note("cursor", 0), lineage_of(store)
        if position != (self._log, self._latest, self._lineage):
            with self._lock:
                self._log, self._latest, self._lineage = position
            self._publish_state()
        self._send_finished_games(store, results)
        while self._wanted:
            log_id, after = self._wanted.pop()
            if log_id == self._log:
                self._send_backlog(store, after)

    def _prepare_connection(self) -> None:
        self._root = f"{self._address.prefix}/{self._claim.level}"
        heard = [self._topic(protocol.WANTED), self._topic(protocol.STATE)]
        heard += [self._topic(protocol.OFFER)] if self._on_offer else []
        self._broker = BrokerConnection(self._address, heard, self._connection_changed, self._heard)
        self._client = self._broker.client
        self._client.will_set(self._topic(protocol.STATUS), protocol.OFFLINE, qos=1, retain=True)
        self._client.on_publish = self._published

    def _state_heard(self, payload: bytes) -> None:
        state = checked(protocol.decode(payload), StateMessage)
        if self._claim.yields_to(state):
            self._rival = state
            self._wake()
        elif state.claim != self._claim.own:
            self._announce()  # which the other tray hears, and which puts right what it overwrote

    def _move(self, rival: StateMessage) -> None:
        """A last will cannot be changed, so it takes a new connection. The old topic is left as it is."""
        self._broker.close()
        self._claim.cede(rival)
        self._rival = self._in_flight = None
        self._prepare_connection()
        self._broker.start()

    def _topic(self, leaf: str) -> str:
        return f"{self._root}/{leaf}"

    def _send(self, leaf: str, message: dict[str, Any], **options: Any) -> int:
        """Returns the message's id."""
        payload = protocol.encode({"version": protocol.VERSION, **message})
        return self._client.publish(self._topic(leaf), payload, **options).mid

    def _message(self, report: GameReport) -> dict[str, Any] | None:
        try:
            return to_message(report)
        except ValueError as error:
            if self._too_long != report.uid:
                log.warning("A game is not published: %s.", error)
            self._too_long = report.uid
            return None

    def _publish_state(self) -> None:
        with self._lock:
            if self._broker.connected and self._rival is None:
                state = {"table": self._table, "log": self._log, "latest": self._latest, "game": self._game}
                state |= {"tray": self._claim.tray, "claim": msgspec.to_builtins(self._claim.own)}
                state |= {"takes_offers": True} if self._on_offer else {}
                lineage = self._lineage and {"history": self._history, "replaced": self._lineage.replaced}
                self._send(protocol.STATE, {**state, **(lineage or {})}, retain=True)

    def _connection_changed(self, connected: bool) -> None:
        if connected:
            self._announce()
            self._wake()

    def _announce(self) -> None:
        self._client.publish(self._topic(protocol.STATUS), protocol.ONLINE, retain=True)
        self._publish_state()
        if prefix := self._address.discovery:
            for topic, sensor in announcements(prefix, self._root, self._claim.tray, self._table):
                self._client.publish(topic, protocol.encode(sensor), retain=True)

    def _published(self, _client: object, _data: object, message_id: int, *_: object) -> None:
        if self._in_flight:
            self._acknowledged.add(message_id)
            self._wake()

    def _heard(self, message: MQTTMessage) -> None:
        if message.topic.endswith(f"/{protocol.WANTED}"):
            wanted = checked(protocol.decode(bytes(message.payload)), Wanted)
            if len(self._wanted) < MOST_WAITING_BOARDS and self._backlogs.take(""):
                self._wanted.add((wanted.log, wanted.after))
                self._wake()
        elif not message.payload:  # a board took the topic for one left behind, just as this tray came on
            if message.topic.endswith(f"/{protocol.STATE}"):
                self._announce()
        elif message.topic.endswith(f"/{protocol.OFFER}"):
            if self._on_offer:
                self._on_offer(protocol.offer_from(protocol.decode(bytes(message.payload))))
        elif not message.retain:  # a retained state may be from a tray long gone
            self._state_heard(bytes(message.payload))

    def _send_finished_games(self, store: GameStore, results: ResultsDatabase) -> None:
        """One batch at a time. The cursor moves when the broker has it all; paho sends again till then."""
        if self._in_flight:
            log_id, cursor, message_ids = self._in_flight
            if not message_ids <= self._acknowledged:
                return
            self._in_flight = None
            if log_id == self._log:
                results.add(notes={"sent": cursor})
        sent = results.note("sent", 0)
        self.all_sent = sent >= self._latest
        if self.all_sent or not self._broker.connected:
            return
        games, cursor = self._changes(store, sent)
        self._acknowledged.clear()
        message_ids = set()
        self._in_flight = self._log, cursor, message_ids
        for game in games:
            # An unfinished game is news only if it was once finished, and an undo reopened it.
            news = game.change <= cursor if game.over else results.knows(game.uid)
            if news and (message := self._stored_message(game)):
                message_ids.add(self._send(protocol.GAME, message, qos=1))
        self._wake()

    def _send_backlog(self, store: GameStore, after: int) -> None:
        games, upto = self._changes(store, after)
        messages: list[dict[str, Any]] = []
        size = 0
        for game in games:
            if message := self._stored_message(game):
                size += len(protocol.encode(message))
                if messages and size > protocol.LARGEST_MESSAGE // 2:
                    upto = min(upto, game.change - 1)
                    break
                messages.append(message)
        span = {"log": self._log, "history": self._history, "after": after, "upto": upto}
        self._send(protocol.BACKLOG, {**span, "games": messages})

    def _changes(self, store: GameStore, after: int) -> tuple[list[StoredGame], int]:
        """The next games to have changed, and the cursor up to which they are all that did."""
        games = store.changed_since(after, BATCH)
        return games, min(games[-1].change, self._latest) if len(games) == BATCH else self._latest

    def _stored_message(self, game: StoredGame) -> dict[str, Any] | None:
        report = readable_report(game, self._table)
        return self._message(replace(report, history=self._history)) if report else None
