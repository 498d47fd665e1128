"""Telling a dice cup from a hand."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array
from vision.scene import Arrival, Place
from vision.tracking.difference import grey
from vision.tracking.glimpse import Glimpse
from vision.tracking.masks import closed, discs

_SMALLEST_CUP = 1.6  # radius, in die edges
_ROUNDISH = 0.44  # share of a rim that shows; a fist has about 0.4
_ANGLES = np.linspace(0, 2 * np.pi, 48, endpoint=False)


class _Cover(NamedTuple):
    circular: bool
    roundish: bool
    unlike_hand: bool


def from_under(glimpses: Sequence[Glimpse], place: Place) -> Arrival:
    """THROWN from a cup: something circular in most glimpses, and unlike the hand that holds it."""
    covers = [cover for glimpse in glimpses if (cover := _cover(glimpse, place))]
    if len(covers) < 3:
        return Arrival.PLACED
    circular, roundish, unlike_hand = np.mean(covers, 0) > 0.5
    if circular and unlike_hand:
        return Arrival.THROWN
    return Arrival.UNKNOWN if circular or (roundish and unlike_hand) else Arrival.PLACED


def _cover(glimpse: Glimpse, place: Place) -> _Cover | None:
    if glimpse.share(glimpse.hand, place, 0.5) < 0.9:
        return None
    hand = glimpse.hand & closed(glimpse.things, 1)
    outlines = cv2.findContours(hand, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    solid = cv2.drawContours(np.zeros_like(hand), outlines, -1, (255,), -1)
    if (cup := _widest_disc(solid, glimpse.frame.locate(place))) is None:
        return None
    beyond = 1.17 * cup.size + 0.7
    xs = (cup.x + beyond * np.cos(_ANGLES)).round().astype(int).clip(0, solid.shape[1] - 1)
    ys = (cup.y + beyond * np.sin(_ANGLES)).round().astype(int).clip(0, solid.shape[0] - 1)
    top, rim, around = (discs(solid.shape, [cup], radius) for radius in (0.85, 1.2, 2))
    holder, picture = hand & around & ~rim, glimpse.frame.picture
    unlike = bool(holder.any()) and _is_unlike(picture[top > 0], picture[holder > 0])
    return _Cover(_has_rim(picture, cup), bool(np.mean(solid[ys, xs] == 0) > _ROUNDISH), unlike)


def _has_rim(picture: Array, cup: Place) -> bool:
    reach, radius = round(1.5 * cup.size), round(cup.size)
    near = cv2.getRectSubPix(grey(picture), (2 * reach + 1,) * 2, (float(cup.x), float(cup.y)))
    circles = cv2.HoughCircles(
        cv2.GaussianBlur(near, (3, 3), 0),
        cv2.HOUGH_GRADIENT_ALT,
        dp=1,
        minDist=radius,
        param1=60,
        param2=0.9,
        minRadius=round(0.7 * radius),
        maxRadius=round(1.15 * radius),
    )
    return circles is not None and bool(
        (np.linalg.norm(circles[0, :, :2] - reach, axis=1) < 0.4 * radius).any()
    )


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
