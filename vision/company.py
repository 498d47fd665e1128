"""Dice come in sets, and so do dominoes and counters: a face is judged by those that look like it."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.faces import Face, log_odds, swayed
from vision.ink import alike_in_colour

# As log odds. Nearly every real die is found with more than the first, so fellows with less count against.
_USUAL, _MOST_FOR, _MOST_AGAINST = 2.5, 2.0, 6.0
_SWAY = 1.4  # how much of that a face takes on from a large set


def of_one_set(face: Face, other: Face) -> bool:
    if face.colour is None or other.colour is None:
        return False
    return 0.75 < face.size / other.size < 1.33 and alike_in_colour(face.colour, other.colour)


def in_company(faces: Sequence[Face]) -> list[Face]:
    """The faces, each likelier to be a die if its fellows are, and less likely if they are not."""
    # Neither a second sighting nor the side of a die is a fellow, or is helped by them.
    apart: list[Face] = []
    beside: list[Face] = []
    for face in sorted(faces, key=lambda face: -face.present):
        near = any(math.hypot(face.x - other.x, face.y - other.y) < 0.85 * other.size for other in apart)
        (beside if near else apart).append(face)
    witnesses = [face for face in apart if face.counted and face.look is None]

    def judged(face: Face, most: float) -> Face:
        fellows = np.array(
            [other.present for other in witnesses if other is not face and of_one_set(face, other)]
        )
        evidence = (log_odds(fellows) - _USUAL).clip(-_MOST_AGAINST, _MOST_FOR)
        sway = _SWAY * evidence.sum() / (len(fellows) + 2)
        return replace(face, present=swayed(face.present, min(sway, most)))

    return [judged(face, math.inf) for face in apart] + [judged(face, 0) for face in beside]
