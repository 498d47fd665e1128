"""Keeps a second tray off a data folder that one is using."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from firmware.errors import UserError


@contextlib.contextmanager
def sole_use(data: Path) -> Iterator[None]:
    """SQLite's file lock does the work: it is portable, and ends with the process however that dies."""
    with contextlib.ExitStack() as stack:
        try:
            data.mkdir(parents=True, exist_ok=True)
            lock = sqlite3.connect(data / "tray.lock", timeout=0, isolation_level=None)
            stack.callback(lock.close)
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise UserError(
                    f"Another dicetray is already using {data}. Stop it, or name another folder with --data."
                ) from error
            # Otherwise the folder cannot be written, so neither copy could harm it. The store will warn.
        yield
