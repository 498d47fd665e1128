"""Cuts the pictures of a throw from the camera's frame."""

from collections.abc import Sequence

import cv2
import numpy as np

from firmware.store.model import ThrowPictures
from hardware.camera import Picture
from hardware.camera.pictures import shrunk, to_jpeg
from vision.layout import Layout
from vision.scene import Die

WIDEST = 960  # pixels, as stored
CLOSE_UP = 96
AROUND = 1.7  # the side of a close-up, in faces: room for one that lies at any angle


def pictures_of(frame: Picture, layout: Layout, dice: Sequence[Die]) -> ThrowPictures:
    """Nothing beyond the felt and the rail is in them, where calibration has found those."""
    picture, (x, y, width, height) = _masked(frame, layout)
    tray = shrunk(picture[y : y + height, x : x + width], WIDEST)
    close_ups = [_close_up(picture, die) for die in sorted(dice, key=lambda die: die.value)]
    return ThrowPictures(to_jpeg(tray), to_jpeg(np.hstack(close_ups)) if dice else b"", picture is frame)


def cut_to_tray(frame: Picture, layout: Layout) -> Picture | None:
    """The felt and the rail alone, at full size. None if it is not known where they are."""
    picture, (x, y, width, height) = _masked(frame, layout)
    return None if picture is frame else picture[y : y + height, x : x + width]


def _masked(frame: Picture, layout: Layout) -> tuple[Picture, Sequence[int]]:
    height, width = frame.shape[:2]
    mask = np.zeros((height, width), np.uint8)
    for outline in filter(None, (layout.felt, layout.rail)):
        cv2.fillPoly(mask, [np.round(np.array(outline) * width).astype(np.int32)], (255,))
    if layout.felt is None or not mask.any():
        return frame, (0, 0, width, height)
    if layout.die_size:  # a die that lies against the edge stands out over it
        side = max(1, round(layout.die_size * width))
        mask[:] = cv2.dilate(mask, np.ones((side, side), np.uint8))
    return cv2.bitwise_and(frame, frame, mask=mask), cv2.boundingRect(mask)


def _close_up(picture: Picture, die: Die) -> Picture:
    side = max(1, round(AROUND * die.size))
    cut = cv2.getRectSubPix(picture, (side, side), (float(die.x), float(die.y)))
    return cv2.resize(
        cut, (CLOSE_UP, CLOSE_UP), interpolation=cv2.INTER_AREA if side > CLOSE_UP else cv2.INTER_CUBIC
    )
