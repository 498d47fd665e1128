"""OpenSkill ratings. Each seat keeps its rating after the game, so a change is replayed from there on."""

import sqlite3
from itertools import groupby
from operator import itemgetter
from typing import Self

from openskill.models import PlackettLuce, PlackettLuceRating

MODEL = PlackettLuce()
NEWCOMER = 1000
POINTS_PER_UNIT = 40


class _RatedInPlace(list[list[PlackettLuceRating]]):
    """OpenSkill copies the teams that it rates, which takes longer than rating them."""

    def __deepcopy__(self, _: object) -> Self:
        return self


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
    seats = db.execute(
        """SELECT uid, rowid, player, place FROM seats INDEXED BY by_time
        WHERE game = ? AND time >= ? AND player IS NOT NULL ORDER BY time, uid""",
        (game, since),
    ).fetchall()
    ratings = {player: _rating_before(db, game, player, since) for player in {seat[2] for seat in seats}}
    rated = []
    for _, group in groupby(seats, key=itemgetter(0)):
        _, ids, players, places = zip(*group, strict=True)
        if len(players) > 1:
            teams = _RatedInPlace([ratings[player] or MODEL.rating()] for player in players)
            ratings.update(zip(players, map(itemgetter(0), MODEL.rate(teams, list(places))), strict=True))
        for rating, rowid in zip(map(ratings.get, players), ids, strict=True):
            rated.append((rating.mu, rating.sigma, rowid) if rating else (None, None, rowid))
    db.executemany("UPDATE seats SET mu = ?, sigma = ? WHERE rowid = ?", rated)
    db.execute("DELETE FROM standings WHERE game = ? AND played = 0", (game,))
    db.execute(
        """UPDATE standings SET (name, last, mu, sigma) = (
            SELECT name, time, mu, sigma FROM seats WHERE game = standings.game AND player = standings.player
            ORDER BY time DESC, uid DESC LIMIT 1)
        WHERE game = ? AND last >= ?""",
        (game, since),
    )


def _rating_before(db: sqlite3.Connection, game: str, player: str, time: float) -> PlackettLuceRating | None:
    """None until the player has met another."""
    query = """SELECT mu, sigma FROM seats WHERE game = ? AND player = ? AND time < ?
        ORDER BY time DESC, uid DESC LIMIT 1"""
    mu, sigma = db.execute(query, (game, player, time)).fetchone() or (None, None)
    return None if mu is None else MODEL.rating(mu, sigma)
