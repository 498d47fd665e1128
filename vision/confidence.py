"""One fitted model weighs all that is known of a face: is it a die, lying flat, and read rightly?"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from vision.arrays import Array
from vision.classifier import Face, sigmoid, softmax
from vision.verdict import IS_A_DIE, MAY_BE_A_DIE

NO_DIE, LOGO, MISREAD, READ = range(4)
POSES = slice(4, 6)  # the outputs that follow those: cocked, and stacked
_LIKE_SIZE, _LIKE_COLOUR = 0.2, 0.35  # differences of logarithms over which likeness fades
_IN_A_TRAY = 0.25  # on the odds that plain pips of the right size are no die
_FAR = 1.5  # die edges, beyond which a distance says no more
_SHARP = 24.0  # pixels of a die's edge, beyond which more say no more
_GIANT = 0.2  # of the picture's shorter side. From far enough off, much is like a die
_MISREAD_COST = 4  # on its odds: a wrong value is the mistake that players are least likely to notice
_CONTRADICTED = 0.55  # the most that a value gets against the count, and the least that any gets


def features(faces: Sequence[Face], shorter_side: int, die_size: float | None) -> Array:
    """A row for each face, of which the best must come first. Each feature is of about unit size."""
    own = np.array([face.features for face in faces])
    table = np.array([(face.x, face.y, face.size, face.objectness, *face.tilt) for face in faces])
    places, sizes, objectness, tilts = table[:, :2], table[:, 2], table[:, 3], table[:, 4:]
    offsets = (places[:, None] - places) / np.maximum.outer(sizes, sizes)[..., None]
    apart = np.hypot(offsets[..., 0], offsets[..., 1])

    # Dice come in sets, as dominoes and counters do.
    likeness = _likeness(faces)
    alike = likeness.sum(1, keepdims=True)

    # The size is judged by the best of the other faces, as far as those are dice.
    trust = (objectness * np.array([face.counted is not None for face in faces])) ** 8 * (apart > 0)
    ratios = np.log(sizes[:, None] / sizes).clip(-_FAR, _FAR)
    trusted = trust.sum(1)
    usual = np.log(sizes / die_size) if die_size else (trust * ratios).sum(1) / (trusted + 0.2)

    # A die's side lies next to its top, against the way that it leans.
    to_better = np.where(np.tri(len(sizes), k=-1, dtype=bool), apart, _FAR)
    rows, nearest = np.arange(len(sizes)), to_better.argmin(1)
    closeness = _FAR - np.minimum(to_better[rows, nearest], _FAR)
    beside = [
        own[nearest, 0],
        likeness[rows, nearest],
        2 * (offsets[rows, nearest] * tilts[nearest]).sum(1),
        np.hypot(*(tilts - tilts[nearest]).T),
    ]
    return np.column_stack(
        [
            own,
            np.log1p(alike),
            likeness @ own / (alike + 0.5),
            np.minimum(trusted, 2),
            np.full(len(sizes), die_size is not None),
            2 * usual,
            2 * np.abs(usual),
            2 * np.log(np.minimum(sizes / _SHARP, 1)),
            np.log(np.maximum(sizes / shorter_side / _GIANT, 1)),
            closeness,
            np.column_stack(beside) * (closeness > 0)[:, None],
        ]
    )


def _likeness(faces: Sequence[Face]) -> Array:
    """Of each face to each other one, in size and colour, from 0 to 1."""
    sizes, colours = (
        np.log([face.size for face in faces]),
        np.log(np.array([face.colour for face in faces]) + 20),
    )
    looks = np.column_stack([sizes / _LIKE_SIZE, colours / _LIKE_COLOUR])
    return np.exp(-np.square(looks[:, None] - looks).sum(2) / 2) - np.eye(len(faces))


class ConfidenceModel:
    """A perceptron with one hidden layer."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self._hidden, self._hidden_bias, self._exit, self._exit_bias = stored.values()

    def weighed(self, faces: Sequence[Face], shorter_side: int, die_size: float | None) -> list[Face]:
        if not faces:
            return []
        hidden = np.maximum(features(faces, shorter_side, die_size) @ self._hidden.T + self._hidden_bias, 0)
        output = hidden @ self._exit.T + self._exit_bias
        chances = softmax(output[:, : POSES.start]) + 1e-9
        if die_size:  # a tray has no dominoes, so plain pips at the size of the dice are never passed over
            sized = np.abs(np.log([face.size / die_size for face in faces])) < _LIKE_SIZE
            pips = sized * np.array([face.counted or 0 for face in faces])
            chances[pips > 1, NO_DIE] *= _IN_A_TRAY
            chances /= chances.sum(1, keepdims=True)
            suspects = (pips > 1) | ((pips == 1) & [face.detected > IS_A_DIE for face in faces])
            chances[suspects, NO_DIE] = chances[suspects, NO_DIE].clip(max=1 - MAY_BE_A_DIE)
        return list(map(_with_chances, faces, np.hstack([chances, sigmoid(output[:, POSES])]).tolist()))


def _with_chances(face: Face, chances: Sequence[float]) -> Face:
    no_die, logo, misread, read, cocked, stacked = chances
    best, others = face.values.argmax(), face.values + 1e-9
    legibility = max(read / (read + _MISREAD_COST * misread), _CONTRADICTED)
    if face.counted and face.counted != best + 1:
        legibility, others[face.counted - 1] = _CONTRADICTED, 1
    others[best] = 0
    values = others * ((1 - legibility) / others.sum())
    values[best] = legibility
    pipless = logo / (logo + misread + read)
    return replace(
        face, objectness=1 - no_die, cocked=cocked, stacked=stacked, values=values, pipless=pipless
    )
