import numpy as np

from vision.tracking.shake import warped


def test_what_comes_into_sight_is_lit_as_the_rest_is():
    remembered, now = (np.full((40, 60, 3), colour, np.uint8) for colour in ((40, 60, 50), (90, 110, 120)))
    shifted = warped(remembered, np.array([(1.0, 0, 3), (0, 1, 2), (0, 0, 1)]), fill=now)
    assert np.abs(shifted.astype(int) - remembered).max() <= 1
