"""A camera that cannot see, and places that may be dice."""

import pytest

from firmware.table.effects import Say
from firmware.table.view import Mark, ScreenTone, ShownDie
from tests.firmware.table.pub import END_TURN, PASS, Pub
from vision.scene import Place

DARK = {"problem": "The picture is too dark", "blind": True}
BLOT = {"problem": "Something may be a die", "unexplained": (Place(900, 40, 30),)}


def test_a_blind_camera_is_shown_at_once_and_throws_can_be_typed():
    pub = Pub("frozen")
    pub.look(**DARK)
    assert (pub.screen.prompt, pub.screen.tone, pub.view.amber) == (DARK["problem"], ScreenTone.DOUBT, True)
    assert pub.labels[PASS] == "Type throw"
    pub.look()
    assert (pub.screen.prompt, pub.view.display.warning, pub.view.amber) == ("Throw 5 dice", "", False)


@pytest.mark.parametrize("trouble", [DARK, BLOT])
def test_headless_play_prints_the_problem_once(trouble):
    pub = Pub("frozen", headless=True)
    pub.look(**trouble)
    pub.look(**trouble)
    assert pub.effects == [Say(f"Ann: {trouble['problem']}")]


@pytest.mark.parametrize("headless", [True, False])
def test_a_blind_spell_loses_neither_the_keep_nor_a_throw_that_waits_for_a_die(headless):
    pub = Pub("share-the-wealth", headless=headless)
    pub.throw(1, 1, 5, 3, 4)
    pub.to_rail(1)
    pub.clear_felt()
    pub.look(**DARK)
    pub.throw(2, 3, 5)
    pub.look(**DARK)
    assert len(pub.moves) == 1
    pub.throw(6)
    assert pub.moves[1:] == ["keep 1", "roll 2 3 5 6"]


def test_a_count_cannot_be_accepted_blind():
    pub = Pub("how-many", moves=["bid 2 4", "count"])
    pub.place(4)
    pub.look(**DARK)
    pub.wait(5)
    assert (pub.screen.prompt, pub.labels[END_TURN]) == (DARK["problem"], "")


@pytest.mark.parametrize("headless", [True, False])
def test_a_legal_throw_beside_an_unexplained_place_waits_for_one_press(headless):
    pub = Pub("frozen", headless=headless)
    pub.throw(1, 3, 3, 4, 6, **BLOT)
    pub.wait(30)
    assert (pub.moves, pub.screen.text) == ([], "Something may be a die.")
    assert pub.screen.dice[-1] == ShownDie(None, Mark.DOUBT)
    pub.press(PASS)
    assert pub.moves == ["roll 1 3 3 4 6"]


def test_a_throw_that_is_all_unexplained_is_warned_of_at_once():
    pub = Pub("frozen")
    pub.look(**BLOT)
    assert (pub.view.display.warning, pub.view.amber, pub.labels[PASS]) == (
        BLOT["problem"],
        True,
        "Type throw",
    )


@pytest.mark.parametrize("headless", [True, False])
def test_a_die_that_turns_unreadable_for_a_scene_was_not_taken_up(headless):
    pub = Pub("frozen", headless=headless)
    pub.throw(1, 3, 3, 4, 6, **BLOT)
    die = pub.dice.pop()
    pub.look(problem=BLOT["problem"], unexplained=(Place(die.x, die.y, 30),))
    pub.dice.append(die)
    pub.look()
    assert (pub.moves, pub.question) == (["roll 1 3 3 4 6"], None)
