"""Bare felt and straight walls hold no die, so the finder need not look there."""

import cv2
import numpy as np

from vision.arrays import Array

_STEP = 4  # pixels
_MARGIN = 2  # steps of table round anything
# Of dice that were tried, the faintest rendered one had three times this, and the faintest real one sixteen.
_LEAST_CORNER = 0.01
_MOST_SHARE = 0.6  # of the picture, above which it is quicker to look at it all at once


def busy_parts(levels: Array) -> list[tuple[int, int, int, int]]:
    """Left, top, right and bottom of all that has corners or spots, in a grey picture on a log scale."""
    height, width = levels.shape
    corners = (cv2.cornerMinEigenVal(levels, 3) > _LEAST_CORNER).view(np.uint8)
    reach = np.ones((_STEP * (2 * _MARGIN + 1),) * 2, np.uint8)
    near = cv2.dilate(corners, reach)[_STEP // 2 :: _STEP, _STEP // 2 :: _STEP]
    boxes = _STEP * cv2.connectedComponentsWithStats(near.copy())[2][1:, :4] if near.size else np.zeros((0, 4))
    if (boxes[:, 2] * boxes[:, 3]).sum() > _MOST_SHARE * levels.size:
        return [(0, 0, width, height)]
    return [(x, y, min(x + wide, width), min(y + high, height)) for x, y, wide, high in boxes.tolist()]
