"""Masks are pictures of 0 and 255. Lengths are their pixels."""

from collections.abc import Iterable

import cv2
import numpy as np

from vision.arrays import Array
from vision.layout import Layout
from vision.scene import Place


def as_mask(chosen: Array) -> Array:
    return chosen.view(np.uint8) * np.uint8(255)


def disc(radius: float) -> Array:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, square(radius).shape)


def square(radius: float) -> Array:
    """A brush that is quicker than a disc."""
    return np.ones((2 * max(1, round(radius)) + 1,) * 2, np.uint8)


def border(shape: tuple[int, ...], width: float) -> Array:
    mask, inner = np.full(shape[:2], 255, np.uint8), max(1, round(width))
    mask[inner:-inner, inner:-inner] = 0
    return mask


def closed(mask: Array, radius: float) -> Array:
    """With the gaps between its parts filled, but not those between it and the picture's edge."""
    margin = max(1, round(radius))
    padded = cv2.copyMakeBorder(mask, *[margin + 1] * 4, cv2.BORDER_CONSTANT, value=0)
    return cv2.morphologyEx(padded, cv2.MORPH_CLOSE, square(margin))[
        margin + 1 : -margin - 1, margin + 1 : -margin - 1
    ]


def thick(mask: Array, brush: Array, overhang: int = 0) -> Array:
    """The parts that the brush fits in, without leaving the picture by more than `overhang`."""
    if overhang:
        wider = cv2.copyMakeBorder(mask, *[overhang] * 4, cv2.BORDER_REPLICATE)
        return thick(wider, brush)[overhang:-overhang, overhang:-overhang].copy()
    return cv2.dilate(cv2.erode(mask, brush, borderType=cv2.BORDER_CONSTANT, borderValue=0), brush)


def with_all_that_joins(part: Array, mask: Array) -> Array:
    count, labels = cv2.connectedComponents(mask | part)
    joins = np.zeros(count, np.uint8)
    joins[labels[part > 0]] = 255
    return joins[labels]


def discs(shape: tuple[int, ...], places: Iterable[Place], radius: float) -> Array:
    """`radius` is in each place's own size."""
    mask = np.zeros(shape[:2], np.uint8)
    for place in places:
        cv2.circle(mask, (round(place.x), round(place.y)), round(radius * place.size), (255,), -1)
    return mask


def tray_mask(layout: Layout, shape: tuple[int, ...]) -> Array:
    """Felt and rail, in a picture of any size."""
    mask = np.full(shape[:2], 255 * (layout.felt is None), np.uint8)
    for outline in filter(None, (layout.felt, layout.rail)):
        cv2.fillPoly(mask, [(np.array(outline) * shape[1]).round().astype(np.int32)], (255,))
    return mask
