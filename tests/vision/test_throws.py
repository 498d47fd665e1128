"""The rules that make spots into a throw, on plain values."""

import numpy as np
import pytest

from vision.faces import Face
from vision.scene import Arrival, Place, TrackedDie
from vision.tracking.spots import Spot, forerunner
from vision.tracking.throws import is_bump, joined, knocked_dice, may_be_a_die

THROWN, PLACED, UNKNOWN, STAYED = Arrival.THROWN, Arrival.PLACED, Arrival.UNKNOWN, Arrival.STAYED


def spot(arrival, since=5.0, edges=0, value=3, **more):
    face = Face(0, 0, 10, np.zeros(2), 1, 0, 0, 0, np.eye(6)[value - 1]) if value else None
    return Spot(
        Place(10 * edges, 0, 10),
        np.zeros(1),
        since,
        more.pop("seen", 6),
        arrival,
        (face,) * bool(value),
        **more,
    )


def lay(edges, **more):
    return spot(STAYED, 0, edges, seen=4.8, told=True, die=TrackedDie(3, id=7, arrival=STAYED), **more)


@pytest.mark.parametrize(
    ("others", "arrivals"),
    [
        ([(PLACED, 4.8)], [THROWN, THROWN]),
        ([(PLACED, 4.4)], [THROWN, UNKNOWN]),
        ([(PLACED, 3.0)], [THROWN, PLACED]),
        ([(PLACED, 7.0)], [THROWN, UNKNOWN]),
        ([(UNKNOWN, 4.4), (PLACED, 4.2)], [THROWN] * 3),
        ([(PLACED, 4.9), (PLACED, 5.1)], [UNKNOWN] * 3),
        ([(STAYED, 5.0), (STAYED, 0)], [THROWN, UNKNOWN, STAYED]),
    ],
)
def test_dice_that_stop_together_came_together(others, arrivals):
    spots = [spot(THROWN), *(spot(*other) for other in others)]
    assert [one.arrival for one in joined(spots, lambda _: True, began=0)] == arrivals


@pytest.mark.parametrize(("since", "arrival"), [(3.9, STAYED), (4.1, UNKNOWN)])
def test_an_unread_change_from_before_the_throw_began_is_no_part_of_it(since, arrival):
    spots = [spot(THROWN), spot(UNKNOWN, since, value=None)]
    assert joined(spots, lambda _: True, began=4)[1].arrival is arrival


def test_a_die_that_is_put_on_the_rail_joins_no_throw():
    spots = [spot(THROWN), on_rail := spot(PLACED)]
    assert joined(spots, lambda one: one is not on_rail, began=0)[1].arrival is PLACED


@pytest.mark.parametrize(
    ("unread", "dice", "time", "may"),
    [
        ({"arrival": PLACED}, [], 5.1, False),
        ({"arrival": THROWN}, [], 7, True),
        ({"arrival": THROWN}, [], 9, False),
        ({"arrival": THROWN}, [THROWN], 99, True),
        ({"arrival": THROWN, "round": True}, [THROWN], 7, True),
        ({"arrival": THROWN, "round": True}, [THROWN], 9, False),
    ],
)
def test_what_could_not_be_read_holds_up_play_only_while_it_may_be_a_die(unread, dice, time, may):
    assert may_be_a_die(spot(value=None, **unread), [spot(arrival) for arrival in dice], time) is may


def test_a_knocked_die_is_traced_only_when_one_die_can_be_it():
    near, nearer, far = spot(THROWN, edges=2), spot(THROWN, edges=1), spot(THROWN, edges=9)
    assert knocked_dice([near, far], [lay(0)]) == {near: 7}
    assert knocked_dice([near, nearer], [lay(0)]) == {}
    assert knocked_dice([near], [lay(0, handled=True)]) == {}


def test_dice_that_only_fall_over_were_bumped():
    assert is_bump([spot(THROWN, edges=1)], [lay(0)])
    assert not is_bump([spot(THROWN, edges=1), spot(THROWN, edges=9)], [lay(0)])


@pytest.mark.parametrize(
    ("edges", "value", "handled", "same"),
    [
        (0.8, 3, False, True),
        (0.8, 3, True, False),
        (0.2, 3, True, True),
        (0.2, 4, False, False),
        (2, 3, False, False),
    ],
)
def test_a_nudged_die_is_the_same_die(edges, value, handled, same):
    old = lay(0, handled=handled)
    assert (forerunner(spot(THROWN, edges=edges, value=value), [old], unchanged=False) is old) is same
