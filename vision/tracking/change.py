"""Comparing two small frames, in spite of noise, a change of light and a shaking camera."""

import cv2
import numpy as np

from vision.arrays import Array

STILL = np.eye(2, 3)
NEIGHBOURS = np.ones((3, 3), np.uint8)
_SAMPLE = np.s_[2::7, 2::7]
_LEAST_SHAKE = 0.2  # pixels


def as_mask(chosen: Array) -> Array:
    return chosen.view(np.uint8) * np.uint8(255)


def strongest_channel(picture: Array) -> Array:
    blue, green, red = cv2.split(picture)
    return cv2.max(cv2.max(blue, green), red)


def relit(old: Array, new: Array) -> Array:
    """`old` as it would look in the light of `new`."""
    gains = np.median(((new[_SAMPLE] + 2.0) / (old[_SAMPLE] + 2.0)).reshape(-1, 3), 0)
    return old if np.abs(gains - 1).max() < 0.015 else cv2.transform(old, np.diag(gains))


def differs(old: Array, new: Array) -> Array:
    """255 where `new` is unlike anything within a pixel of the same place in `old`."""
    brighter = cv2.subtract(new, cv2.dilate(old, NEIGHBOURS))
    darker = cv2.subtract(cv2.erode(old, NEIGHBOURS), new)
    noise = min(float(np.median(cv2.absdiff(old[_SAMPLE], new[_SAMPLE]))), 5)
    limit = cv2.convertScaleAbs(strongest_channel(old), alpha=0.07, beta=5 + 2.5 * noise)
    return cv2.compare(strongest_channel(cv2.max(brighter, darker)), limit, cv2.CMP_GT)


def shading(old: Array, new: Array) -> Array:
    """The share of the light of `old` that `new` has, and 0 where the hue differs too."""
    before, now = old.astype(np.float32), new.astype(np.float32)
    mean = np.full((1, 3), 1 / 3)
    level = cv2.transform(now, mean)
    kept = (level + 1) / (cv2.transform(before, mean) + 1)
    tint = strongest_channel(cv2.absdiff(now, before * cv2.merge([kept] * 3)))
    return kept * (tint < 0.11 * level + 5)


def shifted(picture: Array, shake: Array, fill: Array) -> Array:
    """What comes into view is taken from `fill`."""
    if shake is STILL:
        return picture
    return cv2.warpAffine(
        picture, shake, picture.shape[1::-1], fill.copy(), borderMode=cv2.BORDER_TRANSPARENT
    )


def camera_shake(old: Array, new: Array, table: Array, clear: Array) -> Array:
    """The affine map from `old` to `new`, by the corners of `table` within `clear`; or STILL."""
    before, now = cv2.cvtColor(old, cv2.COLOR_BGR2GRAY), cv2.cvtColor(new, cv2.COLOR_BGR2GRAY)
    corners = cv2.goodFeaturesToTrack(
        cv2.cvtColor(table, cv2.COLOR_BGR2GRAY), 60, 0.004, max(before.shape) / 20, mask=clear
    )
    if corners is None or len(corners) < 6:
        return STILL
    moved, found, _ = cv2.calcOpticalFlowPyrLK(
        before, now, corners, corners.copy(), winSize=(15, 15), maxLevel=2
    )
    corners, moved = corners[found[:, 0] == 1, 0], moved[found[:, 0] == 1, 0]
    if len(corners) < 6 or np.median(np.linalg.norm(moved - corners, axis=1)) < _LEAST_SHAKE:
        return STILL
    shake, agree = cv2.estimateAffinePartial2D(corners, moved, ransacReprojThreshold=0.8)
    if shake is None or agree.sum() < max(6, 0.3 * len(corners)):
        return STILL
    # A hand's corners agree with each other too, but they lie close together.
    spread = np.ptp(corners[agree[:, 0] == 1], axis=0) / before.shape[::-1]
    better = cv2.norm(shifted(before, shake, now), now, cv2.NORM_L1) < cv2.norm(before, now, cv2.NORM_L1)
    return shake if better and spread.prod() > 0.2 else STILL
