"""The thread that reads a tray's stored games into the house records, and sends them on to the broker."""

import contextlib
import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from firmware.errors import UserError
from firmware.messages import PlayersRenamed
from firmware.mqtt.join_code import broker_address
from firmware.mqtt.publisher import Publisher
from firmware.stats.game_report import GameReport
from firmware.stats.regulars import added_regulars, with_added
from firmware.stats.results import ResultsDatabase
from firmware.stats.summary import Summary, regulars, summarise
from firmware.stats.sync import BATCH, FILE_NAME, sync_batch
from firmware.stats.tonight import tonight
from firmware.store.database import StoreError
from firmware.store.games import GameStore
from firmware.store.repair import open_games
from firmware.table.effects import FreeThrow
from firmware.table.events import GameOffer, SeatsNamed
from hardware.settings import Settings

log = logging.getLogger(__name__)

POLL = 3.0  # seconds; this is how the owner's commands, run elsewhere, are noticed
FLUSH_TIMEOUT = 1.5  # seconds that closing waits for the broker to take the last games
MOST_REGULARS = 40


class RecordsUpdater:
    def __init__(
        self,
        settings: Settings,
        data: Path,
        on_records: Callable[[Summary, list[str]], None],
        on_renamed: Callable[[PlayersRenamed], None],
        on_store: Callable[[GameStore], object] = lambda store: None,
        on_offer: Callable[[GameOffer | None], None] | None = None,
    ) -> None:
        """`on_store` is called whenever the store may have changed. With no `on_offer`, none is taken."""
        self._on_store = on_store
        self._data, self._on_records, self._on_renamed = data, on_records, on_renamed
        self._table = settings.table.title
        self._night_ends = settings.records.night_ends
        self._woken = threading.Event()
        self._close_by: float | None = None
        self._summarised: object = None
        self._checked = False
        self._trouble: str | None = None
        self._shown: GameReport | None = None
        self._publisher: Publisher | None = None
        with contextlib.suppress(UserError):  # the tray reports it, and the records go on
            if address := broker_address(settings, data):
                self._publisher = Publisher(address, settings.table, self._woken.set, data, on_offer)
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
        self._close_by = time.monotonic() + FLUSH_TIMEOUT
        self._woken.set()
        self._thread.join(FLUSH_TIMEOUT)
        if self._publisher:
            self._publisher.close()

    def show(self, report: GameReport | None, throws: Sequence[FreeThrow] = ()) -> None:
        if self._publisher:
            self._publisher.show(report, throws)
        before, self._shown = self._shown, report
        stages = {each and (each.uid, each.status) for each in (before, report)}
        if len(stages) > 1 or (report and report.state.over):
            self._woken.set()

    def _run(self) -> None:
        with ResultsDatabase(self._data / FILE_NAME) as results:
            while True:
                self._woken.clear()
                close_by = self._close_by
                try:
                    self._work(results)
                    self._trouble = None
                except (StoreError, sqlite3.Error) as error:
                    if str(error) != self._trouble:
                        log.warning("The house records are not up to date. %s", error)
                    self._trouble = str(error)
                    if isinstance(error, sqlite3.Error):
                        results.recover(error)
                if close_by is None:
                    self._woken.wait(POLL)
                    continue
                sent = not self._publisher or self._publisher.all_sent
                if sent or time.monotonic() > close_by or not self._woken.wait(close_by - time.monotonic()):
                    return

    def _work(self, results: ResultsDatabase) -> None:
        # Opened afresh each time, since a file that is found damaged may be replaced.
        with open_games(self._data) as store:
            self._on_store(store)
            if self._summarised is None:  # what is known already, before any long catching up
                self._summarise(store, results)
            if sync_batch(store, results, self._table) == BATCH:
                self._woken.set()
            else:
                self._summarise(store, results)
            if self._publisher:
                self._publisher.work(store, results)
            self._notice_renaming(store)
            if not self._checked:  # once a start, so that damage is met while a backup may still repair it
                self._checked = True
                store.check()

    def _notice_renaming(self, store: GameStore) -> None:
        if (shown := self._shown) and (stored := store.get(shown.uid)) and stored.revision > shown.revision:
            names, were = stored.played.players, shown.state.players
            if names != were:
                self._on_renamed(PlayersRenamed(stored.uid, SeatsNamed(names, were)))

    def _summarise(self, store: GameStore, results: ResultsDatabase) -> None:
        night, added = tonight(store, self._night_ends), added_regulars(store)
        position = results.note("log"), results.note("cursor"), night, added
        if position != self._summarised:
            results.update_ratings()
            names = [regular.name for regular in with_added(regulars(results), added)[:MOST_REGULARS]]
            self._on_records(summarise(results, night), names)
            self._summarised = position
