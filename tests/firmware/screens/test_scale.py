"""The console's page draws each screen larger, in place of enlarging its pixels."""

import numpy as np
import pytest
from PIL import ImageChops, ImageFilter

from firmware.screens import draw
from firmware.table.view import View
from tests.firmware.screens import gallery

SAMPLES = gallery.samples()
TOLERANCE = 40  # of 255, blurred: letters are spaced a little differently at each size


@pytest.mark.parametrize("name", SAMPLES)
def test_a_screen_is_the_same_at_three_times_the_size(name):
    small, large = (draw(View(SAMPLES[name]), scale) for scale in (1, 3))
    assert large.size == (960, 720)
    blurred = [picture.filter(ImageFilter.GaussianBlur(4)) for picture in (small, large.reduce(3))]
    assert np.asarray(ImageChops.difference(*blurred)).max() < TOLERANCE
