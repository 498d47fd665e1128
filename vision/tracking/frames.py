"""A camera's picture at the small size that following it needs."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from vision.arrays import Array
from vision.finder import WORKING_EDGE
from vision.layout import Layout
from vision.scene import Place

_USUAL_SIDE, _LEAST_SIDE = 320, 230  # pixels along a small picture


class Found(Protocol):
    """In the pixels of the camera's picture."""

    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...
    @property
    def size(self) -> float: ...


@dataclass(frozen=True)
class SmallFrame:
    """A place is in the pixels of the first small picture, so it stays the same when the camera shakes."""

    time: float
    picture: Array
    fine: Array  # in grey, and twice the size
    scale: float  # pixels of the camera's picture to one of `picture`
    view: Array  # the 3×3 map from places to `picture`
    after_gap: bool = False  # the camera was blind just before it

    def locate(self, place: Place) -> Place:
        """In `picture`."""
        return _mapped(place, self.view)

    def place_at(self, located: Place) -> Place:
        return _mapped(located, self._unview)

    def in_pixels(self, place: Place) -> Place:
        """In the camera's picture."""
        return _scaled(self.locate(place), self.scale)

    def place_of(self, found: Found) -> Place:
        return self.place_at(_scaled(found, 1 / self.scale))

    @cached_property
    def _unview(self) -> Array:
        return np.linalg.inv(self.view)


def working_scale(layout: Layout, width: int, height: int) -> float:
    longer = max(width, height)
    scale = (
        min(layout.die_size * width / WORKING_EDGE, longer / _LEAST_SIDE)
        if layout.die_size
        else longer / _USUAL_SIDE
    )
    halvings = round(math.log2(scale))
    return max(
        2.0, 2.0**halvings if abs(math.log2(scale) - halvings) < 0.25 else scale
    )  # halving is quickest


def _mapped(place: Place, view: Array) -> Place:
    (xx, xy, x), (yx, yy, y) = view[:2].tolist()
    return Place(xx * place.x + xy * place.y + x, yx * place.x + yy * place.y + y, place.size)


def _scaled(at: Found, scale: float) -> Place:
    return Place((at.x + 0.5) * scale - 0.5, (at.y + 0.5) * scale - 0.5, at.size * scale)
