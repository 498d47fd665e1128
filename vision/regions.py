"""Regions of interest. Plain felt and straight walls hold no die, so the detector need not look there."""

from collections.abc import Iterable

import cv2
import numpy as np

from vision.arrays import Array
from vision.layout import Box

_STEP = 4  # pixels
_MARGIN = 6  # pixels of table, at least, round each corner
_REACH = np.ones((2 * _MARGIN + _STEP,) * 2, np.uint8)
# How sharp a corner or a spot is. The faintest rendered die has 0.02, and the faintest real one 0.17.
_ANY, _BOLD = 0.01, 0.06
_MOST_SHARE = 0.6  # of the tray, above which it is quicker to look at it all at once
_OWN = 1.1  # edges from a die's middle, within which corners are its own or its shadow's


class Regions:
    def __init__(self, levels: Array, left: int, top: int, factor: float) -> None:
        """`levels` is the tray, `factor` times smaller, in grey on a log scale, from its pixel left, top."""
        self._corners = cv2.cornerMinEigenVal(levels, 3)
        self._origin, self._factor = np.array([left, top]), factor

    def busy(self) -> list[Box]:
        """All that could be a die, in the pixels of the whole picture."""
        return self._round(self._corners > _ANY)

    def unexplained(self, dice: Iterable[tuple[float, float, float]]) -> list[Box]:
        """What is as bold as a die, and is none of these: x, y and size."""
        left, top = self._origin.tolist()
        own = [
            (round(x / self._factor - left), round(y / self._factor - top), round(_OWN * size / self._factor))
            for x, y, size in dice
        ]
        peaks = [
            self._corners[max(y - r, 0) : y + r, max(x - r, 0) : x + r].max(initial=0) for x, y, r in own
        ]
        # Dice of the felt's own brightness are all faint in grey.
        bold = (self._corners > max(_ANY, min(_BOLD, min(peaks, default=1) / 2))).view(np.uint8)
        for x, y, radius in own:
            cv2.circle(bold, (x, y), radius, (0,), -1)
        return self._round(bold) if bold.any() else []

    def _round(self, marks: Array) -> list[Box]:
        near = cv2.dilate(marks.view(np.uint8), _REACH, anchor=(_MARGIN, _MARGIN))[::_STEP, ::_STEP].copy()
        boxes = _STEP * cv2.connectedComponentsWithStats(near)[2][1:, :4]
        if boxes[:, 2:].prod(1).sum() > _MOST_SHARE * marks.size:
            boxes = np.array([(0, 0, *marks.shape[::-1])])
        ends = np.minimum(boxes[:, :2] + boxes[:, 2:], marks.shape[::-1])
        return list(
            map(
                tuple, (self._factor * np.hstack([boxes[:, :2] + self._origin, ends + self._origin])).tolist()
            )
        )
