"""List, add, rename, merge and remove players.

The change is made in the stored games, so the house records follow, on a venue's
board too. The tray may be running. Letter case does not matter.

examples:
  dicetray players
  dicetray players add Ann               she can then be picked with the buttons
  dicetray players rename Bob Robert
  dicetray players merge Bobby Robert    Bobby's games become Robert's
  dicetray players remove Robert         his seats become guests'; the games stay
"""

import argparse
from datetime import datetime

from firmware.errors import UserError
from firmware.stats.regulars import Regulars
from firmware.stats.summary import Regular
from firmware.store.settings_file import load_settings

NAMES = {"list": [], "add": ["NAME"], "rename": ["OLD", "NEW"], "merge": ["OLD", "KEPT"], "remove": ["NAME"]}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "action", nargs="?", default="list", type=str.lower, choices=NAMES, help="default: list"
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="in quotes if it has a space")


def run(args: argparse.Namespace) -> int:
    if len(args.names) != len(NAMES[args.action]):
        usage = " ".join(["dicetray players", args.action, *NAMES[args.action]])
        raise UserError(f"Write: {usage}. Put a name with spaces in quotes.")
    regulars = Regulars(args.data, load_settings(args.data).table.title)
    if args.action == "list":
        _list(regulars.all())
    else:
        print(regulars.change(args.action, *args.names))
    return 0


def _list(players: list[Regular]) -> None:
    print("played  wins  last game   player" if players else "Nobody has finished a game by name yet.")
    for name, played, wins, last in players:
        day = f"{datetime.fromtimestamp(last):%Y-%m-%d}" if played else "-"
        print(f"{played:>6}  {wins:>4}  {day:<10}  {name}")
