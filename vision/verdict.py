"""Which faces are dice, and whether a reading can be trusted."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Array
from vision.classifier import Face, add_logit
from vision.layout import Tilt
from vision.pyramid import Pyramid
from vision.scene import Blindness, Die, Doubt, Place, Reading
from vision.tilt import flat_tilts

IS_A_DIE = 0.5
SURE = 0.8  # that each die has its value, and that each other face is no die
MAY_BE_A_DIE = 0.3  # too little to list a face, and too much for the reading to be sure
NO_PIPS = 0.5
LIKELY_A_DIE = 0.9  # by the networks alone
NO_DOUBT = 0.99
_MOST_TILT_ERROR = 0.38  # about 22 degrees, at which the top face is still plain
_SPOILT = 0.5  # that a die is stacked, hidden or cocked
_EDGE_ON = 0.75  # a tilt of 49 degrees
_TOO_NEAR = 0.8  # die edges between middles; dice that touch are 1 apart
_DARKEST = 12
_LEAST_DETAIL = 0.25  # fine edges against coarse ones


def beyond_doubt(face: Face) -> bool:
    return (
        face.objectness > LIKELY_A_DIE
        and min(face.values.max(), 1 - face.pipless) > NO_DOUBT
        and max(face.hidden, face.cocked, face.stacked) < 0.2
    )


def suppress_duplicates(faces: Sequence[Face]) -> list[Face]:
    """The best first, without second sightings, and the pips and sides of a better find."""
    kept: list[Face] = []
    for face in sorted(faces, key=lambda face: -face.objectness):
        if not any(_is_part_of(face, better) for better in kept):
            kept.append(face)
    return kept


def _is_part_of(face: Face, better: Face) -> bool:
    size = max(face.size, better.size)
    if abs(face.x - better.x) > 2 * size or (distance := _apart(face, better) / size) > 2:
        return False
    offset = np.array([face.x - better.x, face.y - better.y]) / size
    on_its_side = offset @ better.tilt < 0 and math.hypot(*offset) < 0.9
    edge_on = math.hypot(*face.tilt) > _EDGE_ON > math.hypot(*better.tilt)
    same = distance < (0.4 if _are_a_stack(face, better) else 0.62)
    return same or (on_its_side and (edge_on or face.objectness < LIKELY_A_DIE < better.objectness))


def _are_a_stack(face: Face, better: Face) -> bool:
    """Two sightings of one die show one value."""
    differ = face.values @ better.values < 0.1
    return bool(differ and face.objectness > LIKELY_A_DIE and max(face.stacked, better.stacked) > _SPOILT)


def _apart(face: Face, other: Face) -> float:
    """In pixels, with the foreshortening undone, so that the distance is as it is on the table."""
    across, down, (tilt_x, tilt_y) = face.x - other.x, face.y - other.y, other.tilt.tolist()
    upright = math.sqrt(max(1 - tilt_x**2 - tilt_y**2, 0.2))
    return math.hypot(across, down, (across * tilt_x + down * tilt_y) / upright)


def _lies_on_another(face: Face, others: Sequence[Face]) -> bool:
    """Two top faces can be this near only if one is higher, and the lower is then the more hidden."""
    return any(
        other is not face
        and abs(face.x - other.x) < face.size + other.size  # a quick way past most
        and _apart(face, other) < _TOO_NEAR * (face.size + other.size) / 2
        and face.stacked - face.hidden >= other.stacked - other.hidden
        for other in others
    )


@dataclass(frozen=True)
class Hindsight:
    """What video knows, and one picture cannot."""

    tilts: Sequence[Tilt] = ()  # of dice that lay flat before this camera
    unexplained: Sequence[Place] = ()  # where something landed that could not be read
    blind: Blindness | None = None
    stayed: Sequence[Face] = ()  # dice that were scored before: neighbours, but not judged again


def having_tumbled(face: Face) -> Face:
    """What tumbles is nearly always a die, though no easier to read, and hardly ever stops on another."""
    return replace(face, objectness=max(face.objectness, IS_A_DIE), stacked=add_logit(face.stacked, -1.2))


def judge(faces: Sequence[Face], pyramid: Pyramid, hindsight: Hindsight | None = None) -> Reading:
    """The one meaning of sure, for photos and video."""
    found = sorted((face for face in faces if face.objectness >= IS_A_DIE), key=lambda face: (face.y, face.x))
    strangers = _strangers(found) if hindsight is None else []
    found = [face for face in found if all(face is not stranger for stranger in strangers)]
    known = hindsight or Hindsight(blind=None if found else why_blind(pyramid))
    seen = [(face.x / pyramid.width, face.y / pyramid.width, *face.tilt) for face in (*found, *known.stayed)]
    flat = flat_tilts(seen, known.tilts, (pyramid.width, pyramid.height))
    # A die that was scored lay flat, so one that is too near to it is the one on top.
    near = [*found, *(replace(face, stacked=0, hidden=1) for face in known.stayed)]
    dice = tuple(
        as_die(face, Doubt.STACKED if _lies_on_another(face, near) else doubt_about(face, tilt))
        for face, tilt in zip(found, flat, strict=False)
    )
    maybe: list[Face | Place] = [*(face for face in faces if face.objectness < IS_A_DIE), *known.unexplained]
    return Reading(dice, known.blind or problem_with(dice) or _has_no_pips(strangers) or may_be_a_die(maybe))


def _strangers(faces: Sequence[Face]) -> list[Face]:
    """The faces without pips, unless each is the size of a die of known worth: numerals, keys or tiles."""
    pipless = [face for face in faces if face.descriptor]
    known = [face for face in faces if not face.descriptor] or [
        face for face in pipless if face.pipless <= NO_PIPS
    ]
    logos = all(
        face.objectness >= SURE and any(0.8 < face.size / other.size < 1.25 for other in known)
        for face in pipless
    )
    return [] if logos else pipless


def _has_no_pips(faces: Sequence[Face]) -> str | None:
    return f"Something at {faces[0].x:.0f}, {faces[0].y:.0f} may be a die without pips" if faces else None


def may_be_a_die(places: Sequence[Face | Place]) -> str | None:
    return f"Something at {places[0].x:.0f}, {places[0].y:.0f} may be a die" if places else None


def too_dark(grey: Array) -> bool:
    return bool(np.percentile(grey, 99) < _DARKEST)


def why_blind(pyramid: Pyramid) -> Blindness | None:
    """A picture that could not have shown dice does not show that there are none."""
    grey = Pyramid(cv2.cvtColor(pyramid.shrunk(max(1, pyramid.width / 1000)), cv2.COLOR_BGR2GRAY))
    if too_dark(grey.level(3)):
        return Blindness.DARK
    fine, coarse = (np.percentile(np.abs(cv2.Laplacian(grey.level(at), cv2.CV_16S)), 99.9) for at in (1, 4))
    return Blindness.BLURRED if fine <= _LEAST_DETAIL * coarse else None


def problem_with(dice: Sequence[Die]) -> str | None:
    doubts = [die.doubt for die in dice if die.doubt]
    if len(doubts) < 2:
        return f"A die is {doubts[0]}" if doubts else None
    return f"{len(doubts)} dice are {doubts[0] if len(set(doubts)) == 1 else Doubt.UNCLEAR}"


def _confidence(face: Face) -> float:
    """The chance that it is a die, is wholly in view, and is worth its likeliest value."""
    shows_its_value = (1 - face.hidden) * (1 if face.descriptor else 1 - face.pipless)
    return face.objectness * shows_its_value * float(face.values.max())


def as_die(face: Face, doubt: Doubt | None) -> Die:
    value, *runners_up = (np.argsort(-face.values) + 1).tolist()
    across, down = face.tilt.tolist()
    return Die(
        value,
        face.x,
        face.y,
        face.size,
        _confidence(face),
        tuple(runners_up),
        doubt,
        (across, down),
        face.descriptor,
    )


def doubt_about(face: Face, flat: Array | None) -> Doubt | None:
    """`flat` is the tilt that a die lying flat there would have, if that is known."""
    if face.stacked > _SPOILT:
        return Doubt.STACKED
    if face.hidden > _SPOILT:
        return Doubt.HIDDEN
    if face.cocked > _SPOILT or (flat is not None and math.hypot(*face.tilt - flat) > _MOST_TILT_ERROR):
        return Doubt.COCKED
    if face.pipless > NO_PIPS:
        return Doubt.LOGO
    if _confidence(face) < SURE:
        return Doubt.UNCLEAR
    return None
