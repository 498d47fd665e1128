"""A small run of tests.firmware.table.presses.py, and clumsy players under every house rule."""

import itertools

import pytest

from games import GAMES
from games.engine.hand_game import HandGame
from tests.firmware.table.players import Players
from tests.firmware.table.presses import play, to_start
from tests.firmware.table.pub import Pub


@pytest.mark.parametrize("rail", [True, False])
@pytest.mark.parametrize("game", GAMES)
def test_choices_take_few_presses(game, rail):
    tally = play(game, rail, games=2)
    assert tally["wrong"] == 0
    if not GAMES[game].has_choices:
        assert tally["presses"] == 0 < tally["throws"]
    elif game == "how-many":
        assert tally["bid presses"] <= 3 * tally["bids"]
    elif game == "crunch-time-qb":
        assert tally["presses"] <= (1.5 * tally["turns"] if rail else 3 * tally["throws"])
    elif game == "thirteen-boxes":
        assert tally["most box presses"] <= 6 + 1 and tally["presses to throw on"] == 0 < tally["choices"]
    elif game == "shut-the-box":  # one choice in five is at random
        assert tally["presses"] <= 0.6 * tally["choices"] and tally["questions"] == 0
    elif isinstance(GAMES[game], HandGame):  # it asks only when a good hand is thrown all over again
        assert tally["most presses"] <= 1
        assert tally["presses to throw on"] == tally["questions"] <= 0.1 * tally["choices"] > 0
    else:
        assert tally["most presses"] <= 1
        assert tally["presses to throw on"] == 0 < tally["choices"]


def test_a_game_starts_in_few_presses():
    assert {to_start(game, 3, game, 3) for game in GAMES} == {1}
    assert max(to_start(last, 3, game, 3) for last, game in itertools.permutations(GAMES, 2)) <= 8
    assert to_start("cargo", 2, "crunch-time-qb", 8, most_steps=1) <= 8


def test_the_three_latest_games_take_eight_presses_and_any_game_thirteen():
    recent = ("farkle", "thirteen-boxes", "plus-minus")
    assert max(to_start("farkle", 4, game, count, recent=recent) for game in recent for count in (2, 6)) <= 8
    # The games for one to eight, wherever they stand in the list, from either end of that range.
    others = [game for game in GAMES if game != "farkle"]
    for place, (seats, players) in itertools.product(range(1, 10), [(1, 6), (1, 7), (8, 2), (8, 1)]):
        order = [*others[:place], "farkle", *others[place:]]
        order.insert(0, order.pop(order.index("plus-minus")))
        assert to_start("plus-minus", seats, "farkle", players, recent=order) <= 13


@pytest.mark.parametrize("rail", [True, False])
@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("share-the-wealth", {"must-take": "no", "target": "5000"}),
        ("share-the-wealth", {"share": "yes", "finish-round": "yes", "target": "5000"}),
        ("share-the-wealth", {"take-with": "1-or-5", "hot-dice": "must-throw", "target": "5000"}),
        ("farkle", {"scoring": "plain", "opening": "0", "target": "3000"}),
        ("thirteen-boxes", {"joker": "free"}),
        ("cargo", {"reroll": "both"}),
        ("frozen-tag", {"rounds": "4"}),
        ("how-many", {"raise": "strict"}),
        ("crunch-time-qb", {"faces": "IRSSLL"}),
        ("421", {"chips": "11"}),
        ("schocken", {}),
        ("bar-dice", {"throws": "3"}),
        ("mexico", {"lives": "6"}),
        ("shut-the-box", {"rounds": "8"}),
    ],
    ids=str,
)
def test_bumps_knocks_and_late_dice_change_no_score(game, rules, rail):
    pub = Pub(game, rail=rail, rules=rules)
    players = Players(pub, seed=5, at_random=0.4, clumsy=0.2)
    players.play()
    assert pub.state.sheet == players.state.sheet
