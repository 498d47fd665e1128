"""A second opinion on a face's value, which shares nothing with the networks: count its like marks."""

from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Array
from vision.faces import Face, swayed
from vision.ink import EDGE, RADII, SIDE, body_colour, ink

_SMALLEST_PIP = 5  # pixels
_REACH, _OFF_CENTRE, _ASKEW = 0.48, 0.11, 0.07  # in die edges
_MIDDLE = RADII < 0.36
# As log odds that it is a die. Nearly every die can be counted; much else has one dot, and little has more.
_AGREES, _CANNOT_COUNT = {1: 0.3, 2: 1.2} | dict.fromkeys(range(3, 7), 1.6), -1.0
_SAME_VALUE = 1.6  # and that the value is right
_JAGGED = 3.0  # and that it is a logo
_BLANK, _FAINTEST_LOGO = -5.0, 0.15  # that it is a die; and a share of the face's brightness


def with_second_opinion(face: Face, patch: Array) -> Face:
    """The face, surer if the pips of its straightened `patch` agree, and never sure if they contradict it."""
    marks = ink(patch)
    counted = count_pips(marks)
    if face.values.argmax() == 0 and _is_jagged(marks):
        counted, face = None, replace(face, pipless=swayed(face.pipless, _JAGGED))
    face = replace(face, colour=body_colour(patch), counted=counted)
    if face.pipless > 0.5 and _is_blank(patch):
        return replace(face, present=swayed(face.present, _BLANK))
    if counted is None:
        expected = max(face.pipless, face.hidden)  # that there would be nothing to count
        return replace(face, present=swayed(face.present, _CANNOT_COUNT * (1 - expected)))
    if counted == 1 and face.pipless > 0.5:  # one solid mark may well be a logo
        return face
    shown = np.eye(6)[counted - 1]
    if counted != face.values.argmax() + 1:
        return replace(face, values=0.6 * face.values + 0.4 * shown)
    values = face.values * np.exp(_SAME_VALUE * shown)
    pipless = swayed(face.pipless, -_AGREES[counted])
    return replace(
        face, present=swayed(face.present, _AGREES[counted]), values=values / values.sum(), pipless=pipless
    )


def count_pips(marks: Array) -> int | None:
    """The value, if the face plainly shows that many like, round marks in that value's pattern."""
    # The higher level parts pips that blur has run together, and drops what shows through a clear die.
    return _count((marks > 0.5).view(np.uint8)) or _count((marks > 0.72).view(np.uint8))


def _is_blank(patch: Array) -> bool:
    """As a sugar cube is, which has no pips and no logo either."""
    low, high = np.percentile(patch[_MIDDLE], (2, 98), axis=0)
    return bool((high - low).max() < _FAINTEST_LOGO * high.max())


def _is_jagged(marks: Array) -> bool:
    """Whether there is a big mark in the middle with points or notches, as no one has."""
    _, owners, boxes, _ = cv2.connectedComponentsWithStats((marks > 0.5).view(np.uint8), connectivity=4)
    mark = owners[SIDE // 2, SIDE // 2]
    if not mark or not 0.42 * EDGE < boxes[mark, 2:4].max() < 0.85 * EDGE:
        return False
    (outline,), _ = cv2.findContours(
        (owners == mark).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )
    return bool(cv2.contourArea(outline) < 0.8 * cv2.contourArea(cv2.convexHull(outline)))


def _count(inked: Array) -> int | None:
    _, owners, boxes, centres = cv2.connectedComponentsWithStats(inked, connectivity=4)
    places, areas, lengths = (centres - (SIDE - 1) / 2) / EDGE, boxes[:, 4], boxes[:, 2:4].max(1)
    pips = (np.hypot(*places.T) < _REACH) & (areas >= _SMALLEST_PIP) & (areas > 0.42 * lengths**2)
    pips &= lengths < 0.7 * EDGE  # neither the body nor the table
    pips &= areas > 0.45 * areas[pips].max(initial=0)
    # Glints and the table show round the edge, but other marks in the middle mean that these are no pips.
    stray = np.count_nonzero(inked[_MIDDLE] & ~pips[owners[_MIDDLE]])
    if not 1 <= pips.sum() <= 6 or stray > 0.4 * areas[pips].min():
        return None
    return int(pips.sum()) if _in_pattern(places[pips]) else None


def _in_pattern(places: Array) -> bool:
    """However a face is stretched, it is the same upside down, and its pips are in one row or in two."""
    middle = places.mean(0)
    offsets = places - middle
    opposite = np.linalg.norm(offsets[:, None] + offsets, axis=2).min(1)
    width = np.linalg.svd(offsets, compute_uv=False)[-1]
    return bool(
        np.hypot(*middle) < _OFF_CENTRE and opposite.max() < _ASKEW and (len(places) < 4 or width > 0.2)
    )
