"""Commits the game in play, and lets it go on when the disk will not."""

import contextlib
import logging
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from firmware.store.database import DamagedStoreError, StoreError
from firmware.store.games import GameStore, new_uid
from firmware.store.model import Played, Status, StoredGame
from firmware.store.repair import SALVAGE_NOTE, open_games, repair
from firmware.workers import start_thread

log = logging.getLogger(__name__)

T = TypeVar("T")

# A running clock is saved this often, so a power cut gives back at most so many seconds.
CLOCK_STEP = 5.0
# The table stands still while it waits for another program's write.
TIMEOUT = 1.0
# And this long for a salvage, well within the watchdog's timeout. A longer one goes on behind the game.
REPAIR_TIMEOUT = 8.0
# Games that the disk refused wait in memory. This is weeks of play.
MOST_UNSAVED = 1000


class GameWriter:
    """The table's side of the store. Nothing here raises: trouble is put in `warning`.

    Whatever could not be written is tried again with the next change, so a disk that recovers
    misses nothing.
    """

    def __init__(self, data: Path) -> None:
        self.warning: str | None = None
        self.stored: StoredGame | None = None  # the game in play, as last committed
        self.seated: tuple[str, ...] = ()  # the table's names for it then; a command may have changed some
        self._data = data
        self._store: GameStore | None = None
        self._uid = new_uid()
        self._played: Played | None = None
        self._unsaved: dict[str, Played] = {}
        self._notes: dict[str, Any] = {}
        self._unsaved_notes: set[str] = set()
        self._salvage_warning: str | None = None
        self._file: tuple[int, str] | None = None  # the inode and identity of the database last used
        self._repairing: Future[None] | None = None

    @property
    def latest(self) -> StoredGame | None:
        """The game in play, even if the disk has refused it."""
        if self._played is None or (self.stored is not None and self.stored.played is self._played):
            return self.stored
        return replace(
            self.stored or StoredGame(0, self._uid, 0, 0, 0.0, 0.0, self._played), played=self._played
        )

    def close(self) -> None:
        if self._unsaved or self._unsaved_notes:
            self._try(self._write)
        self._disconnect()

    def resume(self) -> Played | None:
        """The newest game, which later calls of `keep` then carry on."""
        if recent := self._read(lambda store: store.recent(1)):
            self.stored = recent[0]
            self._uid, self._played = self.stored.uid, self.stored.played
            self.seated = self._played.players
        return self._played

    def recently_played(self) -> list[str]:
        return self._read(lambda store: store.recently_played()) or []

    def poll(self) -> None:
        """Call this often. It notices the end of a salvage, and games that were restored meanwhile."""
        if self._repairing.done() if self._repairing else self._is_replaced():
            self._try(self._write)

    def begin(self) -> None:
        """Makes the next `keep` the start of a new game."""
        if self._played is not None:
            self._salvage_warning = None  # it has been on the display for a whole game
        self._uid, self._played, self.stored = new_uid(), None, None
        self.seated = ()

    def keep(self, played: Played) -> bool:
        """Commits the game if it has changed, and says whether it had."""
        if self._played is not None and _near_enough(self._played, played):
            return False
        self._played = self._unsaved[self._uid] = played
        if len(self._unsaved) > MOST_UNSAVED:
            del self._unsaved[next(iter(self._unsaved))]
        self._try(self._write)
        return True

    def note(self, key: str) -> Any:
        """None if there is none, or if the store cannot be read: `has_read` tells which."""
        if key not in self._notes:
            self._notes |= self._read(lambda store: {key: store.note(key)}) or {}
        return self._notes.get(key)

    def has_read(self, key: str) -> bool:
        return key in self._notes

    def keep_note(self, key: str, value: Any) -> None:
        if self._notes.get(key) != value:
            self._notes[key] = value
            self._unsaved_notes.add(key)
            self._try(self._write)

    def _write(self, store: GameStore) -> None:
        for uid, played in list(self._unsaved.items()):
            if uid == self._uid:
                past = self.stored.revision if self.stored else 0
                self.stored = store.save(uid, played, past_revision=past, seated=self.seated)
                self.seated = played.players
            else:
                store.save(uid, played)
            del self._unsaved[uid]
        for key in list(self._unsaved_notes):
            store.set_note(key, self._notes[key])
            self._unsaved_notes.remove(key)

    def _read(self, ask: Callable[[GameStore], T]) -> T | None:
        """A disk that cannot be written may still be read."""
        answer = self._try(ask)
        if self._store is None and self._repairing is None:
            with contextlib.suppress(StoreError, OSError), open_games(self._data) as store:
                return ask(store)
        return answer

    def _try(self, action: Callable[[GameStore], T]) -> T | None:
        try:
            try:
                result = action(self._connected())
            except DamagedStoreError:
                self._repair()
                self._write(self._connected())
                result = action(self._connected())
        except (StoreError, OSError) as error:
            self._disconnect()
            warning = f"{error.brief if isinstance(error, StoreError) else 'Disk error'}: not saving"
            if warning != self.warning:
                log.warning("Games are not being saved. %s", error)
            self.warning = warning
            return None
        self.warning = self._salvage_warning
        return result

    def _repair(self) -> None:
        def run() -> None:
            try:
                repair(self._data)
                repairing.set_result(None)
            except Exception as error:
                repairing.set_exception(error)

        self._disconnect()
        repairing = self._repairing = Future[None]()
        start_thread("salvage", run)
        wait([repairing], REPAIR_TIMEOUT)

    def _connected(self) -> GameStore:
        if self._repairing is not None:
            if not self._repairing.done():
                raise StoreError("The stored games are being salvaged.", "Repairing old games")
            repairing, self._repairing = self._repairing, None
            repairing.result()
        if self._is_replaced():
            self._disconnect()
        if self._store is None:
            self._store = GameStore(self._data, timeout=TIMEOUT)
            self._take_up(self._store)
        return self._store

    def _is_replaced(self) -> bool:
        try:
            return self._store is not None and self._which_file(self._store) != self._file
        except (StoreError, OSError):
            return True

    def _which_file(self, store: GameStore) -> tuple[int, str]:
        return store.path.stat().st_ino, store.identity

    def _take_up(self, store: GameStore) -> None:
        """The game on the table goes on in whatever file has taken the last one's place."""
        before, self._file = self._file, self._which_file(store)
        news = store.note(SALVAGE_NOTE)
        if news:
            self._salvage_warning = str(news)
            self._unsaved_notes.update(key for key, value in self._notes.items() if value is not None)
            store.set_note(SALVAGE_NOTE, None)  # it is shown once
        if before in (None, self._file):
            return
        self.seated = ()
        # Restored notes are read afresh.
        self._notes = {key: value for key, value in self._notes.items() if key in self._unsaved_notes}
        if self._played is not None and (news or self._played.status is Status.PLAYING):
            self._unsaved[self._uid] = self._played

    def _disconnect(self) -> None:
        if self._store is not None:
            self._store.close()
            self._store = None


def _near_enough(kept: Played, played: Played) -> bool:
    if kept.seconds_left is None or played.seconds_left is None:
        return kept is played or kept == played
    same_clock = abs(kept.seconds_left - played.seconds_left) < CLOCK_STEP
    return same_clock and kept == replace(played, seconds_left=kept.seconds_left)
