"""A top face as if seen from straight above, split into its body and what is marked on it."""

import math

import cv2
import numpy as np

from vision.arrays import Array
from vision.faces import Face
from vision.pyramid import Pyramid

SIDE, EDGE = 40, 32.0  # pixels of the straightened patch, and of the die in it
RADII = np.hypot(*(np.mgrid[:SIDE, :SIDE] - (SIDE - 1) / 2)) / EDGE  # of each pixel, in die edges
_RIM = (RADII > 0.36) & (RADII < 0.45)  # mostly bare, even round a big one or a logo


def straightened(pyramid: Pyramid, face: Face) -> Array:
    """Float BGR. The face may lie at any angle in it."""
    upright = math.sqrt(max(1 - face.lean @ face.lean, 0.2))
    foreshortening = np.eye(2) - np.outer(face.lean, face.lean) / (1 + upright)
    return pyramid.patch(face.x, face.y, foreshortening * face.size / EDGE, SIDE).astype(np.float32)


def body_colour(patch: Array) -> Array:
    return np.median(patch[_RIM], 0)


def alike_in_colour(first: Array, second: Array, leeway: float = 1) -> bool:
    """Whether they can be one plastic, in the light and in the shade."""
    ratios = np.log((first + 20.0) / (second + 20.0))
    return bool(np.ptp(ratios) < 0.45 * leeway and abs(ratios.mean()) < 0.7 * leeway)


def ink(patch: Array) -> Array:
    """For each pixel, how far it is from the body's colour (0) towards that of the boldest marks (1)."""
    apart = patch - body_colour(patch)
    inside = apart[RADII < 0.42]
    boldest = inside[np.argsort((inside * inside).sum(1))[-8:]].mean(0)
    return cv2.transform(apart, (boldest / (boldest @ boldest + 1))[None]).clip(0, 1)
