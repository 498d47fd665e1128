"""The SQLite file: its schema, how it is opened, and how its failures are named."""

import contextlib
import sqlite3
import uuid
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from firmware.errors import UserError

FILE_NAME = "games.sqlite"

# One entry a schema version. Add to the list and never edit it: files in use have run these.
MIGRATIONS = (
    (
        """CREATE TABLE games (
            number INTEGER PRIMARY KEY,
            uid TEXT NOT NULL UNIQUE,
            revision INTEGER NOT NULL,
            change INTEGER NOT NULL UNIQUE,
            started REAL NOT NULL,
            updated REAL NOT NULL,
            game TEXT NOT NULL,
            players TEXT NOT NULL,
            rules TEXT NOT NULL,
            status TEXT NOT NULL,
            coached INTEGER NOT NULL,
            house TEXT NOT NULL,
            seconds_left REAL,
            extra TEXT NOT NULL
        )""",
        """CREATE TABLE moves (
            game INTEGER NOT NULL REFERENCES games,
            position INTEGER NOT NULL,
            line TEXT NOT NULL,
            source TEXT NOT NULL,
            PRIMARY KEY (game, position)
        ) WITHOUT ROWID""",
        "CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    ),
)


class StoreError(UserError):
    """The store cannot be read or written. `brief` says so in few enough words for the display."""

    def __init__(self, message: str, brief: str) -> None:
        super().__init__(message)
        self.brief = brief


class UnwritableStoreError(StoreError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"Cannot write to {path}. Check its permissions, or choose another folder with --data.",
            "Disk is read-only",
        )


class DamagedStoreError(StoreError):
    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(
            f"{path} is damaged ({cause}). Start dicetray, which sets it aside and begins a new one.",
            "Stored games are damaged",
        )


@contextlib.contextmanager
def worded_errors(path: Path) -> Iterator[None]:
    """Turns SQLite's failures into a `StoreError` that names the cause and the cure."""
    try:
        yield
    except sqlite3.Error as error:
        raise _worded(path, error) from error


def _worded(path: Path, error: sqlite3.Error) -> StoreError:
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    match code:
        case sqlite3.SQLITE_FULL:
            return StoreError(f"The disk that holds {path} is full. Free some space.", "Disk full")
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return UnwritableStoreError(path)
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED | sqlite3.SQLITE_PROTOCOL:
            return StoreError(f"Another program has locked {path}. Close it and try again.", "Store is busy")
        # Our statements are fixed, so a missing table or a broken constraint is damage too.
        case (
            sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB | sqlite3.SQLITE_ERROR | sqlite3.SQLITE_CONSTRAINT
        ):
            return DamagedStoreError(path, error)
    return StoreError(
        f"Cannot use {path} ({error}). Check that the disk is sound and not full.", "Disk error"
    )


def connect(path: Path, *, patience: float) -> sqlite3.Connection:
    """Opens the file at the newest schema. `patience` is the seconds to wait for another writer."""
    with worded_errors(path):
        connection = sqlite3.connect(path, timeout=patience, isolation_level=None)
        try:
            _prepare(connection, path)
        except BaseException:
            connection.close()
            raise
    return connection


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    # NORMAL, the usual partner of WAL, can lose the last commits in a power cut.
    connection.execute("PRAGMA synchronous=FULL")
    version = _version(connection)
    if version > len(MIGRATIONS):
        raise StoreError(
            f"{path} is from a newer dicetray. Upgrade this one, or choose another folder with --data.",
            "Store is from a newer version",
        )
    connection.execute("PRAGMA journal_mode=WAL")
    if version < len(MIGRATIONS):
        with transaction(connection):
            for statements in MIGRATIONS[_version(connection) :]:
                for statement in statements:
                    connection.execute(statement)
            connection.execute(
                "INSERT OR IGNORE INTO notes VALUES ('identity', ?)", (f'"{uuid.uuid4().hex}"',)
            )
            connection.execute(f"PRAGMA user_version={len(MIGRATIONS)}")


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


@contextlib.contextmanager
def transaction(connection: sqlite3.Connection, kind: str = "IMMEDIATE") -> Iterator[None]:
    connection.execute(f"BEGIN {kind}")
    try:
        yield
        connection.execute("COMMIT")
    finally:
        if connection.in_transaction:
            connection.execute("ROLLBACK")


def set_aside(path: Path) -> Path:
    """Renames a damaged file, with its log, to a name not yet taken, and returns that name."""
    parts = ("-wal", "-shm", "")  # the log first: left behind, it would be applied to the new file
    names = (path.with_name(f"{path.stem}-damaged-{number}{path.suffix}") for number in count(1))
    aside = next(name for name in names if not any(Path(f"{name}{part}").exists() for part in parts))
    for part in parts:
        with contextlib.suppress(FileNotFoundError):
            Path(f"{path}{part}").rename(f"{aside}{part}")
    return aside
