"""Headless play of a turn that is made of several videos, each watched by a new tracker."""

import pytest

from firmware.table.events import CameraStarted, InputEnded
from tests.firmware.table.pub import Pub
from tests.firmware.table.stories import STORIES, roll
from vision.scene import Arrival, Place


def played(game, *videos, opening_scene=True):
    """A video is the dice that lie there in its first frame, and those that are thrown."""
    pub = Pub(game, headless=True, rail=False)
    for lying, thrown in videos:
        pub.dice = []
        pub.send(CameraStarted())
        pub.throw(*lying, arrival=Arrival.STAYED, seen=opening_scene)
        pub.throw(*thrown)
    pub.send(InputEnded())
    return pub


@pytest.mark.parametrize("opening_scene", [True, False])
@pytest.mark.parametrize("in_view", [True, False])
@pytest.mark.parametrize("game", STORIES)
def test_the_second_video_is_the_second_throw(game, in_view, opening_scene):
    first, kept, second, between = STORIES[game]
    pub = played(game, ((), first), (kept if in_view else (), second), opening_scene=opening_scene)
    assert pub.moves[: len(between) + 2] == [roll(first), *between, roll(second)]


@pytest.mark.parametrize(
    ("game", "first", "lying", "second", "keep"),
    [
        ("share-the-wealth", (1, 1, 5, 3, 4), (), (2, 3), "keep 1 1 5"),
        ("share-the-wealth", (1, 1, 5, 3, 4), (), (2, 3, 4), "keep 1 1"),
        ("share-the-wealth", (1, 1, 5, 3, 4), (1, 5), (2, 3, 4), "keep 1 5"),
        ("share-the-wealth", (1, 1, 5, 3, 4), (5,), (2, 3, 4, 4), "keep 5"),
        ("cargo", (6, 5, 4, 5, 2), (), (3,), "keep 5"),
        ("cargo", (6, 5, 4, 5, 2), (), (3, 3), "keep"),
        ("cargo", (6, 5, 4, 5, 2), (6, 5, 4), (3,), "keep 5"),
        ("cargo", (6, 5, 4, 5, 2), (2,), (3,), "keep 2"),
        ("cargo", (6, 5, 4, 5, 2), (6, 5, 4, 2), (3,), "keep 2"),
        ("cargo", (6, 5, 4, 5, 2), (), (1, 1, 2, 2, 3), "stop"),
    ],
)
def test_the_keep_is_what_lies_there_or_else_the_best_for_the_number_thrown(game, first, lying, second, keep):
    assert played(game, ((), first), (lying, second)).moves[:3] == [roll(first), keep, roll(second)]


def unscored(pub):
    return [query.text for query in pub.step.table.referee.held_over]


def test_a_video_that_ends_a_die_short_leaves_a_throw_unscored_and_makes_no_last_choice():
    pub = played("share-the-wealth", ((), (1, 1, 5, 3, 4)), ((1,), (2, 3, 4)))
    assert (pub.moves, unscored(pub)) == (["roll 1 1 3 4 5"], ["Throw 1 more die."])


@pytest.mark.parametrize(
    ("dice", "how", "why"),
    [
        ((1, 2, 3, 4, 5, 6), {}, "Throw 5, not 6."),
        ((1, 2), {}, "Throw 3 more dice."),
        ((1, 2, 3, 4, 5), {"problem": "There is glare"}, "There is glare."),
        ((1, 2, 3, 4, 5), {"arrival": Arrival.UNKNOWN}, "It was hard to see."),
        (
            (1, 2, 3, 4, 5),
            {"arrival": Arrival.PLACED},
            "The dice 1 2 3 4 5 seem to have been set down, not thrown.",
        ),
        ((), {"missed_throw": True}, "The dice were taken up too soon."),
        (
            (),
            {"problem": "Something may be a die", "unexplained": (Place(9, 9, 30),)},
            "Something may be a die.",
        ),
    ],
)
def test_no_later_throw_takes_the_place_of_one_that_could_not_be_scored(dice, how, why):
    pub = Pub("frozen", headless=True, rail=False)
    pub.throw(*dice, **how)
    pub.dice = []
    pub.restart_camera()
    pub.throw(2, 2, 3, 3, 6)
    assert (pub.moves, unscored(pub)[:1]) == ([], [why])


def test_dice_that_are_set_down_and_fit_no_throw_stop_nothing():
    pub = Pub("frozen", headless=True, rail=False)
    pub.place(1, 2)
    pub.clear()
    pub.throw(2, 2, 3, 3, 6)
    assert (pub.moves, unscored(pub)) == (["roll 2 2 3 3 6"], [])
