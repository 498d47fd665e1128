"""Gathers every table's state and games from the broker, and asks each tray for whatever it missed."""

import contextlib
import logging
import queue
import socket
import sqlite3
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from paho.mqtt.client import MQTTMessage

from firmware.mqtt import protocol
from firmware.mqtt.address import Address
from firmware.mqtt.connection import BrokerConnection
from firmware.mqtt.protocol import Backlog, Malformed, StateMessage, checked, from_message
from firmware.stats.game_report import GameReport, overview
from firmware.stats.league.dispatch import Tray
from firmware.stats.league.organiser import Organiser
from firmware.stats.results import ResultsDatabase
from firmware.stats.summary import Summary, summarise
from firmware.stats.tonight import Night, night_at
from firmware.store.database import StoreError
from firmware.store.lineage import MOST_REPLACED
from firmware.store.model import Status
from hardware.settings.schema import LONGEST_TABLE_NAME

log = logging.getLogger(__name__)

FILE_NAME = "venue.sqlite"
MOST_TABLES = 200
REFRESH = 0.1  # seconds between pages, however busy the tables are
ASK_AGAIN = 2.0
BETWEEN_BACKLOGS = 0.06  # keeps within the trays' rate limit
RECORDS_REFRESH = 0.5


@dataclass
class VenueTable:
    state: StateMessage  # the last that it sent
    online: bool = False
    game: dict[str, Any] | None = None
    ask_at: float = 0.0
    offered: bytes = b""  # the offer that the broker holds for it


def _cursor_key(log: str | None, history: str | None) -> str:
    """The name of the note that says how much of a tray's log the board has."""
    return f"cursor {log} {history}" if history else f"cursor {log}"


class VenueSubscriber:
    """`on_tables` and `on_records` are called, from its own thread, with each new state of the page."""

    def __init__(
        self,
        address: Address,
        data: Path,
        night_ends: int,
        on_tables: Callable[[dict[str, Any]], None],
        on_records: Callable[[Summary], None],
        organiser: Organiser | None = None,
    ) -> None:
        """With an `organiser`, it also carries a dice night's tables to the trays, and their games back."""
        self._organiser = organiser
        self._prefix, self._path, self._night_ends = address.prefix, data / FILE_NAME, night_ends
        self._on_tables, self._on_records = on_tables, on_records
        self._tables: dict[str, VenueTable] = {}
        self._shown: dict[str, Any] | None = None
        self._summarised: tuple[int, Night] | None = None
        self._summarise_at = 0.0
        self._entered = 0
        self._trouble: str | None = None
        # Bounded, so that a flood waits in the broker and not in this machine's memory.
        self._inbox: queue.Queue[tuple[str, bytes]] = queue.Queue(256)
        self._closing = threading.Event()
        leaves = (protocol.STATUS, protocol.STATE, protocol.GAME, protocol.BACKLOG)
        subscriptions = [f"{self._prefix}/+/{leaf}" for leaf in leaves]
        session = ascii((socket.gethostname(), str(self._path.resolve()), self._prefix))
        self._broker = BrokerConnection(address, subscriptions, self._changed, self._received, session)
        self._thread = threading.Thread(target=self._run, name="venue", daemon=True)

    def start(self) -> None:
        self._thread.start()
        self._broker.start()

    def close(self) -> None:
        self._broker.close()
        self._closing.set()
        self._thread.join()

    def _changed(self, connected: bool) -> None:
        if not connected:
            self._inbox.put(("", b""))

    def _received(self, message: MQTTMessage) -> None:
        self._inbox.put((message.topic, bytes(message.payload)[: protocol.LARGEST_MESSAGE + 1]))

    def _run(self) -> None:
        with ResultsDatabase(self._path) as results:
            while not self._closing.is_set():
                try:
                    self._show_records(results)
                    self._read_messages(results)
                    self._forget_replaced_games(results)
                    self._forget_renamed_tables()
                    self._show_tables()
                    self._ask_for_backlogs(results)
                    self._tell_organiser(results)
                    self._send_offers()
                except StoreError as error:  # no cursor has moved, so the trays are asked again
                    if str(error) != self._trouble:
                        log.warning("The dice night is not up to date. %s", error)
                    self._trouble = str(error)
                except sqlite3.Error as error:
                    results.recover(error)  # the trays are then asked for all that it lacks
                    self._summarised = None

    def _read_messages(self, results: ResultsDatabase) -> None:
        until = time.monotonic() + REFRESH
        with contextlib.suppress(queue.Empty):
            while (left := until - time.monotonic()) > 0:
                topic, payload = self._inbox.get(timeout=left)
                try:
                    self._handle(results, topic, payload)
                except Malformed as error:
                    self._broker.complain(topic, error)

    def _handle(self, results: ResultsDatabase, topic: str, payload: bytes) -> None:
        if not topic:  # the broker has gone, and may come back remembering nothing
            for table in self._tables.values():
                table.online, table.offered = False, b""
            return
        _, level, leaf = topic.rsplit("/", 2)
        if leaf in (protocol.STATUS, protocol.STATE) and not payload:  # the owner has cleared a retired table
            self._tables.pop(level, None)
        elif leaf == protocol.STATUS:
            if payload not in (protocol.ONLINE, protocol.OFFLINE):
                raise Malformed("a status is online or offline")
            self._table(level).online = payload == protocol.ONLINE
        elif leaf == protocol.STATE:
            self._take_state(results, level, protocol.decode(payload))
        elif leaf == protocol.GAME:
            self._enter(results, [from_message(protocol.decode(payload))])
        else:
            self._take_backlog(results, level, topic, protocol.decode(payload))

    def _table(self, level: str) -> VenueTable:
        if level not in self._tables and len(self._tables) >= MOST_TABLES:
            raise Malformed(f"the board shows at most {MOST_TABLES} tables")
        return self._tables.setdefault(
            level, VenueTable(StateMessage(level[:LONGEST_TABLE_NAME], None, 0, None))
        )

    def _take_state(self, results: ResultsDatabase, level: str, message: object) -> None:
        state = checked(message, StateMessage)
        report = None if state.game is None else from_message(state.game)
        table = self._table(level)
        table.state, table.game = state, overview(report) if report else None
        self._tell_organiser(results, [report] if report else [])

    def _enter(
        self, results: ResultsDatabase, reports: list[GameReport], notes: dict[str, int] | None = None
    ) -> None:
        """The league's copy is committed first, since a game that the cursor has passed is not sent again."""
        reports = self._current(reports)
        self._tell_organiser(results, reports)
        self._entered += results.add(reports, notes)

    def _tell_organiser(self, results: ResultsDatabase, reports: Sequence[GameReport] = ()) -> None:
        """A tray counts as in touch only once the board has all its games: one may be its table's."""
        if self._organiser:
            trays = [
                Tray(state.tray, state.table, bool(table.game and table.game["status"] == Status.PLAYING))
                for table in self._tables.values()
                if table.online and (state := table.state).takes_offers and state.tray and state.log
                if results.note(_cursor_key(state.log, state.history), 0) >= state.latest
            ]
            self._organiser.take_reports(reports, trays)

    def _send_offers(self) -> None:
        """Retained, so that a tray that was cut off finds the newest."""
        for level, table in self._tables.items():
            if self._organiser and table.online and table.state.takes_offers:
                offer = self._organiser.offers.get(table.state.tray or "")
                if (payload := protocol.encode(protocol.offer_message(offer))) != table.offered:
                    topic, table.offered = f"{self._prefix}/{level}/{protocol.OFFER}", payload
                    self._broker.client.publish(topic, payload, qos=1, retain=True)

    def _take_backlog(self, results: ResultsDatabase, level: str, topic: str, message: object) -> None:
        backlog = checked(message, Backlog)
        key, after, upto = _cursor_key(backlog.log, backlog.history), backlog.after, backlog.upto
        reports: list[GameReport] = []
        for game in backlog.games:
            try:
                reports.append(from_message(game))
            except Malformed as error:  # a game that this release lacks, say: it must not hold up the rest
                self._broker.complain(topic, error)
        # An answer to another board may start beyond what this one has.
        follows_on = after <= results.note(key, 0) < upto
        self._enter(results, reports, {key: upto} if follows_on else None)
        if follows_on and level in self._tables:
            self._tables[level].ask_at = time.monotonic() + BETWEEN_BACKLOGS

    def _replaced(self) -> set[str]:
        """A copy of a tray's card may still be playing on the history that the other has replaced."""
        tables = self._tables.values()
        replaced = {history for table in tables for history in table.state.replaced[-MOST_REPLACED:]}
        return replaced - {table.state.history for table in tables if table.online}

    def _current(self, reports: list[GameReport]) -> list[GameReport]:
        """A message from before a restore can arrive after it."""
        replaced = self._replaced()
        return [report for report in reports if report.history not in replaced]

    def _forget_replaced_games(self, results: ResultsDatabase) -> None:
        """Another tray may have some of the same games, so every tray is asked again."""
        for history in self._replaced():
            self._entered += results.forget(history, notes="cursor %")

    def _ask_for_backlogs(self, results: ResultsDatabase) -> None:
        now = time.monotonic()
        for level, table in self._tables.items():
            if table.online and table.state.log and now >= table.ask_at:
                cursor = results.note(_cursor_key(table.state.log, table.state.history), 0)
                if cursor < table.state.latest:
                    table.ask_at = now + ASK_AGAIN
                    wanted = {"version": protocol.VERSION, "log": table.state.log, "after": cursor}
                    self._broker.client.publish(
                        f"{self._prefix}/{level}/{protocol.WANTED}", protocol.encode(wanted)
                    )

    def _forget_renamed_tables(self) -> None:
        """A renamed tray leaves its old topic behind, which would show again whenever the tray is off."""
        online = {table.state.tray for table in self._tables.values() if table.online and table.state.tray}
        for level, table in list(self._tables.items()):
            if not table.online and table.state.tray in online:
                del self._tables[level]
                for leaf in (protocol.STATUS, protocol.STATE, protocol.OFFER):
                    self._broker.client.publish(f"{self._prefix}/{level}/{leaf}", qos=1, retain=True)

    def _show_tables(self) -> None:
        times = Counter(table.state.table.casefold() for table in self._tables.values())

        def title(level: str, table: VenueTable) -> str:
            """The owner should see that two need telling apart."""
            return (
                table.state.table
                if times[table.state.table.casefold()] == 1
                else f"{table.state.table} ({level})"
            )

        tables = [
            {"id": level, "name": title(level, table), "online": table.online, "game": table.game}
            for level, table in self._tables.items()
        ]
        shown = {"broker": self._broker.connected, "tables": tables}
        if shown != self._shown:
            self._shown = shown
            self._on_tables(shown)

    def _show_records(self, results: ResultsDatabase) -> None:
        began, tonight = time.monotonic(), night_at(time.time(), self._night_ends)
        if self._summarised != (self._entered, tonight) and began >= self._summarise_at:
            results.update_ratings()
            self._on_records(summarise(results, tonight))
            self._summarised = self._entered, tonight
            # While a long history arrives, rating it again and again takes at most a fifth of the time.
            self._summarise_at = began + max(RECORDS_REFRESH, 5 * (time.monotonic() - began))
