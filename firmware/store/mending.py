"""Puts what can be salvaged in the place of a damaged database, even under a running tray."""

import contextlib
import json
import logging
import sqlite3
import time
from collections.abc import Generator
from pathlib import Path

from firmware.errors import UserError
from firmware.store.archive import GAMES, unpack
from firmware.store.database import (
    FILE_NAME,
    IDENTITY,
    DamagedStoreError,
    connect,
    free_aside_name,
    make_file,
    new_identity,
    worded_errors,
)
from firmware.store.files import write_whole
from firmware.store.games import GamesInMemory
from firmware.store.lock import replacing_games
from firmware.store.rotation import DAILY
from firmware.store.salvage import Loss, salvage
from firmware.store.snapshot import read_files, snapshot

log = logging.getLogger(__name__)

NEWS = "salvaged"  # the key of a note that tells the tray of a salvage, and what to show


def mend(data: Path) -> None:
    """Keeps a copy of the damaged file, replaces it with what can be read, and logs what was lost.

    If the disk will not take all that, raises `StoreError` or `OSError` and changes nothing.
    """
    path = data / FILE_NAME
    aside = free_aside_name(path)
    with worded_errors(path), replacing_games(data), contextlib.ExitStack() as undo:
        if aside != free_aside_name(path):  # another process has just done it
            return
        content, wal = read_files(path)
        for file, found in {aside: content, **({Path(f"{aside}-wal"): wal} if wal else {})}.items():
            write_whole(file, found)
            undo.callback(file.unlink)
        games, loss = salvage_with_backups(data, snapshot(path))
        with contextlib.closing(games):
            _replace_games(data, games, loss.brief)
        undo.pop_all()
    account = f"The stored games were damaged. {loss} The damaged file is kept as {aside}."
    log.warning("%s", account)
    with contextlib.suppress(OSError):
        write_whole(aside.with_suffix(".txt"), f"{time.strftime('%Y-%m-%d %H:%M')} {account}\n".encode())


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
    path = data / FILE_NAME
    with worded_errors(path):
        notes = {IDENTITY: new_identity(), NEWS: json.dumps(news)}
        games.executemany("INSERT OR REPLACE INTO notes VALUES (?, ?)", notes.items())
    if path.exists():
        # As one commit, which those who have the file open see like any other.
        with contextlib.suppress(DamagedStoreError), worded_errors(path):
            with contextlib.closing(connect(path, patience=10)) as live:
                games.backup(live, progress=_not_for_ever)
            return
    make_file(path, games)


def _not_for_ever(status: int, *_: int) -> None:
    """Python would wait without end for a writer that never lets go."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        error = sqlite3.OperationalError("database is locked")
        error.sqlite_errorcode = status
        raise error
