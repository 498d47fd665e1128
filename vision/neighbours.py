"""Dice that are pushed together show no outlines, so each is found from the one beside it."""

import cmath
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence

import cv2
import numpy as np

from vision.arrays import Array
from vision.classifier import Face
from vision.detector import Candidate
from vision.ink import foreshortening
from vision.pyramid import Pyramid
from vision.verdict import LIKELY_A_DIE, NO_DOUBT

_SIDE_BY_SIDE, _OWN_SIDE, _OVERLAP, _SAME_TRY = 1.04, 0.85, 0.75, 0.25  # die edges between middles
_EDGE, _SIDE = 12, 41  # pixels of a die, and of the patch round it
_MIDDLE, _TOP = _SIDE // 2, 4  # the middle pixel, and how far a top face reaches from its own
_AROUND = np.flatnonzero(np.abs(np.hypot(*np.mgrid[:_SIDE, :_SIDE] - _MIDDLE) - 1.1 * _EDGE) < _TOP / 2)
_LEAST_AROUND = 12  # of those pixels, a third of what a neighbour covers
# As shares of the way from the body's colour to that of the pips.
_BARE, _MARKED = 0.4, 0.6
_LEAST_BARE = 0.5  # of as much as the die itself has
_SCORE = 0.95  # such a place is better evidence of a die than any that the detector gives


def neighbours(
    pyramid: Pyramid, dice: Sequence[Face], known: Sequence[Face] = (), tried: Sequence[Candidate] = ()
) -> list[Candidate]:
    """Places square against these dice that are of their colour and have marks, but hold no `known` die."""
    taken = np.array([(die.x, die.y) for die in (*dice, *known)]).reshape(-1, 2)
    # Half of one six and half of the next pass for a die, but never beyond doubt.
    room = np.array([_OVERLAP if die.objectness > NO_DOUBT else _SAME_TRY for die in (*dice, *known)])
    found = list(tried)
    for die in dice:
        for place in _beside(pyramid, die, taken):
            is_free = (np.hypot(*(taken - place).T) > room * die.size).all()
            if is_free and all(math.dist(place, other[:2]) > _SAME_TRY * die.size for other in found):
                found.append(Candidate(*place, die.size, _SCORE))
    return found[len(tried) :]


def likely_dice(seen: Iterable[Face], dice: Sequence[Face]) -> list[Face]:
    """Of what was seen at such places, all that may be a die, and is not the side of one of `dice`."""
    return [
        face
        for face in seen
        if (face.counted or face.objectness > LIKELY_A_DIE)
        and all(
            math.hypot(face.x - die.x, face.y - die.y) > _OWN_SIDE * min(die.size, face.size)
            or face.objectness > NO_DOUBT > die.objectness
            for die in dice
        )
    ]


def _beside(pyramid: Pyramid, die: Face, others: Array) -> Iterator[tuple[float, float]]:
    if die.colour is None:
        return
    axes = foreshortening(die) * die.size
    patch = pyramid.patch(die.x, die.y, axes / _EDGE, _SIDE)
    unlike = cv2.transform(cv2.absdiff(patch, (*die.colour.tolist(), 0)), np.full((1, 3), 1 / 3))
    pips = int((own := _top(unlike, 0)).max())
    if np.count_nonzero(unlike.take(_AROUND) < _BARE * pips) < _LEAST_AROUND:  # a quick way past most
        return
    least = _LEAST_BARE * np.count_nonzero(own < _BARE * pips)
    # Inside a block no outline shows, but the dice that touch it do.
    offsets = (others - (die.x, die.y)) @ np.linalg.inv(axes).T @ (1, 1j)
    touching = offsets[np.abs(np.abs(offsets) - _SIDE_BY_SIDE) < _SIDE_BY_SIDE - _OWN_SIDE]
    headings = [cmath.rect(1, cmath.phase(np.sum(touching**4)) / 4)] if len(touching) else []
    for heading, turn in itertools.product([*headings, _heading(unlike)], (1, 1j, -1, -1j)):
        way = _SIDE_BY_SIDE * heading * turn
        top = _top(unlike, way)
        if np.count_nonzero(top < _BARE * pips) > least and top.max() > _MARKED * pips:
            across, down = (axes @ (way.real, way.imag)).tolist()
            yield die.x + across, die.y + down


def _top(patch: Array, place: complex) -> Array:
    x, y = _MIDDLE + round(place.real * _EDGE), _MIDDLE + round(place.imag * _EDGE)
    return patch[y - _TOP : y + _TOP + 1, x - _TOP : x + _TOP + 1]


def _heading(patch: Array) -> complex:
    """The way that one side faces. Four times their angle, a square's edges all agree, and pips cancel."""
    slopes = cv2.merge([cv2.Scharr(patch, cv2.CV_32F, *way) for way in ((1, 0), (0, 1))]).view(np.complex64)
    doubled = np.square(slopes).ravel()
    return cmath.rect(1, cmath.phase(doubled @ (doubled / (np.abs(doubled) + 1))) / 4)
