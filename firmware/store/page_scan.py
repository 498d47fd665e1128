"""Finds the rows of a damaged file. SQLite reads each page as a table, so one bad page hides no other."""

import contextlib
import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from firmware.store.checksums import Checksum
from firmware.store.database import PAGE
from firmware.store.model import Source, StoredGame, StoredMove
from firmware.store.rows import GARBLED, GameRow, from_rows, is_time

Row = tuple[Any, ...]

# SQLite has two kinds of b-tree, and refuses a page of the other kind. Missing columns read as NULL.
_SCHEMA = f"""
    PRAGMA page_size={PAGE};
    CREATE TABLE by_rowid (number INTEGER PRIMARY KEY, {", ".join(GameRow._fields[1:])});
    CREATE TABLE by_key (number, b, c, d, PRIMARY KEY (number)) WITHOUT ROWID;
"""
_PAGE_COUNT = slice(28, 32)  # in the file's header; with 0 there, SQLite goes by the file's size
_SOURCES = {source.value: source for source in Source}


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


class ScannedRows:
    """The rows, sorted by their shape, since the pages that name their tables may be gone."""

    def __init__(self, runs: Iterable[list[Row]]) -> None:
        self.notes: dict[str, str] = {}
        self.checksums: dict[int, Checksum] = {}
        self.moves: defaultdict[int, dict[int, StoredMove]] = defaultdict(dict)  # by game and position
        self.mentions: defaultdict[int, set[object]] = defaultdict(set)  # of each game's number
        self._rows: list[GameRow] = []
        self._indexed: dict[Any, int] = {}  # a game's number, by its uid and by its change
        for rows in runs:
            self._add(rows)

    def games(self) -> dict[int, StoredGame]:
        """Each game whose own row can be read, without its moves."""
        games = {}
        for row in self._rows:
            indexed = self._indexed.get(row.uid)
            number = indexed if indexed and indexed == self._indexed.get(row.change) else row.number
            times = [time for time in (row.started, row.updated) if is_time(time)] or [0.0]
            # It holds only what was pending between two moves.
            extra = row.extra if _is_json(row.extra) and row.extra[:1] == "{" else "{}"
            row = row._replace(number=number, started=times[0], updated=times[-1], extra=extra)
            with contextlib.suppress(*GARBLED):
                games[number] = from_rows(row, ())
        return games

    def _add(self, rows: list[Row]) -> None:
        for place, row in enumerate(rows):
            match row:
                case (int(number), int(at), str(line), source) if source in _SOURCES:
                    self._add_move(number, at, StoredMove(line, _SOURCES[source]), rows, place)
                case (str(key), str(value), None, None) if _is_json(value):
                    self.notes[key] = value
                case (key, int(number), None, None):
                    self._indexed[key] = number
                    self.mentions[number].add(key)
                case (int(number), int(revision), int(moves), str(digest), None, *_):
                    self.checksums[number] = Checksum(revision, moves, digest)
                    self.mentions[number].add(Checksum)
                case (int(), str(), str(), None, *_):
                    pass  # final scores, which are worked out again
                case _ if len(row) == len(GameRow._fields):
                    self._rows.append(GameRow(*row))
                    self.mentions[row[0]].add(GameRow)

    def _add_move(self, number: int, at: int, move: StoredMove, rows: list[Row], place: int) -> None:
        if self.moves[number].setdefault(at, move) != move:
            # Of two that claim one position, the true one lies beside its neighbour.
            beside = {row[:2] for row in rows[max(0, place - 1) : place + 2]}
            if beside & {(number, at - 1), (number, at + 1)}:
                self.moves[number][at] = move
        if at == 0:
            self.mentions[number].add(StoredMove)


def _is_json(text: Any) -> bool:
    try:
        json.loads(text)
    except GARBLED:
        return False
    return True
