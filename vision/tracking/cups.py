"""Telling a dice cup from a hand."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.scene import Arrival, Place
from vision.tracking.glimpse import Glimpse
from vision.tracking.masks import discs

_SMALLEST_CUP = 1.6  # radius, in die edges
_ROUND = 0.42  # share of a cup's rim that shows beside the hand
_ANGLES = np.linspace(0, 2 * np.pi, 48, endpoint=False)


def from_under(glimpse: Glimpse, place: Place) -> Arrival:
    """THROWN under a cup: something round, and unlike the hand that holds it. UNKNOWN if it is only round."""
    if glimpse.share(glimpse.hand, place, 0.5) < 0.9:
        return Arrival.PLACED
    outlines = cv2.findContours(glimpse.hand, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    solid = cv2.drawContours(np.zeros_like(glimpse.hand), outlines, -1, (255,), -1)
    cup = _widest_disc(solid, glimpse.frame.locate(place))
    if cup is None:
        return Arrival.PLACED
    xs = (cup.x + 1.17 * cup.size * np.cos(_ANGLES)).round().astype(int).clip(0, solid.shape[1] - 1)
    ys = (cup.y + 1.17 * cup.size * np.sin(_ANGLES)).round().astype(int).clip(0, solid.shape[0] - 1)
    roundness = float(np.mean(solid[ys, xs] == 0))
    top, holder = (
        discs(solid.shape, [cup], 0.85),
        solid & glimpse.things & discs(solid.shape, [cup], 2) & ~discs(solid.shape, [cup], 1.2),
    )
    if holder.any() and _is_unlike(glimpse.frame.picture[top > 0], glimpse.frame.picture[holder > 0]):
        return Arrival.THROWN if roundness > _ROUND else Arrival.PLACED
    return Arrival.UNKNOWN if roundness > 1 - _ROUND else Arrival.PLACED


def _widest_disc(solid: Array, die: Place) -> Place | None:
    """That fits in the cover and has the die under it. Its size is its radius."""
    depth = cv2.distanceTransform(np.pad(solid, 1), cv2.DIST_L2, 5)[1:-1, 1:-1]
    rows, columns = np.nonzero(depth > _SMALLEST_CUP * die.size)
    radii = depth[rows, columns]
    radii = radii * (np.hypot(columns - die.x, rows - die.y) < radii - 0.2 * die.size)
    if not radii.any():
        return None
    best = radii.argmax()
    return Place(columns[best], rows[best], radii[best])


def _is_unlike(first: Array, second: Array) -> bool:
    """In hue, or in brightness by more than shading can be."""
    change = np.log((np.median(first, 0) + 4) / (np.median(second, 0) + 4))
    return bool(np.ptp(change) > 0.5 or abs(change.mean()) > 1)
