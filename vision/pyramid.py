"""A picture at halving sizes, so that a patch of any size can be cut from it without aliasing."""

import math

import cv2
import numpy as np

from vision.arrays import Array


class Pyramid:
    """Levels are made when first asked for. Pixel centres are at whole coordinates."""

    def __init__(self, picture: Array, shrunk: int = 1) -> None:
        """`picture` may have been `shrunk` by a power of two already. Lengths are still the original's."""
        self._first = shrunk.bit_length() - 1
        self._levels = [picture] * (self._first + 1)
        self._shrunk: dict[float, Array] = {}
        self.height, self.width = picture.shape[0] * shrunk, picture.shape[1] * shrunk

    def level(self, number: int) -> Array:
        while len(self._levels) <= number:
            last = self._levels[-1]
            height, width = max(last.shape[0] // 2, 1), max(last.shape[1] // 2, 1)
            even = last[: 2 * height, : 2 * width]
            self._levels.append(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
        return self._levels[number]

    def shrunk(self, factor: float) -> Array:
        """The whole picture, `factor` times smaller."""
        if factor not in self._shrunk:
            number = self._level_for(factor)
            level, rest = self.level(number), 2**number / factor
            self._shrunk[factor] = level if rest == 1 else cv2.resize(level, None, fx=rest, fy=rest)
        return self._shrunk[factor]

    def patch(self, x: float, y: float, axes: Array, side: int) -> Array:
        """A square about (x, y). The columns of `axes` are the steps in the picture of one patch pixel."""
        (a, b), (c, d) = axes.tolist()  # plain numbers, which are many times quicker than so small an array
        number = self._level_for(math.hypot(a, c))
        scale, half = 0.5**number, (side - 1) / 2
        rows = (a, b, x + 0.5 - (a + b) * half), (c, d, y + 0.5 - (c + d) * half)
        to_source = np.array([(one * scale, two * scale, at * scale - 0.5) for one, two, at in rows])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(self.level(number), to_source, (side, side), flags=flags)

    def _level_for(self, factor: float) -> int:
        """The smallest level that loses next to nothing when it is resampled to `factor`."""
        return max(self._first, math.floor(math.log2(factor) + 0.2))


def patch_axes(step: float, angle: float = 0.0, mirrored: bool = False) -> Array:
    cos, sin, flip = step * math.cos(angle), step * math.sin(angle), -1 if mirrored else 1
    return np.array([[cos * flip, -sin], [sin * flip, cos]])
