"""Opens the stored games whatever has happened to them, and replaces a damaged file with what is salvaged."""

import contextlib
import logging
import sqlite3
import time
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import TypeVar

from firmware.errors import UserError
from firmware.store import database
from firmware.store.backup_file import GAMES, unpack
from firmware.store.files import DAILY, replacing_games, write_atomic
from firmware.store.games import GamesInMemory, GameStore
from firmware.store.model import StoredGame
from firmware.store.raw_copy import read_files, snapshot
from firmware.store.salvage import Loss, salvage

log = logging.getLogger(__name__)

SALVAGE_NOTE = "salvaged"  # the key of a note that tells the tray of a salvage, and what to show
T = TypeVar("T")


def repair(data: Path) -> None:
    """Keeps a copy of the damaged file, replaces it with what can be read, and logs what was lost.

    If the disk will not take all that, raises `StoreError` or `OSError` and changes nothing.
    """
    path = data / database.FILE_NAME
    aside = database.free_aside_name(path)
    with database.store_errors(path), replacing_games(data), contextlib.ExitStack() as undo:
        if aside != database.free_aside_name(path):  # another process has just done it
            return
        content, wal = read_files(path)
        for file, found in {aside: content, **({Path(f"{aside}-wal"): wal} if wal else {})}.items():
            write_atomic(file, found)
            undo.callback(file.unlink)
        games, loss = salvage_with_backups(data, snapshot(path))
        with contextlib.closing(games):
            _replace_games(data, games, loss.brief)
        undo.pop_all()
    account = f"The stored games were damaged. {loss} The damaged file is kept as {aside}."
    log.warning("%s", account)
    with contextlib.suppress(OSError):
        write_atomic(aside.with_suffix(".txt"), f"{time.strftime('%Y-%m-%d %H:%M')} {account}\n".encode())


def salvage_with_backups(data: Path, image: bytearray) -> tuple[sqlite3.Connection, Loss]:
    with contextlib.closing(_daily_backups(data)) as backups:
        return salvage(image, backups)


def _daily_backups(data: Path) -> Generator[GamesInMemory, None, None]:
    for file in DAILY.newest_first(data):
        try:
            store = GamesInMemory(unpack(file)[1][GAMES], file)
        except UserError as error:
            log.warning("%s", error)
            continue
        with store:
            yield store


def _replace_games(data: Path, games: sqlite3.Connection, news: str) -> None:
    """Call it under `replacing_games`. The new identity tells every reader to start again."""
    path = data / database.FILE_NAME
    with database.store_errors(path):
        database.write_notes(games, {database.IDENTITY: database.new_identity(), SALVAGE_NOTE: news})
    if path.exists():
        # As one commit, which those who have the file open see like any other.
        with contextlib.suppress(database.DamagedStoreError), database.store_errors(path):
            with contextlib.closing(database.connect(path, timeout=10)) as live:
                games.backup(live, progress=_not_for_ever)
            return
    database.make_file(path, games)


def _not_for_ever(status: int, *_: int) -> None:
    """Python would wait without end for a writer that never lets go."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        error = sqlite3.OperationalError("database is locked")
        error.sqlite_errorcode = status
        raise error


def open_games(data: Path) -> GameStore:
    """A store that repairs the damage that a read meets, and that needs no writing in order to read."""
    return _RepairingStore(data)


def _copy(path: Path) -> sqlite3.Connection:
    image = _image(path)
    return database.blank() if image is None else database.in_memory(image, path)


def _image(path: Path) -> bytearray | None:
    try:
        return snapshot(path)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise database.StoreError(f"Cannot read {path} ({error.strerror}).", "Disk error") from error


class _RepairingStore(GameStore):
    _refusal: database.StoreError | None = None  # why a copy in memory stands in for the file

    def __iter__(self) -> Iterator[StoredGame]:
        self.check()  # some damage only hides games, and raises nothing
        return super().__iter__()

    def _open(self) -> sqlite3.Connection:
        try:
            try:
                return super()._open()
            except (database.DamagedStoreError, database.NewerStoreError):
                raise
            except database.StoreError as refusal:
                self._refusal = refusal
                return _copy(self.path)
        except database.DamagedStoreError as damage:
            return self._repaired(damage)

    def _query(self, ask: Callable[[sqlite3.Connection], T]) -> T:
        try:
            return super()._query(ask)
        except database.DamagedStoreError as damage:
            self.close()
            self._connection = self._repaired(damage)
            return super()._query(ask)

    @contextlib.contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        if self._refusal:
            raise self._refusal
        with super()._writing() as connection:
            yield connection

    def _repaired(self, damage: database.DamagedStoreError) -> sqlite3.Connection:
        if self._refusal is None:
            with contextlib.suppress(database.StoreError, OSError):
                repair(self.path.parent)
                return super()._open()
        self._refusal = self._refusal or damage
        with database.store_errors(self.path):
            games, loss = salvage_with_backups(self.path.parent, _image(self.path) or bytearray())
        log.warning(
            "%s is damaged, and cannot be repaired until its disk can be written. %s", self.path, loss
        )
        return games
