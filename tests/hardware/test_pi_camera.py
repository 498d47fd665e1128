"""Faults that libcamera's virtual camera cannot stage. install/checks/picamera2.sh runs the real library."""

import sys
from contextlib import contextmanager
from types import SimpleNamespace

import numpy as np
import pytest

from hardware.camera import Exposure, Focus, open_camera
from hardware.errors import CameraError

FIXED_LENS = "FrameDurationLimits ExposureTime AnalogueGain AeEnable AwbEnable ColourGains"
MODULE_3 = f"{FIXED_LENS} AfMode LensPosition AfMetering AfWindows AfTrigger"


def modes(*rows):
    return [dict(zip(("size", "bit_depth", "fps", "crop_limits"), row, strict=True)) for row in rows]


SENSORS = {
    1: modes(
        ((640, 480), 10, 58.9, (16, 0, 2560, 1920)),
        ((1296, 972), 10, 43.3, (0, 0, 2592, 1944)),
        ((1920, 1080), 10, 30.6, (348, 434, 1928, 1080)),
        ((2592, 1944), 10, 15.6, (0, 0, 2592, 1944)),
    ),
    2: modes(
        ((640, 480), 10, 103.3, (1000, 752, 1280, 960)),
        ((1640, 1232), 10, 41.9, (0, 0, 3280, 2464)),
        ((1920, 1080), 10, 47.6, (680, 692, 1920, 1080)),
        ((3280, 2464), 10, 21.2, (0, 0, 3280, 2464)),
        ((1640, 1232), 8, 83.7, (0, 0, 3280, 2464)),
    ),
    3: modes(
        ((1536, 864), 10, 120.1, (768, 432, 3072, 1728)),
        ((2304, 1296), 10, 56.0, (0, 0, 4608, 2592)),
        ((4608, 2592), 10, 14.4, (0, 0, 4608, 2592)),
    ),
}


@pytest.fixture
def library(monkeypatch):
    state = SimpleNamespace(found=[{}], busy=False, loose=False, calls=[], set={}, known=MODULE_3.split())
    state.format, state.module, state.focus = "RGB888", 3, 2
    taken = {"ExposureTime": 9000, "AnalogueGain": 2.0, "DigitalGain": 1.5, "ColourGains": (1.8, 1.6)}

    class Picamera2:
        camera_controls = state.known
        global_camera_info = staticmethod(lambda: state.found)
        create_video_configuration = staticmethod(dict)
        sensor_modes = property(lambda _: SENSORS[state.module])

        def __init__(self):
            if state.busy:
                raise RuntimeError("Camera __init__ sequence did not complete.") from OSError("busy")

        def configure(self, configuration):
            state.configuration = configuration

        def camera_configuration(self):
            return {"main": {"format": state.format}}

        def set_controls(self, controls):
            assert set(controls) <= set(state.known)
            state.set = controls

        @contextmanager
        def captured_request(self, wait):
            state.calls.append(wait)
            if state.loose:
                raise TimeoutError
            yield SimpleNamespace(
                make_array=lambda _: np.zeros((4, 8, 3), np.uint8),
                get_metadata=lambda: (
                    taken | {"LensPosition": 3.1, "AfState": state.focus, "ScalerCrop": (0, 200, 4000, 2000)}
                ),
            )

        def __getattr__(self, name):
            return lambda: state.calls.append(name)

    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=Picamera2))
    monkeypatch.setitem(sys.modules, "libcamera", SimpleNamespace(Transform=dict))
    return state


@pytest.mark.parametrize(("module", "size"), [(1, (1296, 972)), (2, (1640, 1232)), (3, (2304, 1296))])
def test_asks_for_the_full_field_in_opencvs_order(library, module, size):
    library.module = module
    assert open_camera("pi").read().picture.shape == (4, 8, 3)
    assert library.configuration["sensor"] == {"output_size": size, "bit_depth": 10}
    assert library.configuration["main"] == {"size": (1152, 648), "format": "RGB888"}


def test_locks_what_it_reported_and_unlocks(library):
    camera = open_camera("pi")
    camera.read()
    assert camera.exposure() == Exposure(9000, 3.0, 1.8, 1.6, 3.1)
    camera.lock(camera.exposure())
    assert library.set == {
        "ExposureTime": 9000,
        "AnalogueGain": 3.0,
        "AwbEnable": False,
        "ColourGains": (1.8, 1.6),
        "AfMode": 0,
        "LensPosition": 3.1,
    }
    camera.lock(None)
    assert (library.set["ExposureTime"], library.set["AwbEnable"], library.set["AfMode"]) == (0, True, 2)


@pytest.mark.parametrize(("state", "focus"), [(0, Focus.SCANNING), (1, Focus.SCANNING), (3, Focus.FAILED)])
def test_a_focus_that_has_not_settled_is_not_offered_for_locking(library, state, focus):
    library.focus = state
    camera = open_camera("pi")
    camera.read()
    assert (camera.exposure().dioptres, camera.focus()) == (None, focus)


def test_autofocus_is_aimed_in_the_sensors_pixels(library):
    camera = open_camera("pi")
    camera.read()
    camera.focus_on([(0.5, 0.25, 0.1, 0.2)])
    assert library.set == {"AfMode": 1, "AfMetering": 1, "AfWindows": [(2000, 700, 400, 400)], "AfTrigger": 0}


def test_a_fixed_lens_is_not_asked_to_focus(library):
    library.known[:] = FIXED_LENS.split()
    open_camera("pi").lock(Exposure(10_000, 1.0, dioptres=3.0))
    assert library.set == {"ExposureTime": 10_000, "AnalogueGain": 1.0}


def test_a_loose_cable_times_out_and_the_capture_is_cancelled_before_closing(library):
    with open_camera("pi") as camera:
        camera.read()
        library.loose = True
        with pytest.raises(CameraError, match="ribbon cable"):
            camera.read()
    assert library.calls[-3:] == [2.0, "cancel_all_and_flush", "close"]


def test_says_why_it_cannot_open(library, monkeypatch):
    library.format = "MJPEG"
    with pytest.raises(CameraError, match="if it is a webcam"):
        open_camera("pi")
    library.busy = True
    with pytest.raises(CameraError, match=r"\(busy\).*systemctl stop"):
        open_camera("pi")
    library.found = []
    with pytest.raises(CameraError, match="no Pi camera was found"):
        open_camera("pi")
    monkeypatch.setitem(sys.modules, "picamera2", None)
    with pytest.raises(CameraError, match="needs picamera2"):
        open_camera("pi")
