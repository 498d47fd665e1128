"""Locks on a data folder. Each ends with its process, however that dies."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from firmware.errors import UserError

LONGEST_WAIT = 3600.0  # seconds


@contextlib.contextmanager
def sole_use(data: Path) -> Iterator[None]:
    """Keeps a second tray off a data folder that one is using."""
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(FileLock(data / "tray.lock", timeout=0))
        except Timeout:
            raise UserError(
                f"Another dicetray is already using {data}. Stop it, or name another folder with --data."
            ) from None
        except OSError:
            pass  # the folder cannot be written, so neither copy could harm it; the store will warn
        yield


def replacing_games(data: Path) -> FileLock:
    """Held while the database is made, salvaged or restored."""
    return FileLock(data / "games.lock", LONGEST_WAIT)


def restoring(data: Path) -> FileLock:
    """Held while the folder is restored or backed up."""
    return FileLock(data / "restore.lock", LONGEST_WAIT)
