"""A tray with its light off, in a room that gives it a little."""

from contextlib import closing

import numpy as np
import pytest

from firmware.runtime.wake_on_motion import MotionDetector
from firmware.table.view import ThrowScreen
from tests.firmware.rig import CameraRig
from vision.render.tray import SimulatedTray


def stirred(light, deed):
    tray, noise, stirring = (
        SimulatedTray(seed=1, size=(576, 324)),
        np.random.default_rng(1),
        MotionDetector(0.0),
    )
    tray.scatter(3)
    seen = []
    for frame in range(30):  # at the five a second of a dozing camera
        if frame == 15:
            light = deed(tray) or light
        picture = tray.advance(0.2) * light + noise.normal(0, 4, (324, 576, 3))
        seen.append(stirring.sees(picture.clip(0, 255).astype(np.uint8), tray.time))
    assert not any(seen[:15])
    return any(seen)


@pytest.mark.parametrize("light", [0.1, 0.4])
@pytest.mark.parametrize(
    "deed", [lambda tray: tray.throw(2), lambda tray: tray.rest_hand(0.2)], ids=["dice", "hand"]
)
def test_movement_is_noticed_by_the_rooms_light(light, deed):
    assert stirred(light, deed)


def test_the_rooms_light_changing_is_no_movement():
    assert not stirred(0.1, lambda tray: 0.3)


@pytest.mark.slow
def test_a_throw_on_the_dark_virtual_tray_wakes_it_and_is_shown(tmp_path):
    with closing(CameraRig(tmp_path)) as rig:
        rig.now += 121
        rig.wait(3)
        assert "light" not in rig.wires.lit
        thrown = rig.throw()
        assert isinstance(rig.screen, ThrowScreen) and [die.value for die in rig.screen.dice] == thrown
