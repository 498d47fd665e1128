"""A Raspberry Pi camera module, through picamera2."""

import logging
import os
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import cv2

from hardware.camera.base import Box, Camera, Exposure, Focus, Frame, Picture
from hardware.errors import CameraError
from hardware.settings import CameraSettings

_WHOLE_SENSOR = 0.95  # of its area: some modes trim a few rows
_FRAME_WAIT = 2.0  # seconds; with a loose cable a capture would wait for ever
_FIRST_FRAME_WAIT = 5.0
# libcamera's AfMode, AfMetering, AfTrigger and AfState.
_AF_MANUAL, _AF_AUTO, _AF_CONTINUOUS = 0, 1, 2
_METER_MIDDLE, _METER_WINDOWS = 0, 1
_START_SCAN = 0
_AF_STATES = {2: Focus.FOCUSED, 3: Focus.FAILED}
_MOST_WINDOWS = 10
_CABLE = "switch off and check that both ends of its ribbon cable are home and the right way round"


class PiCamera(Camera):
    def __init__(self, settings: CameraSettings) -> None:
        self._metadata: dict[str, Any] = {}
        self._focus_is_locked = False
        self._wait = _FIRST_FRAME_WAIT
        self._camera = _open()
        try:
            self._start(settings)
        except (RuntimeError, OSError, ValueError) as error:
            self.close()
            raise CameraError(
                f"the Pi camera would not start ({error}): check [camera] in the settings"
            ) from error

    def _start(self, settings: CameraSettings) -> None:
        from libcamera import Transform

        frame_time = round(1_000_000 / settings.fps)
        configuration = self._camera.create_video_configuration(
            main={"size": (settings.width, settings.height), "format": "RGB888"},  # blue first in memory
            sensor=_full_field(self._camera.sensor_modes, settings),
            transform=Transform(hflip=settings.upside_down, vflip=settings.upside_down),
            controls=self._supported({"FrameDurationLimits": (frame_time, frame_time)}),
            buffer_count=4,
        )
        self._camera.configure(configuration)
        # libcamera puts a format that the camera has in place of one that it lacks, without an error.
        self._stream = self._camera.camera_configuration()["main"]
        if (sent := self._stream["format"]) not in ("RGB888", "NV12"):
            raise ValueError(f"it sends {sent}; if it is a webcam, set source to its number")
        self.lock(None)
        self._camera.start()

    def _supported(self, controls: dict[str, Any]) -> dict[str, Any]:
        """picamera2 raises for a control that the camera lacks, such as focus on a fixed lens."""
        known = self._camera.camera_controls
        return {name: value for name, value in controls.items() if name in known and value is not None}

    def read(self) -> Frame:
        try:
            with self._camera.captured_request(wait=self._wait) as request:
                picture = self._picture(request)
                self._metadata = request.get_metadata()
        except RuntimeError as error:
            raise CameraError(f"the Pi camera failed ({error}): restart the Pi") from error
        except TimeoutError as error:
            # The capture is still queued, and closing would wait behind it.
            self._camera.cancel_all_and_flush()
            raise CameraError(f"the Pi camera sends no picture: {_CABLE}") from error
        self._wait = _FRAME_WAIT
        return Frame(picture, time.monotonic())

    def _picture(self, request: Any) -> Picture:
        if self._stream["format"] == "RGB888":
            return request.make_array("main")
        # Bookworm's picamera2 cannot make an array of NV12.
        rows = request.make_buffer("main").reshape(-1, self._stream["stride"])
        return cv2.cvtColor(rows[:, : self._stream["size"][0]], cv2.COLOR_YUV2BGR_NV12)

    def exposure(self) -> Exposure | None:
        taken = self._metadata
        if "ExposureTime" not in taken or "AnalogueGain" not in taken:
            return None
        red, blue = taken.get("ColourGains", (None, None))
        # What automatic exposure adds digitally is lost on locking, unless it is asked of the sensor.
        gain = taken["AnalogueGain"] * taken.get("DigitalGain", 1.0)
        dioptres = taken.get("LensPosition") if self.focus() in (Focus.FIXED, Focus.FOCUSED) else None
        return Exposure(taken["ExposureTime"], gain, red, blue, dioptres)

    def focus(self) -> Focus:
        if self._focus_is_locked or "AfMode" not in self._camera.camera_controls:
            return Focus.FIXED
        return _AF_STATES.get(self._metadata.get("AfState", 0), Focus.SCANNING)

    def focus_on(self, boxes: Sequence[Box]) -> None:
        """Left to itself autofocus looks at the middle, and fails if only felt is there."""
        if "ScalerCrop" not in self._metadata:
            return
        x, y, width, height = self._metadata["ScalerCrop"]  # the picture, in the sensor's pixels
        windows = [
            (round(x + left * width), round(y + top * height), round(across * width), round(down * height))
            for left, top, across, down in boxes[:_MOST_WINDOWS]
        ]
        controls = {"AfMode": _AF_AUTO, "AfMetering": _METER_WINDOWS, "AfWindows": windows}
        self._camera.set_controls(self._supported(controls | {"AfTrigger": _START_SCAN}))
        self._focus_is_locked = False

    def lock(self, exposure: Exposure | None) -> None:
        controls: dict[str, Any]
        if exposure is None:
            # Zero hands time and gain back to the camera in every release of picamera2.
            controls = {"ExposureTime": 0, "AnalogueGain": 0, "AeEnable": True}
            controls |= {"AwbEnable": True, "AfMode": _AF_CONTINUOUS, "AfMetering": _METER_MIDDLE}
        else:
            controls = {"ExposureTime": exposure.microseconds, "AnalogueGain": exposure.gain}
            if exposure.red_gain and exposure.blue_gain:
                controls |= {"AwbEnable": False, "ColourGains": (exposure.red_gain, exposure.blue_gain)}
            if exposure.dioptres is not None:
                controls |= {"AfMode": _AF_MANUAL, "LensPosition": exposure.dioptres}
        self._camera.set_controls(self._supported(controls))
        self._focus_is_locked = "LensPosition" in controls

    def close(self) -> None:
        with suppress(RuntimeError, OSError):  # a camera that has gone cannot be stopped
            self._camera.close()


def _full_field(modes: list[dict[str, Any]], settings: CameraSettings) -> dict[str, Any]:
    """The quickest mode that sees the whole tray in enough detail. Left to choose, picamera2 would crop."""

    def area(mode: dict[str, Any]) -> int:
        return int(mode["crop_limits"][2] * mode["crop_limits"][3])

    def merit(mode: dict[str, Any]) -> tuple[float, ...]:
        detail = min(1, mode["size"][0] / settings.width, mode["size"][1] / settings.height)
        return detail, mode["bit_depth"] >= 10, mode["fps"]

    raw = [mode for mode in modes if "crop_limits" in mode]
    if not raw:
        return {}
    best = max((mode for mode in raw if area(mode) >= _WHOLE_SENSOR * max(map(area, raw))), key=merit)
    return {"output_size": best["size"], "bit_depth": best["bit_depth"]}


def _open() -> Any:
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:ERROR")
    try:
        from picamera2 import Picamera2
    except ImportError as error:
        raise CameraError(
            f"the Pi camera needs picamera2 ({error}): on a Pi run install/install.sh; "
            "elsewhere give a webcam's number or a video file"
        ) from error
    except ValueError as error:
        raise CameraError("picamera2 was built for another numpy: run install/install.sh again") from error
    logging.getLogger("picamera2").setLevel(logging.CRITICAL)  # it logs each error that it also raises
    if not Picamera2.global_camera_info():
        raise CameraError(f"no Pi camera was found: {_CABLE}")
    try:
        return Picamera2()
    except (RuntimeError, IndexError, OSError) as error:
        raise CameraError(
            f"cannot open the Pi camera ({error.__cause__ or error}): if the tray is running, "
            "stop it with `sudo systemctl stop dicetray`"
        ) from error
