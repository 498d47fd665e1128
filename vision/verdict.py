"""Which faces are dice, and whether a reading can be trusted."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array
from vision.faces import Face
from vision.pyramid import Pyramid
from vision.scene import Die, Doubt, Reading

IS_A_DIE = 0.5
MAY_BE_A_DIE = 0.15
_SURELY_A_DIE = 0.9
_SURE_VALUE = 0.92  # the chance that it is a die and has that value
_FOCAL_LENGTH = 0.75  # in picture widths; about right for the Pi's camera and for webcams
_MOST_LEAN_ERROR = 0.33  # about 19 degrees
_STACKED = 0.28  # low, as little shows of the die beneath; more where a die's own side may pass for it
_DARKEST = 12
_LEAST_DETAIL = 0.25  # fine edges against coarse ones


def beyond_doubt(face: Face) -> bool:
    return min(face.present, face.values.max()) > 0.99 and max(face.hidden, face.cocked, face.stacked) < 0.2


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
    on_its_side = offset @ better.lean < 0 and math.hypot(*offset) < 0.9
    return distance < 0.62 or (on_its_side and face.present < _SURELY_A_DIE < better.present)


def judge(faces: Sequence[Face], pyramid: Pyramid, overhead: bool) -> Reading:
    """`overhead` says that the camera looks straight down."""
    found = sorted((face for face in faces if face.present >= IS_A_DIE), key=lambda face: (face.y, face.x))
    flat = [overhead_lean(face, pyramid) for face in found] if overhead else _common_lean(found, pyramid)
    dice = tuple(as_die(face, doubt_about(face, lean)) for face, lean in zip(found, flat, strict=True))
    problem = problem_with(dice) if dice else _why_blind(pyramid)
    if problem is None and (maybe := [face for face in faces if face.present < IS_A_DIE]):
        problem = f"Something at {maybe[0].x:.0f}, {maybe[0].y:.0f} may be a die"
    return Reading(dice, problem)


def _why_blind(pyramid: Pyramid) -> str | None:
    """A picture that could not have shown dice does not show that there are none."""
    grey = Pyramid(cv2.cvtColor(pyramid.shrunk(max(1, pyramid.width / 1000)), cv2.COLOR_BGR2GRAY))
    if np.percentile(grey.level(3), 99) < _DARKEST:
        return "The picture is too dark"
    fine, coarse = (np.percentile(np.abs(cv2.Laplacian(grey.level(at), cv2.CV_16S)), 99.9) for at in (1, 4))
    return "The picture is blurred" if fine <= _LEAST_DETAIL * coarse else None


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


def doubt_about(face: Face, flat: Array | None) -> Doubt | None:
    """`flat` is the lean that a die lying flat there would have, if that is known."""
    if face.stacked > _STACKED + 0.4 * math.hypot(*face.lean):
        return Doubt.STACKED
    if face.hidden > 0.5:
        return Doubt.HIDDEN
    if face.cocked > 0.6 or (flat is not None and math.hypot(*face.lean - flat) > _MOST_LEAN_ERROR):
        return Doubt.COCKED
    if face.present * face.values.max() < _SURE_VALUE:
        return Doubt.UNCLEAR
    return None


def overhead_lean(face: Face, pyramid: Pyramid) -> Array:
    """A flat die under an overhead camera points away from the middle of the picture."""
    offset = np.array([face.x - pyramid.width / 2, face.y - pyramid.height / 2])
    return offset / math.hypot(*offset, _FOCAL_LENGTH * max(pyramid.width, pyramid.height))


def _common_lean(faces: Sequence[Face], pyramid: Pyramid) -> Sequence[Array | None]:
    """From three dice up, most lie flat, which gives away the camera's tilt and its lens."""
    if len(faces) < 3:
        return [None] * len(faces)
    seen, spread = (
        np.array([face.lean for face in faces]),
        np.array([overhead_lean(face, pyramid) for face in faces]),
    )
    fits = [wide * spread + np.median(seen - wide * spread, 0) for wide in (0, 0.4, 0.8, 1.2)]
    return list(min(fits, key=lambda fit: np.linalg.norm(seen - fit, axis=1).sum()))
