"""Masks of what is printed on dice and game pieces in place of pips."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render.grounds import noise
from vision.training.materials import Materials

SIDE = 96
_CAPITALS = list("ABCDEFGHJKLMNPQRSTUVWXYZ")


def blank() -> Array:
    return np.zeros((SIDE, SIDE), np.uint8)


def stamp(mask: Array, shape: Array, wide: float, high: float, x: float = 0, y: float = 0) -> Array:
    """Add the shape, as big as fits in `wide` by `high`. Lengths are shares of the mask, from its middle."""
    scale = len(mask) * min(wide / shape.shape[1], high / shape.shape[0])
    size = max(1, round(shape.shape[1] * scale)), max(1, round(shape.shape[0] * scale))
    small = cv2.resize(shape, size, interpolation=cv2.INTER_AREA)
    move = [[1, 0, (0.5 + x) * len(mask) - size[0] / 2], [0, 1, (0.5 + y) * len(mask) - size[1] / 2]]
    return np.maximum(mask, cv2.warpAffine(small, np.array(move), mask.shape))


def ring(mask: Array, radius: float, width: float, x: float = 0, y: float = 0) -> Array:
    middle = round((0.5 + x) * SIDE), round((0.5 + y) * SIDE)
    return cv2.circle(mask, middle, round(radius * SIDE), (255,), max(1, round(width * SIDE)), cv2.LINE_AA)


def word(rng: Generator, materials: Materials, least: int = 3, most: int = 8) -> Array:
    text = "".join(rng.choice(_CAPITALS, rng.integers(least, most + 1)))
    return materials.lettering(rng, text if rng.random() < 0.7 else text.capitalize())


def numeral(rng: Generator, materials: Materials, highest: int, height: float) -> Array:
    number = int(rng.integers(1, highest + 1))
    text = f"{number}." if number in (6, 9) and rng.random() < 0.5 else str(number)
    mask = stamp(blank(), materials.lettering(rng, text), 1.2 * height, height)
    if rng.random() < 0.15:  # in a field of ornament
        curls = np.abs(noise(rng, mask.shape, rng.uniform(4, 9))) < rng.uniform(0.3, 0.7)
        clear = cv2.dilate(mask, np.ones((9, 9), np.uint8)) == 0
        mask[10:-10, 10:-10][(curls & clear)[10:-10, 10:-10]] = 255
    return mask


def logo(rng: Generator, materials: Materials) -> Array:
    """Never a plain round spot, which is a one."""
    while True:
        mask = _any_logo(rng, materials)
        if (
            mask.any()
            and mask.sum() / 255 < 0.72 * np.pi * cv2.minEnclosingCircle(cv2.findNonZero(mask))[1] ** 2
        ):
            return mask


def _any_logo(rng: Generator, materials: Materials) -> Array:
    """A symbol, a picture, an initial or a name: bare, framed, or cut out of a disc or a square."""
    size, framing = rng.uniform(0.5, 0.82), rng.random()
    inner = size * (0.68 if framing < 0.3 else 1)
    kind = rng.random()
    if kind < 0.16:
        mask, lines = blank(), int(rng.integers(1, 4))
        for y in (np.arange(lines) - (lines - 1) / 2) * inner / 3:
            mask = stamp(mask, word(rng, materials), inner, inner / 3.4, y=y)
    elif kind < 0.3:
        mask = stamp(blank(), _device(rng, materials), inner, 0.65 * inner, y=-0.15 * inner)
        mask = stamp(mask, word(rng, materials), inner, 0.24 * inner, y=0.35 * inner)
    else:
        mask = stamp(blank(), _device(rng, materials), inner, inner)
    if framing < 0.15:
        return ring(mask, size / 2, rng.uniform(0.02, 0.06))
    if framing < 0.24:
        return cv2.subtract(cv2.circle(blank(), (SIDE // 2,) * 2, round(size * SIDE / 2), (255,), -1), mask)
    if framing < 0.3:
        return cv2.subtract(stamp(blank(), np.full((8, 8), 255, np.uint8), 0.9 * size, 0.9 * size), mask)
    return mask


def _badge(rng: Generator) -> Array:
    """A solid shape with points and notches, the same on the left as on the right."""
    corners = int(rng.integers(3, 9))
    angles = np.pi * (np.arange(corners + 1) + rng.uniform(-0.3, 0.3, corners + 1)).clip(0, corners) / corners
    notched = (np.arange(corners + 1) % 2 == 1) & (rng.random(corners + 1) < 0.8)
    radii = np.where(notched, rng.uniform(0.2, 0.7, corners + 1), rng.uniform(0.75, 1, corners + 1))
    half = radii[:, None] * np.stack([np.sin(angles), np.cos(angles)], 1)
    outline = (np.concatenate([half, half[::-1] * (-1, 1)]) + 1) * (SIDE - 1) / 2
    return cv2.fillPoly(blank(), [outline.astype(np.int32)], (255,))


def _device(rng: Generator, materials: Materials) -> Array:
    kind = rng.random()
    if kind < 0.2:
        return _badge(rng)
    if kind < 0.5:
        return cv2.dilate(materials.symbol(rng), np.ones((rng.integers(1, 4),) * 2, np.uint8))
    if kind < 0.62:
        return word(rng, materials, 1, 2)
    while True:
        cutout = materials.cutout(rng)
        solid, grey = cutout[..., 3] > 127, cv2.cvtColor(cutout, cv2.COLOR_BGRA2GRAY)
        if solid.mean() > 0.25 and 0.5 < grey.shape[0] / grey.shape[1] < 2:
            # Always with some of its detail: a plain round shape would be a pip.
            inked = solid & (grey >= np.quantile(grey[solid], rng.uniform(0.2, 0.45)))
            if inked.mean() < 0.66:
                return inked.astype(np.uint8) * 255
