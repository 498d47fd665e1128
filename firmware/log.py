"""The log in the data folder, which outlasts a power cut and goes into a bug report."""

import contextlib
import faulthandler
import logging
import os
from collections.abc import Iterator
from logging.handlers import RotatingFileHandler
from pathlib import Path

FOLDER = "log"
LONGEST = 500_000  # bytes in a file; the one before it is kept too
MOVES = "firmware.moves"  # this logger names players, and would write to the card at every throw


class _SyncedFile(RotatingFileHandler):
    def emit(self, record: logging.LogRecord) -> None:
        super().emit(record)
        with contextlib.suppress(OSError):
            if self.stream:
                os.fsync(self.stream.fileno())

    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk is reported elsewhere."""


@contextlib.contextmanager
def log_to_file(data: Path, name: str) -> Iterator[None]:
    """Each process needs a `name` of its own. A crash, or the watchdog, leaves every thread's place."""
    folder = data / FOLDER
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            file = _SyncedFile(folder / f"{name}.log", "a", LONGEST, 1, "utf-8", errors="backslashreplace")
            stack.callback(_close, file)
            file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            file.addFilter(lambda record: record.name != MOVES)
            logging.getLogger().addHandler(file)
            if not faulthandler.is_enabled():
                crashes = folder / f"{name}-crashes.log"
                too_long = crashes.exists() and crashes.stat().st_size > LONGEST
                faulthandler.enable(stack.enter_context(crashes.open("w" if too_long else "a")))
                stack.callback(faulthandler.disable)
        yield


def _close(file: logging.Handler) -> None:
    logging.getLogger().removeHandler(file)
    with contextlib.suppress(OSError):
        file.close()
