"""Lists the stored games, or writes them out as records.

examples:
  dicetray games                  the latest 20
  dicetray games 12               game 12 as a record, which `dicetray replay` reads
  dicetray games --export night   every game, as night/0012-cargo.dice and so on
"""

import argparse
import json
import sys
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from tqdm import tqdm

from firmware.commands.common import result_as_json
from firmware.errors import UserError
from firmware.store.database import FILE_NAME
from firmware.store.games import GameStore
from firmware.store.model import Status, StoredGame
from firmware.store.records import record_text, to_record
from firmware.store.repair import open_games
from games import UnknownGame

LATEST = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "numbers", metavar="NUMBER", type=int, nargs="*", help="games, as the list numbers them"
    )
    parser.add_argument("--all", action="store_true", help=f"list every game, not only the latest {LATEST}")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print one JSON object a game")
    form.add_argument(
        "--export", metavar="DIR", type=Path, help="write each game into this folder as a record"
    )


def run(args: argparse.Namespace) -> int:
    if not (args.data / FILE_NAME).exists():
        return _none_stored(args)
    with open_games(args.data) as store:
        if not (stored := len(store)):
            return _none_stored(args)
        games: Iterable[StoredGame] = store
        if args.numbers:
            games = [_numbered(store, number) for number in args.numbers]
        elif not (args.all or args.export or args.json):
            games = store.recent(LATEST)[::-1]
            if stored > LATEST:
                print(f"The latest {LATEST} of {stored:,} games. --all lists every one.", file=sys.stderr)
        return _put_out(games, args)


def _none_stored(args: argparse.Namespace) -> int:
    message = f"No games are stored in {args.data}. Play one, or name another folder with --data."
    if args.numbers:
        raise UserError(message)
    print(message, file=sys.stderr)
    return 0


def _numbered(store: GameStore, number: int) -> StoredGame:
    last = max((game.number for game in store.recent(1)), default=0)
    if not 1 <= number <= last:
        raise UserError(f"There is no game {number}. They run from 1 to {last}; `dicetray games` lists them.")
    if (game := store.numbered(number)) is None:
        raise UserError(f"Game {number} was lost when {store.path} was damaged. A backup may have it.")
    return game


def _put_out(games: Iterable[StoredGame], args: argparse.Namespace) -> int:
    if args.export:
        args.export.mkdir(parents=True, exist_ok=True)
    done = left_out = 0
    for game in tqdm(games, unit="game", delay=0.5, leave=False, disable=None if args.export else True):
        try:
            _put_out_one(game, args)
            done += 1
        except UnknownGame:
            left_out += _name_missing(game, args)
        except ValueError as error:
            left_out += 1
            tqdm.write(f"dicetray: game {game.number} is garbled, and is left out: {error}", file=sys.stderr)
    if args.export:
        print(f"Wrote {done:,} record{'s' * (done != 1)} to {args.export}")
    return 1 if left_out else 0


def _name_missing(game: StoredGame, args: argparse.Namespace) -> bool:
    """Says that the game needs rules that are not installed. Returns whether its record was wanted."""
    played, started = game.played, datetime.fromtimestamp(game.started)
    if args.json:
        facts = {"number": game.number, "id": game.uid, "game": played.game, "status": played.status.value}
        print(json.dumps(facts | {"needs": played.game, "players": played.players}))
    elif args.export or args.numbers:
        where = "Put its file back in the folder of your own games."
        tqdm.write(f"dicetray: game {game.number} needs the game {played.game}. {where}", file=sys.stderr)
        return True
    else:
        print(f"{game.number:>5}  {started:%Y-%m-%d %H:%M}  {played.game:<16}  needs that game's file")
    return False


def _put_out_one(game: StoredGame, args: argparse.Namespace) -> None:
    record = to_record(game.played)
    if game.played.damaged:
        tqdm.write(f"dicetray: game {game.number} was damaged, and its scores may be wrong", file=sys.stderr)
    if args.export:
        path = args.export / f"{game.number:04}-{record.start.game.id}.dice"
        path.write_text(record_text(game.played), encoding="utf-8")
    elif args.json:
        print(json.dumps(_facts(game)))
    elif args.numbers:
        print(record_text(game.played), end="")
    else:
        print(_line(game))


def _facts(game: StoredGame) -> dict[str, object]:
    end = to_record(game.played).end
    return {
        "number": game.number,
        "id": game.uid,
        "revision": game.revision,
        "started": datetime.fromtimestamp(game.started).astimezone().isoformat(timespec="seconds"),
        "game": end.game.id,
        "rules": dict(end.rules.changed),
        "status": game.played.status.value,
        **({"damaged": True} if game.played.damaged else {}),
        "moves": len(game.played.moves),
        **result_as_json(end),
    }


def _line(game: StoredGame) -> str:
    end = to_record(game.played).end
    scores = ", ".join(
        f"{name} {score}{' (won)' * (seat in end.winners)}"
        for seat, (name, score) in enumerate(zip(end.players, end.scores, strict=True))
    )
    status = {Status.PLAYING: "unfinished", Status.OVER: "finished", Status.QUIT: "quit"}[game.played.status]
    status = "damaged" if game.played.damaged else status
    started = datetime.fromtimestamp(game.started)
    return f"{game.number:>5}  {started:%Y-%m-%d %H:%M}  {end.game.name:<16}  {status:<10}  {scores}"
