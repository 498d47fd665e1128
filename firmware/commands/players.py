"""List, rename, merge and remove players.

The change is made in the stored games, so the house records follow, on a venue's
board too. The tray may be running. Letter case does not matter.

examples:
  dicetray players
  dicetray players rename Bob Robert
  dicetray players merge Bobby Robert    Bobby's games become Robert's
  dicetray players remove Robert         his seats become guests'; the games stay
"""

import argparse
import difflib
from datetime import datetime

from tqdm import tqdm

from firmware.errors import UserError
from firmware.pubnight.mqtt.topics import table_title
from firmware.pubnight.records.intake import current_ledger
from firmware.pubnight.records.players import games_of, replace_player
from firmware.pubnight.records.summary import Regular, regulars
from firmware.setup.settings import load_settings
from firmware.store.reading import open_games
from firmware.table.names import is_guest
from games import GameError, tidy_name
from games.engine.dice import counted

NAMES = {"list": [], "rename": ["OLD", "NEW"], "merge": ["OLD", "KEPT"], "remove": ["NAME"]}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "action", nargs="?", default="list", type=str.lower, choices=NAMES, help="default: list"
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="in quotes if it has a space")


def run(args: argparse.Namespace) -> int:
    if len(args.names) != len(NAMES[args.action]):
        usage = " ".join(["dicetray players", args.action, *NAMES[args.action]])
        raise UserError(f"Write: {usage}. Put a name with spaces in quotes.")
    if args.action == "list":
        _list(_regulars(args))
        return 0
    try:
        names = [tidy_name(name) for name in args.names]
    except GameError as error:
        raise UserError(str(error)) from error
    if guests := [name for name in names if is_guest(name)]:
        raise UserError(
            f"{guests[0]} is a seat's own name, not a player's. Use a name from 'dicetray players'."
        )
    print(_change(args, *names))
    return 0


def _regulars(args: argparse.Namespace) -> list[Regular]:
    with current_ledger(args.data, table_title(load_settings(args.data).table.name)) as ledger:
        return regulars(ledger)


def _list(players: list[Regular]) -> None:
    print("played  wins  last game   player" if players else "Nobody has finished a game by name yet.")
    for name, played, wins, last in players:
        print(f"{played:>6}  {wins:>4}  {datetime.fromtimestamp(last):%Y-%m-%d}  {name}")


def _change(args: argparse.Namespace, old: str, new: str | None = None) -> str:
    with open_games(args.data) as store:
        stored = tqdm(store, desc="Reading games", unit=" games", disable=None, delay=1, leave=False)
        found = games_of(stored, old, new or old)
        for name in (old, new) if args.action == "merge" else (old,):
            if name and not found[name]:
                near = difflib.get_close_matches(name, [player.name for player in _regulars(args)], n=1)
                cure = f"Did you mean {near[0]}?" if near else "'dicetray players' lists them."
                raise UserError(f"There is no player called {name}. {cure}")
        if args.action == "rename" and new and found[new] and new.casefold() != old.casefold():
            raise UserError(f"There is already a player called {new}. To make them one, use 'players merge'.")
        replace_player(
            store, tqdm(found[old], desc="Changing games", disable=None, delay=1, leave=False), old, new
        )
    games = counted(len(found[old]), "game", "games")
    return f"{old} is now {new} in {games}." if new else f"{old} is removed from {games}."
