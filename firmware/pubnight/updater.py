"""The thread that reads a tray's stored games into the house records, and sends them on to the broker."""

import contextlib
import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from firmware.errors import UserError
from firmware.pubnight.mqtt.joining import broker_address
from firmware.pubnight.mqtt.publisher import Publisher
from firmware.pubnight.mqtt.topics import table_title
from firmware.pubnight.records.intake import BATCH, FILE_NAME, take_in
from firmware.pubnight.records.ledger import Ledger
from firmware.pubnight.records.roster import added_regulars, with_added
from firmware.pubnight.records.summary import Summary, regulars, summarise
from firmware.pubnight.records.tonight import tonight
from firmware.pubnight.report import GameReport
from firmware.store.database import StoreError
from firmware.store.games import GameStore
from firmware.store.reading import open_games
from firmware.table.effects import FreeThrow
from hardware.settings import Settings

log = logging.getLogger(__name__)

POLL = 3.0  # seconds; this is how the owner's commands, run elsewhere, are noticed
LAST_ORDERS = 1.5  # seconds that closing waits for the broker to take the last games
MOST_REGULARS = 40


class RecordsUpdater:
    def __init__(
        self,
        settings: Settings,
        data: Path,
        on_records: Callable[[Summary, list[str]], None],
        on_renamed: Callable[[tuple[str, ...], str], None],
    ) -> None:
        """`on_renamed` gets the names and id of the game on the table, if a command changes them.

        `renamed_from` then has the names that they were.
        """
        self.renamed_from: tuple[str, ...] = ()
        self._data, self._on_records, self._on_renamed = data, on_records, on_renamed
        self._table = table_title(settings.table.name)
        self._night_ends = settings.records.night_ends
        self._woken = threading.Event()
        self._close_by: float | None = None
        self._summarised: object = None
        self._checked = False
        self._trouble: str | None = None
        self._shown: GameReport | None = None
        self._publisher: Publisher | None = None
        with contextlib.suppress(UserError):  # the tray tells of it, and the records go on
            if address := broker_address(settings, data):
                self._publisher = Publisher(address, settings.table.name, self._woken.set, data)
        self._thread = threading.Thread(target=self._run, name="updater", daemon=True)

    @property
    def connected(self) -> bool | None:
        """To the broker, if there is one."""
        return self._publisher.connected if self._publisher else None

    def wake(self) -> None:
        self._woken.set()

    def start(self) -> None:
        self._thread.start()
        if self._publisher:
            self._publisher.start()

    def close(self) -> None:
        self._close_by = time.monotonic() + LAST_ORDERS
        self._woken.set()
        self._thread.join(LAST_ORDERS)
        if self._publisher:
            self._publisher.close()

    def show(self, report: GameReport | None) -> None:
        if self._publisher:
            self._publisher.show(report)
        before, self._shown = self._shown, report
        if any(each and each.state.over for each in (before, report)):
            self._woken.set()

    def show_throws(self, throws: Sequence[FreeThrow]) -> None:
        if self._publisher:
            self._publisher.show_throws(throws)

    def _run(self) -> None:
        with Ledger(self._data / FILE_NAME) as ledger:
            while True:
                self._woken.clear()
                close_by = self._close_by
                try:
                    self._work(ledger)
                    self._trouble = None
                except (StoreError, sqlite3.Error) as error:
                    if str(error) != self._trouble:
                        log.warning("The house records are not up to date. %s", error)
                    self._trouble = str(error)
                    if isinstance(error, sqlite3.Error):
                        ledger.recover(error)
                if close_by is None:
                    self._woken.wait(POLL)
                    continue
                sent = not self._publisher or self._publisher.all_sent
                if sent or time.monotonic() > close_by or not self._woken.wait(close_by - time.monotonic()):
                    return

    def _work(self, ledger: Ledger) -> None:
        # Opened afresh each time, since a file that is found damaged may be replaced.
        with open_games(self._data) as store:
            if self._summarised is None:  # what is known already, before any long catching up
                self._summarise(store, ledger)
            if take_in(store, ledger, self._table) == BATCH:
                self._woken.set()
            else:
                self._summarise(store, ledger)
            if self._publisher:
                self._publisher.work(store, ledger)
            self._notice_renaming(store)
            if not self._checked:  # once a start, so that damage is met while a backup may still mend it
                self._checked = True
                store.check()

    def _notice_renaming(self, store: GameStore) -> None:
        shown = self._shown
        stored = store.get(shown.uid) if shown else None
        if (
            shown
            and stored
            and stored.revision > shown.revision
            and stored.played.players != shown.state.players
        ):
            self.renamed_from = shown.state.players
            self._on_renamed(stored.played.players, stored.uid)

    def _summarise(self, store: GameStore, ledger: Ledger) -> None:
        night, added = tonight(store, self._night_ends), added_regulars(store)
        position = ledger.note("log"), ledger.note("cursor"), night, added
        if position != self._summarised:
            ledger.settle()
            names = [regular.name for regular in with_added(regulars(ledger), added)[:MOST_REGULARS]]
            self._on_records(summarise(ledger, night), names)
            self._summarised = position
