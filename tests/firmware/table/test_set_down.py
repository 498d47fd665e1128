"""Dice that the camera took for set down, and that fit the throw that is due."""

import pytest

from firmware.table.effects import Cue
from tests.firmware.table.pub import END_TURN, HOLD, PASS, Pub
from tests.firmware.table.stories import STORIES, roll
from vision.scene import Zone


@pytest.mark.parametrize("game", STORIES)
def test_they_are_shown_quietly_and_one_press_counts_them(game):
    first, *_ = STORIES[game]
    pub = Pub(game)
    pub.place(*first)
    assert [die.value for die in pub.screen.dice] == sorted(first)
    assert (pub.moves, pub.view.amber, pub.labels[HOLD]) == ([], False, "Count these")
    assert Cue.DOUBT not in pub.effects
    pub.wait(1)
    pub.press(HOLD)
    assert pub.moves == [roll(first)]
    assert pub.labels[HOLD] != "Count these"


def test_a_rethrow_among_kept_dice_is_counted_with_its_keep():
    pub = Pub("farkle")
    pub.throw(1, 1, 2, 3, 4, 6)
    pub.pick_up(2, 3, 4, 6)
    pub.place(2, 5, 5, 6)
    pub.wait(1)
    pub.press(HOLD)
    assert pub.moves[1:] == ["keep 1 1", "roll 2 5 5 6"]


def test_they_are_forgotten_when_they_are_picked_up_and_thrown():
    pub = Pub("frozen")
    pub.place(1, 2, 3, 4, 5)
    pub.clear()
    assert (pub.labels[HOLD], pub.question) == ("", None)
    pub.throw(1, 3, 3, 4, 6)
    assert pub.moves == ["roll 1 3 3 4 6"]


def test_dice_that_are_too_few_or_only_slid_about_are_not_offered():
    pub = Pub("plus-minus")
    pub.place(1, 2)
    assert pub.labels[HOLD] == ""
    pub.clear()
    pub.throw(1, 2, 3, 5, 6)
    pub._move((1, 2, 3), Zone.FELT, Zone.FELT)
    assert pub.labels[HOLD] == ""


def test_passing_the_dice_on_still_banks():
    pub = Pub("share-the-wealth")
    pub.throw(1, 1, 1, 3, 4)
    before = pub.labels
    pub.pick_up(3, 4)
    pub.place(2, 6)
    assert pub.labels == ("Count these", before[PASS], before[END_TURN])
