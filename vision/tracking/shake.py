"""How a camera has moved since it took a picture of the table.

A tray has long edges and few corners, and hands cover part of it. OpenCV's trackers need corners and its
aligner takes no outliers, so this fits a view to the edges directly, by robust least squares.
"""

import cv2
import numpy as np

from vision.arrays import Array
from vision.tracking.difference import lit_to_match, log_levels

_STILL = np.eye(3)
_LEVELS, _STEPS = 3, 5  # of the pyramid, and of the fit at each
_BLOCK, _MOST_POINTS = 6, 400  # one point is taken from each block of pixels
_OUTLIER = 5.0  # levels of detail
_LEAST_SHAKE = 0.1  # pixels
_IN_PLACE = 0.5  # pixels
_BETTER = 0.9  # share of the misfit that a new view may leave
_MOST_SPOILT = 0.15  # share of the points: a view that follows a shadow leaves the table behind
_LEAST_SPREAD = 0.13  # of the longer side: one die on a plain table can be fitted too


def moved(points: Array, view: Array) -> Array:
    return points @ view[:2, :2].T + view[:2, 2]


def warped(picture: Array, view: Array, fill: Array) -> Array:
    """What comes into sight is taken from `fill`, lit to match: the seam must not pass for an edge."""
    if np.abs(view - _STILL).max() < 1e-6:
        return picture
    lit = lit_to_match(fill, picture, np.s_[::12, ::12])
    return cv2.warpAffine(picture, view[:2], picture.shape[1::-1], lit, borderMode=cv2.BORDER_TRANSPARENT)


class Landmarks:
    def __init__(self, table: Array) -> None:
        self._levels = [_Points(levels, 2**at) for at, levels in enumerate(_pyramid(log_levels(table)))]
        self._longer = max(table.shape)

    def view_of(self, picture: Array, last: Array) -> Array:
        """The 3×3 map from the table's picture to this one: `last`, unless another is plainly better."""
        brightness = log_levels(picture)
        details = [_detail(brightness)]
        if self._levels[0].are_in_place(details[0], last):
            return last
        details += map(_detail, _pyramid(brightness)[1:])
        levels = list(zip(self._levels, details, strict=True))
        if all(
            points.apart(points.improved(detail, last), last) < _LEAST_SHAKE * points.factor
            for points, detail in levels[::2]
        ):
            return last
        view = last
        for points, detail in reversed(levels):
            view = points.fitted(detail, view)
        before, after = (
            np.concatenate([points.misfits(detail, one) for points, detail in levels]) for one in (last, view)
        )
        if after.mean() >= _BETTER * before.mean() or np.mean(after > before + 1) > _MOST_SPOILT:
            return last
        places = np.concatenate([points.places for points in self._levels])
        spread = np.cov(places.T, aweights=np.maximum(before - after, 0) + 1e-6)
        return view if np.sqrt(np.trace(spread)) > _LEAST_SPREAD * self._longer else last


class _Points:
    """The steepest points of one level of the table's pyramid. Places are pixels of the finest."""

    def __init__(self, levels: Array, factor: int) -> None:
        detail = _detail(levels)
        across, down = (cv2.Sobel(detail, -1, *way, scale=1 / 8 / factor) for way in ((1, 0), (0, 1)))
        # Not cv2.magnitude, whose rounding differs from run to run, and with it the points.
        rows, columns = _steepest(across * across + down * down, max(2, _BLOCK // factor))
        self.places = np.stack([columns, rows], 1) * float(factor)
        self.factor, self._wanted = factor, detail[rows, columns]
        # A step shifts and shears about the middle, by so many pixels at the picture's edge.
        middle = np.array(levels.shape[::-1]) * factor / 2
        self._centred = (
            np.array([[1, 0, -middle[0]], [0, 1, -middle[1]], [0, 0, middle.max()]]) / middle.max()
        )
        at = np.c_[self.places, np.ones(len(rows))] @ self._centred.T
        self._slopes = np.c_[across[rows, columns, None] * at, down[rows, columns, None] * at]

    def are_in_place(self, detail: Array, view: Array) -> bool:
        """Most of the steepest are, to within a fraction of a pixel."""
        errors, slopes = np.abs(self._errors(detail, view)), np.hypot(self._slopes[:, 2], self._slopes[:, 5])
        return bool(np.average(errors < _IN_PLACE * slopes, weights=slopes**2 + 1e-9) > 0.7)

    def misfits(self, detail: Array, view: Array) -> Array:
        return np.minimum(np.abs(self._errors(detail, view)), _OUTLIER)

    def apart(self, one: Array, other: Array) -> float:
        return float(np.abs(moved(self.places, one - other)).mean())

    def fitted(self, detail: Array, view: Array) -> Array:
        for _ in range(_STEPS):
            view, last = self.improved(detail, view), view
            if self.apart(view, last) < 0.03 * self.factor:
                break
        return view

    def improved(self, detail: Array, view: Array) -> Array:
        errors = self._errors(detail, view)
        weighted = self._slopes.T / (1 + (errors / _OUTLIER) ** 2)
        normal = weighted @ self._slopes
        # Along a lone edge nothing shows a move, so a little drag keeps the view from sliding there.
        drag = (np.trace(normal) + 1e-6) * np.diag([0.01, 0.01, 0.002] * 2)
        step = np.linalg.solve(normal + drag, weighted @ errors).reshape(2, 3) @ self._centred
        return view @ (_STILL - np.vstack([step, (0, 0, 0)]))

    def _errors(self, detail: Array, view: Array) -> Array:
        at = (moved(self.places, view) / self.factor).astype(np.float32)[None]
        return (
            cv2.remap(detail, at, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)[0] - self._wanted
        )


def _pyramid(levels: Array) -> list[Array]:
    pyramid = [levels]
    while len(pyramid) < _LEVELS:
        pyramid.append(cv2.pyrDown(pyramid[-1]))
    return pyramid


def _detail(levels: Array) -> Array:
    """The same in any light."""
    return cv2.subtract(levels, cv2.blur(levels, (9, 9)), dtype=cv2.CV_32F)


def _steepest(slope: Array, block: int) -> tuple[Array, Array]:
    rows, columns = np.nonzero(slope >= cv2.dilate(slope, np.ones((block, block), np.uint8)))
    best = np.argsort(-slope[rows, columns], kind="stable")[:_MOST_POINTS]
    return rows[best], columns[best]
