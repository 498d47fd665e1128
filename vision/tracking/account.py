"""Accounting for every change: what differs from the remembered table, and is not a die that was read."""

import math
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array
from vision.faces import Face
from vision.ink import roundness
from vision.scene import Place
from vision.tracking.difference import strongest_channel
from vision.tracking.frames import SmallFrame
from vision.tracking.glimpse import Glimpse
from vision.tracking.masks import as_mask, border, disc, discs, square, thick, with_all_that_joins

# Die edges.
_THINNEST = 0.26  # half the width of the smallest die
_WIDEST = 1.15  # and of anything that can be one
_STRIP, _STRIP_WIDTH = 3.0, 0.6  # longer than a die and its shadow
_FACE = 0.4  # a circle that lies inside a die's top
_SMALLEST_COIN = 0.6
_OWN = 0.85  # from a die's middle, that is all its own
_ONE_BETWEEN = 1.8, 2.4  # from one die's middle to another's
_BESIDE = 1.7  # within which lie its sides and the root of its shadow
# Ratios, and the logarithm of one.
_LOST_OUTLINE, _NEW_OUTLINE, _BRIGHTER = 0.6, 1.3, 1.15
_TINTED = 1.8  # one colour's gain over another's, past what light and shade give
_FAINTEST_PIP = 0.3
_BRIGHTEST = 80  # a percentile, since a die and its shadow are often one change
_DEEP_SHADE = np.float32(32)  # levels, below which a ratio tells little: a shadow's core is no pip


class ChangeKind(Enum):
    TOO_BIG = auto()  # a mat, a glass, a phone
    SHADOW = auto()  # of a die or of a hand
    ROUND = auto()  # a coin, unless it is a die that spins
    UNREAD = auto()  # it may be a die


class Change(NamedTuple):
    place: Place
    kind: ChangeKind


def vacated(glimpse: Glimpse) -> Array:
    """The things that are only the lack of something: their outline is in the memory, not in the picture."""
    gone = np.zeros_like(glimpse.things)
    solid = cv2.morphologyEx(glimpse.things, cv2.MORPH_CLOSE, square(min(glimpse.edge / 5, 4))) | glimpse.hand
    for box, part in _parts(solid, glimpse.edge):
        calm = not glimpse.is_stir(glimpse.moving[box] & part)
        if calm and _outline_gain(glimpse, box, part) < _LOST_OUTLINE:
            gone[box] |= cv2.dilate(part, square(2))
    # An arm the colour of the table shows only by the edges that it hides.
    return gone & ~cv2.dilate(glimpse.arm & ~gone, square(2 * glimpse.edge)) if gone.any() else gone


def changes(glimpse: Glimpse, dice: Sequence[Face], within: Array) -> list[Change]:
    """All that is as thick as a die, has a new outline, and is neither a hand nor one of `dice`."""
    edge, seen = glimpse.edge, [part for die in dice for part in _top_and_foot(die, glimpse.frame)]
    solid = cv2.morphologyEx(glimpse.things, cv2.MORPH_CLOSE, square(edge / 8))
    solid &= within & ~glimpse.arm
    owned = discs(solid.shape, seen, _OWN)
    found = list(_wedged(glimpse, cv2.erode(solid, disc(_FACE * edge)) & ~owned, dice))
    # What lies apart at the picture's edge may be the sliver of a die. What joins a die is its fringe.
    brush, apart = disc(_THINNEST * edge), solid & ~with_all_that_joins(owned, solid)
    left = thick(solid & ~owned, brush) | thick(apart, brush, overhang=round(_THINNEST * edge))
    if not left.any():
        return found
    left &= ~_strips(apart, edge)
    near = discs(solid.shape, seen, _BESIDE) | cv2.dilate(glimpse.arm, square(edge / 2))
    for box, part in _parts(left, edge):
        depth = cv2.distanceTransform(np.pad(part, 1), cv2.DIST_L2, 3)
        _, radius, _, (x, y) = cv2.minMaxLoc(cv2.blur(depth, (3, 3)))
        place = Place(box[1].start + x - 1, box[0].start + y - 1, max(edge, 2 * radius))
        stands_out = _is_unlike_shade(glimpse, box, part)
        if not stands_out and _outline_gain(glimpse, box, part) < _NEW_OUTLINE:
            continue
        if radius > _WIDEST * edge:
            kind = ChangeKind.TOO_BIG
        elif (near[box] & part).any() and not (stands_out or _has_pips(glimpse, box, part)):
            kind = ChangeKind.SHADOW
        else:
            kind = (
                ChangeKind.ROUND if radius > _SMALLEST_COIN * edge and _is_round(part) else ChangeKind.UNREAD
            )
        found.append(Change(glimpse.frame.place_at(place), kind))
    return found


def _strips(mask: Array, edge: float) -> Array:
    """Along the picture's edge, where a camera that drifts brings a wall into view."""
    along = np.ones((3, round(_STRIP * edge) | 1), np.uint8)
    return with_all_that_joins(thick(mask, along) | thick(mask, along.T), mask) & border(
        mask.shape, _STRIP_WIDTH * edge
    )


def _wedged(glimpse: Glimpse, room: Array, dice: Sequence[Face]) -> Iterator[Change]:
    """A die between two that it touches is nearly all on their ground. `room` is where a face would fit."""
    frame = glimpse.frame
    for one, other in combinations((frame.locate(frame.place_of(die)) for die in dice), 2):
        middle = Place((one.x + other.x) / 2, (one.y + other.y) / 2, (one.size + other.size) / 2)
        apart = math.hypot(one.x - other.x, one.y - other.y) / middle.size
        if not (
            _ONE_BETWEEN[0] < apart < _ONE_BETWEEN[1] and (room & discs(room.shape, [middle], 0.2)).any()
        ):
            continue
        for box, part in _parts(discs(room.shape, [middle], _FACE), glimpse.edge):
            kind = ChangeKind.UNREAD if _has_pips(glimpse, box, part) else ChangeKind.SHADOW
            yield Change(frame.place_at(middle), kind)


def _top_and_foot(die: Face, frame: SmallFrame) -> list[Place]:
    top = frame.locate(frame.place_of(die))
    return [
        Place(top.x - x * top.size, top.y - y * top.size, top.size)
        for x, y in np.outer((0, 0.5, 1), die.lean)
    ]


Window = tuple[slice, slice]


def _parts(mask: Array, edge: float) -> Iterator[tuple[Window, Array]]:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
    for label, (left, top, width, height, area) in enumerate(stats.tolist()):
        if label and area > (2 * _THINNEST * edge) ** 2:
            box = np.s_[max(top - 3, 0) : top + height + 3, max(left - 3, 0) : left + width + 3]
            yield box, as_mask(labels[box] == label)


def _outline_gain(glimpse: Glimpse, box: Window, part: Array) -> float:
    """How much plainer its outline is in the picture than in the remembered table."""
    rim = cv2.morphologyEx(part, cv2.MORPH_GRADIENT, square(1))
    if not rim.any():
        return 1
    now, before = (
        cv2.mean(strongest_channel(cv2.morphologyEx(one[box], cv2.MORPH_GRADIENT, square(1))), rim)[0]
        / (cv2.mean(strongest_channel(one[box]), ~part)[0] + 8)
        for one in (glimpse.frame.picture, glimpse.table)
    )
    return float((now + 0.02) / (before + 0.02))


def _is_round(part: Array) -> bool:
    return roundness(part) > 0.85


def _is_unlike_shade(glimpse: Glimpse, box: Window, part: Array) -> bool:
    """Brighter in some colour, or of another hue, than both the remembered table and the bare table round it.

    A shadow may have been remembered as table, and leaves its place brighter when it goes.
    """
    picture, inside = glimpse.frame.picture, cv2.erode(part, square(1)) > 0
    if not inside.any():
        return False
    own, reach = picture[box][inside] + 8.0, round(glimpse.edge)
    light = (np.array(cv2.mean(picture)[:3]) + 8) / (np.array(cv2.mean(glimpse.table)[:3]) + 8)
    tables = [light * (glimpse.table[box][inside] + 8.0)]
    wider = tuple(slice(max(side.start - reach, 0), side.stop + reach) for side in box)
    if len(bare := picture[wider][glimpse.things[wider] == 0]):
        tables.append(np.percentile(bare, _BRIGHTEST, 0) + 8)
    return all(
        np.percentile((own / table).max(1), _BRIGHTEST) > _BRIGHTER or _is_tinted(own, table)
        for table in tables
    )


def _is_tinted(colours: Array, table: Array) -> bool:
    gains = (colours + _DEEP_SHADE) / (table + _DEEP_SHADE)
    return bool(np.median(gains.max(1) / gains.min(1)) > _TINTED)


def _has_pips(glimpse: Glimpse, box: Window, part: Array) -> bool:
    """Spots that stand out more than the table's own grain does."""
    inside = cv2.resize(
        cv2.erode(part, square(glimpse.edge / 8)), None, fx=2, fy=2, interpolation=cv2.INTER_NEAREST
    )
    close = glimpse.frame.fine[2 * box[0].start :, 2 * box[1].start :][: inside.shape[0], : inside.shape[1]]
    levels, brush = np.log(cv2.GaussianBlur(close, (3, 3), 0) + _DEEP_SHADE), square(glimpse.edge / 3)
    spots = cv2.max(*(cv2.morphologyEx(levels, way, brush) for way in (cv2.MORPH_TOPHAT, cv2.MORPH_BLACKHAT)))
    return bool(inside.any() and np.percentile(spots[inside > 0], 92) > _FAINTEST_PIP + np.median(spots))
