"""Counts the presses and questions that simulated players meet, and the presses to start a game.

The players make the coach's choice, but one in five at random. They act on scenes, not pictures.
"""

import argparse
import itertools

from games import GAMES
from tests.firmware.table.presses import play, to_start


def starts() -> dict[str, int]:
    pairs = list(itertools.permutations(GAMES, 2))
    parties = [
        (last, seats, game, players)
        for last, game in pairs
        for seats in {GAMES[last].min_players, GAMES[last].max_players}
        for players in range(GAMES[game].min_players, GAMES[game].max_players + 1)
    ]
    return {
        "the same game again": max(to_start(game, 3, game, 3) for game in GAMES),
        "one of the three latest, with up to two players more or fewer": max(
            to_start(recent[0], 4, game, players, recent=recent)
            for recent in itertools.permutations(("farkle", "thirteen-boxes", "share-the-wealth"))
            for game in recent
            for players in range(2, 7)
        ),
        "another game, as many players, scrolling past five": max(
            to_start(last, 3, game, 3) for last, game in pairs
        ),
        "another game, any players, holding HOLD to scroll": max(to_start(*party, 1) for party in parties),
        "another game, any players, short presses only": max(
            to_start(*party, len(GAMES)) for party in parties
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50, help="of each game, with the rail and without")
    parser.add_argument("only", nargs="*", metavar="GAME", default=list(GAMES))
    args = parser.parse_args()
    columns = ("presses a turn", "a throw", "a bid", "most a choice", "to throw on", "questions/100", "wrong")
    print(f"{'':26}" + "".join(f"{column:>15}" for column in columns))
    for game_id, rail in itertools.product(args.only, (True, False)):
        tally = play(game_id, rail, args.games)
        throws = tally["throws"] or float("nan")
        figures = (
            tally["presses"] / tally["turns"],
            tally["presses"] / throws,
            tally["bid presses"] / (tally["bids"] or float("nan")),
            max(tally["most presses"], tally["most box presses"]),
            tally["presses to throw on"] / throws,
            100 * tally["questions"] / throws,
            tally["wrong"],
        )
        name = f"{game_id}, {'rail' if rail else 'no rail'}"
        print(f"{name:26}" + "".join(f"{figure:15.2f}" for figure in figures).replace("nan", "  -"))
    for way, presses in starts().items():
        print(f"Most presses from idle to {way}: {presses}")


if __name__ == "__main__":
    main()
