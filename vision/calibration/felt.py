"""Finds the felt: the patch of one smoothly shaded colour that the dice lie on."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array
from vision.scene import Die

_WORKING_WIDTH = 384
# Shadows change brightness and leave hue alone, so brightness counts for less.
_BRIGHTNESS_WEIGHT = 0.3
_LIKENESS = 0.16  # in natural logs of colour, so about that fraction
_ROUNDS = 4
_SAME_HUE = 0.98  # the cosine between two colours
_WIDEST_SHADOW = 2.0  # die edges
_LEAST_FILL = 0.88  # of its own hull: less is a pattern or a grain, not a tray's floor
_WHOLE_PICTURE = 0.95


def find_felt(picture: Array, dice: Sequence[Die]) -> Array | None:
    """The corners of the felt, in pixels, or None where it has no clear edge, as on a plain table."""
    scale = _WORKING_WIDTH / picture.shape[1]
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    colours = np.log(cv2.medianBlur(small, 3).astype(np.float32) + 12)  # the 12 tames the noise of black
    size = float(np.median([die.size for die in dice])) * scale
    on_dice, near_dice = (_discs(small, dice, scale, radius * size) for radius in (1.0, 2.2))
    beside_dice = near_dice & ~on_dice
    if not beside_dice.any():
        return None

    expected = np.median(colours[beside_dice], axis=0)
    for _ in range(_ROUNDS):
        felt = _patch(_unlikeness(colours - expected) < _LIKENESS, beside_dice, size)
        if felt is None:
            return None
        expected = _shading(colours, felt)

    assert felt is not None
    felt = _with_shadows(small, felt, size)
    hull = cv2.convexHull(cv2.findNonZero(felt.astype(np.uint8)))
    inside = cv2.fillConvexPoly(np.zeros(felt.shape, np.uint8), hull, (1,)).astype(bool)
    if inside.mean() > _WHOLE_PICTURE or (felt | near_dice)[inside].mean() < _LEAST_FILL:
        return None
    strays = sum(cv2.pointPolygonTest(hull, (die.x * scale, die.y * scale), True) < -size for die in dice)
    if strays > len(dice) / 3:  # one may lie on the rail or the table
        return None
    return (_corners(hull) + 0.5) / scale - 0.5


def _discs(small: Array, dice: Sequence[Die], scale: float, radius: float) -> Array:
    mask = np.zeros(small.shape[:2], np.uint8)
    for die in dice:
        cv2.circle(mask, (round(die.x * scale), round(die.y * scale)), round(radius), (1,), cv2.FILLED)
    return mask.astype(bool)


def _unlikeness(difference: Array) -> Array:
    brightness = difference.mean(axis=2, keepdims=True)
    return np.linalg.norm(difference - (1 - _BRIGHTNESS_WEIGHT / np.sqrt(3)) * brightness, axis=2)


def _patch(alike: Array, seeds: Array, die_size: float) -> Array | None:
    """The connected part that holds most of the seeds. Strips thinner than half a die join nothing."""
    kernel = np.ones((int(die_size / 4) * 2 + 1,) * 2, np.uint8)
    _, labels = cv2.connectedComponents(cv2.morphologyEx(alike.astype(np.uint8), cv2.MORPH_OPEN, kernel))
    votes = np.bincount(labels[seeds], minlength=2)[1:]
    return labels == votes.argmax() + 1 if votes.max() > 0.3 * seeds.sum() else None


def _shading(colours: Array, felt: Array) -> Array:
    """The felt's colour at every pixel, as one hue under a light that falls off smoothly."""
    y, x = np.indices(felt.shape, dtype=np.float32) / felt.shape[1]
    terms = np.stack([np.ones_like(x), x, y, x * x, x * y, y * y], axis=2)
    brightness = colours.mean(axis=2, keepdims=True)
    weights = np.linalg.lstsq(terms[felt][::7], brightness[felt][::7], rcond=None)[0]
    light = np.clip(terms @ weights, *np.percentile(brightness[felt], (1, 99)))
    return light + np.median((colours - brightness)[felt], axis=0)


def _with_shadows(small: Array, felt: Array, die_size: float) -> Array:
    """Adds the hard shadows of the walls: darker felt of the same hue, joined to the rest and close by."""
    pixels = cv2.blur(small, (3, 3)).astype(np.float32) + 1
    colour = np.median(pixels[felt], axis=0)
    strength = np.linalg.norm(pixels, axis=2)
    same_hue = pixels @ colour > _SAME_HUE * strength * np.linalg.norm(colour)
    near = cv2.distanceTransform((~felt).astype(np.uint8), cv2.DIST_L2, 3) < _WIDEST_SHADOW * die_size
    joined = _patch(felt | (same_hue & near & (strength < np.linalg.norm(colour))), felt, die_size)
    return felt if joined is None else joined


def _corners(hull: Array) -> Array:
    """A rectangle if the hull nearly is one, which restores corners that shadows or dice bit off."""
    box = cv2.boxPoints(cv2.minAreaRect(hull))
    if cv2.contourArea(hull) > 0.96 * cv2.contourArea(box):
        return box
    return cv2.approxPolyDP(hull, 0.004 * cv2.arcLength(hull, True), True)[:, 0].astype(np.float32)
