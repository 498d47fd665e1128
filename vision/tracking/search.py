"""Where, and at what sizes, the finder looks in each frame: no further than it must."""

import math
import statistics
from collections import deque

import numpy as np

from vision.finder import WORKING_EDGE, Candidate, Finder
from vision.layout import Box, Layout
from vision.pyramid import Pyramid
from vision.scene import Scene

LIKELY, STRONG = 0.5, 0.8  # scores of the finder
_SECONDS = 0.16  # for which a place that changed is searched
_MARGIN = 2.0  # die edges round it
_SMALLEST, _USUAL, _LARGEST = 1 / 64, 1 / 24, 1 / 4  # dice of unknown size, as shares of the longer side
_SIZE_RANGE = 1.8  # between the dice of one set


class Search:
    def __init__(self, finder: Finder, pyramid: Pyramid, layout: Layout) -> None:
        self._finder, self._longer = finder, max(pyramid.width, pyramid.height)
        self._calibrated = layout.die_size is not None
        self._size_known = self._calibrated
        self.die_size = layout.die_size * pyramid.width if layout.die_size else self._longer * _USUAL
        self._changes: deque[tuple[float, Box]] = deque()

    def note_change(self, box: Box, time: float) -> None:
        self._changes.append((time, box))

    def learn_size(self, scene: Scene) -> None:
        """Without a calibration, the size holds only while those dice lie there: the next may differ."""
        if not self._calibrated:
            sizes = [die.size for die in scene.dice if not die.doubt]
            self._size_known, self.die_size = bool(sizes), statistics.median(sizes or [self.die_size])

    def find(self, pyramid: Pyramid, layout: Layout, time: float) -> list[Candidate]:
        while self._changes and self._changes[0][0] < time - _SECONDS:
            self._changes.popleft()
        if not self._changes:
            return []
        region = self._region(pyramid, layout)
        if self._calibrated:
            found = self._finder.find_in_tray(pyramid, self.die_size, region)
        else:
            found = self._finder.find(pyramid, *self._sizes(), within=region)
        found = [one for one in found if layout.zone_at(one.x / pyramid.width, one.y / pyramid.width)]
        if not self._size_known and (sizes := [one.size for one in found if one.score > STRONG]):
            self.die_size = statistics.median(sizes)
        return found

    def _sizes(self) -> tuple[float, float]:
        if self._size_known:
            return max(WORKING_EDGE, self.die_size / _SIZE_RANGE), self.die_size * _SIZE_RANGE
        return max(WORKING_EDGE, self._longer * _SMALLEST), self._longer * _LARGEST

    def _region(self, pyramid: Pyramid, layout: Layout) -> Box:
        """On a coarse grid, since the network is set up afresh for each new shape of picture."""
        boxes, grid = np.array([box for _, box in self._changes]), self._longer / 12
        left, top = (math.floor(at / grid) * grid for at in boxes[:, :2].min(0) - _MARGIN * self.die_size)
        right, bottom = (math.ceil(at / grid) * grid for at in boxes[:, 2:].max(0) + _MARGIN * self.die_size)
        tray = layout.bounds(pyramid.width) or (0, 0, pyramid.width, pyramid.height)
        return max(left, tray[0]), max(top, tray[1]), min(right, tray[2]), min(bottom, tray[3])
