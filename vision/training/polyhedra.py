"""Dice with four to twenty sides and numerals on them, which must not be read as dice with pips."""

import itertools
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render.camera import UP, rotation, unit
from vision.render.dice_sets import random_die
from vision.render.grounds import noise
from vision.render.sprite import Sprite, fixed_point, soften
from vision.training import emblems
from vision.training.materials import Materials

_GOLDEN = (1 + 5**0.5) / 2


def _signed(*points: tuple[float, float, float]) -> Array:
    """The points with every choice of signs, and their axes in every rotation."""
    signs = np.array(list(itertools.product((1, -1), repeat=3)))
    turned = [np.roll(point, by) * signs for point in points for by in range(3)]
    return np.unique(np.concatenate(turned) + 0.0, axis=0)


_CORNERS = {
    4: np.array([(1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1)], float),
    8: _signed((1, 0, 0)),
    10: np.array(
        [(np.cos(at * np.pi / 5), np.sin(at * np.pi / 5), 0.105573 * (-1) ** at) for at in range(10)]
        + [(0, 0, 1), (0, 0, -1)]
    ),
    12: _signed((1, 1, 1), (0, 1 / _GOLDEN, _GOLDEN)),
    20: _signed((0, 1, _GOLDEN)),
}


@cache
def _faces(sides: int) -> list[tuple[Array, Array]]:
    """The normal and the corners of each face, on a ball of radius 1."""
    corners, faces = _CORNERS[sides] / np.linalg.norm(_CORNERS[sides][0]), {}
    for a, b, c in itertools.combinations(corners, 3):
        normal = unit(np.cross(b - a, c - a))
        normal = normal if normal @ a > 0 else -normal
        heights = (corners - a) @ normal
        if heights.max() < 1e-3:
            faces[tuple(heights > -1e-3)] = normal, corners[heights > -1e-3]
    return list(faces.values())


def draw_polyhedron(rng: Generator, materials: Materials, middle: Array, edge: float) -> Sprite:
    sides, die = int(rng.choice(list(_CORNERS), p=[0.12, 0.22, 0.36, 0.15, 0.15])), random_die(rng)
    faces, radius = _faces(sides), edge * rng.uniform(0.7, 1.1)
    down = faces[0][0]
    lying = rotation(np.cross(down, -UP) + 1e-9, np.arccos(-down[2]))
    turn = rotation(rng.normal(0, 1, 3), rng.uniform(0, 0.6)) @ rotation(UP, rng.uniform(0, 7)) @ lying
    side, lamp = 2 * int(radius) + 6, unit(rng.normal((0, 0, 1), 0.35))
    alpha, colour = np.zeros((side, side), np.uint8), np.zeros((side, side, 3), np.float32)
    veins = np.exp(noise(rng, (side, side), rng.uniform(2, 9)) * np.float32(die.vein_strength / 2))[..., None]
    body, ink, height = np.sqrt(die.colour) * veins, np.sqrt(die.pip_colours[-1]), rng.uniform(0.45, 0.8)
    for normal, corners in faces:
        if (turn @ normal)[2] < 0.05:
            continue
        cover = np.zeros_like(alpha)
        outline = cv2.convexHull(fixed_point((corners @ turn.T)[:, :2] * radius + side / 2))
        cv2.fillConvexPoly(cover, outline, (255,), cv2.LINE_AA, 4)
        centre = corners.mean(0)
        upward = (corners[0] - centre) * (1.8 if len(corners) > 3 else 1.3)
        axes = (turn @ np.stack([np.cross(upward, normal), -upward], 1))[:2] * radius / emblems.SIDE
        origin = (turn @ centre)[:2] * radius + side / 2 - axes.sum(1) * emblems.SIDE / 2
        mask = soften(emblems.numeral(rng, materials, sides, height), 0.4 * emblems.SIDE / radius)
        inked = cv2.warpAffine(mask, np.column_stack([axes, origin]), (side, side))[..., None] / 255
        light = 255 * np.sqrt(0.3 + 0.7 * max(turn @ normal @ lamp, 0))
        colour[cover > 0] = (light * (body + inked * (ink - body)))[cover > 0]
        alpha = cv2.add(alpha, cover)
    # Worn and moulded: edges and corners are round, and the light varies over each face.
    alpha = soften(alpha, radius * rng.uniform(0.02, 0.12)).astype(np.float32)
    alpha = ((alpha - 150) * 3).clip(0, 255)
    colour *= np.exp(noise(rng, (side, side), radius) * np.float32(rng.uniform(0, 0.15)))[..., None]
    left, top = (middle - side / 2).astype(int).tolist()
    return Sprite(left, top, alpha / 255, colour)
