"""Drawing a reading on its picture."""

from collections.abc import Iterable

import cv2

from vision.arrays import Array
from vision.scene import Die

_SURE, _DOUBTFUL, _INK = (110, 230, 90), (0, 175, 255), (20, 20, 20)


def mark(picture: Array, dice: Iterable[Die]) -> Array:
    """A copy with each die ringed and numbered. A doubtful one is amber and has a question mark."""
    marked = picture.copy()
    for die in dice:
        colour, text = (_DOUBTFUL, f"{die.value}?") if die.doubt else (_SURE, str(die.value))
        weight = max(1, round(die.size / 24))
        cv2.circle(marked, (round(die.x), round(die.y)), round(0.78 * die.size), colour, weight, cv2.LINE_AA)
        radius = max(8, round(0.27 * die.size))
        x = min(round(die.x + 0.66 * die.size), marked.shape[1] - radius)
        y = max(round(die.y - 0.66 * die.size), radius)
        cv2.circle(marked, (x, y), radius, colour, -1, cv2.LINE_AA)
        scale = radius / (12 + 6 * len(text))
        (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, weight)
        corner = x - width // 2, y + height // 2
        cv2.putText(marked, text, corner, cv2.FONT_HERSHEY_SIMPLEX, scale, _INK, weight, cv2.LINE_AA)
    return marked
