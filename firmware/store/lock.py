"""Locks on a data folder. They are SQLite's: portable, and ended with the process however that dies."""

import contextlib
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from firmware.errors import UserError

LONGEST_MENDING = 3600.0  # seconds


@contextlib.contextmanager
def sole_use(data: Path) -> Iterator[None]:
    """Keeps a second tray off a data folder that one is using."""
    with contextlib.ExitStack() as stack:
        try:
            data.mkdir(parents=True, exist_ok=True)
            stack.enter_context(_locked(data / "tray.lock", patience=0))
        except (OSError, sqlite3.Error) as error:
            if _is_busy(error):
                raise UserError(
                    f"Another dicetray is already using {data}. Stop it, or name another folder with --data."
                ) from error
            # Otherwise the folder cannot be written, so neither copy could harm it. The store will warn.
        yield


def replacing_games(data: Path) -> contextlib.AbstractContextManager[object]:
    """Waits until nobody else is making, mending or restoring the database. Raises as SQLite does."""
    return _locked(data / "games.lock", LONGEST_MENDING)


def restoring(data: Path) -> contextlib.AbstractContextManager[object]:
    """Waits until nobody else is restoring or backing up the folder. Raises as SQLite does."""
    return _locked(data / "restore.lock", LONGEST_MENDING)


def _locked(path: Path, patience: float) -> contextlib.closing[sqlite3.Connection]:
    # Nothing is ever written here, and SQLite would not lock a file with rubbish in it.
    if path.is_file() and path.stat().st_size:
        os.truncate(path, 0)
    with contextlib.ExitStack() as undo:
        lock = sqlite3.connect(path, timeout=patience, isolation_level=None)
        undo.callback(lock.close)
        lock.execute("PRAGMA journal_mode=OFF")
        lock.execute("BEGIN EXCLUSIVE")
        undo.pop_all()
    return contextlib.closing(lock)


def _is_busy(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
