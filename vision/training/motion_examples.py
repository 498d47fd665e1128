"""Cutting training videos into the motion network's inputs, targets and weights."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render.stage import Cause
from vision.tracking.grid import CELL
from vision.tracking.limits import STEP
from vision.tracking.motion import CENTRE, CUP, HAND, HELD, MAPS, RESTING, TUMBLING
from vision.training.dataset import Example
from vision.training.videos import CAUSE, CORNERS, FRAME, KEY, SHOWN, SIZE, Video, X, Y

SIDE = 96
_MOST_FRAMES = 14  # of a video
_CROPS = 2  # of the same frames, which take as long to decode as to cut
_CELLS = (np.arange(SIDE // CELL, dtype=np.float32) + 0.5) * CELL
_STILL, _MOVED = 0.02, 0.06  # die edges that a corner has gone; between them, either answer will do
_GONE, _FINDABLE = 0.12, 0.35  # shares of a die that no hand hides


def motion_examples(videos: Sequence[Video], rng: Generator) -> Iterator[Example]:
    for video in videos:
        steps = np.diff(video.times, prepend=-1)
        following = np.flatnonzero(steps < 1.5 * steps.min())
        # The end of a roll is the hardest to call, and the most is lost by calling it wrongly.
        rolling = np.isin(following, rolling_frames(video)[:, None] + np.arange(3))
        keys = rng.random(len(following)) / (1 + 1.5 * rolling)
        for now in following[keys.argsort()[:_MOST_FRAMES]].tolist():
            moments = _moments(video, now, rng)
            frames = np.dstack([video.frame(at) for at in moments])
            for _ in range(_CROPS):
                yield _example(video, moments, frames, rng)


def travel(now: Array, earlier: Array) -> Array:
    """How far the farthest corner has gone, for rows of a video's dice."""
    steps = (now[..., CORNERS] - earlier[..., CORNERS]).reshape(*now.shape[:-1], 4, 3)
    return np.linalg.norm(steps, axis=-1).max(-1)


def rolling_frames(video: Video) -> Array:
    thrown = video.dice[video.dice[:, CAUSE] == Cause.THROW]
    thrown = thrown[np.argsort(thrown[:, KEY], kind="stable")]
    return np.unique(thrown[1:, FRAME][travel(thrown[1:], thrown[:-1]) > _STILL]).astype(int)


def _moments(video: Video, now: int, rng: Generator) -> tuple[int, int, int]:
    """The numbers of the frame, the earlier one and the background."""
    gap = STEP * rng.choice([0.98, 2, 4, 0], p=[0.65, 0.25, 0.08, 0.02])
    earlier = max(int(np.searchsorted(video.times, video.times[now] - gap, "right")) - 1, 0)
    earlier = earlier if video.is_whole else max(earlier, now - 1)
    rests = video.starts[video.starts <= earlier]
    background = rng.choice([rests[-1], rng.choice(rests), rng.integers(earlier + 1)], p=[0.65, 0.1, 0.25])
    return now, earlier, int(background)


def _example(video: Video, moments: tuple[int, int, int], frames: Array, rng: Generator) -> Example:
    now, earlier, _ = moments
    rows, columns = video.covers.shape[1:3]
    top, left = (int(rng.integers(side - SIDE // CELL + 1)) for side in (rows, columns))
    dice = video.dice[video.dice[:, FRAME] == now]
    if len(dice) and rng.random() < 0.5:
        x, y = dice[rng.integers(len(dice)), X : Y + 1] / CELL - rng.uniform(2, SIDE / CELL - 2, 2)
        top, left = int(np.clip(y, 0, rows - SIDE // CELL)), int(np.clip(x, 0, columns - SIDE // CELL))
    target, weight = _die_maps(dice, video.dice[video.dice[:, FRAME] == earlier], left, top)
    covers = video.covers[now, top : top + SIDE // CELL, left : left + SIDE // CELL] / np.float32(255)
    target[HAND], target[CUP] = covers[..., 0], covers[..., 1]
    return frames[top * CELL : top * CELL + SIDE, left * CELL : left * CELL + SIDE], target, weight


def _die_maps(dice: Array, earlier: Array, left: int, top: int) -> tuple[Array, Array]:
    target = np.zeros((len(MAPS), len(_CELLS), len(_CELLS)), np.float32)
    weight = np.ones_like(target)
    for die in dice[dice[:, SHOWN] > _GONE]:
        x, y, size = die[X] - left * CELL, die[Y] - top * CELL, die[SIZE]
        beyond = max(-x, -y, x - SIDE, y - SIDE) / size
        if beyond > 0.8:
            continue
        squares = (_CELLS - x.clip(0, SIDE)) ** 2 + (_CELLS[:, None] - y.clip(0, SIDE)) ** 2
        heat = np.exp((squares.min() - squares) / (2 * max(0.27 * size, 0.55 * CELL) ** 2))
        disc = np.clip((max(0.6 * size, CELL) - np.sqrt(squares)) / CELL + 0.6, 0, 1)
        kinds = _kinds(die, earlier[earlier[:, KEY] == die[KEY]])
        if die[SHOWN] < _FINDABLE or beyond > 0.25:
            weight[[*kinds, CENTRE]] *= disc == 0
            continue
        target[CENTRE] = np.maximum(target[CENTRE], heat)
        if len(kinds) > 1:
            weight[kinds] *= disc == 0
        else:
            target[kinds[0]] = np.maximum(target[kinds[0]], disc)
    return target, np.maximum(weight, target > 0.5)


def _kinds(die: Array, earlier: Array) -> list[int]:
    """The maps that it may be on."""
    if die[CAUSE] == Cause.GRIP:
        return [HELD]
    moved = travel(die, earlier[0]) if len(earlier) else np.inf
    unseen = len(earlier) == 0 or earlier[0, SHOWN] < _GONE
    if moved < _STILL or die[CAUSE] == Cause.NOTHING:
        return [RESTING]
    moving = TUMBLING if die[CAUSE] == Cause.THROW else HELD
    # A die that was hidden, and has hardly moved, looks as if it lay there.
    return [RESTING, moving] if moved < (0.5 if unseen else _MOVED) else [moving]
