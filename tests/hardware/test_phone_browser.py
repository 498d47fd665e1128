import cv2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.camera import phone
from hardware.camera.phone import FrameSlot, PhoneCamera, SentFrame, jpeg_size
from hardware.errors import CameraPaused
from hardware.settings import CameraSettings
from tests.hardware.phone import grey

JPEG = cv2.imencode(".jpg", grey(40))[1].tobytes()


def sent(level, taken, arrived=100.0, run="a", size=(320, 240)):
    return SentFrame(cv2.imencode(".jpg", grey(level, size))[1].tobytes(), run, taken, arrived)


@pytest.fixture
def slot(monkeypatch):
    monkeypatch.setattr(phone, "SILENCE", 0)
    return FrameSlot()


@pytest.fixture
def camera(slot):
    return PhoneCamera(slot, CameraSettings())


def test_the_newest_frame_wins_whichever_arrives_last(slot, camera):
    for level, taken in ((10, 1.0), (30, 1.2), (20, 1.1)):
        slot.put(sent(level, taken))
    assert camera.read().picture.mean() == pytest.approx(30, abs=2)


def test_frames_keep_the_intervals_at_which_they_were_taken(slot, camera):
    times = []
    for taken, arrived in ((5.0, 100.0), (5.1, 100.9), (5.2, 100.91)):
        slot.put(sent(40, taken, arrived))
        times.append(camera.read().time)
    assert times == pytest.approx([100.0, 100.1, 100.2])


def test_a_phone_that_has_not_come_is_told_from_one_that_sleeps(slot, camera):
    with pytest.raises(CameraPaused, match="waiting for the phone"):
        camera.read()
    slot.put(sent(40, 9.0))
    camera.read()
    with pytest.raises(CameraPaused, match="has stopped sending"):
        camera.read()
    with pytest.raises(CameraPaused):  # the old frame is not served again
        PhoneCamera(slot, CameraSettings()).read()


@pytest.mark.parametrize("change", [{"run": "b", "taken": 0.0}, {"size": (240, 320), "taken": 10.0}])
def test_a_phone_that_is_turned_or_woken_is_noticed_and_can_be_opened_again(slot, camera, change):
    slot.put(sent(40, 9.0))
    camera.read()
    slot.put(sent(200, **change))
    with pytest.raises(CameraPaused, match="turned or woken"):
        camera.read()
    again = PhoneCamera(slot, CameraSettings())
    slot.put(sent(200, **change | {"taken": 11.0}))
    assert again.read().picture.mean() == pytest.approx(200, abs=2)


@given(st.integers(0, 700), st.integers(0, 9), st.binary(max_size=8))
def test_a_damaged_header_gives_a_size_or_none(at, length, junk):
    size = jpeg_size(JPEG[:at] + junk + JPEG[at + length :])
    assert size is None or min(size) > 0
    assert jpeg_size(JPEG) == (320, 240)
