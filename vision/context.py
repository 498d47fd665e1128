"""Context rescoring. Dice come in sets, as dominoes do, so a face is judged by those that look like it."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.classifier import Face, add_logit, log_odds
from vision.colour import alike_in_colour

# Logits. Nearly every real die scores more than the first, so similar faces with less lower this one's.
_USUAL, _MOST_FOR, _MOST_AGAINST = 2.5, 2.0, 6.0
_EXCUSED = 5.0  # a set of dice may have one or two that are hard to see
_LIFT, _DRAG = 1.4, 2.6  # how much of a large set's mean a face takes on
_ODD_DOT = -2.0  # for a one of no other die's size
_ONE_SIZE = 0.29  # the logarithm of the ratio of two sizes
_STILL_SUSPECT = 0.2  # context can take a face off the list, but cannot make the reading sure without it


def of_one_set(face: Face, other: Face, leeway: float = 1) -> bool:
    if face.colour is None or other.colour is None:
        return False
    sizes = abs(math.log(face.size / other.size))
    return sizes < _ONE_SIZE * leeway and alike_in_colour(face.colour, other.colour, leeway)


def rescored(faces: Sequence[Face]) -> list[Face]:
    """The faces, each likelier to be a die if similar ones are, and less likely if they are not."""
    # Neither a second sighting nor the side of a die counts as context, or is helped by it.
    apart: list[Face] = []
    beside: list[Face] = []
    for face in sorted(faces, key=lambda face: -face.objectness):
        (beside if any(_is_beside(face, better) for better in apart) else apart).append(face)
    context = [face for face in apart if face.counted and face.look is None]
    return [_after(face, _context_logit(face, context), _least(face, context)) for face in apart] + [
        _after(face, min(_context_logit(face, context), 0)) for face in beside
    ]


def _is_beside(face: Face, better: Face) -> bool:
    reach = 1.1 if face.objectness < _STILL_SUSPECT and better.objectness > 0.99 else 0.85
    return math.hypot(face.x - better.x, face.y - better.y) < reach * better.size


def _least(face: Face, context: Sequence[Face]) -> float:
    """What is of the very size and colour of a sure die is not passed over, whatever the network says."""
    twins = (other for other in context if other.objectness > 0.99 and of_one_set(face, other, 0.6))
    return _STILL_SUSPECT if face.objectness < _STILL_SUSPECT and any(twins) else 0


def _context_logit(face: Face, context: Sequence[Face]) -> float:
    if face.objectness > 0.9999:
        return 0
    similar = np.array(
        [other.objectness for other in context if other is not face and of_one_set(face, other)]
    )
    evidence = float((log_odds(similar) - _USUAL).clip(-_MOST_AGAINST, _MOST_FOR).sum())
    logit = (_LIFT * max(evidence, 0) + _DRAG * min(evidence + _EXCUSED, 0)) / (len(similar) + 2)
    return logit + _ODD_DOT * _is_odd_dot(face, context)


def _is_odd_dot(face: Face, context: Sequence[Face]) -> bool:
    """Much has one dot, so a one that is unlike every sure die in size is as likely part of the cloth."""
    if face.counted != 1:
        return False
    dice = [other for other in context if other.objectness > 0.99 and other.counted != 1]
    return len(dice) > 1 and all(abs(math.log(face.size / other.size)) > _ONE_SIZE for other in dice)


def _after(face: Face, logit: float, least: float = 0) -> Face:
    least = max(least, min(face.objectness, _STILL_SUSPECT))
    return replace(face, objectness=max(add_logit(face.objectness, logit), least))
