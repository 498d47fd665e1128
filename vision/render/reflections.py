"""Lamps mirrored in polished dice. Plastic shrinks as it sets, so a face is never quite flat."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render.block import Block
from vision.render.sprite import soften

_SIDE = 160  # pixels of a ceiling, across which a direction's x and y go from -1 to 1


def random_ceiling(rng: Generator, view: Array) -> Array:
    """LED strips, ring lights and bulbs, near where a flat face mirrors a camera that looks along `view`."""
    ceiling = np.zeros((_SIDE, _SIDE), np.float32)
    for _ in range(rng.integers(1, 4)):
        middle = (view[:2] + rng.normal(0, rng.choice([0.1, 0.3]), 2) + 1) * _SIDE / 2
        kind, power, width = rng.random(), np.exp(rng.uniform(-1.7, 0.7)), int(rng.integers(1, 5))
        if kind < 0.55:
            way = rng.normal(0, 45, 2)
            cv2.line(ceiling, *np.array([middle - way, middle + way], int).tolist(), (power,), width)
        elif kind < 0.75:
            cv2.circle(ceiling, middle.astype(int).tolist(), int(rng.integers(6, 30)), (power,), width)
        else:
            cv2.circle(ceiling, middle.astype(int).tolist(), int(rng.integers(2, 9)), (power / 3,), -1)
    return soften(ceiling, rng.uniform(0.7, 1.8))


def light_box(rng: Generator, view: Array) -> Array:
    """Bright strips on several sides of the camera. No flat face mirrors them, but every hollow does."""
    ceiling, first = np.zeros((_SIDE, _SIDE), np.float32), rng.uniform(0, 2 * np.pi)
    middle, reach = (view[:2] + rng.normal(0, 0.08, 2) + 1) * _SIDE / 2, rng.uniform(8, 34)
    corners = rng.choice([4, 4, 16])
    angles = (
        first + np.linspace(0, 2 * np.pi, corners + 1)[: max(round(corners * rng.uniform(0.3, 1.3)), 1) + 1]
    )
    outline = middle + reach * np.column_stack([np.cos(angles), np.sin(angles)])
    power = np.exp(rng.uniform(-1, 1.1))
    cv2.polylines(ceiling, [outline.astype(np.int32)], False, (power,), int(rng.integers(1, 6)))
    return soften(ceiling, rng.uniform(0.7, 1.6))


def reflection(
    block: Block, turn: Array, points: Array, normals: Array, rays: Array, ceiling: Array
) -> Array:
    """The light that each point mirrors. Points, normals and rays are columns, in the block's own axes."""
    offsets = points - block.pips[..., None]
    reach = block.sink_reach * block.pip_radii[: len(block.pips)].reshape(-1, 1, 1)
    falls = offsets / reach * np.exp(-np.square(offsets / reach).sum(1, keepdims=True) / 2)
    slopes = block.sink * (falls.sum(0) + block.bowl * points)  # towards each pip, and towards the middle
    bent = normals - slopes + (slopes * normals).sum(0) * normals
    bent /= np.linalg.norm(bent, axis=0)
    x, y, z = turn @ (rays - 2 * (rays * bent).sum(0) * bent)
    rows, columns = (((way + 1) * _SIDE / 2).astype(int).clip(0, _SIDE - 1) for way in (y, x))
    return ceiling[rows, columns] * (z > 0)
