"""How far each cell differs from an earlier picture. It shows a die that the motion network misses."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.network import LOG_LEVELS
from vision.tracking.grid import CELL

LAYERS = 5


def levels(picture: Array) -> Array:
    """On a log scale, with two pixels to a cell's side."""
    return cv2.LUT(_shrunk(picture, CELL // 2), LOG_LEVELS)


def foreground(now: Array, before: Array) -> Array:
    """As (rows, columns, layer), from 0 to 1: at the cell, its peak nearby, and ever wider means."""
    difference = now - before
    difference -= cv2.blur(difference, (15, 15))  # a change of light is the same all round
    cells = _shrunk(cv2.cvtColor(np.abs(difference), cv2.COLOR_BGR2GRAY), 2)
    cells = np.sqrt(np.minimum(cells, 1))
    means = cv2.blur(cells, (3, 3)), cv2.blur(cells, (7, 7)), np.full_like(cells, cells.mean())
    return cv2.merge([cells, cv2.dilate(cells, None), *means])


def _shrunk(picture: Array, factor: int) -> Array:
    return cv2.resize(picture, None, fx=1 / factor, fy=1 / factor, interpolation=cv2.INTER_AREA)
