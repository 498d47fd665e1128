"""Splitting each small frame into the table, hands, and things that move by themselves."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.tracking.change import STILL, camera_shake, differs, not_shadow, relit, shifted

# Seconds in which the background follows the light, and follows a camera that moves.
_BLEND, _SHAKEN_BLEND = 1.5, 0.4
_JOIN = np.ones((3, 3), np.uint8)
# Areas in die faces. An arm comes in from the side; a hand whose sleeve is lost on the cloth is still big.
_LEAST_ARM, _LEAST_HAND, _LEAST_MOVER = 2.5, 16.0, 0.08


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
        self._objects = nothing
        self._moved_at = np.full(picture.shape[:2], time)

    def has_changed(self, picture: Array, edge: float) -> bool:
        """The cheap test for an idle tray."""
        moving = differs(relit(self.last.picture, picture), picture)
        return cv2.countNonZero(moving) > _LEAST_MOVER * edge * edge

    def accept(self, still_since: float | None = None) -> None:
        """Take into the background what has lain still since then, or by default all but hands."""
        if still_since is None:
            resting = self.last.hand == 0
        else:
            resting = (self._moved_at < still_since) & (self._objects > 0)
        self._background = cv2.copyTo(self.last.picture, resting.astype(np.uint8), self._background.copy())

    def see(
        self, picture: Array, time: float, edge: float, dice: Iterable[tuple[float, float, float]]
    ) -> Glimpse:
        """`dice` are the x, y and edge of likely dice, which are never taken for part of a hand."""
        last = self.last
        before = relit(last.picture, picture)
        shake = camera_shake(before, picture, ~cv2.dilate(self._objects, _JOIN, iterations=4))
        moving = differs(shifted(before, shake, picture), picture)
        self._moved_at[cv2.dilate(moving, _JOIN, iterations=2) > 0] = time

        background = relit(shifted(self._background, shake, picture), picture)
        objects = differs(background, picture) & not_shadow(background, picture)
        objects = cv2.morphologyEx(objects, cv2.MORPH_CLOSE, _JOIN)
        hand, vacated = _hands(objects, picture, background, edge, dice)
        self._objects = objects & ~vacated

        share = 1 - np.exp((last.time - time) / (_BLEND if shake is STILL else _SHAKEN_BLEND))
        blended = cv2.copyTo(picture, vacated, cv2.addWeighted(background, 1 - share, picture, share, 0))
        self._background = cv2.copyTo(background, cv2.dilate(self._objects, _JOIN), blended)

        loose = (
            moving & self._objects & ~cv2.dilate(hand | last.hand, _JOIN, iterations=max(1, round(edge / 4)))
        )
        middle = np.array(picture.shape[1::-1]) / 2
        drift = last.drift + shake @ (*middle, 1) - middle
        hand_moves = cv2.countNonZero(moving & (hand | last.hand)) > 0.3 * edge * edge
        self.last = Glimpse(time, picture, shake, drift, hand, moving, loose, hand_moves)
        return self.last


def has_mover(mask: Array, edge: float) -> bool:
    """Whether the mask has a patch big enough to be a turning die. Fingertips at the border do not count."""
    if cv2.countNonZero(mask) <= _LEAST_MOVER * edge * edge:
        return False
    stats = cv2.connectedComponentsWithStats(cv2.morphologyEx(mask, cv2.MORPH_CLOSE, _JOIN))[2][1:]
    return any(box[4] > _LEAST_MOVER * edge * edge and not _at_border(box, mask.shape) for box in stats)


def _hands(
    objects: Array, picture: Array, background: Array, edge: float, dice: Iterable[tuple[float, float, float]]
) -> tuple[Array, Array]:
    """Masks of hands, and of places that something in the background has left."""
    rest = objects.copy()
    for x, y, size in dice:
        cv2.circle(rest, (round(x), round(y)), round(0.75 * size), (0,), -1)
    rest = cv2.morphologyEx(
        cv2.morphologyEx(rest, cv2.MORPH_OPEN, _JOIN), cv2.MORPH_CLOSE, _JOIN, iterations=2
    )
    hand, vacated = np.zeros_like(objects), np.zeros_like(objects)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(rest)
    for label in np.nonzero(stats[1:, 4] > 0.4 * edge * edge)[0] + 1:
        part, faces = (labels == label).astype(np.uint8) * np.uint8(255), stats[label, 4] / edge**2
        rim = cv2.morphologyEx(part, cv2.MORPH_GRADIENT, _JOIN)
        sharpening = _contrast(picture, rim) / (_contrast(background, rim) + 1)
        if sharpening < 0.55:
            vacated |= cv2.dilate(part, _JOIN, iterations=2)
        elif sharpening < 1.15 or _is_black(picture, background, part):
            continue  # light coming back, or a hard shadow
        elif faces > _LEAST_ARM and (_at_border(stats[label], objects.shape) or _is_bulky(part, edge)):
            hand |= part
    return hand, vacated


def _is_black(picture: Array, background: Array, part: Array) -> bool:
    inside = cv2.erode(part, _JOIN, iterations=2) > 0
    return bool(inside.any() and np.mean(picture[inside].sum(1) > 0.4 * background[inside].sum(1)) < 0.08)


def _is_bulky(part: Array, edge: float) -> bool:
    big = cv2.countNonZero(part) > _LEAST_HAND * edge * edge
    return big and cv2.distanceTransform(part, cv2.DIST_L2, 3).max() > 1.5 * edge


def _contrast(picture: Array, rim: Array) -> float:
    return sum(cv2.mean(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, _JOIN), rim))


def _at_border(box: Array, shape: tuple[int, ...]) -> bool:
    left, top, width, height = box[:4]
    return bool(min(left, top, shape[1] - left - width, shape[0] - top - height) <= 2)
