"""The bytes of a database that cannot be opened in place, because it is damaged or its disk is."""

import contextlib
import os
import sqlite3
import tempfile
import threading
from pathlib import Path

from firmware.store.database import PAGE, store_errors

_DOUBLINGS = 20  # from one page to 4 GB

_left_open: dict[tuple[int, int], int] = {}  # descriptors, by device and inode
_reading = threading.Lock()


def read_files(path: Path) -> tuple[bytes, bytes]:
    """The database and its write-ahead log, as they are on the disk."""
    try:
        wal = Path(f"{path}-wal").read_bytes()  # first: a checkpoint meanwhile only repeats it
    except FileNotFoundError:
        wal = b""
    return _read_keeping_locks(path), wal


def snapshot(path: Path) -> bytearray:
    """The database with its write-ahead log applied. Raises `OSError` or `StoreError`."""
    content, wal = read_files(path)
    if not wal:
        return bytearray(content)
    try:
        return _checkpointed(content, wal)
    except OSError:  # no disk will take a copy
        address = f"{path.absolute().as_uri()}?mode=ro&readonly_shm=1"
        with store_errors(path), contextlib.closing(sqlite3.connect(address, uri=True)) as connection:
            return bytearray(connection.serialize())


def _checkpointed(content: bytes, wal: bytes) -> bytearray:
    """SQLite applies the log as it closes a file, even one that it cannot read."""
    with tempfile.TemporaryDirectory() as folder:
        copy, log = Path(folder, "copy"), Path(folder, "copy-wal")
        copy.write_bytes(content)
        log.write_bytes(wal)
        for doubling in range(_DOUBLINGS):
            os.truncate(copy, max(len(content), PAGE) << doubling)  # it refuses a file that is far too short
            with contextlib.closing(sqlite3.connect(copy)) as connection, contextlib.suppress(sqlite3.Error):
                connection.execute("PRAGMA user_version")
            if not log.exists():
                return bytearray(copy.read_bytes())
    raise OSError("the write-ahead log was not applied")


def _read_keeping_locks(path: Path) -> bytes:
    """On POSIX, closing a file ends all this process's locks on it, and SQLite would never know.

    Another process could then delete the log from under a running tray. So the file is left open.
    """
    if os.name != "posix":
        return path.read_bytes()
    status = path.stat()
    with _reading:
        if (key := (status.st_dev, status.st_ino)) not in _left_open:
            _left_open[key] = os.open(path, os.O_RDONLY)
        with open(_left_open[key], "rb", closefd=False) as file:
            file.seek(0)
            return file.read()
