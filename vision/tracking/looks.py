"""How one place looks, close up and whatever the light, so that a die that still turns can be seen to."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.scene import Place
from vision.tracking.frames import SmallFrame

SAME, ALIKE = 0.85, 0.45  # correlations
_EDGE, _LOOK = 14, 16  # pixels of the die, and of the patch
_MARGIN = 3  # for the filters
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + 24)


def look_at(frame: SmallFrame, place: Place, slack: int = 0) -> Array:
    at, side = frame.locate(place), _LOOK + 2 * (slack + _MARGIN)
    step = 2 * at.size / _EDGE
    left, top = (2 * middle + 0.5 - step * (side - 1) / 2 for middle in (at.x, at.y))
    patch = cv2.warpAffine(
        frame.fine,
        np.array([[step, 0, left], [0, step, top]]),
        (side, side),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    levels = cv2.GaussianBlur(cv2.LUT(patch, _LOGARITHMS), (5, 5), 0.9)
    return (levels - 0.9 * cv2.blur(levels, (7, 7)))[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN]


def find_look(
    look: Array, frame: SmallFrame, place: Place, slack: int = 1, least: float = SAME
) -> Place | None:
    """Where it is in this frame, if that is within `slack` fourteenths of an edge of `place`."""
    scores = cv2.matchTemplate(look_at(frame, place, slack), look, cv2.TM_CCOEFF_NORMED)
    _, best, _, corner = cv2.minMaxLoc(scores)
    across, down = ((at - slack) * place.size / _EDGE for at in corner)
    return Place(place.x + across, place.y + down, place.size) if best >= least else None
