"""The file of results that the house records are read from. Each game counts once, at its latest revision."""

import contextlib
import json
import logging
import sqlite3
import uuid
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from firmware.stats.game_report import GameReport
from firmware.stats.ratings import rate_stale_games
from firmware.store.database import schema_version, set_aside, transaction, write_notes
from firmware.store.final_scores import FinalScores, final_scores
from firmware.table.seat_names import is_guest

log = logging.getLogger(__name__)

# A file of any other version is emptied and filled again from the games, so there are no migrations.
VERSION = 1
SCHEMA = (
    "CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    # A game that an undo has reopened stays, not over, so that its old revision cannot return.
    """CREATE TABLE games (uid TEXT PRIMARY KEY, revision INTEGER, over INTEGER, time REAL, table_name TEXT,
        game TEXT, rules TEXT, marks TEXT, results TEXT)""",
    "CREATE INDEX finished ON games (time, uid) WHERE over",
    # People only, and a guest's `player` is NULL. `merit` is the score, negated where lowest wins; it and
    # `best_turn` are NULL where they can be no record. `mu` and `sigma` are the rating after the game.
    """CREATE TABLE seats (uid TEXT, player TEXT, name TEXT, game TEXT, time REAL, rules TEXT, place INTEGER,
        won INTEGER, marked INTEGER, merit INTEGER, best_turn INTEGER, mu REAL, sigma REAL)""",
    "CREATE INDEX by_uid ON seats (uid)",
    "CREATE INDEX by_time ON seats (game, time, uid)",
    "CREATE INDEX by_player ON seats (game, player, time, uid)",
    "CREATE INDEX by_merit ON seats (game, rules, merit DESC, time)",
    "CREATE INDEX by_best_turn ON seats (game, rules, best_turn DESC, time)",
    """CREATE TABLE standings (game TEXT, player TEXT, name TEXT, played INTEGER, wins INTEGER,
        marked INTEGER, last REAL, mu REAL, sigma REAL, PRIMARY KEY (game, player))""",
    "CREATE TABLE stale (game TEXT PRIMARY KEY, since REAL)",  # ratings to be worked out again
)
# On a venue board: which tray's history each game came from. A new version would empty the file.
SOURCES = (
    "CREATE TABLE IF NOT EXISTS sources (uid TEXT PRIMARY KEY, history TEXT)",
    "CREATE INDEX IF NOT EXISTS by_history ON sources (history)",
)
CACHE = 32_000  # KiB, used only when many games change at once
GUEST = "a guest"
TABLES = ("notes", "games", "seats", "standings", "stale", "sources")


class ResultsDatabase(contextlib.AbstractContextManager["ResultsDatabase"]):
    """For one thread. A damaged file is set aside; where none can be written, it lives in memory."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._open()

    def __exit__(self, *_: object) -> None:
        self.db.close()

    def _open(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.db = _connect(str(self.path))
        except (sqlite3.Error, OSError) as error:
            self.db = self._replacement(error)

    def check(self) -> None:
        """Raises as SQLite would on meeting damage later."""
        (verdict,) = self.db.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            error = sqlite3.DatabaseError(verdict)
            error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
            raise error

    def recover(self, error: sqlite3.Error) -> None:
        """Carries on after `error`, with an empty results database unless the file was only busy."""
        if _code(error) != sqlite3.SQLITE_BUSY:
            self.db.close()
            self.db = self._replacement(error)

    def _replacement(self, error: Exception) -> sqlite3.Connection:
        if _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            try:
                log.warning("The house records were damaged, and are set aside as %s.", set_aside(self.path))
                return _connect(str(self.path))
            except (sqlite3.Error, OSError) as second:
                error = second
        log.warning("Cannot use %s (%s), so the house records are worked out in memory.", self.path, error)
        return _connect(":memory:")

    def note(self, key: str, default: Any = None) -> Any:
        row = self.db.execute("SELECT value FROM notes WHERE key = ?", (key,)).fetchone()
        return default if row is None else json.loads(row[0])

    def knows(self, uid: str) -> bool:
        return self.db.execute("SELECT 1 FROM games WHERE uid = ?", (uid,)).fetchone() is not None

    def counts(self, uid: str) -> bool:
        return self.db.execute("SELECT 1 FROM games WHERE uid = ? AND over", (uid,)).fetchone() is not None

    def clear(self, notes: Mapping[str, Any]) -> None:
        with transaction(self.db):
            for table in TABLES:
                self.db.execute(f"DELETE FROM {table}")
            write_notes(self.db, {"log": uuid.uuid4().hex, **notes})

    def add(self, reports: Iterable[GameReport] = (), notes: Mapping[str, Any] | None = None) -> int:
        """Enters games and notes in one commit, and says how many were news. Then call `update_ratings`."""
        with transaction(self.db):
            write_notes(self.db, notes or {})
            return sum(self._enter(report) for report in reports)

    def forget(self, history: str, notes: str) -> int:
        """Removes that history's games, and if it had any, the notes whose keys are like `notes`."""
        uids = self.db.execute("SELECT uid FROM sources WHERE history = ?", (history,)).fetchall()
        if uids:
            with transaction(self.db):
                for (uid,) in uids:
                    self._remove(uid)
                self.db.execute("DELETE FROM notes WHERE key LIKE ?", (notes,))
        return len(uids)

    def update_ratings(self) -> None:
        if self.db.execute("SELECT 1 FROM stale").fetchone():
            with transaction(self.db):
                rate_stale_games(self.db)

    def _enter(self, report: GameReport) -> bool:
        select = "SELECT revision, history FROM games LEFT JOIN sources USING (uid) WHERE uid = ?"
        if known := self.db.execute(select, (report.uid,)).fetchone():
            # A restore takes revisions back, so those of different histories cannot be compared.
            if known[0] >= report.revision and report.history in (None, known[1]):
                return False
            self._remove(report.uid)
        if report.history:
            self.db.execute("INSERT OR REPLACE INTO sources VALUES (?, ?)", (report.uid, report.history))
        start = report.record.start
        end = report.known_scores or final_scores(report.state, report.corrections)
        over = bool(report.known_scores) or report.state.over
        rules, marks = start.rules.in_words, report.marks
        results = [(name, end.scores[seat], seat in end.winners) for seat, name in enumerate(start.players)]
        facts = (report.table, start.game.id, rules, json.dumps(marks), json.dumps(results))
        self.db.execute(
            "INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (report.uid, report.revision, over, report.time, *facts),
        )
        if over:
            seats = _seats(report, end, rules, sets_bests=not marks and end.loser is None)
            self.db.executemany(f"INSERT INTO seats VALUES ({'?, ' * 11}NULL, NULL)", seats)
            self._tally(report.uid, +1)
        return True

    def _remove(self, uid: str) -> None:
        self._tally(uid, -1)
        for table in ("seats", "games", "sources"):
            self.db.execute(f"DELETE FROM {table} WHERE uid = ?", (uid,))

    def _tally(self, uid: str, sign: int) -> None:
        """Adds a game's seats to the standings, or takes them out."""
        self.db.execute(
            """INSERT INTO standings SELECT game, player, name, :sign, :sign * won, :sign * won * marked,
                time, NULL, NULL FROM seats WHERE uid = :uid AND player IS NOT NULL
            ON CONFLICT DO UPDATE SET played = played + excluded.played, wins = wins + excluded.wins,
                marked = marked + excluded.marked, last = max(last, excluded.last)""",
            {"sign": sign, "uid": uid},
        )
        self.db.execute(
            """INSERT INTO stale SELECT game, time FROM seats WHERE uid = ?
            ON CONFLICT DO UPDATE SET since = min(since, excluded.since)""",
            (uid,),
        )


def _seats(
    report: GameReport, end: FinalScores, rules: str, sets_bests: bool
) -> Iterable[tuple[object, ...]]:
    game, players = report.record.start.game, report.record.start.players
    merits = [-score if game.lowest_wins else score for score in end.scores]
    for seat, name in enumerate(players):
        if seat in report.house:
            continue
        place, best_turn = end.places[seat], end.best_turns[seat]
        won = seat in end.winners and len(players) > 1
        has_best_turn = best_turn > 0 and not game.lowest_wins
        bests = (merits[seat], best_turn if has_best_turn else None) if sets_bests else (None, None)
        helped = report.coached or bool(report.house)
        player = (None, GUEST) if is_guest(name) else (name.casefold(), name)
        yield report.uid, *player, game.id, report.time, rules, place, won, helped, *bests


def _connect(name: str) -> sqlite3.Connection:
    db = sqlite3.connect(name, timeout=30, isolation_level=None)
    try:
        db.execute("PRAGMA journal_mode=WAL")
        # A power cut may lose the last commits, with the cursor that they moved: the games are read again.
        db.execute("PRAGMA synchronous=NORMAL")
        db.execute(f"PRAGMA cache_size=-{CACHE}")
        if schema_version(db) != VERSION:
            with transaction(db):
                _create(db)
        for statement in SOURCES:
            db.execute(statement)
    except sqlite3.Error:
        db.close()
        raise
    return db


def _create(db: sqlite3.Connection) -> None:
    if schema_version(db) == VERSION:  # another process was first
        return
    for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        db.execute(f'DROP TABLE "{table}"')
    for statement in SCHEMA:
        db.execute(statement)
    db.execute(f"PRAGMA user_version={VERSION}")


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
