"""Reads and writes stored games."""

import contextlib
import json
import sqlite3
import time
import uuid
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self

from firmware.store.database import (
    FILE_NAME,
    DamagedStoreError,
    StoreError,
    connect,
    transaction,
    worded_errors,
)
from firmware.store.model import Played, Source, Status, StoredGame, StoredMove

_NEXT_CHANGE = "(SELECT coalesce(max(change), 0) + 1 FROM games)"
_PAGE = 500


def new_uid() -> str:
    return uuid.uuid4().hex


class GameStore:
    """The games in one data folder. Use one per thread; other processes may have theirs open too.

    Every method raises `StoreError` if the disk or the file fails it. A write that returns is on
    the disk. No game is ever deleted.
    """

    def __init__(self, data: Path, *, patience: float = 5.0) -> None:
        self.path = data / FILE_NAME
        try:
            data.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(
                f"Cannot make the folder {data} ({error.strerror}). Choose another with --data.",
                "No data folder",
            ) from error
        self._connection = connect(self.path, patience=patience)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    @property
    def identity(self) -> str:
        """Differs for each new file, whose `change` counter starts again."""
        return str(self.note("identity"))

    def note(self, key: str) -> Any:
        """A JSON value kept beside the games, or None."""
        with self._reading() as connection:
            row = connection.execute("SELECT value FROM notes WHERE key = ?", (key,)).fetchone()
            return None if row is None else json.loads(row[0])

    def set_note(self, key: str, value: Any) -> None:
        with self._writing() as connection:
            connection.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (key, json.dumps(value)))

    def get(self, uid: str) -> StoredGame | None:
        return next(iter(self._select("WHERE uid = ?", uid)), None)

    def numbered(self, number: int) -> StoredGame | None:
        return next(iter(self._select("WHERE number = ?", number)), None)

    def recent(self, limit: int) -> list[StoredGame]:
        """The newest games, newest first."""
        return self._select("ORDER BY number DESC LIMIT ?", limit)

    def recently_played(self) -> list[str]:
        """The ids of the kinds among the last thousand games, the latest first."""
        with self._reading() as connection:
            rows = connection.execute("SELECT game FROM games ORDER BY number DESC LIMIT 1000").fetchall()
        return list(dict.fromkeys(game for (game,) in rows))

    def changed_since(self, change: int, limit: int) -> list[StoredGame]:
        """Games in the order of their last change, unfinished ones too."""
        return self._select("WHERE change > ? ORDER BY change LIMIT ?", change, limit)

    def __iter__(self) -> Iterator[StoredGame]:
        """Every game, oldest first, read a page at a time."""
        number = 0
        while page := self._select("WHERE number > ? ORDER BY number LIMIT ?", number, _PAGE):
            yield from page
            number = page[-1].number

    def __len__(self) -> int:
        with self._reading() as connection:
            return int(connection.execute("SELECT count(*) FROM games").fetchone()[0])

    def face_counts(self) -> tuple[int, ...]:
        """How often each face from 1 to 6 came up in throws that the camera read and nobody changed."""
        with self._reading() as connection:
            rolls = connection.execute(
                "SELECT line, count(*) FROM moves WHERE source = ? AND line LIKE 'roll %' GROUP BY line",
                (Source.CAMERA.value,),
            ).fetchall()
            return tuple(sum(line.count(face) * times for line, times in rolls) for face in "123456")

    def save(self, uid: str, played: Played, *, past_revision: int = 0) -> StoredGame:
        """Makes the stored game equal `played`, in one commit, however far behind it was.

        `past_revision` keeps the revision rising for a game that began in a file since set aside.
        """
        with self._writing() as connection:
            return _write(connection, uid, played, time.time(), past_revision)

    def add_all(self, games: Iterable[tuple[Played, float]]) -> None:
        """Stores many new games, each with its Unix time, in one commit."""
        with self._writing() as connection:
            for played, when in games:
                _write(connection, new_uid(), played, when, 0)

    def set_players(self, uid: str, names: Sequence[str]) -> None:
        """Renames a game's seats. It is a new revision, but the game keeps its time."""
        with self._writing() as connection:
            connection.execute(
                f"UPDATE games SET players = ?, revision = revision + 1, change = {_NEXT_CHANGE} "
                "WHERE uid = ?",
                (json.dumps(list(names)), uid),
            )

    def _select(self, clause: str, *values: object) -> list[StoredGame]:
        with self._reading() as connection:
            rows = connection.execute(f"SELECT * FROM games {clause}", values).fetchall()
            return [_read(connection, row) for row in rows]

    @contextlib.contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        with worded_errors(self.path), transaction(self._connection, "DEFERRED"):
            try:
                yield self._connection
            except (ValueError, TypeError, AttributeError) as error:  # sound pages can hold garbled rows
                raise DamagedStoreError(self.path, error) from error

    @contextlib.contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with worded_errors(self.path), transaction(self._connection):
            yield self._connection


def _move_rows(connection: sqlite3.Connection, number: int) -> list[tuple[str, str]]:
    return connection.execute(
        "SELECT line, source FROM moves WHERE game = ? ORDER BY position", (number,)
    ).fetchall()


def _read(connection: sqlite3.Connection, row: tuple[Any, ...]) -> StoredGame:
    game, players, rules, status, coached, house, seconds_left, extra = row[6:]
    played = Played(
        game=game,
        players=tuple(json.loads(players)),
        rules=json.loads(rules),
        moves=tuple(StoredMove(line, Source(source)) for line, source in _move_rows(connection, row[0])),
        status=Status(status),
        coached=bool(coached),
        house={int(seat): level for seat, level in json.loads(house).items()},
        seconds_left=seconds_left,
        extra=json.loads(extra),
    )
    number, uid, revision, change, started, updated = row[:6]
    return StoredGame(number, uid, revision, change, started, updated, played)


def _write(
    connection: sqlite3.Connection, uid: str, played: Played, now: float, past_revision: int
) -> StoredGame:
    row = connection.execute("SELECT number, revision, started FROM games WHERE uid = ?", (uid,)).fetchone()
    number, revision, started = row or (None, 0, now)
    revision = max(revision, past_revision) + 1
    (change,) = connection.execute(f"SELECT {_NEXT_CHANGE}").fetchone()
    facts = (
        played.game,
        json.dumps(played.players),
        json.dumps(dict(played.rules)),
        played.status.value,
        played.coached,
        json.dumps(dict(played.house)),
        played.seconds_left,
        json.dumps(dict(played.extra)),
    )
    number = connection.execute(
        f"INSERT OR REPLACE INTO games VALUES ({', '.join('?' * 14)})",
        (number, uid, revision, change, started, now, *facts),
    ).lastrowid
    assert number is not None
    _write_moves(connection, number, played.moves)
    return StoredGame(number, uid, revision, change, started, now, played)


def _write_moves(connection: sqlite3.Connection, number: int, moves: Sequence[StoredMove]) -> None:
    """Writes only from the first move that differs."""
    stored = _move_rows(connection, number)
    same = 0
    while same < min(len(stored), len(moves)) and stored[same] == moves[same]:
        same += 1
    connection.execute("DELETE FROM moves WHERE game = ? AND position >= ?", (number, same))
    connection.executemany(
        "INSERT INTO moves VALUES (?, ?, ?, ?)",
        ((number, at, move.line, move.source.value) for at, move in enumerate(moves[same:], same)),
    )
