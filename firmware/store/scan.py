"""Has SQLite read each page of a damaged file as a table of its own, so one bad page hides no other."""

import contextlib
import sqlite3
from collections.abc import Iterator
from typing import Any

from firmware.store.database import PAGE
from firmware.store.rows import GameRow

Row = tuple[Any, ...]

# SQLite has two kinds of b-tree, and refuses a page of the other kind. Missing columns read as NULL.
_SCHEMA = f"""
    PRAGMA page_size={PAGE};
    CREATE TABLE by_rowid (number INTEGER PRIMARY KEY, {", ".join(GameRow._fields[1:])});
    CREATE TABLE by_key (number, b, c, d, PRIMARY KEY (number)) WITHOUT ROWID;
"""
_PAGE_COUNT = slice(28, 32)  # in the file's header; with 0 there, SQLite goes by the file's size


def is_cut_off(image: bytearray) -> bool:
    return len(image) < max(2, int.from_bytes(image[_PAGE_COUNT])) * PAGE or len(image) % PAGE != 0


def scan(image: bytearray) -> Iterator[list[Row]]:
    """Runs of rows and index entries, each in stored order. A row may come more than once.

    The tables' real roots are the first pages and come last, so their rows can override stale ones.
    """
    with contextlib.closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        connection.text_factory = _text
        connection.executescript(_SCHEMA)
        readable = bytearray(connection.serialize()[:PAGE]) + image[PAGE:] + bytes(-len(image) % PAGE)
        readable[_PAGE_COUNT] = bytes(4)
        connection.deserialize(readable)
        for page in range(len(readable) // PAGE, 1, -1):
            connection.executescript(
                "PRAGMA writable_schema=ON;"
                f"UPDATE sqlite_schema SET rootpage = {page}; PRAGMA writable_schema=RESET;"
            )
            for table in ("by_rowid", "by_key"):
                rows, complete = _rows_until_damage(connection, f"SELECT * FROM {table} ORDER BY number")
                yield rows
                if not complete:
                    rows, _ = _rows_until_damage(connection, f"SELECT * FROM {table} ORDER BY number DESC")
                    yield rows[::-1]


def _rows_until_damage(connection: sqlite3.Connection, select: str) -> tuple[list[Row], bool]:
    rows: list[Row] = []
    with contextlib.suppress(sqlite3.DatabaseError):
        rows.extend(connection.execute(select))
        return rows, True
    with contextlib.suppress(sqlite3.DatabaseError):  # Python reads one row ahead, and has dropped the last
        rows.extend(connection.execute(f"{select} LIMIT 1 OFFSET {len(rows)}"))
    return rows, False


def _text(content: bytes) -> str | bytes:
    try:
        return content.decode()
    except UnicodeDecodeError:
        return content
