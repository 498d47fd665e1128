"""OpenSkill ratings. Each seat keeps its rating after the game, so a change is replayed from there on."""

import sqlite3
from itertools import groupby

from openskill.models import PlackettLuce

MODEL = PlackettLuce()
NEWCOMER = 1000
POINTS_PER_UNIT = 40

Skill = tuple[float, float] | tuple[None, None]  # mu and sigma; None until a player has met another


def shown_rating(mu: float | None, sigma: float | None) -> int | None:
    """OpenSkill's cautious estimate, on a scale where a newcomer has 1,000."""
    if mu is None or sigma is None:
        return None
    return round(NEWCOMER + POINTS_PER_UNIT * MODEL.rating(mu, sigma).ordinal())


def rate_stale_games(db: sqlite3.Connection) -> None:
    for game, since in db.execute("SELECT game, since FROM stale").fetchall():
        _rate(db, game, since)
    db.execute("DELETE FROM stale")


def _rate(db: sqlite3.Connection, game: str, since: float) -> None:
    skills: dict[str, Skill] = {}
    rows = db.execute(
        """SELECT uid, rowid, player, place FROM seats INDEXED BY by_time
        WHERE game = ? AND time >= ? AND player IS NOT NULL ORDER BY time, uid""",
        (game, since),
    ).fetchall()
    for _, group in groupby(rows, key=lambda row: row[0]):
        _, ids, players, places = zip(*group, strict=True)
        for player in players:
            if player not in skills:
                skills[player] = _skill_before(db, game, player, since)
        if len(players) > 1:
            teams = MODEL.rate([[MODEL.rating(*skills[player])] for player in players], ranks=list(places))
            for player, (rating,) in zip(players, teams, strict=True):
                skills[player] = rating.mu, rating.sigma
        db.executemany(
            "UPDATE seats SET mu = ?, sigma = ? WHERE rowid = ?",
            [(*skills[player], rowid) for player, rowid in zip(players, ids, strict=True)],
        )
    db.execute("DELETE FROM standings WHERE game = ? AND played = 0", (game,))
    db.execute(
        """UPDATE standings SET (name, last, mu, sigma) = (
            SELECT name, time, mu, sigma FROM seats WHERE game = standings.game AND player = standings.player
            ORDER BY time DESC, uid DESC LIMIT 1)
        WHERE game = ? AND last >= ?""",
        (game, since),
    )


def _skill_before(db: sqlite3.Connection, game: str, player: str, time: float) -> Skill:
    query = """SELECT mu, sigma FROM seats WHERE game = ? AND player = ? AND time < ?
        ORDER BY time DESC, uid DESC LIMIT 1"""
    return db.execute(query, (game, player, time)).fetchone() or (None, None)
