"""The league as the pages, the idle display and the command line show it."""

from typing import Any

from firmware.stats.league.model import ALL_NIGHTS, PAPER, League, LeagueNight, PlacedFixture, Season
from firmware.stats.league.points import shown_points
from firmware.stats.league.standings import Standing, night_standings, results_at, season_standings, winners
from firmware.stats.summary import card_name
from firmware.table.view import RecordCard
from games import GAMES

Json = dict[str, Any]

ORDINALS = ("1st", "2nd", "3rd", "4th")  # one for each row of a card


def league_json(league: League) -> Json | None:
    """The latest night and its season, if there has been a night."""
    if (night := league.latest) is None:
        return None
    return {"night": night_json(night), "season": season_json(league, league.season_of(night))}


def night_json(night: LeagueNight) -> Json:
    plan = night.plan
    return {
        "number": night.number,
        "date": plan.date.isoformat(),
        "game": plan.game_name,
        "rules": _rules_in_words(night),
        "rounds": plan.rounds,
        "drawn": len(night.rounds),
        "next": night.next_draw,
        "over": night.over,
        "winners": winners(night),
        "present": list(night.present),
        "tables": [_table_json(night, each) for each in night.listed()],
        "standings": _rows(night_standings(night)),
    }


def season_json(league: League, season: Season) -> Json:
    dated = season is not ALL_NIGHTS
    nights = sorted(filter(season.holds, league.nights), key=lambda night: night.plan.date)
    return {
        "name": season.name,
        "first": season.first.isoformat() if dated else None,
        "last": season.last.isoformat() if dated else None,
        "best": season.best or None,
        "standings": _rows(season_standings(league, season)),
        "nights": [night_heading(night) for night in reversed(nights)],
    }


def night_heading(night: LeagueNight) -> Json:
    plan = night.plan
    return {"number": night.number, "date": str(plan.date), "game": plan.game_name, "winners": winners(night)}


def _rules_in_words(night: LeagueNight) -> str:
    rules = GAMES[night.plan.game].house_rules if night.plan.game in GAMES else ()
    labels = {rule.name: rule.label for rule in rules}
    return ", ".join(f"{labels.get(name, name)}: {value}" for name, value in night.plan.rules.items())


def _table_json(night: LeagueNight, at: PlacedFixture) -> Json:
    fixture = at.fixture
    results = [
        {"name": each.name, "place": each.place, "score": each.score, "points": shown_points(each.points)}
        for each in results_at(night, at)
    ]
    return {
        "round": at.round,
        "table": at.table,
        "title": at.title,
        "final": at.final,
        "stage": fixture.stage.value,
        "tray": fixture.tray_name or None,
        "paper": fixture.tray == PAPER,
        "typed": bool(fixture.typed),
        "players": results or [{"name": name} for name in fixture.players],
    }


def _rows(standings: list[Standing]) -> list[Json]:
    return [{**row._asdict(), "points": shown_points(row.points)} for row in standings]


def league_cards(shown: Json | None) -> tuple[RecordCard, ...]:
    """The leaders of the latest night and of its season."""
    if shown is None:
        return ()
    night, season = shown["night"], shown["season"]
    tables = ("Last dice night" if night["over"] else "Dice night", night), (season["name"], season)
    return tuple(
        RecordCard(title, rows) for title, table in tables if (rows := _card_rows(table["standings"]))
    )


def _card_rows(standings: list[Json]) -> tuple[tuple[str, str], ...]:
    """Those who tie are all named, or else counted."""
    by_rank: dict[int, list[Json]] = {}
    for row in standings:
        if row["played"]:
            by_rank.setdefault(row["rank"], []).append(row)
    lines: list[tuple[str, str]] = []
    for rank, tied in by_rank.items():
        if rank <= len(ORDINALS):
            fits = len(lines) + len(tied) <= len(ORDINALS)
            names = [card_name(row["name"]) for row in tied] if fits else [f"{len(tied)} tied"]
            place = ORDINALS[rank - 1] + " =" * (len(tied) > 1)
            lines += [(place, f"{name}, {tied[0]['points']:,}") for name in names]
    return tuple(lines)
