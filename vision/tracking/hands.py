"""Which of the things that are not table are hands."""

from collections.abc import Iterable

import cv2
import numpy as np

from vision.arrays import Array
from vision.tracking.change import NEIGHBOURS, as_mask, strongest_channel

# Areas in die faces. An arm comes in from the side; a hand whose sleeve is lost on the cloth is still big.
_LEAST_FINGER, _LEAST_ARM, _LEAST_HAND = 0.8, 2.5, 16.0
_MOST_SHADOW = 5.0
_LEAST_RIM = 7  # levels of contrast along a hand's outline


def skin_like(picture: Array) -> Array:
    """All skin, dark or pale, is between red and orange in hue. So are wood and leather."""
    hue, saturation, _ = cv2.split(cv2.cvtColor(picture, cv2.COLOR_BGR2HSV))
    return ((hue < 24) | (hue > 168)) & (saturation > 20) & (saturation < 190)


def at_border(box: Array, shape: tuple[int, ...]) -> bool:
    left, top, width, height = box[:4]
    return bool(min(left, top, shape[1] - left - width, shape[0] - top - height) <= 2)


def without_dice(mask: Array, dice: Iterable[tuple[float, float, float]]) -> Array:
    rest = mask.copy()
    for x, y, size in dice:
        cv2.circle(rest, (round(x), round(y)), round(0.75 * size), 0, -1)
    return cv2.morphologyEx(
        cv2.morphologyEx(rest, cv2.MORPH_OPEN, NEIGHBOURS), cv2.MORPH_CLOSE, NEIGHBOURS, iterations=2
    )


def find_hands(
    solid: Array, changed: Array, picture: Array, background: Array, edge: float
) -> tuple[Array, Array]:
    """Masks of hands, and of places that something in the background has left.

    `changed` includes shadows, since an arm over wood looks like one. `solid` does not.
    """
    hand, vacated = np.zeros_like(solid), np.zeros_like(solid)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(solid)
    big = np.nonzero(stats[1:, cv2.CC_STAT_AREA] > _LEAST_FINGER * edge * edge)[0] + 1
    if not len(big):
        return hand, vacated
    _, limbs, limb_stats, _ = cv2.connectedComponentsWithStats(changed | solid)
    sharp_now, sharp_before = _sharpness(picture), _sharpness(background)
    new_skin = skin_like(picture) & ~skin_like(background)
    for label in big:
        inside = labels == label
        part, limb = as_mask(inside), limb_stats[limbs.flat[inside.argmax()]]
        rim = cv2.morphologyEx(part, cv2.MORPH_GRADIENT, NEIGHBOURS) > 0
        now, before = (
            np.percentile(sharp[rim], 65) if rim.any() else 0 for sharp in (sharp_now, sharp_before)
        )
        # Close to the lens a hand is out of focus, and only its colour tells it from an empty place.
        if now < (0.35 * before if new_skin[inside].mean() > 0.3 else max(0.6 * before, _LEAST_RIM)):
            vacated |= cv2.dilate(part, NEIGHBOURS, iterations=2)
        elif not _is_shadow_of_dice(inside, picture, background, edge):
            is_arm = at_border(limb, solid.shape) and limb[cv2.CC_STAT_AREA] > _LEAST_ARM * edge * edge
            if is_arm or _is_bulky(part, edge):
                hand |= part
    return hand, vacated


def _sharpness(picture: Array) -> Array:
    return strongest_channel(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, NEIGHBOURS))


def _is_shadow_of_dice(inside: Array, picture: Array, background: Array, edge: float) -> bool:
    """Under a low lamp a die's shadow is black, and as long as a finger."""
    lit = np.count_nonzero(picture[inside].sum(1) > 0.35 * background[inside].sum(1))
    return bool(lit < _LEAST_FINGER * edge * edge and np.count_nonzero(inside) < _MOST_SHADOW * edge * edge)


def _is_bulky(part: Array, edge: float) -> bool:
    big = cv2.countNonZero(part) > _LEAST_HAND * edge * edge
    return big and cv2.distanceTransform(part, cv2.DIST_L2, 3).max() > 1.5 * edge
