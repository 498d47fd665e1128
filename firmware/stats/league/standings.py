"""A night's table and a season's, worked out from the places at each table."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from math import fsum, inf
from typing import NamedTuple

from firmware.stats.league.model import League, LeagueNight, PlacedFixture, Season
from firmware.stats.league.points import points_for
from firmware.stats.places import places_by
from firmware.table.seat_names import is_guest

DIGITS = 6  # sums of thirds and fifths that are equal must compare equal


class Result(NamedTuple):
    """Of one player at one table."""

    at: PlacedFixture
    name: str
    place: int  # from 1
    score: int | None  # None if the result was typed in
    points: float


class Standing(NamedTuple):
    rank: int
    name: str
    points: float
    wins: int  # of tables in a night, and of nights in a season
    played: int  # likewise


def results_at(night: LeagueNight, at: PlacedFixture) -> Iterator[Result]:
    if places := at.fixture.places:
        game, points = at.fixture.game, points_for(night.plan.scale, places)
        for seat, name in enumerate(at.fixture.players):
            yield Result(at, name, places[seat] + 1, game.scores[seat] if game else None, points[seat])


def night_standings(night: LeagueNight) -> list[Standing]:
    """The final's places come first, then points, then tables won."""
    # A night is immutable and is read once, so a season's table costs only the nights that have changed.
    if "standings" not in (known := vars(night)):
        known["standings"] = _night_standings(night)
    return list(known["standings"])


def _night_standings(night: LeagueNight) -> list[Standing]:
    found: dict[str, list[Result]] = defaultdict(list)
    for at in night.listed():
        for result in results_at(night, at):
            found[result.name.casefold()].append(result)
    rows, in_final = [], dict[str, int]()
    for name in night.players:
        if not is_guest(name):
            own = found[name.casefold()]
            wins = sum(result.place == 1 for result in own)
            rows.append(Standing(0, name, fsum(result.points for result in own), wins, len(own)))
            in_final.update((name, result.place) for result in own if result.at.final)
    return _ranked(rows, in_final)


def winners(night: LeagueNight) -> list[str]:
    """Nobody until it is over."""
    return [row.name for row in night_standings(night) if row.rank == 1 and row.played] if night.over else []


def season_standings(league: League, season: Season) -> list[Standing]:
    """By the points of each player's best nights, then by nights won."""
    names: dict[str, str] = {}
    points: dict[str, list[float]] = defaultdict(list)
    won: dict[str, int] = defaultdict(int)
    for night in filter(season.holds, league.nights):
        over = night.over
        for row in night_standings(night):
            if row.played:
                names[player := row.name.casefold()] = row.name
                points[player].append(row.points)
                won[player] += over and row.rank == 1
    rows = [
        Standing(0, names[player], fsum(sorted(own)[-season.best :]), won[player], len(own))
        for player, own in points.items()
    ]
    return _ranked(rows, {})


def _ranked(rows: list[Standing], in_final: Mapping[str, int]) -> list[Standing]:
    keys = [(in_final.get(row.name, inf), -round(row.points, DIGITS), -row.wins) for row in rows]
    ranked = (Standing(place + 1, *row[1:]) for row, place in zip(rows, places_by(keys), strict=True))
    return sorted(ranked, key=lambda row: (row.rank, row.name.casefold()))
