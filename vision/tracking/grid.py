"""The scale at which motion is followed: from the camera's pixels to the cells of the maps, and back."""

import math

import cv2
import numpy as np

from vision.arrays import Array
from vision.layout import Layout
from vision.pyramid import Pyramid
from vision.tracking.limits import DIE_PIXELS

CELL = 4  # pixels to a cell of the maps
STRIDE = 16  # the motion network takes pictures whose sides are multiples of this
EDGE = DIE_PIXELS / CELL  # of a die, in cells


class Grid:
    def __init__(self, layout: Layout, width: int, height: int, die_size: float) -> None:
        self.die_size = die_size
        self._factor = max(die_size / DIE_PIXELS, 1)
        self._size = [STRIDE * max(round(side / self._factor / STRIDE), 1) for side in (width, height)]
        self._cell = CELL * np.array([width, height]) / self._size
        tray = cv2.resize(tray_mask(layout, width, height), [side // CELL for side in self._size])
        self.tray = cv2.dilate(tray, None) > 0

    def shrink(self, pyramid: Pyramid) -> Array:
        """Halving is quick and averages the noise, so as much as can be is done that way."""
        return cv2.resize(pyramid.shrunk(2 ** math.floor(math.log2(self._factor))), self._size)

    def to_cells(self, pixels: Array) -> Array:
        return (pixels + 0.5) / self._cell

    def to_pixels(self, cells: Array) -> Array:
        return cells * self._cell - 0.5


def tray_mask(layout: Layout, width: int, height: int) -> Array:
    """255 on felt and rail, in a picture of this size."""
    mask = np.full((height, width), 255 * (layout.felt is None), np.uint8)
    for outline in filter(None, (layout.felt, layout.rail)):
        cv2.fillPoly(mask, [(np.array(outline) * width).round().astype(np.int32)], (255,))
    return mask


def index(layer: Array, cells: Array) -> tuple[Array, Array]:
    """The row and column of each place."""
    xs, ys = np.minimum(np.maximum(cells.astype(int), 0), (layer.shape[1] - 1, layer.shape[0] - 1)).T
    return ys, xs


def at(layer: Array, cells: Array) -> Array:
    return layer[index(layer, cells)]


def near(mask: Array, cells: Array, edges: float) -> Array:
    """For each place, whether any of the mask is within so many die edges."""
    return at(widened(mask, edges), cells)


def widened(mask: Array, edges: float) -> Array:
    return cv2.dilate(mask.view(np.uint8), _disc(edges)) > 0


def inside(mask: Array, edges: float) -> Array:
    """The cells that are at least so many die edges from its outline and from the edge of the picture."""
    return cv2.erode(mask.view(np.uint8), _disc(edges), borderValue=(0,)) > 0


def _disc(edges: float) -> Array:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * round(edges * EDGE) + 1,) * 2)


def distinct(cells: Array, edges: float) -> Array:
    return cells[are_distinct(cells, edges)]


def are_distinct(cells: Array, edges: float) -> Array:
    """For each place, whether no earlier one is within so many die edges."""
    return ~np.tril(np.linalg.norm(cells[:, None] - cells, axis=2) < edges * EDGE, -1).any(1)


def gaps(cells: Array, others: Array) -> Array:
    """Die edges from each place to the nearest of the others."""
    return np.linalg.norm(cells[:, None] - others, axis=2).min(1, initial=np.inf) / EDGE
