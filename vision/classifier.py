"""The second stage: a close look at each candidate, to say if it is a top face and what it shows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array
from vision.detector import Candidate
from vision.network import MODEL_FOLDER, Network
from vision.pyramid import Pyramid, patch_axes

PATCH_SIDE = 48
PATCH_EDGE = 22.0  # of the die in a patch
# The network's outputs. Offset is in die edges and scale is a logarithm.
OBJECTNESS, HIDDEN, COCKED, STACKED, SCALE = range(5)
OFFSET, TILT, VALUES = slice(5, 7), slice(7, 9), slice(9, 15)
PIPLESS, OUTPUTS = 15, 16
QUIET = 4  # grey levels of contrast that may be mere noise
_BATCH = 32
_PIP_REACH = 0.47  # die edges from the middle


@dataclass(frozen=True)
class View:
    """One way to cut a patch. Turns stay small: seen from low down, the top face is the upper one."""

    zoom: float = 1.0
    degrees: float = 0.0
    mirrored: bool = False
    stretch: float = 1.0  # for cameras whose pixels are not square

    @property
    def axes(self) -> Array:
        turn = patch_axes(1 / self.zoom, math.radians(self.degrees), self.mirrored)
        return turn * np.array([[1 / self.stretch], [self.stretch]])


@dataclass(frozen=True)
class Face:
    """What is made of one place. Its chances are rough until the confidence model has weighed it."""

    x: float
    y: float
    size: float
    tilt: Array  # the way the face points in the picture, as long as the sine of its tilt
    objectness: float
    hidden: float
    cocked: float
    stacked: float
    values: Array
    pipless: float = 0.0  # it shows a logo or a numeral, of no known worth
    descriptor: bytes | None = None  # of a face without pips
    colour: Array | None = None  # of its body, once its pips have been counted
    counted: int | None = None  # the value by counting its pips, if they were plain
    detected: float = 1.0  # the detector's score
    features: tuple[float, ...] = ()  # what each stage has seen, for the confidence model

    @property
    def value(self) -> int:
        """The likeliest."""
        return int(self.values.argmax()) + 1


def classifier_input(patch: Array) -> Array:
    """Evens out brightness and contrast, without blowing up the noise in a blank patch."""
    mean, spread = (each.item() for each in cv2.meanStdDev(patch.reshape(len(patch), -1)))
    return cv2.addWeighted(patch, 1 / (spread + QUIET), patch, 0, -mean / (spread + QUIET), dtype=cv2.CV_32F)


class Classifier:
    def __init__(self, folder: Path = MODEL_FOLDER, name: str = "classifier") -> None:
        self.network = Network(folder / f"{name}.onnx")
        self._is_fast = name != "classifier"

    def look(self, pyramid: Pyramid, candidates: Sequence[Candidate], views: Sequence[View]) -> list[Face]:
        if not candidates:
            return []
        places = np.array(candidates)
        turns = np.array([view.axes for view in views])
        patches = [
            classifier_input(pyramid.patch(x, y, turn * size / PATCH_EDGE, PATCH_SIDE))
            for x, y, size, _ in candidates
            for turn in turns
        ]
        batches = [self.network(np.array(patches[at : at + _BATCH])) for at in range(0, len(patches), _BATCH)]
        output = np.concatenate(batches).reshape(len(candidates), len(views), OUTPUTS).astype(float)

        zooms = np.array([view.zoom for view in views])
        centres = places[:, :2] + places[:, 2:3] * np.einsum("vij,cvj->ci", turns, output[..., OFFSET]) / len(
            views
        )
        sizes = places[:, 2] * np.exp((output[..., SCALE].clip(-0.5, 0.5) - np.log(zooms)).mean(1))
        tilts = np.einsum("vij,cvj,v->ci", turns, output[..., TILT], zooms) / len(views)
        values = _vote(output, softmax(output[..., VALUES]), zooms)
        logits = output[..., [OBJECTNESS, HIDDEN, COCKED, STACKED, PIPLESS]].mean(1)
        detected = log_odds(places[:, 3].clip(0.05, 0.95))
        room = np.minimum(centres, (pyramid.width, pyramid.height) - centres).min(1) / sizes
        features = np.column_stack(
            [
                np.column_stack([logits, log_odds(values.max(1)), detected]).clip(-9, 9) / 4,
                output[..., OBJECTNESS].std(1) / 2,
                5 * output[..., SCALE : TILT.stop].std(1).mean(1),
                np.hypot(*tilts.T),
                values[:, :3],
                np.minimum(room, 1),
                np.full((len(places), 2), (len(views) > 1, self._is_fast)),
            ]
        )
        chances = sigmoid(output[..., [OBJECTNESS, HIDDEN, COCKED, STACKED, PIPLESS]]).mean(1)
        chances[:, 0] = sigmoid(logits[:, 0] + detected)
        # A three with one corner out of the picture passes for a smaller two.
        chances[:, 1] = np.maximum(chances[:, 1], (room < _PIP_REACH) * values[:, 1])
        rows = np.column_stack([centres, sizes, places[:, 3], chances]).tolist()
        return [
            Face(
                x,
                y,
                size,
                tilt,
                objectness,
                hidden,
                cocked,
                stacked,
                value,
                pipless,
                detected=score,
                features=tuple(seen),
            )
            for (x, y, size, score, objectness, hidden, cocked, stacked, pipless), tilt, value, seen in zip(
                rows, tilts, values, features.tolist(), strict=True
            )
        ]


def sigmoid(logits: Array) -> Array:
    return 1 / (1 + np.exp(-logits.clip(-30, 30)))


def log_odds(chances: Array) -> Array:
    chances = chances.clip(1e-6, 1 - 1e-6)
    return np.log(chances / (1 - chances))


def add_logit(chance: float, evidence: float) -> float:
    """The chance after evidence of so many log odds."""
    odds = chance * math.exp(evidence)
    return odds / (odds + 1 - chance)


def softmax(logits: Array) -> Array:
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return odds / odds.sum(-1, keepdims=True)


def _vote(output: Array, answers: Array, zooms: Array) -> Array:
    """The mean over the views, of which those that saw a die, and saw it larger, count for more."""
    weights = (sigmoid(output[..., OBJECTNESS]) ** 2 * zooms**3)[..., None]
    return (answers * weights).sum(1) / weights.sum(1)
