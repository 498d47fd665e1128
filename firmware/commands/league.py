"""Show a dice night's draw and standings, and its season's.

Nights are run from the owner's page. With --json or --csv, each row is one
player's result at one table, for the night or the season that is named, or else
for every night.

examples:
  dicetray league                        the latest night, and its season
  dicetray league --night 2027-03-25
  dicetray league --season Spring --csv spring.csv
"""

import argparse
import json
from collections.abc import Iterator

from firmware.errors import UserError
from firmware.stats.league.export import COLUMNS, result_rows, results_csv
from firmware.stats.league.game_results import unseen_games, with_games
from firmware.stats.league.model import League, LeagueNight, Season
from firmware.stats.league.storage import read_league
from firmware.stats.league.summary import Json, night_json, season_json
from firmware.stats.spreadsheet import write_csv
from firmware.store.repair import open_games
from games import listed

STAGES = {"waiting": "waiting", "playing": "playing", "void": "counts for nothing"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    which, how = parser.add_mutually_exclusive_group(), parser.add_mutually_exclusive_group()
    which.add_argument("--night", metavar="NIGHT", help="its date or its number (default: the latest)")
    which.add_argument("--season", metavar="NAME", help="only this season")
    how.add_argument("--json", action="store_true", help="print one object a line")
    how.add_argument("--csv", nargs="?", const="-", metavar="FILE", help="write CSV, to FILE or the output")


def run(args: argparse.Namespace) -> int:
    with open_games(args.data) as store:
        league = read_league(store)
        # The tray may have stopped before it did this.
        league = with_games(league, unseen_games(store, league))
    season = None if args.season is None else _season(league, args.season)
    nights = [night for night in league.nights if season is None or season.holds(night)]
    nights = nights if args.night is None else _nights(league, args.night)
    if args.csv:
        write_csv(args.csv, results_csv(league, nights))
    elif args.json:
        for row in result_rows(league, nights):
            print(json.dumps(dict(zip(COLUMNS, row, strict=True))))
    elif season:
        print(*_season_lines(season_json(league, season)), sep="\n")
    elif nights:
        for night in nights if args.night else nights[-1:]:
            print(*_night_lines(night_json(night)), "", sep="\n")
        print(*_season_lines(season_json(league, league.season_of(nights[-1]))), sep="\n")
    else:
        print("There has been no dice night yet: begin one on the owner's page.")
    return 0


def _season(league: League, name: str) -> Season:
    for season in league.seasons:
        if season.name.casefold() == " ".join(name.split()).casefold():
            return season
    known = listed([season.name for season in league.seasons]) or "none"
    raise UserError(f"There is no season called {name!r}. This tray has {known}.")


def _nights(league: League, text: str) -> list[LeagueNight]:
    if found := [night for night in league.nights if text in (str(night.number), str(night.plan.date))]:
        return found
    latest = (
        f" The latest is number {league.latest.number}, on {league.latest.plan.date}."
        if league.latest
        else ""
    )
    raise UserError(f"There is no night {text!r}.{latest}")


def _night_lines(night: Json) -> Iterator[str]:
    rules = f" ({night['rules']})" if night["rules"] else ""
    won = f", won by {listed(night['winners'])}" if night["winners"] else ""
    yield f"Night {night['number']}, {night['date']}: {night['game']}{rules}{won}"
    for table in night["tables"]:
        where = "typed" if table["typed"] else "on paper" if table["paper"] else table["tray"]
        facts = ", ".join(filter(None, (where, STAGES.get(table["stage"]))))
        players = sorted(table["players"], key=lambda player: player.get("place", 0))
        names = (f"{each['place']}. {each['name']}" if "place" in each else each["name"] for each in players)
        yield f"  {table['title']}{f' ({facts})' if facts else ''}: {', '.join(names)}"
    yield from _standings(night["standings"], "played")


def _season_lines(season: Json) -> Iterator[str]:
    dates = f", {season['first']} to {season['last']}" if season["first"] else ""
    yield f"{season['name']}{dates}" + (f", each player's best {season['best']}" if season["best"] else "")
    yield from _standings(season["standings"], "nights")
    for night in season["nights"]:
        won = f", won by {listed(night['winners'])}" if night["winners"] else ""
        yield f"  Night {night['number']}, {night['date']}: {night['game']}{won}"


def _standings(rows: list[Json], played: str) -> Iterator[str]:
    if rows:
        yield f"  rank   points  wins  {played}  player"
    for row in rows:
        yield f"  {row['rank']:>4}  {row['points']:>7g}  {row['wins']:>4}  {row['played']:>6}  {row['name']}"
