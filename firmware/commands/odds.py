"""Work out a game's exact odds, under any house rules.

    dicetray odds cargo --rule reroll=none
    dicetray odds share-the-wealth --players 4
    dicetray odds how-many --dice 12 --hand 1,3,3,6 --bid 5 3

The figures come from dynamic programming over the rules themselves; nothing is sampled.
Unusual house rules can take some seconds the first time, and are then cached.
"""

import argparse
import json
import re

from games import GAMES, find_game, split_rules
from games.odds import load_odds

PLACES = 6


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=", ".join(GAMES))
    parser.add_argument("--rule", action="append", default=[], metavar="NAME=VALUE", help="a house rule")
    parser.add_argument("--players", type=int, default=2, metavar="N", help="how many play (default: 2)")
    parser.add_argument("--json", action="store_true", help="print the figures as one JSON object")
    bids = parser.add_argument_group("How Many?")
    bids.add_argument("--dice", type=int, metavar="N", help="the dice in play (default: five a player)")
    bids.add_argument("--hand", type=_hand, default=(), metavar="DICE", help="your own dice, such as 1,3,3,6")
    bids.add_argument("--bid", type=int, nargs=2, metavar=("QUANTITY", "FACE"), help="just this bid")


def run(args: argparse.Namespace) -> int:
    game = find_game(args.game)
    game.check_players(args.players)
    start = game.start(map(str, range(args.players)), split_rules(args.rule))
    odds, about_bids = load_odds(start, args.data / "odds"), args.dice is not None or args.hand or args.bid
    report = odds.report_on_bids(args.dice, args.hand, args.bid) if about_bids else odds.report()
    if args.json:
        heading = {"game": game.id, "rules": dict(start.rules), "choices": game.has_choices}
        print(json.dumps(_rounded(heading | report.figures)))
    else:
        print(game.name + "".join(f", {name} {value}" for name, value in start.rules.changed.items()))
        print("\n".join(report.lines))
    return 0


def _hand(text: str) -> tuple[int, ...]:
    if not re.fullmatch(r"[1-6,\s]+", text):
        raise argparse.ArgumentTypeError("write dice as digits from 1 to 6, such as 1,3,3,6")
    return tuple(sorted(map(int, re.findall("[1-6]", text))))


def _rounded(value: object) -> object:
    if isinstance(value, dict):
        return {name: _rounded(item) for name, item in value.items()}
    if isinstance(value, list):
        return list(map(_rounded, value))
    return round(value, PLACES) if isinstance(value, float) else value
