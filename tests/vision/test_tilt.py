import numpy as np
import pytest

from vision.render.camera import UP, Pinhole
from vision.tilt import flat_tilts

SIZE = 1152, 648
SPOTS = [(-150, -60), (140, -70), (0, 10), (-120, 80), (160, 60), (40, -30)]


def tilts(focal, tilt):
    camera = Pinhole.looking_at_origin(350 * focal / 850, focal, SIZE, np.radians(tilt), 1)
    tops = [np.array([x, y, 16.0]) for x, y in SPOTS]
    return [(*camera.project(top) / SIZE[0], *camera.tilt(top, UP)) for top in tops]


@pytest.mark.parametrize("tilt", [0, 25])
@pytest.mark.parametrize("focal", [750, 1200, 4000])
def test_any_lens_and_mast_are_learnt_from_dice_that_lay_flat(focal, tilt):
    *known, (x, y, *true) = tilts(focal, tilt)
    (flat,) = flat_tilts([(x, y, true[0] + 0.5, true[1])], known, SIZE)
    assert flat == pytest.approx(true, abs=0.1)


def test_two_dice_do_not_show_which_is_flat():
    assert flat_tilts(tilts(850, 0)[:2], [], SIZE) == [None, None]
