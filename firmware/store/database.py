"""The SQLite file: its schema, how it is opened, and how its failures are named."""

import contextlib
import json
import sqlite3
import uuid
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path

from firmware.errors import UserError
from firmware.store import checksums, final_scores
from firmware.store.files import atomic_path, remove_temporaries

FILE_NAME = "games.sqlite"
PAGE = 4096  # bytes
IDENTITY = "identity"  # the key of a note
_LOGS = ("-wal", "-shm")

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


class FullStoreError(StoreError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"The disk that holds {path} is full. Free some space.", "Disk full")


class DamagedStoreError(StoreError):
    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(
            f"{path} is damaged ({cause}). Run 'dicetray games --all', which salvages what it can.",
            "Stored games are damaged",
        )


class NewerStoreError(StoreError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is from a newer dicetray. Upgrade this one, or choose another folder with --data.",
            "Store is from a newer version",
        )


@contextlib.contextmanager
def store_errors(path: Path) -> Iterator[None]:
    """Turns SQLite's failures into a `StoreError` that names the cause and the fix."""
    try:
        yield
    except sqlite3.Error as error:
        raise _store_error(path, error) from error
    except UnicodeDecodeError as error:  # SQLite's message quotes a garbled schema
        raise DamagedStoreError(path, "its schema is garbled") from error


def _store_error(path: Path, error: sqlite3.Error) -> StoreError:
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
    if code == sqlite3.SQLITE_IOERR_SHMSIZE:  # no room for the log's index
        return FullStoreError(path)
    match code & 0xFF:
        case sqlite3.SQLITE_FULL:
            return FullStoreError(path)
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


def connect(path: Path, *, timeout: float) -> sqlite3.Connection:
    """Opens the file at the newest schema. `timeout` is the seconds to wait for another writer."""
    with contextlib.suppress(OSError):
        if path.stat().st_size < PAGE:  # SQLite would take it for a new one, and delete its log
            raise DamagedStoreError(path, "it is empty")
    with store_errors(path), contextlib.ExitStack() as undo:
        connection = sqlite3.connect(path, timeout=timeout, isolation_level=None)
        undo.callback(connection.close)
        # NORMAL, the usual partner of WAL, can lose the last commits in a power cut.
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA secure_delete=ON")  # so that a salvage finds no moves that were undone
        _refuse_newer(connection, path)
        connection.execute("PRAGMA journal_mode=WAL")
        _migrate(connection)
        undo.pop_all()
    return connection


def blank() -> sqlite3.Connection:
    """A database in memory, with no games."""
    connection = sqlite3.connect(":memory:", isolation_level=None)
    connection.execute(f"PRAGMA page_size={PAGE}")
    _migrate(connection)
    return connection


def in_memory(image: bytearray, path: Path) -> sqlite3.Connection:
    """Opens the bytes of the file at `path`, at the newest schema."""
    if len(image) < PAGE:
        raise DamagedStoreError(path, "it is empty")
    image[18:20] = b"\1\1"  # memory can have no write-ahead log
    with store_errors(path), contextlib.ExitStack() as undo:
        connection = sqlite3.connect(":memory:", isolation_level=None)
        undo.callback(connection.close)
        connection.deserialize(image)
        _refuse_newer(connection, path)
        _migrate(connection)
        undo.pop_all()
    return connection


def make_file(path: Path, games: sqlite3.Connection) -> None:
    """The file appears whole, so that an empty one can only be damage. Raises OSError."""
    image = bytearray(games.serialize())
    image[18:20] = b"\2\2"  # with a write-ahead log
    remove_temporaries(path.parent, path.name)
    with atomic_path(path) as draft:
        draft.write_bytes(image)
        for part in _LOGS:  # left behind, they would be applied to the new file
            Path(f"{path}{part}").unlink(missing_ok=True)


def new_identity() -> str:
    return uuid.uuid4().hex


def _refuse_newer(connection: sqlite3.Connection, path: Path) -> None:
    if schema_version(connection) > len(MIGRATIONS):
        raise NewerStoreError(path)


def _migrate(connection: sqlite3.Connection) -> None:
    if schema_version(connection) < len(MIGRATIONS):
        with transaction(connection):
            for statements in MIGRATIONS[schema_version(connection) :]:
                for statement in statements:
                    connection.execute(statement)
            identity = IDENTITY, json.dumps(new_identity())
            connection.execute("INSERT OR IGNORE INTO notes VALUES (?, ?)", identity)
            connection.execute(f"PRAGMA user_version={len(MIGRATIONS)}")
    for schema in (checksums.SCHEMA, final_scores.SCHEMA):
        connection.execute(schema)  # not a migration: older releases refuse a higher version


def schema_version(connection: sqlite3.Connection) -> int:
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


def write_notes(connection: sqlite3.Connection, notes: Mapping[str, object]) -> None:
    rows = [(key, json.dumps(value)) for key, value in notes.items()]
    connection.executemany("INSERT OR REPLACE INTO notes VALUES (?, ?)", rows)


def free_aside_name(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}-damaged-{number}{path.suffix}") for number in count(1))
    return next(name for name in names if not any(Path(f"{name}{part}").exists() for part in (*_LOGS, "")))


def set_aside(path: Path) -> Path:
    """Renames a damaged file, with its log, to a name not yet taken, and returns that name."""
    aside = free_aside_name(path)
    for part in (*_LOGS, ""):  # the log first: left behind, it would be applied to the new file
        with contextlib.suppress(FileNotFoundError):
            Path(f"{path}{part}").rename(f"{aside}{part}")
    return aside
