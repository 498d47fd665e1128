"""The league's results, one a row."""

from collections.abc import Iterable, Iterator

from firmware.stats.league.model import ALL_NIGHTS, League, LeagueNight
from firmware.stats.league.standings import results_at
from firmware.stats.spreadsheet import spreadsheet

COLUMNS = (
    "season",
    "night",
    "date",
    "game",
    "round",
    "table",
    "player",
    "place",
    "score",
    "points",
    "source",
)


def result_rows(league: League, nights: Iterable[LeagueNight]) -> Iterator[tuple[object, ...]]:
    """The points have enough decimals to add up to the standings."""
    for night in nights:
        season = league.season_of(night)
        name = season.name if season is not ALL_NIGHTS and season.holds(night) else None
        heading = name, night.number, night.plan.date.isoformat(), night.plan.game
        for at in night.listed():
            where = "final" if at.final else at.round, at.table
            for each in sorted(results_at(night, at), key=lambda result: result.place):
                source = "typed" if at.fixture.typed else "tray"
                yield *heading, *where, each.name, each.place, each.score, round(each.points, 6), source


def results_csv(league: League, nights: Iterable[LeagueNight]) -> bytes:
    return spreadsheet(COLUMNS, result_rows(league, nights))
