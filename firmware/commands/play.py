"""Goes straight into a game, on the real tray or the virtual one.

examples:
  dicetray play cargo --players Ann,Bob
  dicetray play share-the-wealth --players Ann,Bob,Cy --rule target=5000 --camera 0
  dicetray play frozen --players Ann,Bob --camera video.mp4 --headless --record out.dice
"""

import argparse
from pathlib import Path

from firmware.commands import kiosk
from firmware.errors import UserError
from firmware.store.model import Played
from games import GAMES, find_game, split_rules


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="one of those listed below")
    parser.add_argument("--players", metavar="NAMES", help="in order of play, with commas between: Ann,Bob")
    parser.add_argument(
        "--rule", metavar="NAME=VALUE", action="append", default=[], help="a house rule; may be repeated"
    )
    parser.add_argument(
        "--record", metavar="FILE", type=Path, help="write the game to this *.dice file as it goes"
    )
    parser.add_argument(
        "--headless",
        action="store_true",
        help="no page or panel: print each move, take the selected choices, run files at full speed "
        "and end with them",
    )
    kiosk.add_arguments(parser)
    parser.epilog = "games, players and house rules:"
    for game in GAMES.values():
        rules = ", ".join(rule.name for rule in game.house_rules)
        parser.epilog += f"\n  {game.id:<17} {game.min_players}-{game.max_players}  {rules}"


def run(args: argparse.Namespace) -> int:
    game = _new_game(args)
    if args.record and args.record.resolve() in (Path(source).resolve() for source in args.camera):
        raise UserError(f"--record would overwrite the video {args.record}. Name another file.")
    if not args.headless:
        return kiosk.serve(args, game=game, record=args.record)
    if not args.camera:
        raise UserError(
            "--headless has no dice to read. Add --camera with 'pi', a webcam's number or a video file."
        )
    from firmware.launch.headless import play_headless  # --help should not wait for OpenCV

    play_headless(args.data, game, args.camera, args.record, args.die_size)
    return 0


def _new_game(args: argparse.Namespace) -> Played:
    game = find_game(args.game)
    if args.players is None:
        raise UserError(f"Say who plays {game.name}, as in --players Ann,Bob.")
    state = game.start([name for name in args.players.split(",") if name.strip()], split_rules(args.rule))
    return Played(game.id, state.players, dict(state.rules.changed))
