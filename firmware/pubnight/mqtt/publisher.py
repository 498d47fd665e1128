"""What a tray tells the broker. The stored games are the outbox: only a cursor into them is kept."""

import logging
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from paho.mqtt.client import MQTTMessage

from firmware.pubnight.board import free_throw
from firmware.pubnight.limits import Buckets
from firmware.pubnight.mqtt import topics
from firmware.pubnight.mqtt.address import Address
from firmware.pubnight.mqtt.broker import Broker
from firmware.pubnight.mqtt.claim import TopicClaim
from firmware.pubnight.mqtt.discovery import announcements
from firmware.pubnight.records.intake import readable_report
from firmware.pubnight.records.ledger import Ledger
from firmware.pubnight.report import (
    VERSION,
    GameReport,
    Malformed,
    check_version,
    id_field,
    number_field,
    to_message,
)
from firmware.store.games import GameStore
from firmware.store.lineage import Lineage, lineage_of
from firmware.store.model import StoredGame
from firmware.table.effects import FreeThrow

log = logging.getLogger(__name__)

BATCH = 50
MOST_WAITING_BOARDS = 8
BACKLOGS_A_SECOND = 20


class Publisher:
    """`show` may be called from any thread, and `work` from the ledger's, each time that `wake` asks."""

    def __init__(
        self, address: Address, table_setting: str, wake: Callable[[], None], data: Path | None = None
    ) -> None:
        self._table = topics.table_title(table_setting)
        self._address = address
        self._claim = TopicClaim(table_setting, data)
        self._rival: dict[str, Any] | None = None  # the state of a tray that this one must give way to
        self._wake = wake
        self._lock = threading.Lock()
        self._game: dict[str, Any] | None = None
        self._throws: Sequence[FreeThrow] = ()
        self._too_long: str | None = None
        self._log: str | None = None
        self._latest = 0
        self._lineage: Lineage | None = None  # until the store has been read
        self._wanted: set[tuple[str, int]] = set()
        self._backlogs = Buckets(BACKLOGS_A_SECOND, BACKLOGS_A_SECOND)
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
            self._client.publish(self._topic(topics.STATUS), topics.OFFLINE, retain=True)
        self._broker.close()

    def show(self, report: GameReport | None) -> None:
        self._game = self._message(report) if report else None
        self._publish_state()

    def show_throws(self, throws: Sequence[FreeThrow]) -> None:
        """The latest first. Each is sent once, and only as it happens: lights have no use for an old one."""
        sent, self._throws = self._throws, throws
        for throw in reversed(throws):
            if throw not in sent and self._broker.connected:
                message = {"version": VERSION, "table": self._table, **free_throw(throw)}
                self._client.publish(self._topic(topics.THROW), topics.encode(message))

    def work(self, store: GameStore, ledger: Ledger) -> None:
        if self._rival is not None:
            self._move(self._rival)
        position = ledger.note("log"), ledger.note("cursor", 0), lineage_of(store)
        if position != (self._log, self._latest, self._lineage):
            with self._lock:
                self._log, self._latest, self._lineage = position
            self._publish_state()
        self._send_finished_games(store, ledger)
        while self._wanted:
            log_id, after = self._wanted.pop()
            if log_id == self._log:
                self._send_backlog(store, after)

    def _prepare_connection(self) -> None:
        self._root = f"{self._address.prefix}/{self._claim.level}"
        heard = [self._topic(topics.WANTED), self._topic(topics.STATE)]
        self._broker = Broker(self._address, heard, self._connection_changed, self._asked)
        self._client = self._broker.client
        self._client.will_set(self._topic(topics.STATUS), topics.OFFLINE, qos=1, retain=True)
        self._client.message_callback_add(self._topic(topics.STATE), self._state_heard)
        self._client.on_publish = self._published

    def _state_heard(self, _client: object, _data: object, message: MQTTMessage) -> None:
        """A retained one may be from a tray long gone, whose place this one has taken."""
        if message.retain or not message.payload:
            return
        try:
            check_version(state := topics.decode(bytes(message.payload)))
            number_field(state, "latest")
            if self._claim.is_own(state):
                return
            if self._claim.yields_to(state):
                self._rival = state
                self._wake()
            else:
                self._announce()  # which the other tray hears, and which puts right what it overwrote
        except Malformed as error:
            self._broker.complain(message.topic, error)

    def _move(self, rival: dict[str, Any]) -> None:
        """A last will cannot be changed, so it takes a new connection. The old topic is left as it is."""
        self._broker.close()
        self._claim.cede(rival)
        self._rival = self._in_flight = None
        self._prepare_connection()
        self._broker.start()

    def _topic(self, leaf: str) -> str:
        return f"{self._root}/{leaf}"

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
                state: dict[str, Any] = {
                    "table": self._table,
                    "log": self._log,
                    "latest": self._latest,
                    "game": self._game,
                }
                if self._lineage:
                    state |= {"history": self._history, "replaced": self._lineage.replaced}
                payload = topics.encode({"version": VERSION, **state, **self._claim.mark})
                self._client.publish(self._topic(topics.STATE), payload, retain=True)

    def _connection_changed(self, connected: bool) -> None:
        if connected:
            self._announce()
            self._wake()

    def _announce(self) -> None:
        self._client.publish(self._topic(topics.STATUS), topics.ONLINE, retain=True)
        self._publish_state()
        if prefix := self._address.discovery:
            for topic, sensor in announcements(prefix, self._root, self._claim.tray, self._table):
                self._client.publish(topic, topics.encode(sensor), retain=True)

    def _published(self, _client: object, _data: object, message_id: int, *_: object) -> None:
        if self._in_flight:
            self._acknowledged.add(message_id)
            self._wake()

    def _asked(self, _topic: str, payload: bytes) -> None:
        message = topics.decode(payload)
        check_version(message)
        wanted = id_field(message, "log"), number_field(message, "after")
        if len(self._wanted) < MOST_WAITING_BOARDS and self._backlogs.take(""):
            self._wanted.add(wanted)
            self._wake()

    def _send_finished_games(self, store: GameStore, ledger: Ledger) -> None:
        """One batch at a time. The cursor moves when the broker has it all; paho sends again till then."""
        if self._in_flight:
            log_id, cursor, message_ids = self._in_flight
            if not message_ids <= self._acknowledged:
                return
            self._in_flight = None
            if log_id == self._log:
                ledger.add(notes={"sent": cursor})
        sent = ledger.note("sent", 0)
        self.all_sent = sent >= self._latest
        if self.all_sent or not self._broker.connected:
            return
        games, cursor = self._changes(store, sent)
        self._acknowledged.clear()
        message_ids = set()
        self._in_flight = self._log, cursor, message_ids
        for game in games:
            # An unfinished game is news only if it was once finished, and an undo reopened it.
            news = game.change <= cursor if game.over else ledger.knows(game.uid)
            if news and (message := self._stored_message(game)):
                message_ids.add(
                    self._client.publish(self._topic(topics.GAME), topics.encode(message), qos=1).mid
                )
        self._wake()

    def _send_backlog(self, store: GameStore, after: int) -> None:
        games, upto = self._changes(store, after)
        messages: list[dict[str, Any]] = []
        size = 0
        for game in games:
            if message := self._stored_message(game):
                size += len(topics.encode(message))
                if messages and size > topics.LARGEST_MESSAGE // 2:
                    upto = min(upto, game.change - 1)
                    break
                messages.append(message)
        backlog: dict[str, Any] = {"version": VERSION, "log": self._log, "history": self._history}
        backlog |= {"after": after, "upto": upto, "games": messages}
        self._client.publish(self._topic(topics.BACKLOG), topics.encode(backlog))

    def _changes(self, store: GameStore, after: int) -> tuple[list[StoredGame], int]:
        """The next games to have changed, and the cursor up to which they are all that did."""
        games = store.changed_since(after, BATCH)
        return games, min(games[-1].change, self._latest) if len(games) == BATCH else self._latest

    def _stored_message(self, game: StoredGame) -> dict[str, Any] | None:
        report = readable_report(game, self._table)
        return self._message(replace(report, history=self._history)) if report else None
