"""The house records, for the pages, the idle display and the command line."""

import json
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from firmware.stats.places import places_by
from firmware.stats.ratings import shown_rating
from firmware.stats.results import ResultsDatabase
from firmware.stats.tonight import Night
from firmware.table.view import RecordCard
from games import GAMES, Game

RECENT_GAMES = 15
PERIODS = {"tonight": "tonight", "all_time": "all time"}
LONGEST_CARD_NAME = 12
_ALL_TIME = Night(0, math.inf)

Summary = dict[str, Any]


class Regular(NamedTuple):
    name: str
    played: int
    wins: int
    last: float


def summarise(results: ResultsDatabase, tonight: Night) -> Summary:
    """For each period, the games that have a record or a named player in it; and the latest results."""
    summary: Summary = {"recent": _recent(results, tonight.ends)}
    for period, night in zip(PERIODS, (tonight, None), strict=True):
        found = (
            (game, _standings(results, game, night), _bests(results, game, night)) for game in GAMES.values()
        )
        summary[period] = [
            {"id": game.id, "name": game.name, "players": players, "bests": bests}
            for game, players, bests in found
            if players or bests
        ]
    return summary


def _standings(results: ResultsDatabase, game: Game, night: Night | None) -> list[dict[str, Any]]:
    if night is None:
        query = "SELECT name, played, wins, marked, mu, sigma FROM standings WHERE game = :game AND played"
    else:
        query = """SELECT name, night.played, night.wins, night.marked, mu, sigma FROM (
                SELECT player, count(*) AS played, sum(won) AS wins, sum(won * marked) AS marked
                FROM seats INDEXED BY by_time WHERE game = :game AND time >= :began AND time < :ends
                GROUP BY player
            ) AS night JOIN standings ON standings.game = :game AND standings.player = night.player"""
    players = [
        {
            "name": name,
            "played": played,
            "wins": wins,
            "marked": marked,
            "rating": shown_rating(mu, sigma) if game.has_choices else None,  # else it would rate luck
        }
        for name, played, wins, marked, mu, sigma in results.db.execute(
            query, {"game": game.id, **(night or _ALL_TIME)._asdict()}
        )
    ]
    players.sort(key=lambda p: (-p["wins"], -(p["rating"] or 0), p["played"], p["name"]))
    places = places_by([-player["wins"] for player in players])
    return [{"rank": place + 1, **player} for place, player in zip(places, players, strict=True)]


def _bests(results: ResultsDatabase, game: Game, night: Night | None) -> list[dict[str, Any]]:
    """The best game and turn under each set of house rules, defaults first. A tie goes to the earlier."""
    bests = []
    for rules in _rules_played(results, game, night):
        best: dict[str, Any] = {"rules": rules}
        for title, column, sign in (
            ("game", "merit", -1 if game.lowest_wins else 1),
            ("turn", "best_turn", 1),
        ):
            row = results.db.execute(
                f"""SELECT name, {column}, time FROM seats INDEXED BY by_{column if night is None else "time"}
                WHERE game = ? AND rules = ? AND time >= ? AND time < ? AND {column} IS NOT NULL
                ORDER BY {column} DESC, time LIMIT 1""",
                (game.id, rules, *(night or _ALL_TIME)),
            ).fetchone()
            best[title] = row and {"name": row[0], "score": sign * row[1], "time": row[2]}
        if best["game"]:
            bests.append(best)
    return bests


def _rules_played(results: ResultsDatabase, game: Game, night: Night | None) -> Iterator[str]:
    if night is not None:
        query = (
            "SELECT DISTINCT rules FROM seats INDEXED BY by_time WHERE game = ? AND time >= ? AND time < ?"
        )
        yield from sorted(rules for (rules,) in results.db.execute(query, (game.id, *night)))
        return
    # Hops through the index, where DISTINCT would read every seat.
    rules = ""
    while rules is not None:
        yield rules
        query = "SELECT min(rules) FROM seats WHERE game = ? AND rules > ?"
        (rules,) = results.db.execute(query, (game.id, rules)).fetchone()


def _recent(results: ResultsDatabase, ends: float) -> list[dict[str, Any]]:
    """Games that are dated in the future come last."""
    query = """SELECT time, table_name, game, rules, marks, results FROM games
        WHERE over AND time >= ? AND time < ? ORDER BY time DESC, uid DESC LIMIT ?"""
    rows: list[tuple[Any, ...]] = []
    for span in ((0, ends), (ends, math.inf)):
        rows += results.db.execute(query, (*span, RECENT_GAMES - len(rows)))
    return [
        {
            "time": time,
            "table": table,
            "name": GAMES[game].name if game in GAMES else game,
            "rules": rules,
            "marks": json.loads(marks),
            "players": [
                {"name": name, "score": score, "winner": won} for name, score, won in json.loads(results)
            ],
        }
        for time, table, game, rules, marks, results in rows
    ]


def regulars(results: ResultsDatabase) -> list[Regular]:
    """Everyone who has finished a game by name, the most recent first."""
    query = """SELECT name, sum(played), sum(wins), max(last) FROM standings WHERE played
        GROUP BY player ORDER BY 4 DESC, player"""
    return [Regular(*row) for row in results.db.execute(query)]


def cards(summary: Summary) -> tuple[RecordCard, ...]:
    """For the idle display. A card has room for the best scores under one set of house rules."""
    found = []
    for period, words in PERIODS.items():
        for game in summary[period]:
            rows = _leaders("Most wins", game["players"], "wins")
            if period == "all_time":  # a rating is of all time, whoever won tonight
                rows += _leaders("Top rating", game["players"], "rating")
            if game["bests"]:
                best = game["bests"][0]
                rows += [_row(f"Best {kind}", best[kind]) for kind in ("game", "turn") if best[kind]]
                rows += [("House rules", best["rules"])] if best["rules"] else []
            if rows:
                found.append(RecordCard(f"{game['name']}, {words}", tuple(rows)))
    return tuple(found)


def _leaders(label: str, players: list[dict[str, Any]], figure: str) -> list[tuple[str, str]]:
    """One row, unless nobody has any. Those who tie are all named, or else counted."""
    if not (most := max((player[figure] or 0 for player in players), default=0)):
        return []
    names = [player["name"] for player in players if player[figure] == most]
    together = " & ".join(names)
    fits = len(names) == 1 or len(together) <= LONGEST_CARD_NAME
    return [(label, f"{card_name(together) if fits else f'{len(names)} tied'}, {most:,}")]


def _row(label: str, holder: dict[str, Any]) -> tuple[str, str]:
    return label, f"{card_name(holder['name'])}, {holder['score']:,}"


def card_name(name: str) -> str:
    """Cut short, or the display would cut off the figure instead."""
    return name if len(name) <= LONGEST_CARD_NAME else name[: LONGEST_CARD_NAME - 1].rstrip() + "…"
