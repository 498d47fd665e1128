"""The arrival model's examples: the motion maps over time at places in a video, and what happened there."""

import multiprocessing
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from tqdm import tqdm

from vision.arrays import Array
from vision.network import Network
from vision.render.stage import Cause
from vision.tracking.arrival import Outcome, features
from vision.tracking.history import History
from vision.tracking.limits import DIE_PIXELS, STEP
from vision.tracking.motion import CELL, MotionDetector
from vision.training.colours import colour_mix
from vision.training.motion_examples import rolling_frames, travel
from vision.training.shards import Shards
from vision.training.videos import CAUSE, FRAME, KEY, SHOWN, SIZE, Video, X, Y

EMPTY, STAYED, PLACED, THROWN, TAKEN = range(len(Outcome._fields))
UNSCORED = -100
_AT, _NEAR, _GRABBED = 0.6, 1.0, 1.6  # die edges from a place
_MOST_PLACES = 16


class Series(NamedTuple):
    features: Array  # (frame, feature), in half precision
    labels: Array  # for each frame


def series_of(videos: Shards[Video], count: int, network: Path, workers: int) -> list[list[Series]]:
    """Those of each of the first `count` shards."""
    with multiprocessing.get_context("spawn").Pool(workers, cv2.setNumThreads, (1,)) as pool:
        done = pool.imap(partial(_series_of_shard, videos, network), range(count))
        return list(tqdm(done, "motion maps", count, disable=None))


def _series_of_shard(videos: Shards[Video], path: Path, number: int) -> list[Series]:
    network, rng = Network(path), np.random.default_rng([videos.seed, number])
    return [
        one for video in videos[number] if video.is_whole for one in arrival_examples(network, video, rng)
    ]


def arrival_examples(network: Network, video: Video, rng: Generator) -> Iterator[Series]:
    """From the rest before each act, or from the middle of one, with the tracker's own maps."""
    ends = [*video.starts[1:], len(video.times) - 1]
    for act, start in enumerate(video.starts):
        end = ends[min(act + (rng.random() < 0.3), len(ends) - 1)]
        first = int(rng.integers(start, ends[act])) if rng.random() < 0.25 else start
        frames = _looked_at(video.times, first, end, rng)
        # Dice that have all stopped when a video begins were not thrown in it.
        mid_throw = first > start and np.isin(frames[1:2], rolling_frames(video)).any()
        from_rest = rng.random() < 0.6 and not mid_throw
        mix = colour_mix(rng)
        pictures = [cv2.transform(video.frame(at), mix) for at in frames]
        detector = MotionDetector(network, pictures[0])
        if from_rest:
            detector.background = cv2.transform(video.frame(start), mix)
        motions = (detector.see(one, video.times[at]) for one, at in zip(pictures, frames, strict=True))
        history = History(next(motions), np.ones(video.covers.shape[1:3], bool), from_rest)
        for motion in motions:
            history.add(motion)
        frames = frames[-len(history.frames) :]
        if len(places := _places(history, video.dice[video.dice[:, FRAME] == frames[-1]], rng)):
            labels = _labels(video, start if mid_throw else first, frames, places * CELL)
            series = features(history, places).astype(np.float16)
            yield from (Series(series[:, at].copy(), labels[:, at]) for at in range(len(places)))


def _looked_at(times: Array, first: int, last: int, rng: Generator) -> list[int]:
    """Now and then the camera stalls, or is blind for a while."""
    gap_from = rng.uniform(times[first], times[last])
    gap = rng.choice([0, 0.25, 2.5], p=[0.8, 0.14, 0.06]) * rng.uniform(0.4, 1)
    frames = [first]
    for at in range(first + 1, last + 1):
        in_gap = gap_from < times[at] < min(gap_from + gap, times[last] - 0.2)
        if times[at] - times[frames[-1]] > STEP and not in_gap:
            frames.append(at)
    return frames


def _places(history: History, last_dice: Array, rng: Generator) -> Array:
    """Where dice end, and wherever else the tracker would ask."""
    found = [last_dice[last_dice[:, SHOWN] > 0, X : Y + 1] / CELL, history.now.dice[:, :2]]
    found += [
        rng.permutation(history.vanished)[: _MOST_PLACES // 3],
        history.frames[rng.integers(len(history.frames))].dice[:, :2],
    ]
    places: list[Array] = []
    for place in np.concatenate(found):
        if all(np.hypot(*place - other) * CELL > _AT * DIE_PIXELS for other in places):
            places.append(place)
    return np.array(places[:_MOST_PLACES]).reshape(-1, 2) + rng.normal(
        0, 0.2, (len(places[:_MOST_PLACES]), 2)
    )


def _labels(video: Video, start: int, frames: list[int], places: Array) -> Array:
    """As (frame, place). The tracker does not ask while dice roll, so those frames are not scored."""
    labels = np.full((len(video.times), len(places)), UNSCORED, np.int8)
    lying = video.dice[video.dice[:, FRAME] == video.starts[video.starts <= start][-1], KEY]
    fates: dict[float, int] = {}
    rows: dict[float, Array] = {}
    last_seen: dict[float, Array] = {}
    taken, size = np.zeros(len(places), bool), CELL * np.array(video.covers.shape[2:0:-1])
    for frame in range(start, frames[-1] + 1):
        rolling, nearest = False, np.full(len(places), np.inf)
        label, out = np.full(len(places), EMPTY), np.zeros(len(places), bool)
        for die in video.dice[video.dice[:, FRAME] == frame]:
            key, before = die[KEY], rows.get(die[KEY])
            moved = frame > start and (before is None or travel(die, before) > 0.01)
            if frame == start and key not in lying and die[CAUSE] != Cause.NOTHING and die[SHOWN] < 0.5:
                fates[key] = THROWN if die[CAUSE] == Cause.THROW else PLACED  # it has not been seen yet
            if die[CAUSE] == Cause.GRIP:
                if before is not None and fates.get(key) == THROWN:
                    taken |= np.hypot(*(places - before[X : Y + 1]).T) < _GRABBED * before[SIZE]
                fates[key] = PLACED
            elif moved and die[CAUSE] != Cause.NOTHING:
                fates[key] = THROWN if die[CAUSE] == Cause.THROW else PLACED
                rolling |= die[CAUSE] == Cause.THROW and die[SHOWN] > 0.5
            rows[key] = die
            if _is_in_view(die, size):
                last_seen[key] = die[X : Y + 1]
            else:
                if key in last_seen and fates.get(key) == THROWN:
                    out |= np.hypot(*(places - last_seen[key]).T) < _GRABBED * die[SIZE]
                continue
            apart = np.hypot(*(places - die[X : Y + 1]).T) / max(die[SIZE], 0.8 * DIE_PIXELS)
            if die[CAUSE] != Cause.GRIP or die[SHOWN] > 0.5:
                label[(apart < nearest) & (apart < _NEAR)] = fates.get(key, STAYED)
                nearest = np.minimum(nearest, apart)
        label[(label == EMPTY) & (taken | out)] = TAKEN
        label[(nearest > _AT) & (nearest < _NEAR)] = UNSCORED
        labels[frame] = UNSCORED if rolling else label
    return labels[frames]


def _is_in_view(die: Array, size: Array) -> bool:
    return bool(np.minimum(die[X : Y + 1], size - die[X : Y + 1]).min() > -0.3 * die[SIZE])
