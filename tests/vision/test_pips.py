from dataclasses import replace

import cv2
import numpy as np
import pytest

from vision.classifier import Face
from vision.context import rescored
from vision.ink import EDGE, SIDE, ink
from vision.pips import count_pips, with_second_opinion
from vision.render.block import PIP_PATTERNS
from vision.scene import Doubt
from vision.verdict import IS_A_DIE, MAY_BE_A_DIE, doubt_about, suppress_duplicates

SURE_FIVE = Face(0, 0, 40, np.zeros(2), 0.999, 0.0, 0.0, 0.0, np.eye(6)[4])


def patch(spots, degrees=0, body=(230, 230, 230), paint=(20, 20, 20)):
    picture = np.full((8 * SIDE, 8 * SIDE, 3), body, np.uint8)
    turn = cv2.getRotationMatrix2D((0, 0), degrees, 8 * 0.25 * EDGE)[:, :2]
    for spot in spots:
        cv2.circle(picture, (turn @ spot + 4 * SIDE).astype(int).tolist(), round(8 * 0.09 * EDGE), paint, -1)
    return cv2.resize(picture, (SIDE, SIDE), interpolation=cv2.INTER_AREA).astype(np.float32)


@pytest.mark.parametrize("value", range(1, 7))
@pytest.mark.parametrize("degrees", [0, 20, 45])
def test_pips_are_counted_at_any_angle_in_any_colour(value, degrees):
    assert count_pips(ink(patch(PIP_PATTERNS[value], degrees))) == value
    assert count_pips(ink(patch(PIP_PATTERNS[value], degrees, (30, 30, 200), (250, 250, 250)))) == value


@pytest.mark.parametrize(
    "spots", [[], [(1, 1)], [(-1, -1), (1, -1), (0, 1)], [(x / 4, 0) for x in range(-4, 5)]]
)
def test_marks_out_of_pattern_are_not_counted(spots):
    assert count_pips(ink(patch(spots))) is None


@pytest.mark.parametrize("value", [3, 5])
def test_a_worn_middle_pip_is_counted(value):
    whole, without = patch(PIP_PATTERNS[value]), patch([at for at in PIP_PATTERNS[value] if any(at)])
    assert count_pips(ink(0.45 * whole + 0.55 * without)) == value


def test_the_pips_that_show_through_a_clear_die_are_not_counted():
    assert count_pips(ink(0.74 * patch(PIP_PATTERNS[3], 45) + 0.26 * patch(PIP_PATTERNS[5], 45))) == 3


@pytest.mark.parametrize("degrees", [0, 20, 45])
def test_a_six_whose_pips_run_together_is_counted_and_is_no_logo(degrees):
    close = cv2.GaussianBlur(patch(np.multiply(PIP_PATTERNS[6], 0.76), degrees), (0, 0), 1)
    face = with_second_opinion(replace(SURE_FIVE, values=np.eye(6)[5], pipless=0.4), close)
    assert (face.counted, doubt_about(face, None)) == (6, None)


def test_a_count_that_differs_is_the_runner_up_even_to_a_weak_reading():
    weak = replace(SURE_FIVE, values=np.array([0.02, 0.02, 0.02, 0.04, 0.6, 0.3]))
    values = with_second_opinion(weak, patch(PIP_PATTERNS[4])).values
    assert (np.argsort(-values) + 1).tolist()[:2] == [5, 4]


def test_a_value_that_the_pips_contradict_is_not_sure():
    assert doubt_about(with_second_opinion(SURE_FIVE, patch(PIP_PATTERNS[5])), None) is None
    assert doubt_about(with_second_opinion(SURE_FIVE, patch(PIP_PATTERNS[4])), None)


def test_a_jagged_mark_is_no_one_but_a_big_round_one_is():
    one = replace(SURE_FIVE, values=np.eye(6)[0], pipless=0.07)
    ring = [(np.cos(turn), np.sin(turn)) for turn in np.arange(12) * np.pi / 6]
    disc = [(0, 0), *(np.multiply(spot, reach) for spot in ring for reach in (0.3, 0.6))]
    cross = [(0, 0), *(np.multiply(spot, reach) for spot in ring[::3] for reach in (0.5, 1))]
    assert doubt_about(with_second_opinion(one, patch(disc)), None) is None
    assert doubt_about(with_second_opinion(replace(one, pipless=0.25), patch(disc)), None) is None
    assert doubt_about(with_second_opinion(one, patch(cross)), None) is Doubt.LOGO


@pytest.mark.parametrize(
    ("size", "value", "objectness", "listed"),
    [(24, 1, 0.8, False), (40, 1, 0.8, True), (24, 2, 0.8, True), (24, 1, 0.999, True)],
)
def test_a_doubtful_one_must_be_the_size_of_some_die(size, value, objectness, listed):
    dice = [replace(SURE_FIVE, x=x, counted=5) for x in (50, 100)]
    odd = replace(SURE_FIVE, size=size, objectness=objectness, values=np.eye(6)[value - 1], counted=value)
    (judged,) = [face for face in rescored([odd, *dice]) if face.x == 0]
    assert (judged.objectness >= IS_A_DIE) == listed
    assert judged.objectness >= MAY_BE_A_DIE


@pytest.mark.parametrize(("size", "hidden", "kept"), [(44, 0.9, True), (62, 0.9, False), (62, 0.1, True)])
def test_what_may_be_a_half_hidden_die_must_be_near_the_size_of_the_others(size, hidden, kept):
    corner = replace(SURE_FIVE, x=200, size=size, objectness=0.4, hidden=hidden)
    assert len(suppress_duplicates([SURE_FIVE, corner])) == 1 + kept


@pytest.mark.parametrize(
    ("similar", "colour", "outcome"),
    [(0.99, 200, 1), (0.02, 200, -1), (0.99, 20, 0)],
    ids=["dice", "dominoes", "others"],
)
def test_a_doubtful_face_goes_the_way_of_its_own_set(similar, colour, outcome):
    doubtful = replace(SURE_FIVE, objectness=0.5, colour=np.full(3, 200), counted=5)
    others = [replace(doubtful, x=x, objectness=similar, colour=np.full(3, colour)) for x in (50, 100)]
    (judged,) = [face for face in rescored([doubtful, *others]) if face.x == 0]
    assert round(2 * judged.objectness - 1) == outcome


@pytest.mark.parametrize(("colour", "passed_over"), [(200, False), (20, True)])
def test_the_twin_of_a_sure_die_is_never_passed_over(colour, passed_over):
    sure = replace(SURE_FIVE, colour=np.full(3, 200), counted=5)
    faint = replace(sure, x=100, objectness=0.02, colour=np.full(3, colour), counted=None)
    assert (rescored([sure, faint])[1].objectness < MAY_BE_A_DIE) == passed_over
