"""Counts the presses and questions that simulated players meet, and the presses to start a game.

The players make the coach's choice, but one in five at random. They act on scenes, not pictures.
"""

import argparse
import itertools
import random
from collections import Counter

from games import GAMES
from games.house import Level, house_move
from games.odds import load_odds
from tests.firmware.table.players import Players
from tests.firmware.table.pub import END_TURN, HOLD, PASS, Pub


def play(game_id: str, rail: bool, games: int) -> Counter[str]:
    odds = load_odds(Pub(game_id, 3).state)
    total: Counter[str] = Counter()
    for seed in range(games):
        chance = random.Random(seed)
        players = Players(
            Pub(game_id, 3, rail=rail),
            seed,
            lambda state, hand, chance=chance: house_move(odds, state, Level.REGULAR, chance, hand),
        )
        players.play()
        total["wrong"] += players.pub.state.sheet != players.state.sheet
        most = max(total["most presses"], players.tally["most presses"])
        total.update(players.tally)
        total["most presses"] = most
    return total


def go_to(pub: Pub, label: str, hold: bool) -> None:
    """Choose an item of a two-way list, the shorter way round or by holding HOLD."""
    wanted = pub.items.index(label)
    down = (wanted - pub.screen.selected) % len(pub.items)
    up = len(pub.items) - down
    if hold and min(down, up) > 1:
        pub.hold(HOLD, 10, until=lambda: pub.screen.selected == wanted)
    else:
        pub.press(*([HOLD] * down if down <= up else [END_TURN] * up))
    pub.press(PASS)


def to_start(last: str, seats: int, game_id: str, players: int, hold: bool = False) -> int:
    """Presses from the idle screen after one game to the first throw of the next."""
    pub = Pub(last, seats)
    pub.menu("Quit", "Quit")
    pub.wait(200)
    before = pub.presses
    if (last, seats) == (game_id, players):
        pub.press(PASS)
    else:
        pub.press(HOLD)
        go_to(pub, GAMES[game_id].name, hold)
        go_to(pub, f"{players} player" + "s" * (players > 1), hold)
    assert (pub.state.game.id, len(pub.state.players), pub.step.table.playing) == (game_id, players, True)
    return pub.presses - before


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
        "another game, as many players": max(to_start(last, 3, game, 3) for last, game in pairs),
        "another game, any players, holding HOLD to scroll": max(to_start(*party, True) for party in parties),
        "another game, any players, short presses only": max(to_start(*party) for party in parties),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50, help="of each game, with the rail and without")
    games = parser.parse_args().games
    columns = ("presses a turn", "a throw", "a bid", "most a choice", "to throw on", "questions/100", "wrong")
    print(f"{'':26}" + "".join(f"{column:>15}" for column in columns))
    for game_id, rail in itertools.product(GAMES, (True, False)):
        tally = play(game_id, rail, games)
        throws = tally["throws"] or float("nan")
        figures = (
            tally["presses"] / tally["turns"],
            tally["presses"] / throws,
            tally["bid presses"] / (tally["bids"] or float("nan")),
            tally["most presses"],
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
