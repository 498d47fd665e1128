"""Fixing any throw from the list of throws."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware.store.model import Played, Source, StoredMove
from firmware.table.history import replayed
from firmware.table.play.fix_die import with_fixed_die
from games import GAMES, Kind
from tests.firmware.table.pub import END_TURN, HOLD, PASS, Pub
from tests.games.playing import random_record

TWO_TURNS = [
    "roll 1 1 1 2 3 4",
    "keep 1 1 1",
    "roll 2 3 5",
    "keep 5",
    "bank",
    "roll 1 2 3 4 6 6",
    "keep 1",
    "bank",
]


def farkle(moves=TWO_TURNS):
    return Pub("farkle", rules={"opening": "0"}, moves=moves)


def choose(pub, back, wrong, right):
    """Up to the last press."""
    pub.menu("Score sheet")
    pub.answer("Throws")
    pub.press(*[HOLD] * back)
    pub.answer("Fix a die")
    pub.press(*[HOLD] * [die.value for die in pub.screen.dice].index(wrong), PASS)
    for _ in range(5):
        if pub.labels[PASS] != f"It is a {right}":
            pub.press(HOLD)


def test_a_kept_die_of_an_earlier_turn_is_fixed_and_the_later_moves_stand():
    pub = farkle()
    choose(pub, 1, 5, 1)
    assert pub.screen.text == "Read as a 5. What is it?"
    pub.press(PASS)
    assert (pub.moves[2:], pub.state.scores) == (["roll 1 2 3", "keep 1", *TWO_TURNS[4:]], (400, 100))


def test_a_turn_that_now_ends_sooner_loses_only_its_own_moves():
    pub = farkle()
    choose(pub, 1, 5, 4)
    assert pub.screen.text.endswith("A 4 takes back the keep and the bank.")
    pub.press(PASS)
    assert (pub.moves[2:], pub.state.scores) == (["roll 2 3 4", *TWO_TURNS[5:]], (0, 100))


def test_it_says_first_that_later_turns_will_go_and_back_changes_nothing():
    moves = ["roll 2 2 3 3 4 6", *TWO_TURNS]
    pub = farkle(moves)
    choose(pub, 3, 4, 5)
    assert pub.screen.text.endswith("A 5 takes back 2 later turns.")
    pub.press(END_TURN, END_TURN)
    assert pub.moves == moves


@pytest.mark.parametrize(
    ("wrong", "right", "ending", "redone"), [(6, 2, "What is it?", 2), (6, 5, "A 5 takes back the redo.", 1)]
)
def test_a_fix_keeps_what_can_be_redone_or_warns_that_it_will_not(wrong, right, ending, redone):
    pub = farkle(["roll 2 3 3 4 6 6", "roll 1 2 3 4 6 6"])
    pub.menu("Undo")
    choose(pub, 0, wrong, right)
    assert pub.screen.text.endswith(ending)
    pub.press(PASS)
    pub.menu("Redo")
    assert len(pub.moves) == redone


def test_fixing_an_earlier_throw_leaves_alone_the_dice_that_lie_there():
    pub = farkle(["roll 2 3 3 4 6 6"])
    pub.throw(1, 2, 3, 4, 6, 6)
    choose(pub, 1, 6, 2)
    pub.press(PASS)
    assert pub.step.table.referee.tray.remains == (1, 2, 3, 4, 6, 6)


def test_a_long_press_goes_to_a_later_throw():
    pub = farkle()
    pub.menu("Score sheet")
    pub.press(PASS, HOLD, HOLD)
    pub.hold(PASS)
    assert pub.screen.place == "2 of 3"


@settings(max_examples=40)
@given(game=st.sampled_from([game for game in GAMES if game != "how-many"]), seed=st.integers(0, 2**32))
def test_whatever_stands_is_legal_and_whatever_goes_is_named(game, seed):
    rng = Random(seed)
    moves = random_record(GAMES[game].start("ABC"), rng, 25).moves
    match = replayed(
        Played(game, tuple("ABC"), {}, tuple(StoredMove(str(move), Source.CAMERA) for move in moves))
    )
    index = rng.choice([at for at in range(len(match)) if match.kind(at) is Kind.THROW])
    wrong, right = rng.choice(moves[index].values), rng.randint(1, 6)
    fix = with_fixed_die(match, (), index, wrong, right)
    fixed = match.cut(index).extended(fix.made)
    assert bool(fix.lost) == (len(fixed) < len(match))
    assert fix.lost or [each.seat for each in fixed.states[:-1]] == [each.seat for each in match.states[:-1]]
    assert wrong != right or fixed.state == match.state
