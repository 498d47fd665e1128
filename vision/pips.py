"""A second opinion on a face's value, which shares nothing with the networks: count its like marks."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from vision.arrays import Array
from vision.classifier import Face
from vision.ink import EDGE, RADII, SIDE, body_colours, ink, roundness, straightened
from vision.pyramid import Pyramid
from vision.verdict import beyond_doubt

_SMALLEST_PIP = 5  # pixels
_REACH, _OFF_CENTRE, _ASKEW, _ROWS_APART = 0.48, 0.11, 0.07, 0.2  # in die edges
_BOLD, _SHOWS_THROUGH = 0.72, 0.27  # of the boldest ink; a clear die's far pips are as faint as the second
_CENTRE = (SIDE - 1) / 2 * (1 + 1j)
_MIDDLE = np.flatnonzero(RADII < 0.36)


def with_counts(pyramid: Pyramid, faces: Sequence[Face]) -> list[Face]:
    if not faces:
        return []
    patches = straightened(pyramid, faces)
    bodies = body_colours(patches)
    marks = ink(patches, bodies)
    return list(map(_with_count, faces, count_pips(marks), patches, bodies, marks))


def _with_count(face: Face, counted: int | None, patch: Array, body: Array, marks: Array) -> Face:
    value, shapes = face.value, [0.0] * 5
    # Much has one dot, and only marks that are all as bold tell a die from a gadget's lights.
    if value == 1 or not (counted == value and beyond_doubt(face)):
        middle = _middle_mark(marks)
        shapes = [1, _count(marks > _BOLD) == value, _is_jagged(middle), roundness(middle), contrast(patch)]
    seen = counted == value, counted == value > 1, counted not in (None, value), *shapes
    return replace(face, colour=body, counted=counted, features=(*face.features, *seen))


def count_pips(marks: Array) -> list[int | None]:
    """The value of each face that plainly shows that many like, round marks in that value's pattern."""
    counts = []
    # The first way keeps a worn pip, and parts pips that blur has run together. The second keeps smaller
    # and fainter ones, and the third a big pip whole.
    for face, domes in zip(marks, _domes(marks, 1.5, 0.2), strict=True):
        counted = _count(domes) or _count(_domes(face[None], 1.2, 0.15)[0]) or _count(face > 0.4)
        is_bar = counted == 2 and face[SIDE // 2, SIDE // 2] > _BOLD  # whose ends are domes too
        counts.append(None if is_bar else counted)
    return counts


def _domes(marks: Array, blur: float, least: float) -> Array:
    """Where the ink falls away on every side, as it does on a pip, and on no edge or streak."""
    smooth, slope, bend = _derivatives(blur)
    across, down, twist = smooth.T @ marks @ bend, bend.T @ marks @ smooth, slope.T @ marks @ (2 * slope)
    gentlest_bend = -(across + down) - np.sqrt(np.square(across - down) + np.square(twist))
    peaks = gentlest_bend.reshape(len(marks), -1).take(_MIDDLE, 1).max(1)
    return (gentlest_bend > least * peaks[:, None, None]) & (marks > _SHOWS_THROUGH)


@cache
def _derivatives(blur: float) -> list[Array]:
    """A blur and Sobel's kernels along a row, as matrices: one product then filters every face."""
    blurred = cv2.GaussianBlur(np.eye(SIDE, dtype=np.float32), (9, 1), blur)
    return [cv2.filter2D(blurred, -1, np.array([kernel])) for kernel in ((1, 2, 1), (-1, 0, 1), (1, -2, 1))]


def contrast(patch: Array) -> float:
    """As a share of the face's brightness. A sugar cube has none: no pips, and no logo either."""
    low, high = np.sort(patch.take(_MIDDLE, 1))[:, [_SMALLEST_PIP, -_SMALLEST_PIP]].T
    return float((high - low).max() / (high.max() + 1))


def _is_jagged(mark: Array) -> bool:
    """Whether it is big and has points or notches, as no pip has."""
    if not 0.42 * EDGE < max(cv2.boundingRect(mark)[2:]) < 0.85 * EDGE:
        return False
    (outline,), _ = cv2.findContours(mark, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return bool(cv2.contourArea(outline) < 0.8 * cv2.contourArea(cv2.convexHull(outline)))


def _middle_mark(marks: Array) -> Array:
    _, owners = cv2.connectedComponents((marks > 0.5).view(np.uint8), connectivity=4)
    return ((owners == owners[SIDE // 2, SIDE // 2]) & (owners > 0)).view(np.uint8)


def _count(inked: Array) -> int | None:
    """In plain numbers, which are many times quicker than arrays for so few marks."""
    count, owners, boxes, centres = cv2.connectedComponentsWithStats(inked.view(np.uint8), connectivity=4)
    places = [(complex(x, y) - _CENTRE) / EDGE for x, y in centres.tolist()]
    areas = {
        mark: area
        for mark, (_, _, width, height, area) in enumerate(boxes.tolist())
        if abs(places[mark]) < _REACH and _is_round(max(width, height), area)
    }
    least = 0.45 * max(areas.values(), default=0)
    pips = [mark for mark, area in areas.items() if area > least]
    if not 1 <= len(pips) <= 6:
        return None
    # Glints and the table show round the edge, but other marks in the middle mean that these are no pips.
    in_middle = np.bincount(owners.take(_MIDDLE), minlength=count).tolist()
    stray = sum(pixels for mark, pixels in enumerate(in_middle) if mark and mark not in pips)
    plain = stray <= 0.4 * min(areas[mark] for mark in pips) and _in_pattern([places[mark] for mark in pips])
    return len(pips) if plain else None


def _is_round(length: int, area: int) -> bool:
    """And of a pip's size: neither a speck, nor the body or the table."""
    return area >= _SMALLEST_PIP and area > 0.42 * length**2 and length < 0.7 * EDGE


def _in_pattern(places: Sequence[complex]) -> bool:
    """However a face is stretched, it is the same upside down, and its pips are in one row or in two."""
    middle = sum(places) / len(places)
    offsets = [place - middle for place in places]
    paired = all(any(abs(one + other) < _ASKEW for other in offsets) for one in offsets)
    # The sum of squared distances from the line that fits them best.
    off_line = (sum(abs(one) ** 2 for one in offsets) - abs(sum(one * one for one in offsets))) / 2
    return abs(middle) < _OFF_CENTRE and paired and (len(places) < 4 or off_line > _ROWS_APART**2)
