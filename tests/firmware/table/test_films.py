"""Headless play of a turn that is made of several films, each watched by a new tracker."""

import pytest

from firmware.table.effects import Say
from firmware.table.events import CameraStarted, InputEnded
from tests.firmware.table.pub import Pub
from tests.firmware.table.stories import STORIES, roll
from vision.scene import Arrival


def played(game, *films, opening_scene=True):
    """A film is the dice that lie there in its first frame, and those that are thrown."""
    pub = Pub(game, headless=True, rail=False)
    for lying, thrown in films:
        pub.dice = []
        pub.send(CameraStarted())
        pub.throw(*lying, arrival=Arrival.STAYED, seen=opening_scene)
        pub.throw(*thrown)
    pub.send(InputEnded())
    return pub


@pytest.mark.parametrize("opening_scene", [True, False])
@pytest.mark.parametrize("in_view", [True, False])
@pytest.mark.parametrize("game", STORIES)
def test_the_second_film_is_the_second_throw(game, in_view, opening_scene):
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


def test_a_film_that_ends_a_die_short_is_not_scored_and_says_so():
    pub = played("share-the-wealth", ((), (1, 1, 5, 3, 4)), ((1,), (2, 3, 4)))
    assert [line for line in pub.moves if line.startswith("roll")] == ["roll 1 1 3 4 5"]
    assert Say("Ann: a throw was not scored. Throw 1 more die.") in pub.effects
