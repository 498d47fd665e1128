"""Which faces are dice, and whether a reading can be trusted."""

import math
from collections.abc import Sequence

import numpy as np

from vision.arrays import Array
from vision.faces import Face
from vision.pyramid import Pyramid
from vision.scene import Die, Doubt, Reading

IS_A_DIE = 0.5
MAY_BE_A_DIE = 0.15
_SURELY_A_DIE = 0.9
_SURE_VALUE = 0.95
_FOCAL_LENGTH = 0.75  # in picture widths; about right for the Pi's camera and for webcams
_MOST_LEAN_ERROR = 0.33  # about 19 degrees
_DARKEST = 12


def beyond_doubt(face: Face) -> bool:
    return min(face.present, face.values.max()) > 0.995 and max(face.hidden, face.cocked, face.stacked) < 0.1


def distinct(faces: Sequence[Face]) -> list[Face]:
    """Without second sightings, the pips and sides of a better find, and weak finds of an odd size."""
    kept: list[Face] = []
    for face in sorted(faces, key=lambda face: -face.present):
        if face.present >= MAY_BE_A_DIE and not any(_is_part_of(face, better) for better in kept):
            kept.append(face)
    sizes = [face.size for face in kept if face.present > 0.98]
    low, high = min(sizes, default=0) / 1.7, max(sizes, default=math.inf) * 1.7
    return [face for face in kept if low < face.size < high]


def _is_part_of(face: Face, better: Face) -> bool:
    offset = np.array([face.x - better.x, face.y - better.y]) / max(face.size, better.size)
    # Undo the foreshortening, so that the distance is as it is on the table.
    upright = math.sqrt(max(1 - better.lean @ better.lean, 0.2))
    distance = math.sqrt(offset @ offset + (offset @ better.lean / upright) ** 2)
    return distance < 0.62


def judge(faces: Sequence[Face], pyramid: Pyramid, overhead: bool) -> Reading:
    """`overhead` says that the camera looks straight down."""
    found = sorted((face for face in faces if face.present >= IS_A_DIE), key=lambda face: (face.y, face.x))
    dice = tuple(as_die(face, doubt_about(face, pyramid, overhead)) for face in found)
    problem = problem_with(dice)
    if problem is None and len(found) < len(faces):
        problem = "Something in view may be a die"
    if not dice and np.percentile(pyramid.level(3), 99) < _DARKEST:
        problem = "The picture is too dark"
    return Reading(dice, problem)


def problem_with(dice: Sequence[Die]) -> str | None:
    doubts = [die.doubt for die in dice if die.doubt]
    if len(doubts) < 2:
        return f"A die is {doubts[0]}" if doubts else None
    return f"{len(doubts)} dice are {doubts[0] if len(set(doubts)) == 1 else Doubt.UNCLEAR}"


def as_die(face: Face, doubt: Doubt | None) -> Die:
    value, *runners_up = (np.argsort(-face.values) + 1).tolist()
    return Die(
        value, face.x, face.y, face.size, face.present * float(face.values.max()), tuple(runners_up), doubt
    )


def doubt_about(face: Face, pyramid: Pyramid, overhead: bool) -> Doubt | None:
    if face.stacked > 0.5:
        return Doubt.STACKED
    if face.hidden > 0.5:
        return Doubt.HIDDEN
    if face.cocked > 0.6 or (
        overhead and math.hypot(*face.lean - _flat_lean(face, pyramid)) > _MOST_LEAN_ERROR
    ):
        return Doubt.COCKED
    if face.present < _SURELY_A_DIE or face.values.max() < _SURE_VALUE:
        return Doubt.UNCLEAR
    return None


def _flat_lean(face: Face, pyramid: Pyramid) -> Array:
    """A flat die under an overhead camera points away from the middle of the picture."""
    offset = np.array([face.x - pyramid.width / 2, face.y - pyramid.height / 2])
    return offset / math.hypot(*offset, _FOCAL_LENGTH * max(pyramid.width, pyramid.height))
