"""One frame, split into the table, hands, and things that lie or move by themselves."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array
from vision.scene import Place
from vision.tracking.difference import compare
from vision.tracking.frames import SmallFrame
from vision.tracking.hands import find_hands
from vision.tracking.masks import border, square, thick
from vision.tracking.shake import warped

_LEAST_MOVER, _USUAL_EDGE = 0.08, 14  # a share of the face of a die no bigger than this, in pixels


@dataclass(frozen=True)
class Glimpse:
    frame: SmallFrame
    edge: float  # of a usual die
    table: Array  # the remembered one, from this view
    things: Array  # the mask of all that differs from it
    shaded: Array  # of all that is darker or brighter, things too
    moving: Array  # of all that differs from the frame before
    hand: Array  # of the things that may be hands, and what they hold
    arm: Array  # of those too big to be dice
    loose: Array  # of the things that move in the tray and are no part of an arm
    hand_moves: bool = False
    hidden: float = 0  # how many die faces of the tray are under an arm

    @property
    def time(self) -> float:
        return self.frame.time

    @cached_property
    def is_calm(self) -> bool:
        return not self.is_stir(self.moving)

    @cached_property
    def has_mover(self) -> bool:
        """Whether any one loose thing is big enough to be a turning die."""
        if not self.is_stir(self.loose):
            return False
        joined = cv2.morphologyEx(self.loose, cv2.MORPH_CLOSE, square(1))
        outlines = cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        boxes = map(cv2.boundingRect, outlines)
        return any(self.is_stir(joined[y : y + height, x : x + width]) for x, y, width, height in boxes)

    @property
    def has_thing_at_border(self) -> bool:
        """Other than an arm, and thicker than the lines that a swaying camera leaves."""
        solid = thick(self.things & ~self.arm, square(self.edge / 6))
        return bool((solid & border(solid.shape, self.edge / 2)).any())

    def is_stir(self, mask: Array) -> bool:
        return cv2.countNonZero(mask) > _LEAST_MOVER * min(self.edge, _USUAL_EDGE) ** 2

    def around(self, picture: Array, place: Place, reach: float) -> Array:
        """The part of a picture or mask within `reach` edges of a place."""
        at = self.frame.locate(place)
        half = reach * at.size
        left, top, right, bottom = (
            max(0, round(side)) for side in (at.x - half, at.y - half, at.x + half + 1, at.y + half + 1)
        )
        return picture[top:bottom, left:right]

    def share(self, mask: Array, place: Place, reach: float) -> float:
        part = self.around(mask, place, reach)
        return np.count_nonzero(part) / max(part.size, 1)

    def touches(self, place: Place, by: Array | None = None) -> bool:
        """Whether a hand, or the mask `by`, is near enough to be holding a die there."""
        return self.share(self.hand if by is None else by, place, 1.1) > 0.03

    def holds(self, place: Place) -> bool:
        """Whether there is hand all round it, as with dice in an open palm."""
        return self.share(self.arm, place, 1.3) > 0.33

    def differs_at(self, place: Place) -> bool:
        return self.share(self.things, place, 0.6) > 0.08

    def is_clear(self, place: Place) -> bool:
        """Of hands and of movement."""
        return not self.touches(place) and self.share(self.moving, place, 1) < 0.02


@dataclass(frozen=True)
class Knowledge:
    """What tells dice from hands."""

    edge: float
    tray: Array  # a mask
    dice: Sequence[Place] = ()
    flying: int = 0  # more dice, that were in the air


def glimpse_of(frame: SmallFrame, before: Glimpse | None, table: Array, known: Knowledge) -> Glimpse:
    edge = known.edge
    if before is None:
        none = np.zeros_like(known.tray)
        return Glimpse(frame, edge, table, none, none, none, none, none, none)
    difference = compare(table, frame.picture, edge)
    step = frame.view @ np.linalg.inv(before.frame.view)
    moving = compare(warped(before.frame.picture, step, frame.picture), frame.picture, edge).things
    dice = list(map(frame.locate, known.dice))
    hand, arm = find_hands(difference, edge, dice, known.flying, known.tray, before.hand)
    by_arm = cv2.dilate(arm | before.arm, square(edge / 3))
    loose = moving & thick(difference.things, square(1)) & known.tray & ~by_arm
    hand_moves = cv2.countNonZero(moving & (hand | before.hand)) > 0.3 * edge * edge
    hidden = cv2.countNonZero(arm & known.tray) / edge**2
    return Glimpse(
        frame, edge, table, difference.things, difference.shaded, moving, hand, arm, loose, hand_moves, hidden
    )
