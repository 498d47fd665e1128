"""Counts the presses that simulated players make, in a game and to start one."""

import random
from collections import Counter

from games import GAMES
from games.house import Level, house_move
from tests.firmware.table.players import Players
from tests.firmware.table.pub import HOLD, PASS, Pub
from tests.games.solved import odds_for


def play(game_id: str, rail: bool, games: int) -> Counter[str]:
    odds = odds_for(Pub(game_id, 3).state)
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
        most = {key: max(total[key], players.tally[key]) for key in ("most presses", "most box presses")}
        total.update(players.tally)
        dict.update(total, most)
    return total


def go_to(pub: Pub, label: str, most_steps: int) -> None:
    """Choose an item by short presses or, if it is further than `most_steps`, by holding HOLD."""
    wanted = pub.place_of(label)
    down = (wanted - pub.screen.selected) % len(pub.items)
    if down > most_steps:
        pub.hold(HOLD, 10, until=lambda: pub.screen.selected == wanted)
    else:
        pub.press(*[HOLD] * down)
    pub.press(PASS)


def to_start(last: str, seats: int, game_id: str, players: int, most_steps: int = 5, recent=()) -> int:
    """Presses from the idle screen after one game to the first throw of the next."""
    pub = Pub(last, seats, recent=recent)
    pub.menu("Quit", "Quit")
    pub.wait(200)
    before = pub.presses
    if (last, seats) == (game_id, players):
        pub.press(PASS)
    else:
        pub.press(HOLD)
        go_to(pub, GAMES[game_id].name, most_steps)
        go_to(pub, f"{players} player" + "s" * (players > 1), most_steps)
    assert (pub.state.game.id, len(pub.state.players), pub.step.table.playing) == (game_id, players, True)
    return pub.presses - before
