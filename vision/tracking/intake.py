"""The door: which of a camera's pictures are worth a look, and which cannot be trusted."""

import math

import cv2
import numpy as np

from vision.arrays import Array
from vision.pyramid import Pyramid
from vision.scene import Blindness
from vision.tracking.difference import grey
from vision.tracking.eyesight import Repeats, blindness
from vision.tracking.frames import SmallFrame
from vision.tracking.memory import RememberedTable

_LEAST_CHANGE = 9  # levels
_GAP = 0.5  # seconds of blindness, in which a whole throw can pass


class Intake:
    def __init__(self, scale: float, time: float) -> None:
        self.saw_at = time
        self.table: RememberedTable | None = None  # from the first picture that can be trusted
        self._scale = scale
        self._repeats = Repeats()
        self._blind_at = -math.inf
        self._last: Array | None = None

    def take(
        self, pyramid: Pyramid, time: float, edge: float, calm: bool, idle: bool
    ) -> SmallFrame | Blindness | None:
        """While `idle`, None for a picture like the last that was taken: that costs next to nothing."""
        sample = cv2.resize(
            pyramid.level(0),
            [max(1, round(side / self._scale / 2)) for side in (pyramid.width, pyramid.height)],
        )
        if self._repeats.is_stall(sample, time, calm):
            return self._blind(Blindness.FROZEN, time)
        sample = cv2.blur(sample, (3, 3))
        if idle and self._last is not None and cv2.norm(sample, self._last, cv2.NORM_INF) < _LEAST_CHANGE:
            self.saw_at = time
            return None
        self._last = sample
        close = pyramid.shrunk(self._scale / 2)
        small = cv2.GaussianBlur(Pyramid(close).level(1), (3, 3), 0)
        if self.table and self.table.is_outshone_by(small):
            self.table.renew(small, but=np.zeros(small.shape[:2], np.uint8))
        if why := blindness(
            small, self.table.seen_from(self.table.view, small) if self.table else None, edge
        ):
            return self._blind(why, time)
        self.table = self.table or RememberedTable(small)
        self.table.follow(small)
        after_gap, self.saw_at = self._blind_at - self.saw_at > _GAP, time
        return SmallFrame(time, small, grey(close), self._scale, self.table.view, after_gap)

    def _blind(self, why: Blindness, time: float) -> Blindness:
        self._blind_at = time
        return why
