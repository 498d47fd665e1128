"""Pub dice for the rendered tray, with a logo in place of one face's pips."""

import cv2
import numpy as np

from vision.render.block import Block, Print
from vision.render.dice_sets import plain_die

_SIDE = 96
# Outlines in hundredths of the face.
LOGOS = {
    "star": [(50, 14), (59, 39), (85, 39), (64, 55), (72, 81),
             (50, 65), (28, 81), (36, 55), (15, 39), (41, 39)],
    "crown": [(24, 72), (17, 30), (37, 50), (50, 22), (63, 50), (83, 30), (76, 72)],
    "glass": [(28, 18), (72, 18), (66, 46), (54, 54), (54, 74),
              (68, 82), (32, 82), (46, 74), (46, 54), (34, 46)],
}  # fmt: skip


def brewery_die(logo: str, face: int, die: Block | None = None) -> Block:
    """`die`, or else the plain one, with one of `LOGOS` on that face."""
    die, mask = die or plain_die(), np.zeros((_SIDE, _SIDE), np.uint8)
    cv2.fillPoly(mask, [np.array(LOGOS[logo], np.int32) * _SIDE // 100], (255,))
    return die.printed(Print(face, mask, die.pip_colours[-1]))


def pub_die() -> Block:
    """A crown for the one and a star for the six."""
    return brewery_die("star", 6, brewery_die("crown", 1))
