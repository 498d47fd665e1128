"""The house against rules of thumb, in seeded two-player games with seats swapped."""

import argparse

from games.house import Level
from tests.games.thumbs import THUMBS, match

PAIRS = {"cargo": 12_000, "how-many": 500}  # where the margin is thin or the games are quick
USUAL_PAIRS = 200


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", default=list(THUMBS))
    parser.add_argument("--pairs", type=int, help="pairs of games for each figure")
    parser.add_argument("--levels", action="store_true", help="play each level against the one below instead")
    args = parser.parse_args()
    matches = (
        [(Level.SHARK, Level.REGULAR), (Level.REGULAR, Level.NOVICE)]
        if args.levels
        else [(Level.SHARK, None)]
    )
    for game in args.games:
        pairs = args.pairs or PAIRS.get(game, USUAL_PAIRS)
        for ours, theirs in matches:
            share, margin = match(game, ours, theirs, pairs)
            against = theirs.label if theirs else THUMBS[game].__name__.replace("_", " ")
            figures = f"{share:.1%} of {2 * pairs:,} (95%: {share - margin:.1%} to {share + margin:.1%})"
            print(f"{game:18}{ours.label:9}against {against:28}{figures}", flush=True)


if __name__ == "__main__":
    main()
