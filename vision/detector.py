"""The first stage: a quick look at a shrunken picture for anything that may be a die's top face."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from vision.arrays import Array
from vision.layout import Box
from vision.network import LOG_LEVELS, MODEL_FOLDER, Network
from vision.pyramid import Pyramid
from vision.regions import Regions

CELL = 4  # pixels to each of the network's answers
SMALLEST_EDGE, LARGEST_EDGE = 7.3, 23.0  # the dice that it was taught to find, in pixels
MIDDLE_EDGE = 14.0
WORKING_EDGE = 10.5  # a die of known size is shrunk to this
SIZE_RANGE = 25 / 12  # between the biggest dice that people play with and the smallest
_FAINT_SCORE, _TRAY_SCORE = 0.07, 0.4
_MOST_CANDIDATES = 600
_TILE = 640  # bounds the network's memory
_TILE_MARGIN = 32


class Candidate(NamedTuple):
    x: float
    y: float
    size: float
    score: float


def alike_in_size(ratio: Any) -> Any:
    """Whether sizes in this ratio, a number or an array, can be those of one die."""
    return (ratio > 0.65) & (ratio < 1.55)


def at_known_size(found: Sequence[Candidate], size: float) -> list[Candidate]:
    """The detector is often a tenth out, so what it puts near the size of the dice is of that size."""
    return [one._replace(size=size) if 0.8 < one.size / size < 1.25 else one for one in found]


def detector_input(picture: Array) -> Array:
    return cv2.LUT(picture, LOG_LEVELS)


def unfold_cells(output: Array) -> Array:
    """The network answers for four cells at each step: lay them out as (count, 4, rows, columns)."""
    count, _, rows, columns = output.shape
    cells = output.reshape(count, 4, 2, 2, rows, columns).swapaxes(2, 4).swapaxes(3, 4).swapaxes(4, 5)
    return cells.reshape(count, 4, 2 * rows, 2 * columns)


def _factor_for(size: float) -> float:
    """How much to shrink dice of this size. A power of two saves a resize."""
    halvings = math.log2(size / WORKING_EDGE)
    return 2.0 ** round(halvings) if abs(halvings - round(halvings)) < 0.12 else size / WORKING_EDGE


def regions_of(pyramid: Pyramid, size: float, within: Box | None) -> Regions:
    factor = _factor_for(size)
    left, top, right, bottom = (
        max(0, round(at / factor)) for at in within or (0, 0, pyramid.width, pyramid.height)
    )
    fits = min(pyramid.width, pyramid.height) >= factor
    tray = pyramid.shrunk(factor)[top:bottom, left:right] if fits else np.zeros(0)
    grey = cv2.cvtColor(tray, cv2.COLOR_BGR2GRAY) if tray.size else np.zeros((1, 1), np.uint8)
    return Regions(detector_input(grey), left, top, factor)


class Detector:
    def __init__(self, folder: Path = MODEL_FOLDER) -> None:
        self.network = Network(folder / "detector.onnx")

    def find(
        self,
        pyramid: Pyramid,
        smallest: float,
        largest: float,
        least_score: float = 0.25,
        within: Box | None = None,
    ) -> list[Candidate]:
        """Candidates with edges in about this range of pixels, the best first."""
        factor = _factor_for(smallest)
        box, found = within or (0, 0, pyramid.width, pyramid.height), []
        while min(box[2] - box[0], box[3] - box[1]) / factor >= MIDDLE_EDGE:
            left, top, right, bottom = (max(0, round(at / factor)) for at in box)
            found += [
                Candidate(
                    (left + x + 0.5) * factor - 0.5, (top + y + 0.5) * factor - 0.5, size * factor, score
                )
                for x, y, size, score in self._scan(
                    pyramid.shrunk(factor)[top:bottom, left:right], least_score
                )
            ]
            if factor * 2 * WORKING_EDGE >= largest:
                break
            factor *= 2
        return _strongest(found)

    def find_among(
        self, pyramid: Pyramid, size: float, parts: Sequence[Box], zoom: float = 1
    ) -> list[Candidate]:
        """Where the size is known and there is little but dice, even a faint find is worth a look."""
        found = [
            one
            for box in parts
            for one in self.find(pyramid, size / zoom, 0, _FAINT_SCORE, box)
            if one.score > _TRAY_SCORE or not _is_on_rim(one, box)
        ]
        return [
            one
            for one in sorted(found, key=lambda one: -one.score)
            if 1 / SIZE_RANGE < one.size / size < SIZE_RANGE
        ]

    def _scan(self, picture: Array, least_score: float) -> list[Candidate]:
        found = []
        for top in range(0, picture.shape[0], _TILE):
            for left in range(0, picture.shape[1], _TILE):
                x0, y0 = max(0, left - _TILE_MARGIN), max(0, top - _TILE_MARGIN)
                tile = picture[y0 : top + _TILE + _TILE_MARGIN, x0 : left + _TILE + _TILE_MARGIN]
                found += [
                    Candidate(x + x0, y + y0, size, score)
                    for x, y, size, score in self._peaks(tile, least_score)
                    if left - CELL <= x + x0 < left + _TILE + CELL
                    and top - CELL <= y + y0 < top + _TILE + CELL
                ]
        return found

    def _peaks(self, picture: Array, least_score: float) -> list[Candidate]:
        logits, across, down, log_size = unfold_cells(self.network(detector_input(picture)[None]))[0]
        peaks = (logits >= cv2.dilate(logits, np.ones((3, 3), np.uint8))) & (
            logits > math.log(least_score / (1 - least_score))
        )
        rows, columns = np.nonzero(peaks)
        xs, ys = (columns + 0.5 + across[peaks]) * CELL - 0.5, (rows + 0.5 + down[peaks]) * CELL - 0.5
        sizes, scores = MIDDLE_EDGE * np.exp(log_size[peaks].clip(-1, 1)), 1 / (1 + np.exp(-logits[peaks]))
        return list(map(Candidate._make, np.stack([xs, ys, sizes, scores], 1).tolist()))


def _is_on_rim(found: Candidate, box: Box) -> bool:
    """Where the network is left to guess what lies beyond, and often guesses a die."""
    left, top, right, bottom = box
    return min(found.x - left, found.y - top, right - found.x, bottom - found.y) < found.size / 4


def _strongest(found: list[Candidate]) -> list[Candidate]:
    if len(found) < 2:
        return found
    ranked = sorted(found, key=lambda candidate: -candidate.score)[:_MOST_CANDIDATES]
    xs, ys, sizes, _ = np.array(ranked).reshape(-1, 4).T
    ratios = sizes / sizes[:, None]
    same = (np.hypot(xs - xs[:, None], ys - ys[:, None]) < 0.4 * sizes) & alike_in_size(ratios)
    beaten = np.tril(same, -1).any(1)
    return [candidate for candidate, is_beaten in zip(ranked, beaten, strict=True) if not is_beaten]
