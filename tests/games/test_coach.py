from random import Random

import pytest

from games import GAMES
from games.coach import hints
from games.odds import load_odds, share_the_wealth
from games.odds.base import percent
from tests.games.playing import NAMES, played, random_record
from tests.games.solved import odds_for


def advice(state):
    return {
        option.label: hint.text + " *" * hint.best for option, hint in hints(odds_for(state), state).items()
    }


def test_cargo_with_one_throw_left():
    assert advice(played("cargo", "roll 11111/roll 65452")) == {
        "Keep the 5": "average 8.5, risk 17% *",
        "Throw both again": "average 7.0, risk 42%",
        "Keep the 2": "average 5.5, risk 67%",
        "Score 7": "average 7.0",
    }


def test_share_the_wealth_gives_the_chance_of_a_bust():
    state = played("share-the-wealth", "roll 11123/keep 111")
    bank, throw = hints(odds_for(state), state).values()
    assert (bank.best, bank.risk_text, throw.best, throw.risk_text) == (True, "", False, "bust 44%")
    assert 0 < throw.worth < bank.worth < 1000


def test_five_live_dice_are_too_good_to_hand_on():
    assert advice(played("share-the-wealth", "roll 12345/keep 12345"))["Throw 5 dice"].endswith("bust 8% *")


def test_a_win_comes_before_any_worth():
    assert advice(played("share-the-wealth", "roll 12345/keep 12345", target=1500))["Bank 1,500"] == "wins *"
    assert advice(played("share-the-wealth", "roll 11523", target=250))["Keep 1 1 5"] == "wins *"


def test_a_choice_that_hands_over_the_game_is_never_the_best():
    found = advice(
        played(
            "share-the-wealth",
            "roll 11123/keep 111/bank/roll 23/roll 23466/roll 66623/keep 666/time",
            minutes=5,
        )
    )
    assert found["Bank 600"] == "loses"
    assert found["Throw 2 dice"].endswith("*")


def test_a_pot_beyond_the_table_still_gets_hints():
    assert len(advice(played("share-the-wealth", "roll 11111/keep 11111/" * 4, target=50_000))) == 2


@pytest.mark.slow
def test_taking_the_passed_dice_is_weighed_against_starting_afresh(monkeypatch):
    monkeypatch.setattr(share_the_wealth, "LARGEST_POT", 1500)  # a smaller table is quicker to explore
    rules = {"must_take": "no", "share": "yes"}
    odds = load_odds(played("share-the-wealth", **rules))
    for moves, best in (
        ("roll 55234/keep 55/roll 552/keep 55", "Throw 5 dice"),
        ("roll 66623/keep 666", "Throw 2 dice"),
    ):
        state = played("share-the-wealth", f"{moves}/bank", **rules)
        assert [option.label for option, hint in hints(odds, state).items() if hint.best] == [best]


def test_how_many_takes_no_dice_as_known():
    found = advice(played("how-many", "bid 3 4"))
    assert (found["3 × 5s"], found["4 × 2s"], found["Ask for a count"]) == (
        "true 70% of the time *",
        "true 44% of the time",
        "right 30% of the time",
    )


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_choice_of_every_game_has_a_hint(game):
    start = game.start(NAMES[:2])
    for state in random_record(start, Random(1), 400).states():
        found = hints(odds_for(start), state)
        assert tuple(found) == (state.options if len(state.choices) > 1 else ())
        assert all(0 <= hint.risk <= 1 + 1e-9 and len(hint.text) <= 26 for hint in found.values())
        assert not found or any(hint.best for hint in found.values())


def test_a_chance_is_never_rounded_to_a_certainty():
    assert [percent(chance) for chance in (0, 0.001, 0.444, 0.999, 1)] == ["0%", "<1%", "44%", ">99%", "100%"]
