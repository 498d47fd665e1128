"""Dice come in sets, and so do dominoes and counters: a face is judged by those that look like it."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.faces import Face, log_odds, swayed
from vision.ink import alike_in_colour

_SWAY = 0.7  # how much of its fellows' log odds a face takes on
_MOST_ODDS = 4.0  # that any one fellow counts for, either way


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
    witnesses = [face for face in apart if face.counted]

    def judged(face: Face, most: float) -> Face:
        fellows = np.array(
            [other.present for other in witnesses if other is not face and of_one_set(face, other)]
        )
        sway = _SWAY * log_odds(fellows).clip(-_MOST_ODDS, _MOST_ODDS).sum() / (len(fellows) + 1)
        return replace(face, present=swayed(face.present, min(sway, most)))

    return [judged(face, math.inf) for face in apart] + [judged(face, 0) for face in beside]
