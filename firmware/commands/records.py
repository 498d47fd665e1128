"""Show the house records, or export them for a spreadsheet.

They are worked out from the stored games, for tonight and for all time.

examples:
  dicetray records cargo
  dicetray records --csv records.csv
"""

import argparse
import contextlib
from pathlib import Path

from firmware.errors import UserError
from firmware.stats.spreadsheet import records_csv, write_csv
from firmware.stats.summary import PERIODS, Summary, summarise
from firmware.stats.sync import current_results
from firmware.stats.tonight import tonight
from firmware.store.repair import open_games
from firmware.store.settings_file import load_settings
from games import GameError, find_game


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", metavar="GAME", help="only this game")
    parser.add_argument(
        "--csv",
        nargs="?",
        const="-",
        metavar="FILE",
        help="write every player's figures as CSV, to FILE or the output",
    )


def run(args: argparse.Namespace) -> int:
    only = args.game and find_game(args.game).id
    if args.csv and _is_a_game(args.csv):
        raise UserError(f"{args.csv} is a game, not a file. Write: dicetray records {args.csv} --csv [FILE].")
    settings = load_settings(args.data)
    with (
        current_results(args.data, settings.table.title) as results,
        open_games(args.data) as store,
    ):
        summary = summarise(results, tonight(store, settings.records.night_ends))
    for period in PERIODS:
        summary[period] = [game for game in summary[period] if only in (None, game["id"])]
    if args.csv:
        write_csv(args.csv, records_csv(summary))
    elif summary["all_time"]:
        print(
            *(_in_words(game, PERIODS[period]) for period in PERIODS for game in summary[period]), sep="\n\n"
        )
    else:
        print("There are no records yet: they come from finished games.")
    return 0


def _is_a_game(word: str) -> bool:
    with contextlib.suppress(GameError):
        return Path(word).name == Path(word).stem == word and find_game(word) is not None
    return False


def _in_words(game: Summary, period: str) -> str:
    rated = any(player["rating"] is not None for player in game["players"])
    lines = [
        f"{game['name']}, {period}",
        *["  rank  wins  played" + "  rating" * rated + "  player"] * bool(game["players"]),
    ]
    for player in game["players"]:
        rating = f"  {'-' if player['rating'] is None else player['rating']:>6}" * rated
        marked = f" ({player['marked']} won coached or with the house)" if player["marked"] else ""
        figures = f"  {player['rank']:>4}  {player['wins']:>4}  {player['played']:>6}{rating}"
        lines.append(f"{figures}  {player['name']}{marked}")
    for best in game["bests"]:
        rules = f" ({best['rules']})" if best["rules"] else ""
        for kind in ("game", "turn"):
            if holder := best[kind]:
                lines.append(f"  Best {kind}{rules}: {holder['score']:,} by {holder['name']}")
    return "\n".join(lines)
