"""Which things are hands: those that reach in from outside the picture, or are far bigger than dice.

Colour is no guide, since people wear gloves and some cameras are grey. Where a hand differs from the table
only as a shadow would, its sharp outline gives it away.
"""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array
from vision.scene import Place
from vision.tracking.difference import Difference, grey, new_outlines
from vision.tracking.masks import as_mask, closed, discs, square, thick, with_all_that_joins

# Die faces. A hand whose sleeve is lost on the cloth is still big.
_LEAST_FINGER, _LEAST_FINGERS, _LEAST_ARM, _LEAST_HAND = 1.2, 2.5, 8.0, 16.0
_IN_FLIGHT = 2.5  # that a tumbling die covers, with its blur and its shadow
_FOOTPRINT, _LONGEST_SHADOW = 0.85, 2.6  # die edges from a die's middle
_HALF_PALM = 2.0  # die edges
_BLACK = 8  # levels
_WIDEST_GAP = 7  # pixels between the parts of one hand


class HandMasks(NamedTuple):
    possible: Array  # fingertips at the picture's edge may be dice there
    certain: Array


def find_hands(
    difference: Difference,
    edge: float,
    dice: Sequence[Place],
    flying: int,
    tray: Array | None = None,
    before: Array | None = None,
) -> HandMasks:
    """No hand is made of `dice` and their shadows, nor of a cluster of `flying` more.

    `tray` is a mask, and so is `before`: the hands of the last frame.
    """
    things = difference.things
    hands = HandMasks(*np.zeros((2, *things.shape), np.uint8))
    if cv2.countNonZero(things) + cv2.countNonZero(difference.shaded) < edge * edge:
        return hands
    parts = cv2.morphologyEx(things, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8)) | new_outlines(difference)
    parts &= ~discs(things.shape, dice, _FOOTPRINT)
    # Under a low lamp a die's shadow is black, and as long as a finger. So it proves no hand, but may be
    # the finger of one, in a dark glove or in deep shade.
    black = parts & _shadows(difference, dice)
    gap = square(min(0.4 * edge, _WIDEST_GAP))
    parts = cv2.morphologyEx(parts & ~black, cv2.MORPH_CLOSE, gap)
    least = (_LEAST_FINGERS + _IN_FLIGHT * flying) * edge * edge
    least_left = least - (_LEAST_FINGERS - _LEAST_FINGER) * edge * edge
    for outline in cv2.findContours(parts, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if cv2.contourArea(cv2.convexHull(outline)) < least_left:
            continue
        part = cv2.drawContours(np.zeros_like(parts), [outline], 0, (255,), -1) & parts
        part |= closed(part, min(_HALF_PALM * edge, 5 * _WIDEST_GAP)) & difference.shaded
        area = cv2.countNonZero(flesh := thick(part, square(edge / 4)))
        was_a_hand = before is not None and cv2.countNonZero(flesh & before) > 0.8 * area
        if area > (least_left if was_a_hand else least) and (
            _at_border(outline, difference.old) or _is_bulky(part, area, edge)
        ):
            if black.any():
                part = with_all_that_joins(part, cv2.morphologyEx(parts | black, cv2.MORPH_CLOSE, gap))
            hands.possible[:] |= part
            over_the_wall = tray is not None and cv2.countNonZero(part & ~tray) > least
            if over_the_wall or area > _LEAST_ARM * edge * edge:
                hands.certain[:] |= part & ~_outliers(flesh, edge)
    return hands


def _outliers(flesh: Array, edge: float) -> Array:
    """Lumps of a die's size that only a thread joins to the rest, such as the line of a wall that sways."""
    count, labels = cv2.connectedComponents(cv2.dilate(flesh, square(edge)))
    areas = np.bincount(labels[flesh > 0], minlength=count)
    small = (areas > 0) & (areas < min(2 * _IN_FLIGHT * edge * edge, areas.max()))
    return as_mask(small[labels]) if small.any() else np.zeros_like(flesh)


def _shadows(difference: Difference, dice: Sequence[Place]) -> Array:
    within_reach = discs(difference.things.shape, dice, _LONGEST_SHADOW)
    return within_reach & cv2.dilate(difference.black, square(3)) if dice else within_reach


def _at_border(outline: Array, table: Array) -> bool:
    """Of the picture, or of what shows between its black bars."""
    lit = cv2.threshold(grey(table), _BLACK, 255, cv2.THRESH_BINARY)[1]
    shown = lit if cv2.countNonZero(lit) > lit.size / 4 else np.ones_like(lit)  # a black cloth is no bar
    (x, y, width, height), (left, top, across, down) = map(cv2.boundingRect, (outline, shown))
    return bool(min(x - left, y - top, left + across - x - width, top + down - y - height) <= 2)


def _is_bulky(part: Array, area: int, edge: float) -> bool:
    return area > _LEAST_HAND * edge * edge and cv2.distanceTransform(part, cv2.DIST_L2, 3).max() > 1.5 * edge
