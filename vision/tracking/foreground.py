"""Splitting each small frame into the table, hands, and things that move by themselves."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.tracking.change import NEIGHBOURS, STILL, as_mask, camera_shake, differs, relit, shading, shifted
from vision.tracking.hands import at_border, find_hands, skin_like, without_dice

# Seconds in which the background follows the light, and follows a camera that moves.
_BLEND, _SHAKEN_BLEND = 1.5, 0.4
_DEEPEST_SHADE = 0.33
_LEAST_MOVER = 0.08  # die faces


@dataclass(frozen=True)
class Glimpse:
    """One frame at the working size. Masks are 0 or 255."""

    time: float
    picture: Array
    shake: Array  # the camera's movement since the glimpse before, as an affine map
    drift: Array  # how far the table has moved in the picture since the start
    hand: Array  # hands, arms and what they hold
    moving: Array  # all that has changed since the glimpse before
    loose: Array  # what is moving and is no part of a hand
    hand_moves: bool


class Foreground:
    def __init__(self, picture: Array, time: float) -> None:
        nothing = np.zeros(picture.shape[:2], np.uint8)
        self.last = Glimpse(time, picture, STILL, np.zeros(2), nothing, nothing, nothing, False)
        self._background = picture
        self._changed: Array = nothing

    def change_in(self, picture: Array, edge: float) -> Array | None:
        """Left, top, right and bottom of what has changed. It is all that an idle tray costs."""
        moving = differs(relit(self.last.picture, picture), picture)
        if cv2.countNonZero(moving) <= _LEAST_MOVER * edge * edge:
            return None
        left, top, width, height = cv2.boundingRect(moving)
        return np.array([left, top, left + width, top + height])

    def accept(self, hands_too: bool) -> None:
        """Take what was last seen for the table."""
        spared = np.zeros_like(self.last.hand) if hands_too else self.last.hand
        self._background = cv2.copyTo(
            self._background, cv2.dilate(spared, NEIGHBOURS, iterations=3), self.last.picture.copy()
        )

    def see(
        self, picture: Array, time: float, edge: float, dice: Iterable[tuple[float, float, float]]
    ) -> Glimpse:
        """`dice` are the x, y and edge of likely dice, which are never taken for part of a hand."""
        last = self.last
        before = relit(last.picture, picture)
        shake = camera_shake(
            before, picture, self._background, ~cv2.dilate(self._changed, NEIGHBOURS, iterations=7)
        )
        moving = differs(shifted(before, shake, picture), picture)

        background = relit(shifted(self._background, shake, picture), picture)
        changed, light = differs(background, picture), shading(background, picture)
        things = changed & as_mask((light < _DEEPEST_SHADE) | (light > 1.12))
        light_returned = (light > 1) & (light < 1 / _DEEPEST_SHADE) & ~skin_like(picture)
        solid = without_dice(things & as_mask(~light_returned), dice)
        hand, vacated = find_hands(solid, changed, picture, background, edge)
        self._changed = changed & ~vacated

        share = 1 - np.exp((last.time - time) / (_BLEND if shake is STILL else _SHAKEN_BLEND))
        blended = cv2.copyTo(picture, vacated, cv2.addWeighted(background, 1 - share, picture, share, 0))
        self._background = cv2.copyTo(background, cv2.dilate(self._changed, NEIGHBOURS), blended)

        loose = (
            moving
            & things
            & ~cv2.dilate(hand | last.hand | vacated, NEIGHBOURS, iterations=max(1, round(edge / 4)))
        )
        middle = np.array(picture.shape[1::-1]) / 2
        drift = last.drift + shake @ (*middle, 1) - middle
        hand_moves = cv2.countNonZero(moving & (hand | last.hand)) > 0.3 * edge * edge
        self.last = Glimpse(time, picture, shake, drift, hand, moving, loose, hand_moves)
        return self.last


def has_mover(mask: Array, edge: float, was_rolling: bool) -> bool:
    """Whether the mask has a patch big enough to be a turning die.

    At the border that is a die rolling out of view if dice were just rolling, and otherwise a fingertip.
    """
    least = _LEAST_MOVER * edge * edge
    if cv2.countNonZero(mask) <= least:
        return False
    stats = cv2.connectedComponentsWithStats(cv2.morphologyEx(mask, cv2.MORPH_CLOSE, NEIGHBOURS))[2][1:]
    least_at_border = 4 * least if was_rolling else np.inf
    return any(
        box[cv2.CC_STAT_AREA] > (least_at_border if at_border(box, mask.shape) else least) for box in stats
    )
