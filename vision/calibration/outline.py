"""Convex outlines, as arrays of corners."""

import cv2
import numpy as np

from vision.arrays import Array


def sides(corners: Array) -> tuple[Array, Array]:
    """Each side's length and outward normal. Side i runs from corner i to the next."""
    steps = np.roll(corners, -1, axis=0) - corners
    lengths = np.linalg.norm(steps, axis=1)
    normals = steps[:, ::-1] * (1, -1) / lengths[:, None]
    outward = np.sign(((corners - corners.mean(axis=0)) * normals).sum(axis=1))
    return lengths, normals * outward[:, None]


def grow(corners: Array, distance: float) -> Array:
    """Moves every side out by `distance`, or in if it is negative."""
    _, normals = sides(corners)
    before = np.roll(normals, 1, axis=0)
    return corners + distance * (normals + before) / (1 + (normals * before).sum(axis=1, keepdims=True))


def hull(points: Array) -> Array:
    corners = cv2.convexHull(points.astype(np.float32))
    return cv2.approxPolyDP(corners, 0.5, True)[:, 0].astype(float)


def cut(corners: Array, normal: Array, limit: float) -> Array:
    """The part that reaches no further than `limit` along `normal`."""
    beyond = corners @ normal - limit
    kept = []
    for here in range(len(corners)):
        after = (here + 1) % len(corners)
        if beyond[here] <= 0:
            kept.append(corners[here])
        if beyond[here] * beyond[after] < 0:
            share = beyond[here] / (beyond[here] - beyond[after])
            kept.append(corners[here] + share * (corners[after] - corners[here]))
    return np.array(kept)
