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
_BATCH = 32
_LOGO_PLAINNESS = 0.92  # below that of plain pips, as much that is no die has a logo
_SUSPECTED = 0.45  # the most that can be said of a face too hidden to read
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
    """What the network says of one place, over all views. All but the geometry are chances."""

    x: float
    y: float
    size: float
    lean: Array  # the way the face points in the picture, as long as the sine of its tilt
    objectness: float
    hidden: float
    cocked: float
    stacked: float
    values: Array
    pipless: float = 0.0  # it shows a logo or a numeral, of no known worth
    look: bytes | None = None  # of a face without pips
    colour: Array | None = None  # of its body, once its pips have been counted
    counted: int | None = None  # the value by counting its pips, if they were plain


def classifier_input(patch: Array) -> Array:
    """Evens out brightness and contrast, without blowing up the noise in a blank patch."""
    mean, spread = (each.item() for each in cv2.meanStdDev(patch.reshape(len(patch), -1)))
    return cv2.addWeighted(patch, 1 / (spread + 4), patch, 0, -mean / (spread + 4), dtype=cv2.CV_32F)


class Classifier:
    def __init__(self, folder: Path = MODEL_FOLDER, name: str = "classifier") -> None:
        self.network = Network(folder / f"{name}.onnx")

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
        leans = np.einsum("vij,cvj,v->ci", turns, output[..., TILT], zooms) / len(views)
        chances = _chance(output[..., :SCALE]).mean(1)
        values, pipless = _shows(_vote(output, output, zooms))
        # A mean of chances, unlike one of log odds, falls when the views disagree, as they do of clutter.
        each_value, each_pipless = _shows(output)
        agreed = _vote(output, each_value * (1 - each_pipless[..., None]), zooms).max(1)
        whole_logo = (pipless > 0.5) & (chances[:, HIDDEN] < 0.5)
        plain = np.maximum(agreed, whole_logo * _LOGO_PLAINNESS)
        room = np.minimum(centres, (pyramid.width, pyramid.height) - centres).min(1)
        chances[:, OBJECTNESS] = _presence(output, places[:, 3], plain, room > 0.8 * sizes)
        # A three with one corner out of the picture passes for a smaller two.
        chances[:, HIDDEN] = np.maximum(chances[:, HIDDEN], (room < _PIP_REACH * sizes) * values[:, 1])
        return [
            Face(x, y, size, lean, objectness, hidden, cocked, stacked, value, no_pips)
            for (x, y), size, lean, (objectness, hidden, cocked, stacked), value, no_pips in zip(
                centres.tolist(),
                sizes.tolist(),
                leans,
                chances.tolist(),
                values,
                pipless.tolist(),
                strict=True,
            )
        ]


def _chance(logits: Array) -> Array:
    return 1 / (1 + np.exp(-logits.clip(-30, 30)))


def log_odds(chances: Array) -> Array:
    chances = chances.clip(1e-6, 1 - 1e-6)
    return np.log(chances / (1 - chances))


def add_logit(chance: float, evidence: float) -> float:
    """The chance after evidence of so many log odds."""
    odds = chance * math.exp(evidence)
    return odds / (odds + 1 - chance)


def _shows(output: Array) -> tuple[Array, Array]:
    """The chance of each value, and that there are no pips."""
    odds = np.exp(output[..., VALUES] - output[..., VALUES].max(-1, keepdims=True))
    return odds / odds.sum(-1, keepdims=True), _chance(output[..., PIPLESS])


def _vote(output: Array, answers: Array, zooms: Array) -> Array:
    """The mean over the views, of which those that saw a die, and saw it larger, count for more."""
    weights = (_chance(output[..., OBJECTNESS]) ** 2 * zooms**3)[..., None]
    return (answers * weights).sum(1) / weights.sum(1)


def _presence(output: Array, detector_scores: Array, plain: Array, in_picture: Array) -> Array:
    """Three logits: the better half of the views, the detector, and how plain the value is.

    Clutter that fools one seldom fools all: it has no one value, and the detector was trained apart.
    """
    views = np.sort(output[..., OBJECTNESS])[:, output.shape[1] // 2 :].mean(1)
    evidence = views + log_odds(detector_scores.clip(0.05, 0.95)) + 0.8 * log_odds(plain).clip(0, 6) - 3.3
    # What seems to lie on or under more of itself is as often part of a card or a domino.
    on_or_under = _chance(output[..., [STACKED, HIDDEN]]).mean(1).clip(0, (0.7, 0.4))
    together = _chance(evidence + 2 * np.log1p(-on_or_under).sum(1))
    # A half-hidden die has no plain value and looks poor to the detector, but must not be passed over.
    half_hidden = in_picture & (output[..., HIDDEN].mean(1) > 1.2)
    either = np.maximum(together, half_hidden * _chance(views - 0.75))
    return np.where(half_hidden & (plain < 0.7), np.minimum(either, _SUSPECTED), either)
