"""Puts other games in the place of the stored ones, salvaged or restored, even under a running tray."""

import contextlib
import json
import logging
import sqlite3
import time
from pathlib import Path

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
from firmware.store.lock import replacing_games
from firmware.store.pages import committed_bytes
from firmware.store.salvage import salvage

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
        image = committed_bytes(path)
        write_whole(aside, bytes(image))
        undo.callback(aside.unlink)
        games, loss = salvage(image)
        with contextlib.closing(games):
            replace_games(data, games, loss.brief)
        undo.pop_all()
    account = f"The stored games were damaged. {loss} The damaged file is kept as {aside}."
    log.warning("%s", account)
    with contextlib.suppress(OSError):
        write_whole(aside.with_suffix(".txt"), f"{time.strftime('%Y-%m-%d %H:%M')} {account}\n".encode())


def replace_games(data: Path, games: sqlite3.Connection, news: str | None = None) -> None:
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
