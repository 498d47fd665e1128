"""Notices movement in a tray whose light is off, by whatever light the room gives."""

import cv2
import numpy as np

from hardware.camera import Picture

SMALL = (48, 27)  # so that each cell averages away the noise of a dark picture
SETTLING = 2.0  # seconds after the light goes off, in which the camera's exposure is still moving
LEAST_CHANGE = 0.25  # of a cell's brightness, against the rest of the picture
NOISE = 4.0  # grey levels
LEAST_CELLS = 4  # about a die


class MotionDetector:
    """Make one each time that the light goes off."""

    def __init__(self, since: float) -> None:
        self._since = since
        self._before: np.ndarray | None = None

    def sees(self, picture: Picture, time: float) -> bool:
        small = (
            cv2.resize(picture[::4, ::4], SMALL, interpolation=cv2.INTER_AREA).astype(np.float32).mean(axis=2)
        )
        before, self._before = self._before, small
        if before is None or time < self._since + SETTLING:
            return False
        # The room's own light may change, and that changes every cell alike.
        contrast = before - before.mean()
        expected = small.mean() + contrast * (contrast * small).mean() / (contrast.var() + 1e-6)
        return int((np.abs(small - expected) > NOISE + LEAST_CHANGE * expected).sum()) >= LEAST_CELLS
