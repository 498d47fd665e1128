"""Cutting training pictures into what each network sees, with the answers wanted and how much each counts."""

import itertools
import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from vision import classifier
from vision.arrays import Array
from vision.detector import CELL, LARGEST_EDGE, MIDDLE_EDGE, SMALLEST_EDGE, Detector
from vision.pyramid import Pyramid, patch_axes
from vision.render.grounds import log_uniform
from vision.training.dataset import Example
from vision.training.samples import (
    COCKED,
    PIPLESS,
    SIDE,
    SIZE,
    STACKED,
    TILT_X,
    TILT_Y,
    VALUE,
    VISIBLE,
    Sample,
    X,
    Y,
)

DETECTOR_SIDE = 80
_CROPS, _PASSES = 5, 2  # of each picture for the detector, and over its places for the classifiers
_MISTAKE_SCORE = 0.1  # lower than the reader's, since a photo has far more ground than these pictures
_MOST_LURES = 5
_CELLS = (np.mgrid[: DETECTOR_SIDE // CELL, : DETECTOR_SIDE // CELL][::-1] + 0.5) * CELL - 0.5
_ANY_WAY_UP = math.sin(math.radians(38))  # a steeper view is only ever seen upright
_RING = tuple(
    np.round(19.5 + 16 * way(np.linspace(0, 2 * np.pi, 24))).astype(int) for way in (np.sin, np.cos)
)
GONE, FINDABLE, _HIDDEN, _WHOLE = 0.2, 0.38, 0.78, 0.95  # shares of a top face that are in view


def detector_examples(samples: Sequence[Sample], rng: Generator) -> Iterator[Example]:
    for pyramid, labels in _pictures(samples):
        edge = float(np.median(labels[:, SIZE])) if len(labels) else 30
        for _ in range(_CROPS):
            step = edge / log_uniform(rng, 7.8, 22) if rng.random() < 0.85 else log_uniform(rng, 0.7, 4)
            axes = _random_axes(rng, step, labels)
            slack = max(SIDE - DETECTOR_SIDE * step, 0) / 2 + 10
            middle = SIDE / 2 + rng.uniform(-slack, slack, 2)
            centres = (labels[:, X : Y + 1] - middle) @ np.linalg.inv(axes).T + (DETECTOR_SIDE - 1) / 2
            answers = _detector_answers(centres, labels[:, SIZE] / step, labels[:, VISIBLE])
            yield pyramid.patch(middle[0], middle[1], axes, DETECTOR_SIDE), *answers


def classifier_examples(work: Path, samples: Sequence[Sample], rng: Generator) -> Iterator[Example]:
    """With the mistakes of the detector in `work`, once there is one."""
    detector = Detector(work) if (work / "detector.onnx").exists() else None
    for pyramid, labels in _pictures(samples):
        mistakes = _mistakes(detector, pyramid, labels, rng) if detector else np.zeros((0, 3))
        for x, y, size in itertools.chain(*(_places(rng, labels, mistakes) for _ in range(_PASSES))):
            axes = _random_axes(rng, size / classifier.PATCH_EDGE, labels)
            target, weight = _classifier_answers(labels, x, y, size, axes * classifier.PATCH_EDGE / size)
            if weight.any():
                patch = pyramid.patch(x, y, axes, classifier.PATCH_SIDE)
                if rng.random() < 0.02:  # too blurred to read, but still a die
                    patch = cv2.GaussianBlur(patch, (0, 0), rng.uniform(1.3, 3))
                yield patch, target, weight


def _mistakes(detector: Detector, pyramid: Pyramid, labels: Array, rng: Generator) -> Array:
    """The worse, the more often."""
    found = np.array(detector.find(pyramid, rng.choice([10.5, 21]), 80, _MISTAKE_SCORE)).reshape(-1, 4)
    wrong = found[[nearest_die(labels, *place[:3])[1] > 1 for place in found]][:8]
    return wrong[:, :3].repeat(1 + (wrong[:, 3] > 0.3) + 2 * (wrong[:, 3] > 0.55), 0)


def _pictures(samples: Sequence[Sample]) -> Iterator[tuple[Pyramid, Array]]:
    for jpeg, labels in samples:
        pyramid = Pyramid(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR))
        excuse_illegible(pyramid, labels)
        yield pyramid, labels


def excuse_illegible(pyramid: Pyramid, labels: Array) -> None:
    """A network that is told that a speck or a smudge is a die learns to invent dice."""
    for die in labels:
        if die[VISIBLE] < GONE:
            continue
        patch = cv2.GaussianBlur(pyramid.patch(die[X], die[Y], patch_axes(die[SIZE] / 22), 40), (3, 3), 0)
        face = patch[13:27, 13:27].reshape(-1, 3).astype(int)
        body = np.median(face, 0)
        pips = np.sort(np.abs(face - body).max(1))[-4]
        outline = np.sort(np.abs(patch[_RING] - body).max(1))[len(_RING[0]) // 2]
        if (outline < 9 and (pips < 40 or die[VALUE] <= 2)) or (outline < 30 and pips < 19) or pips < 9:
            die[VISIBLE] = min(die[VISIBLE], (GONE + FINDABLE) / 2)


def _random_axes(rng: Generator, step: float, labels: Array) -> Array:
    tilts = np.hypot(labels[:, TILT_X], labels[:, TILT_Y])[labels[:, COCKED] == 0]
    angle = rng.normal(0, 0.14) if tilts.max(initial=0) > _ANY_WAY_UP else rng.uniform(0, 2 * np.pi)
    stretch = math.exp(rng.normal(0, 0.04 if rng.random() < 0.8 else 0.11))
    return patch_axes(step, angle, rng.random() < 0.5) * (stretch, 1 / stretch)


def _detector_answers(centres: Array, sizes: Array, visible: Array) -> tuple[Array, Array]:
    target, weight = np.zeros((2, 4, *_CELLS.shape[1:]), np.float32)
    weight[0] = 1
    for centre, size, seen in zip(centres, sizes, visible, strict=True):
        if seen < GONE or not 0.6 * SMALLEST_EDGE < size < 1.4 * LARGEST_EDGE:
            continue
        if np.abs(centre - DETECTOR_SIDE / 2).max() > DETECTOR_SIDE / 2 + size:
            continue
        offsets = centre[:, None, None] - _CELLS
        distance = np.hypot(*offsets)
        weight[0][(distance < max(0.42 * size, CELL)) & (target[0] == 0)] = 0
        if seen >= FINDABLE and SMALLEST_EDGE <= size <= LARGEST_EDGE:
            middle = distance < max(0.2 * size, 0.71 * CELL)
            target[0, middle], target[3, middle] = 1, math.log(size / MIDDLE_EDGE)
            target[1:3, middle] = offsets[:, middle] / CELL
            weight[:, middle] = np.array([[1.5], [0.4], [0.4], [1]])
    return target, weight


def _places(rng: Generator, labels: Array, mistakes: Array) -> list[Array]:
    """Each die, the detector's mistakes, halves of dominoes, and some side faces, pips and empty ground."""
    dice = labels[labels[:, VISIBLE] > FINDABLE]
    # Ones, twos and logos come again, as they are the most like other things, and so do dice that are rare.
    rare = (dice[:, VISIBLE] < _HIDDEN) | (dice[:, COCKED] > 0)
    repeats = (
        1
        + ((dice[:, VALUE] <= 2) | (dice[:, PIPLESS] > 0)).astype(int)
        + (dice[:, VALUE] == 1)
        + rare
        + 2 * (dice[:, STACKED] > 0)
    )
    places = [*dice[:, :3].repeat(repeats, 0), *mistakes]
    lures = labels[(labels[:, VALUE] == 0) & (np.abs(labels[:, : Y + 1] - SIDE / 2).max(1) < 0.45 * SIDE)]
    places += list(rng.permutation(lures[:, :3])[:_MOST_LURES])
    if len(dice):
        x, y, size, _, tilt_x, tilt_y = dice[rng.integers(len(dice)), :6]
        away = -np.array([tilt_x, tilt_y]) + rng.normal(0, 0.25, 2)
        away *= size * rng.uniform(0.6, 1) / np.linalg.norm(away)
        places.append(np.array([x + away[0], y + away[1], size]))
        if rng.random() < 0.4 or size > 50:
            wrong = rng.uniform(0.2, 0.48) if size > 32 else rng.uniform(2.1, 3.2)
            places.append(np.array([*rng.normal((x, y), 0.3 * size), size * wrong]))
    if rng.random() < 0.5:
        places.append(np.array([*rng.uniform(0, SIDE, 2), log_uniform(rng, 12, 70)]))
    jitter = rng.normal(0, 1, (len(places), 3)) * rng.choice([0.05, 0.13], (len(places), 1))
    return [
        place + place[2] * np.array([dx, dy, math.expm1(1.3 * ds)])
        for place, (dx, dy, ds) in zip(places, jitter, strict=True)
    ]


def nearest_die(labels: Array, x: float, y: float, size: float) -> tuple[Array | None, float]:
    """The die that a place fits best, and how badly: under 0.65 it is that die, and over 1 it is none."""
    labels = labels[labels[:, VISIBLE] >= GONE]
    if not len(labels):
        return None, math.inf
    apart = np.hypot(labels[:, X] - x, labels[:, Y] - y) / labels[:, SIZE]
    misfit = np.maximum(apart / 0.52, np.abs(np.log(labels[:, SIZE] / size)) / 0.62)
    return labels[misfit.argmin()], float(misfit.min())


def _classifier_answers(labels: Array, x: float, y: float, size: float, turn: Array) -> tuple[Array, Array]:
    target, weight = np.zeros((2, classifier.OUTPUTS), np.float32)
    die, misfit = nearest_die(labels, x, y, size)
    if die is None or misfit > 1:
        weight[classifier.OBJECTNESS] = 1.8
    elif misfit < 0.7 and die[VISIBLE] > FINDABLE:
        into_patch = np.linalg.inv(turn)
        target[: classifier.SCALE] = 1, die[VISIBLE] < _HIDDEN, die[COCKED], die[STACKED]
        target[classifier.SCALE] = math.log(die[SIZE] / size)
        target[classifier.OFFSET] = into_patch @ (die[X : Y + 1] - (x, y)) / size
        target[classifier.TILT] = into_patch @ die[TILT_X : TILT_Y + 1]
        target[classifier.VALUES.start + int(die[VALUE]) - 1] = 1
        weight[:] = 1
        weight[classifier.OBJECTNESS], weight[classifier.STACKED] = 2.2, 1.8
        weight[classifier.HIDDEN] = not _HIDDEN <= die[VISIBLE] < _WHOLE
        weight[classifier.VALUES] = 2 if die[VISIBLE] >= _HIDDEN and not die[COCKED] else 0.3
        weight[classifier.VALUES] *= 1 - die[PIPLESS]
        target[classifier.PIPLESS] = die[PIPLESS]
    return target, weight
