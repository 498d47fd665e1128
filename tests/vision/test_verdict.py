import numpy as np

from vision.classifier import Face
from vision.pyramid import Pyramid
from vision.scene import Doubt
from vision.verdict import Hindsight, judge

TABLE = Pyramid(np.full((400, 600, 3), 128, np.uint8))


def face(x, hidden=0.0):
    return Face(x, 200, 40, np.zeros(2), 1.0, hidden, 0.0, 0.0, np.eye(6)[2])


def test_dice_that_touch_are_sure():
    assert judge([face(300), face(339)], TABLE).sure


def test_of_two_faces_too_near_to_lie_flat_the_less_hidden_is_on_top():
    reading = judge([face(300, hidden=0.2), face(328)], TABLE)
    assert [die.doubt for die in reading.dice] == [None, Doubt.STACKED]


def test_a_die_that_stayed_is_a_neighbour_but_is_not_judged():
    reading = judge([face(300, hidden=0.2)], TABLE, hindsight=Hindsight(stayed=[face(328)]))
    assert [(die.x, die.doubt) for die in reading.dice] == [(300, Doubt.STACKED)]
