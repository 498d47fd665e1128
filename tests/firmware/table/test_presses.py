"""A small run of tests.firmware.table.presses.py, and clumsy players under every house rule."""

import itertools

import pytest

from games import GAMES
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
    else:
        assert tally["most presses"] <= 1
        assert tally["presses to throw on"] == 0 < tally["choices"]


def test_a_game_starts_in_few_presses():
    assert {to_start(game, 3, game, 3) for game in GAMES} == {1}
    assert max(to_start(last, 3, game, 3) for last, game in itertools.permutations(GAMES, 2)) <= 8
    assert to_start("cargo", 2, "crunch-time-qb", 8, hold=True) <= 8


@pytest.mark.parametrize("rail", [True, False])
@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("share-the-wealth", {"must-take": "no", "target": "5000"}),
        ("share-the-wealth", {"share": "yes", "finish-round": "yes", "target": "5000"}),
        ("share-the-wealth", {"take-with": "1-or-5", "hot-dice": "must-throw", "target": "5000"}),
        ("cargo", {"reroll": "both"}),
        ("frozen-tag", {"rounds": "4"}),
        ("how-many", {"raise": "strict"}),
        ("crunch-time-qb", {"faces": "IRSSLL"}),
    ],
    ids=str,
)
def test_bumps_knocks_and_late_dice_change_no_score(game, rules, rail):
    pub = Pub(game, rail=rail, rules=rules)
    players = Players(pub, seed=5, at_random=0.4, clumsy=0.2)
    players.play()
    assert pub.state.sheet == players.state.sheet
