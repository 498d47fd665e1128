"""Plays every game to its end in Chromium, with each press made twice, 0.2 s apart."""

import argparse
import tempfile
from pathlib import Path

from games import GAMES
from tests.browser import chromium
from tests.end_to_end.hasty import play_hastily


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", default=list(GAMES))
    parser.add_argument("--house", metavar="LEVEL", help="the house plays the second seat")
    args = parser.parse_args()
    with chromium() as browser:
        for game in args.games:
            with tempfile.TemporaryDirectory() as data:
                played, doubles = play_hastily(browser, Path(data), game, house=args.house)
            print(
                f"{game:18}{len(played.moves):4} moves, {doubles:3} double presses, none doubled", flush=True
            )


if __name__ == "__main__":
    main()
