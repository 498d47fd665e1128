"""Reads and writes stored games."""

import contextlib
import errno
import json
import sqlite3
import time
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from firmware.store import checksums, database, final_scores
from firmware.store.checksums import Checksum, checksum_of, contradicts
from firmware.store.files import replacing_games
from firmware.store.final_scores import FinalScores
from firmware.store.model import FIXTURE, Played, Source, StoredGame, StoredMove, joined_names
from firmware.store.records import to_record
from firmware.store.rows import GARBLED, GameRow, from_rows, is_time, to_row

T = TypeVar("T")

_NEXT_NUMBER = "(SELECT coalesce(max(number), 0) + 1 FROM games)"
_NEXT_CHANGE = "(SELECT coalesce(max(change), 0) + 1 FROM games)"
_PAGE = 500
_BATCH = 50  # games in one commit
_TABLES = ("games", "moves", "notes", checksums.TABLE, final_scores.TABLE)
SET_BACK = 2 * 3600.0  # seconds
LEAGUE_NOTES = "league "  # how the keys of the league's notes start


def new_uid() -> str:
    return uuid.uuid4().hex


class GameStore(contextlib.AbstractContextManager["GameStore"]):
    """The games in one data folder. Use one per thread; other processes may have theirs open too.

    Every method raises `StoreError` if the disk or the file fails it. A write that returns is on
    the disk. No game is ever deleted.
    """

    def __init__(self, data: Path, *, timeout: float = 5.0) -> None:
        self.path = data / database.FILE_NAME
        self._timeout = timeout
        self._connection = self._open()

    def _open(self) -> sqlite3.Connection:
        data = self.path.parent
        try:
            data.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise database.StoreError(
                f"Cannot make the folder {data} ({error.strerror}). Choose another with --data.",
                "No data folder",
            ) from error
        try:
            if not self.path.exists():
                with (
                    database.store_errors(self.path),
                    replacing_games(data),
                    contextlib.closing(database.blank()) as empty,
                ):
                    if not self.path.exists():
                        database.make_file(self.path, empty)
        except OSError as error:
            full = error.errno == errno.ENOSPC
            raise (database.FullStoreError if full else database.UnwritableStoreError)(self.path) from error
        return database.connect(self.path, timeout=self._timeout)

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    @property
    def identity(self) -> str:
        """Differs for each new file, whose `change` counter starts again."""
        return str(self.note(database.IDENTITY))

    @property
    def last_change(self) -> int:
        """0 if there are no games."""
        return int(self._query(lambda db: db.execute(f"SELECT {_NEXT_CHANGE} - 1").fetchone()[0]))

    def note(self, key: str) -> Any:
        """A JSON value kept beside the games, or None."""
        select = "SELECT value FROM notes WHERE key = ?"
        values = self._query(lambda db: [json.loads(value) for (value,) in db.execute(select, (key,))])
        return values[0] if values else None

    def stored_notes(self, prefix: str = "") -> dict[str, str]:
        """Every note whose key starts so, as JSON text."""
        return self._query(lambda db: _note_texts(db, prefix))

    def swap_notes(self, prefix: str, seen: Mapping[str, str], changes: Mapping[str, str | None]) -> bool:
        """Writes JSON texts, or deletes for None, in one commit, if the notes are still as `seen`."""
        with self._writing() as connection:
            if _note_texts(connection, prefix) != seen:
                return False
            connection.executemany("DELETE FROM notes WHERE key = ?", [(key,) for key in changes])
            connection.executemany(
                "INSERT INTO notes VALUES (?, ?)", [row for row in changes.items() if row[1]]
            )
        return True

    def set_note(self, key: str, value: Any) -> None:
        with self._writing() as connection:
            database.write_notes(connection, {key: value})

    def get(self, uid: str) -> StoredGame | None:
        return next(iter(self._select("WHERE uid = ?", uid)), None)

    def numbered(self, number: int) -> StoredGame | None:
        return next(iter(self._select("WHERE number = ?", number)), None)

    def recent(self, limit: int) -> list[StoredGame]:
        """The newest games, newest first."""
        return self._select("ORDER BY number DESC LIMIT ?", limit)

    def recently_played(self) -> list[str]:
        """The ids of the kinds among the last thousand games, the latest first."""
        select = "SELECT game FROM games ORDER BY number DESC LIMIT 1000"
        rows = self._query(lambda db: db.execute(select).fetchall())
        return list(dict.fromkeys(game for (game,) in rows))

    def games_of(self, *names: str) -> dict[str, list[str]]:
        """For each of these players, in any letter case, the uids of their games."""
        found: dict[str, list[str]] = {name.casefold(): [] for name in names}

        def search(db: sqlite3.Connection) -> None:
            for uid, players in db.execute("SELECT uid, players FROM games"):
                for name in found.keys() & map(str.casefold, json.loads(players)):
                    found[name].append(uid)

        self._query(search)
        return {name: found[name.casefold()] for name in names}

    def fixture_games(self, change: int) -> list[tuple[str, int, object]]:
        """The uid, revision and fixture of each league game that has changed since. No move is read."""
        select = "SELECT uid, revision, extra FROM games WHERE change > ? AND instr(extra, ?) ORDER BY change"
        return self._query(
            lambda db: [
                (uid, revision, json.loads(extra).get(FIXTURE))
                for uid, revision, extra in db.execute(select, (change, json.dumps(FIXTURE)))
            ]
        )

    def changed_since(self, change: int, limit: int) -> list[StoredGame]:
        """Games in the order of their last change, unfinished ones too."""
        return self._select("WHERE change > ? ORDER BY change LIMIT ?", change, limit)

    def scores_since(self, change: int, limit: int) -> list[tuple[StoredGame, FinalScores | None]]:
        """As `changed_since`, but a game whose final scores are stored has those in place of its moves."""
        select = "SELECT * FROM games WHERE change > ? ORDER BY change LIMIT ?"
        return self._query(
            lambda db: [_read_scores(db, row) for row in db.execute(select, (change, limit)).fetchall()]
        )

    def __iter__(self) -> Iterator[StoredGame]:
        """Every game, oldest first, read a page at a time."""
        number = 0
        while page := self._select("WHERE number > ? ORDER BY number LIMIT ?", number, _PAGE):
            yield from page
            number = page[-1].number

    def __len__(self) -> int:
        return int(self._query(lambda db: db.execute("SELECT count(*) FROM games").fetchone()[0]))

    def face_counts(self) -> tuple[int, ...]:
        """How often each face from 1 to 6 came up in throws that the camera read and nobody changed."""
        return self._query(_face_counts)

    def check(self) -> None:
        """Reads every page, for damage that nobody has met yet. Other threads run meanwhile."""
        self._query(_check_pages)

    def check_games(self) -> None:
        """Reads every game, and so verifies its checksum."""
        for _ in self:
            pass

    def image(self) -> bytes:
        """The whole database as of one moment."""
        return self._query(lambda db: db.serialize())

    def save(
        self, uid: str, played: Played, *, past_revision: int = 0, seated: Sequence[str] = ()
    ) -> StoredGame:
        """Makes the stored game equal `played`, in one commit, however far behind it was.

        `past_revision` keeps the revision rising for a game that began in a file since set aside.
        `seated` has the names that the caller last saved: a seat that was renamed here since keeps its name.
        """
        with self._writing() as connection:
            old = self._find(uid)
            if old and seated and old.played.players != tuple(seated):
                played = replace(played, players=joined_names(seated, played.players, old.played.players))
            return _write(connection, uid, old, played, _time_of(connection, old, played), past_revision)

    def add_all(self, games: Iterable[tuple[Played, float]]) -> None:
        """Stores many new games, each with its Unix time, in one commit."""
        with self._writing() as connection:
            for played, when in games:
                _write(connection, new_uid(), None, played, when)

    def change_players(self, uids: Sequence[str], change: Callable[[tuple[str, ...]], Sequence[str]]) -> None:
        """From the names as they are at that very moment. Each is a new revision, and keeps its time."""
        for start in range(0, len(uids), _BATCH):  # the tray gets a turn between batches
            with self._writing() as connection:
                for old in filter(None, map(self._find, uids[start : start + _BATCH])):
                    played = replace(old.played, players=tuple(change(old.played.players)))
                    _write(connection, old.uid, old, played, old.updated)

    def add_missing_checksums(self) -> None:
        """For games that an older release wrote or changed. Other writers get a turn between batches."""
        lacking = f"""WHERE number > ? AND revision IS NOT (
            SELECT revision FROM {checksums.TABLE} WHERE {checksums.TABLE}.game = number
        ) ORDER BY number LIMIT ?"""
        number = 0
        while games := self._select(lacking, number, _PAGE):
            with self._writing() as connection:
                for game in games:
                    _write_checksum(connection, game)
            number = games[-1].number

    def add_missing_scores(self) -> None:
        """Replays the finished games whose final scores are not stored. Other writers go on meanwhile."""
        change = 0
        while games := self.scores_since(change, _PAGE):
            if rows := [row for game, scores in games if not scores and (row := _scores_row(game))]:
                with self._writing() as db:
                    db.executemany(f"INSERT OR REPLACE INTO {final_scores.TABLE} VALUES (?, ?, ?)", rows)
            change = games[-1][0].change

    @contextlib.contextmanager
    def replacing(self, image: bytes, notes: Mapping[str, Any]) -> Iterator[bytes]:
        """Holds off other writers and yields the present image. One commit then puts `image` in its place.

        The new database has `notes` added. Nothing changes if the block raises.
        """
        with GamesInMemory(bytearray(image), self.path) as upgraded, database.store_errors(self.path):
            self._connection.execute("ATTACH ':memory:' AS restored")
            self._connection.deserialize(upgraded.image(), name="restored")
        with self._writing() as connection:
            yield connection.serialize()
            for table in _TABLES:
                connection.execute(f"DELETE FROM main.{table}")
                connection.execute(f"INSERT INTO main.{table} SELECT * FROM restored.{table}")
            database.write_notes(connection, notes)
        self._connection.execute("DETACH restored")

    def _select(self, clause: str, *values: object) -> list[StoredGame]:
        select = f"SELECT * FROM games {clause}"
        return self._query(lambda db: [_read(db, row) for row in db.execute(select, values).fetchall()])

    def _query(self, ask: Callable[[sqlite3.Connection], T]) -> T:
        with database.store_errors(self.path), database.transaction(self._connection, "DEFERRED"):
            try:
                return ask(self._connection)
            except GARBLED as error:
                raise database.DamagedStoreError(self.path, error) from error

    def _find(self, uid: str) -> StoredGame | None:
        """Within a write, which must not give a damaged game a new checksum."""
        row = self._connection.execute("SELECT * FROM games WHERE uid = ?", (uid,)).fetchone()
        try:
            return row and _read(self._connection, row)
        except GARBLED as error:
            raise database.DamagedStoreError(self.path, error) from error

    @contextlib.contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with database.store_errors(self.path), database.transaction(self._connection):
            yield self._connection


class GamesInMemory(GameStore):
    """The games in the bytes of a database, such as a backup's. `file` is what errors call it."""

    def __init__(self, image: bytearray, file: Path) -> None:
        self.path = file
        self._connection = database.in_memory(image, file)


def _face_counts(connection: sqlite3.Connection) -> tuple[int, ...]:
    rolls = connection.execute(
        "SELECT line, count(*) FROM moves WHERE source = ? AND line LIKE 'roll %' GROUP BY line",
        (Source.CAMERA.value,),
    ).fetchall()
    return tuple(sum(line.count(face) * times for line, times in rolls) for face in "123456")


def _check_pages(connection: sqlite3.Connection) -> None:
    (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise ValueError(verdict)


def _move_rows(connection: sqlite3.Connection, number: int) -> list[tuple[int, str, str]]:
    return connection.execute(
        "SELECT position, line, source FROM moves WHERE game = ? ORDER BY position", (number,)
    ).fetchall()


def _read(connection: sqlite3.Connection, row: tuple[Any, ...]) -> StoredGame:
    game = from_rows(GameRow(*row), _move_rows(connection, row[0]))
    select = f"SELECT revision, moves, digest FROM {checksums.TABLE} WHERE game = ?"
    stored = connection.execute(select, (game.number,)).fetchone()
    if contradicts(stored and Checksum(*stored), game):
        raise ValueError(f"game {game.number} fails its checksum")
    return game


def _read_scores(
    connection: sqlite3.Connection, row: tuple[Any, ...]
) -> tuple[StoredGame, FinalScores | None]:
    # As bytes, since damage may have left something that is not text.
    select = f"SELECT CAST(digest AS BLOB), CAST(scores AS BLOB) FROM {final_scores.TABLE} WHERE game = ?"
    if columns := connection.execute(select, row[:1]).fetchone():
        game = from_rows(GameRow(*row), ())
        if scores := final_scores.from_columns(game, *columns):
            return game, scores
    return _read(connection, row), None


def _time_of(connection: sqlite3.Connection, old: StoredGame | None, played: Played) -> float:
    """That of the last move, so a new name dates nothing. A power cut can set a Pi's clock back a little."""
    if old and (old.played.status, old.played.moves) == (played.status, played.moves):
        return old.updated
    now = time.time()
    last = connection.execute("SELECT updated FROM games ORDER BY number DESC LIMIT 1").fetchone()
    return last[0] + 0.001 if last and is_time(last[0]) and 0 <= last[0] - now < SET_BACK else now


def _write(
    connection: sqlite3.Connection,
    uid: str,
    old: StoredGame | None,
    played: Played,
    now: float,
    past_revision: int = 0,
) -> StoredGame:
    next_number, change = connection.execute(f"SELECT {_NEXT_NUMBER}, {_NEXT_CHANGE}").fetchone()
    number, revision, started = (old.number, old.revision, old.started) if old else (next_number, 0, now)
    game = StoredGame(number, uid, max(revision, past_revision) + 1, change, started, now, played)
    insert_game(connection, game)
    return game


def insert_game(connection: sqlite3.Connection, game: StoredGame) -> None:
    """With its number, revision and times as they are given."""
    connection.execute(f"INSERT OR REPLACE INTO games VALUES ({', '.join('?' * 14)})", to_row(game))
    _write_moves(connection, game.number, game.played.moves)
    _write_checksum(connection, game)


def _write_checksum(connection: sqlite3.Connection, game: StoredGame) -> None:
    insert = f"INSERT OR REPLACE INTO {checksums.TABLE} VALUES (?, ?, ?, ?)"
    connection.execute(insert, (game.number, *checksum_of(game)))


def _scores_row(game: StoredGame) -> tuple[int, str, str] | None:
    played = game.played
    if game.over and final_scores.has_fixed_rules(played):
        with contextlib.suppress(ValueError):  # the house records report a garbled game
            if (end := to_record(played).end).over:
                scores = final_scores.final_scores(end, played.corrections)
                return game.number, *final_scores.to_columns(from_rows(to_row(game), ()), scores)
    return None


def _note_texts(connection: sqlite3.Connection, prefix: str) -> dict[str, str]:
    select = "SELECT key, value FROM notes WHERE substr(key, 1, ?) = ?"
    return dict(connection.execute(select, (len(prefix), prefix)))


def _write_moves(connection: sqlite3.Connection, number: int, moves: Sequence[StoredMove]) -> None:
    """Writes only from the first move that differs."""
    stored = _move_rows(connection, number)
    same = 0
    while same < min(len(stored), len(moves)) and stored[same] == (same, *moves[same]):
        same += 1
    connection.execute("DELETE FROM moves WHERE game = ? AND position >= ?", (number, same))
    connection.executemany(
        "INSERT INTO moves VALUES (?, ?, ?, ?)",
        ((number, at, move.line, move.source.value) for at, move in enumerate(moves[same:], same)),
    )
