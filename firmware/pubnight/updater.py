"""The thread that reads a tray's stored games into the house records, and sends them on to the broker."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from firmware.pubnight.mqtt.address import read_address
from firmware.pubnight.mqtt.publisher import Publisher
from firmware.pubnight.mqtt.topics import table_title
from firmware.pubnight.records.intake import BATCH, FILE_NAME, take_in
from firmware.pubnight.records.ledger import Ledger
from firmware.pubnight.records.summary import Summary, night_began, regulars, summarise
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
        """`on_renamed` gets the names and id of the game on the table, if a command changes them."""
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
        if settings.mqtt.broker:
            self._publisher = Publisher(
                read_address(settings.mqtt), settings.table.name, self._woken.set, data
            )
        self._thread = threading.Thread(target=self._run, name="updater", daemon=True)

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
        if self._summarised is None:  # what is known already, before any long catching up
            self._summarise(ledger)
        # Opened afresh each time, since a file that is found damaged may be replaced.
        with open_games(self._data) as store:
            if take_in(store, ledger, self._table) == BATCH:
                self._woken.set()
            else:
                self._summarise(ledger)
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
            self._on_renamed(stored.played.players, stored.uid)

    def _summarise(self, ledger: Ledger) -> None:
        tonight = night_began(time.time(), self._night_ends)
        position = ledger.note("log"), ledger.note("cursor"), tonight
        if position != self._summarised:
            ledger.settle()
            names = [regular.name for regular in regulars(ledger, MOST_REGULARS)]
            self._on_records(summarise(ledger, tonight), names)
            self._summarised = position
