import cv2
import numpy as np
import pytest

from tests.vision.calibration.trays import StillTray
from vision.calibration import Monitor


@pytest.fixture(scope="module")
def calibration():
    return StillTray().calibrate()


def knocked(watch, picture, seconds=8, start=0):
    return [watch.see(picture, start + second).knocked for second in range(seconds)]


@pytest.mark.parametrize(
    "knock",
    [
        {"shift": (8, 0)},
        {"shift": (0, -8)},
        {"shift": (60, 0)},
        {"shift": (90, 70)},
        {"turn": 3},
        {"turn": -25},
    ],
    ids=str,
)
def test_a_knock_is_told_after_five_looks_and_forgiven_when_put_back(calibration, knock):
    watch = Monitor(calibration)
    assert knocked(watch, StillTray(**knock).picture(), 5) == [False] * 4 + [True]
    assert not knocked(watch, StillTray().picture(), start=10)[-1]


def test_play_is_no_knock(calibration):
    tray = StillTray(3, shift=(2, 1))
    tray.scatter(12)
    for key in range(20, 30):
        tray.to_rail(key, 20 * key - 540)
    picture = tray.picture().copy()
    cv2.line(picture, (760, 430), (560, 230), (110, 140, 200), 110)  # an arm
    for light in (1, 0.5, 1.5, 0.02):
        assert not any(knocked(Monitor(calibration), cv2.convertScaleAbs(picture, alpha=light)))


def test_it_holds_at_another_resolution(calibration):
    assert not any(knocked(Monitor(calibration), StillTray(size=(1152, 648)).picture()))


def test_looks_once_a_second_and_leaves_steady_light_and_a_passing_shadow_alone(calibration):
    watch, picture = Monitor(calibration), StillTray().picture()
    looks = [watch.see(picture // 2 if 30 < frame < 60 else picture, frame / 10) for frame in range(100)]
    assert [look.brighten for look in looks if look] == [1.0] * 10


def test_follows_dusk_in_small_steps(calibration):
    watch, picture, exposure = Monitor(calibration), StillTray().picture(), 1.0
    for second, light in enumerate(np.linspace(1, 0.4, 200)):
        step = watch.see(cv2.convertScaleAbs(picture, alpha=(light * exposure) ** (1 / 2.2)), second).brighten
        assert 1 <= step < 1.06
        exposure *= step
    assert exposure * 0.4 == pytest.approx(1, abs=0.15)
