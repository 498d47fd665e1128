import cv2
import numpy as np
import pytest

from vision.ink import EDGE, SIDE, body_colours, ink
from vision.pips import count_pips
from vision.render.block import PIP_PATTERNS


def patch(spots, degrees=0, body=(230, 230, 230), paint=(20, 20, 20)):
    picture = np.full((8 * SIDE, 8 * SIDE, 3), body, np.uint8)
    turn = cv2.getRotationMatrix2D((0, 0), degrees, 8 * 0.25 * EDGE)[:, :2]
    for spot in spots:
        cv2.circle(picture, (turn @ spot + 4 * SIDE).astype(int).tolist(), round(8 * 0.09 * EDGE), paint, -1)
    return cv2.resize(picture, (SIDE, SIDE), interpolation=cv2.INTER_AREA).astype(np.float32)


def counts(*pictures):
    patches = np.array(pictures).reshape(len(pictures), -1, 3).swapaxes(1, 2)
    return count_pips(ink(patches, body_colours(patches)))


def count(picture):
    return counts(picture)[0]


def test_faces_that_are_counted_together_do_not_affect_each_other():
    faint, bold = (
        patch(PIP_PATTERNS[4], paint=(205, 205, 205)),
        patch(PIP_PATTERNS[6], 30, (0, 0, 0), (255,) * 3),
    )
    assert counts(faint, patch([]), bold, patch(PIP_PATTERNS[1])) == [4, None, 6, 1]


@pytest.mark.parametrize("value", range(1, 7))
@pytest.mark.parametrize("degrees", [0, 20, 45])
def test_pips_are_counted_at_any_angle_in_any_colour(value, degrees):
    assert count(patch(PIP_PATTERNS[value], degrees)) == value
    assert count(patch(PIP_PATTERNS[value], degrees, (30, 30, 200), (250, 250, 250))) == value


@pytest.mark.parametrize(
    "spots", [[], [(1, 1)], [(-1, -1), (1, -1), (0, 1)], [(x / 4, 0) for x in range(-4, 5)]]
)
def test_marks_out_of_pattern_are_not_counted(spots):
    assert count(patch(spots)) is None


@pytest.mark.parametrize("value", [3, 5])
def test_a_worn_middle_pip_is_counted(value):
    whole, without = patch(PIP_PATTERNS[value]), patch([at for at in PIP_PATTERNS[value] if any(at)])
    assert count(0.45 * whole + 0.55 * without) == value


def test_the_pips_that_show_through_a_clear_die_are_not_counted():
    assert count(0.74 * patch(PIP_PATTERNS[3], 45) + 0.26 * patch(PIP_PATTERNS[5], 45)) == 3


@pytest.mark.parametrize("degrees", [0, 20, 45])
def test_a_six_whose_pips_run_together_is_counted(degrees):
    assert count(cv2.GaussianBlur(patch(np.multiply(PIP_PATTERNS[6], 0.76), degrees), (0, 0), 1)) == 6
