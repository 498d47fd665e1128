"""Keeps an eye on a calibrated tray: has the camera been knocked, and has the light changed?"""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.calibration.calibration import Calibration
from vision.layout import Layout

GAMMA = 2.2  # a camera's pixel values go about as this root of the light
_INTERVAL = 1.0  # seconds between looks
_LOOKS_TO_BE_SURE = 5  # longer than someone leans over the tray
_DRIFT = 0.1  # the change of light, in natural logs, that is worth following
_LARGEST_STEP = 0.04  # small enough that the tracker sees no movement in it
_TOO_DARK = 0.25  # of the calibrated brightness: too dark to tell where the tray is
_SAMPLES_ACROSS = 48


def felt_brightness(picture: Array, layout: Layout) -> float:
    """A median, so that dice and a hand do not count."""
    stride = max(1, picture.shape[1] // _SAMPLES_ACROSS)
    samples = picture[::stride, ::stride].max(axis=2)
    on_felt = np.zeros_like(samples)
    if layout.felt is not None:
        corners = np.array(layout.felt) * picture.shape[1] / stride
        cv2.fillPoly(on_felt, [corners.round().astype(np.int32)], (1,))
    return float(np.median(samples[on_felt > 0] if on_felt.any() else samples))


@dataclass(frozen=True)
class TrayStatus:
    knocked: bool
    brighten: float  # what to multiply the exposure by; 1 leaves it


class Monitor:
    def __init__(self, calibration: Calibration) -> None:
        self._calibration = calibration
        self._last_look = -np.inf
        self._knocked = False
        self._contrary_looks = 0
        self._drifted_looks = 0

    def see(self, picture: Array, time: float) -> TrayStatus | None:
        """Give it every frame while the tray's light is on. It looks at one a second."""
        if 0 <= time - self._last_look < _INTERVAL:
            return None
        self._last_look = time
        calibration = self._calibration
        brightness = (felt_brightness(picture, calibration.layout) + 1) / (calibration.brightness + 1)
        if brightness > _TOO_DARK:
            self._judge(calibration.landmarks.have_moved(picture))
        return TrayStatus(self._knocked, self._follow(-GAMMA * float(np.log(brightness))))

    def _judge(self, moved: bool) -> None:
        self._contrary_looks = self._contrary_looks + 1 if moved != self._knocked else 0
        if self._contrary_looks >= _LOOKS_TO_BE_SURE:
            self._knocked, self._contrary_looks = moved, 0

    def _follow(self, shortfall: float) -> float:
        following = self._drifted_looks >= _LOOKS_TO_BE_SURE
        drifted = abs(shortfall) > (_LARGEST_STEP if following else _DRIFT)
        self._drifted_looks = self._drifted_looks + 1 if drifted else 0
        if not (following and drifted):
            return 1.0
        # A room light switched on or off is caught up with in seconds, and dusk without a flicker.
        return float(np.exp(np.copysign(max(_LARGEST_STEP, abs(shortfall) / 4), shortfall)))
