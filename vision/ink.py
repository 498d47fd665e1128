"""A top face as if seen from straight above, split into its body and what is marked on it."""

import math
from collections.abc import Sequence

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
_FADE = np.clip((0.46 - RADII) / 0.06, 0, 1).astype(np.float32)  # keeps the table and the die's edge out


def foreshortening(face: Face) -> Array:
    """From steps on the face to steps in the picture."""
    x, y = face.tilt.tolist()
    tilt = 1 / (1 + math.sqrt(max(1 - x * x - y * y, 0.2)))
    return np.array([[1 - tilt * x * x, -tilt * x * y], [-tilt * x * y, 1 - tilt * y * y]])


def straightened(pyramid: Pyramid, faces: Sequence[Face]) -> Array:
    """As (face, colour, pixel), as all at once is far quicker. A face may lie at any angle."""
    patches = [pyramid.patch(one.x, one.y, foreshortening(one) * (one.size / EDGE), SIDE) for one in faces]
    return np.array(patches).reshape(len(faces), SIDE * SIDE, 3).swapaxes(1, 2).astype(np.float32, order="C")


def body_colours(patches: Array) -> Array:
    """The median of each rim. Sorting so few takes a fifth of the time of `np.median`."""
    return np.sort(patches.take(_RIM, 2))[..., len(_RIM) // 2]


def ink(patches: Array, bodies: Array) -> Array:
    """As (face, row, column): how far from the body's colour (0) towards that of the boldest marks (1)."""
    apart = patches - bodies[..., None]
    inside = apart.take(_INSIDE, 2)
    boldest = np.einsum("fcp,fcp->fp", inside, inside).argpartition(-_BOLDEST)[:, -_BOLDEST:]
    paints = inside[np.arange(len(inside))[:, None], :, boldest].sum(1, keepdims=True) / _BOLDEST
    marks = paints / (np.square(paints).sum(2, keepdims=True) + 1) @ apart
    return np.minimum(np.maximum(marks, 0), 1).reshape(-1, SIDE, SIDE)  # a third of the time of `clip`


def roundness(mask: Array) -> float:
    """The share that it fills of the smallest circle round it."""
    pixels = cv2.findNonZero(mask)
    return 0 if pixels is None else len(pixels) / (math.pi * (cv2.minEnclosingCircle(pixels)[1] + 0.5) ** 2)


def descriptor_of(patch: Array) -> bytes:
    """The die's colour, then its mark unrolled about its middle, so that a turn only shifts the rows."""
    body = body_colours(patch[None])
    mark = cv2.GaussianBlur(ink(patch[None], body)[0] * _FADE, (0, 0), 0.7)
    weight = cv2.moments(np.maximum(mark - 0.25, 0) + 1e-6)
    middle = weight["m10"] / weight["m00"], weight["m01"] / weight["m00"]
    spread = np.sqrt((weight["mu20"] + weight["mu02"]) / weight["m00"])
    reach = float(np.clip(1.8 * spread, 0.15 * EDGE, 0.6 * EDGE))
    flags = cv2.INTER_LINEAR | cv2.WARP_FILL_OUTLIERS
    unrolled = 255 * cv2.warpPolar(mark, (RINGS, SPOKES), middle, reach, flags)
    return np.append(body, unrolled).round().astype(np.uint8).tobytes()
