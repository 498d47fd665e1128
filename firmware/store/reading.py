"""The stored games for whoever reads them, whatever has happened to the disk or the file."""

import contextlib
import logging
import sqlite3
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from firmware.store.database import (
    DamagedStoreError,
    NewerStoreError,
    StoreError,
    blank,
    in_memory,
    worded_errors,
)
from firmware.store.games import GameStore
from firmware.store.mending import mend, salvage_with_backups
from firmware.store.model import StoredGame
from firmware.store.snapshot import snapshot

log = logging.getLogger(__name__)

T = TypeVar("T")


def open_games(data: Path) -> GameStore:
    """A store that mends the damage that a read meets, and that needs no writing in order to read."""
    return _MendingStore(data)


def _copy(path: Path) -> sqlite3.Connection:
    image = _image(path)
    return blank() if image is None else in_memory(image, path)


def _image(path: Path) -> bytearray | None:
    try:
        return snapshot(path)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise StoreError(f"Cannot read {path} ({error.strerror}).", "Disk error") from error


class _MendingStore(GameStore):
    _refusal: StoreError | None = None  # why a copy in memory stands in for the file

    def __iter__(self) -> Iterator[StoredGame]:
        self.check()  # some damage only hides games, and raises nothing
        return super().__iter__()

    def _open(self) -> sqlite3.Connection:
        try:
            try:
                return super()._open()
            except (DamagedStoreError, NewerStoreError):
                raise
            except StoreError as refusal:
                self._refusal = refusal
                return _copy(self.path)
        except DamagedStoreError as damage:
            return self._mended(damage)

    def _query(self, ask: Callable[[sqlite3.Connection], T]) -> T:
        try:
            return super()._query(ask)
        except DamagedStoreError as damage:
            self.close()
            self._connection = self._mended(damage)
            return super()._query(ask)

    @contextlib.contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        if self._refusal:
            raise self._refusal
        with super()._writing() as connection:
            yield connection

    def _mended(self, damage: DamagedStoreError) -> sqlite3.Connection:
        if self._refusal is None:
            with contextlib.suppress(StoreError, OSError):
                mend(self.path.parent)
                return super()._open()
        self._refusal = self._refusal or damage
        with worded_errors(self.path):
            games, loss = salvage_with_backups(self.path.parent, _image(self.path) or bytearray())
        log.warning("%s is damaged, and cannot be mended until its disk can be written. %s", self.path, loss)
        return games
