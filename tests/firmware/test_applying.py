"""New settings reach the parts of a tray in mid-game."""

import contextlib
from dataclasses import replace
from functools import partial

import pytest

from firmware.launch.apply_settings import apply_to_camera, apply_to_display
from firmware.runtime.camera_feed import CameraFeed
from hardware.camera import open_camera
from hardware.settings import CameraSettings, DisplaySettings, Settings
from tests.firmware.rig import Rig, new_game
from tests.firmware.sidecar.night import Inbox
from tests.hardware.phone import Phone, grey


@pytest.fixture
def rig(tmp_path):
    with contextlib.closing(Rig(tmp_path, new_game("cargo"))) as rig:
        yield rig


def test_the_display_is_turned_round_at_once(rig):
    upright = rig.wires.lcd.picture()
    apply_to_display(rig.parts, Settings(), Settings(display=DisplaySettings(upside_down=True)))
    assert rig.wires.lcd.picture().tobytes() == upright.rotate(180).tobytes()


@pytest.mark.slow
def test_another_camera_takes_over_with_no_warning(rig, tmp_path):
    seen, faults = Inbox(), Inbox()
    rig.on_frame = seen.put
    with Phone(grey(40)) as first, Phone(grey(200)) as second:
        old = Settings(camera=CameraSettings(first.address()))
        new = replace(old, camera=CameraSettings(second.address()))
        with contextlib.closing(
            CameraFeed([partial(open_camera, first.address())], rig.tray.scenes, faults.put)
        ) as feed:
            feed.start()
            seen.wait_for(lambda picture: picture.mean() < 100)
            apply_to_camera(tmp_path, rig.parts, feed, None, old, new)
            seen.wait_for(lambda picture: picture.mean() > 100)
    assert not faults.items
