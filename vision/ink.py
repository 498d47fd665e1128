"""A top face as if seen from straight above, split into its body and what is marked on it."""

import math

import cv2
import numpy as np

from vision.arrays import Array
from vision.classifier import Face
from vision.logos import RINGS, SPOKES
from vision.pyramid import Pyramid

SIDE, EDGE = 40, 32.0  # pixels of the straightened patch, and of the die in it
RADII = np.hypot(*(np.mgrid[:SIDE, :SIDE] - (SIDE - 1) / 2)) / EDGE  # of each pixel, in die edges
_RIM = np.flatnonzero((RADII > 0.36) & (RADII < 0.45))  # mostly bare, even round a big one or a logo
_INSIDE = np.flatnonzero(RADII < 0.42)
_BOLDEST = 8  # pixels
_ALL_COLOURS = np.ones(3, np.float32)
_FADE = np.clip((0.46 - RADII) / 0.06, 0, 1).astype(np.float32)  # keeps the table and the die's edge out


def foreshortening(face: Face) -> Array:
    """From steps on the face to steps in the picture."""
    x, y = face.tilt.tolist()
    tilt = 1 / (1 + math.sqrt(max(1 - x * x - y * y, 0.2)))
    return np.array([[1 - tilt * x * x, -tilt * x * y], [-tilt * x * y, 1 - tilt * y * y]])


def straightened(pyramid: Pyramid, face: Face) -> Array:
    """Float BGR. The face may lie at any angle in it."""
    return pyramid.patch(face.x, face.y, foreshortening(face) * face.size / EDGE, SIDE).astype(np.float32)


def body_colour(patch: Array) -> Array:
    """The median of the rim. Sorting so few takes a fifth of the time of `np.median`."""
    return np.sort(patch.reshape(-1, 3).take(_RIM, 0), 0)[len(_RIM) // 2]


def ink(patch: Array) -> Array:
    """For each pixel, how far it is from the body's colour (0) towards that of the boldest marks (1)."""
    apart = cv2.subtract(patch, (*body_colour(patch).tolist(), 0)).reshape(-1, 3)
    boldness = (np.square(apart) @ _ALL_COLOURS).take(_INSIDE)
    boldest = apart.take(_INSIDE.take(boldness.argpartition(-_BOLDEST)[-_BOLDEST:]), 0).sum(0) / _BOLDEST
    marks = (apart @ (boldest / (boldest @ boldest + 1))).reshape(SIDE, SIDE)
    return np.minimum(np.maximum(marks, 0), 1)  # a third of the time of `clip`


def roundness(mask: Array) -> float:
    """The share that it fills of the smallest circle round it."""
    pixels = cv2.findNonZero(mask)
    return 0 if pixels is None else len(pixels) / (math.pi * (cv2.minEnclosingCircle(pixels)[1] + 0.5) ** 2)


def descriptor_of(patch: Array) -> bytes:
    """The die's colour, then its mark unrolled about its middle, so that a turn only shifts the rows."""
    mark = cv2.GaussianBlur(ink(patch) * _FADE, (0, 0), 0.7)
    weight = cv2.moments(np.maximum(mark - 0.25, 0) + 1e-6)
    middle = weight["m10"] / weight["m00"], weight["m01"] / weight["m00"]
    spread = np.sqrt((weight["mu20"] + weight["mu02"]) / weight["m00"])
    reach = float(np.clip(1.8 * spread, 0.15 * EDGE, 0.6 * EDGE))
    flags = cv2.INTER_LINEAR | cv2.WARP_FILL_OUTLIERS
    unrolled = 255 * cv2.warpPolar(mark, (RINGS, SPOKES), middle, reach, flags)
    return np.append(body_colour(patch), unrolled).round().astype(np.uint8).tobytes()
