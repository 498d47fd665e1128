"""The arrival model's examples: what the tracker would ask of it in a video, and the true answers."""

import itertools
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
from vision.tracking.arrival import ROLES, facts, features
from vision.tracking.grid import CELL, EDGE, STRIDE
from vision.tracking.history import History
from vision.tracking.limits import DIE_PIXELS, SAME_PLACE, STEP
from vision.tracking.motion import HELD, MAPS, TUMBLING, MotionDetector
from vision.tracking.waiting import reason_to_wait
from vision.training.arrival_labels import STAYED, Truth
from vision.training.colours import colour_mix
from vision.training.motion_examples import rolling_frames
from vision.training.shards import Shards
from vision.training.videos import FRAME, Video, X, Y

_OVERLOOKED = 0.025  # of the dice, by the reader, for which these videos are too small
_SPOILT = 0.4  # of the acts
_CROPPED = 0.45  # of the acts that are seen from their start
_ASKED = {True: 0.7, False: 0.04}  # of the frames at rest, by whether the one before was not


class Question(NamedTuple):
    """About all the places of one scene."""

    features: Array  # (place, frame, feature), in half precision
    facts: Array  # (place, fact)
    labels: Array  # (place, frame)
    is_missing: bool  # a thrown die


class _Biased(Network):
    """It makes more mistakes, as it does on real video."""

    bias = np.zeros(len(MAPS))
    confusion = -np.inf  # the log odds that a die in a hand is taken to tumble

    def planar(self, pictures: Array) -> Array:
        logits = super().planar(pictures) + self.bias.astype(np.float32)[:, None, None]
        logits[:, TUMBLING] = np.logaddexp(logits[:, TUMBLING], logits[:, HELD] + self.confusion)
        return logits


def questions_of(videos: Shards[Video], count: int, network: Path, workers: int) -> list[list[Question]]:
    """Those of each of the first `count` shards."""
    with multiprocessing.get_context("spawn").Pool(workers, cv2.setNumThreads, (1,)) as pool:
        done = pool.imap(partial(_questions_of_shard, videos, network), range(count))
        return list(tqdm(done, "motion maps", count, disable=None))


def _questions_of_shard(videos: Shards[Video], path: Path, number: int) -> list[Question]:
    network, rng = _Biased(path), np.random.default_rng([videos.seed, number])
    return [one for video in videos[number] if video.is_whole for one in _questions(network, video, rng)]


def _questions(network: _Biased, whole: Video, rng: Generator) -> Iterator[Question]:
    """From the rest before each act, or from the middle of one, with the tracker's own maps."""
    ends = [*whole.starts[1:], len(whole.times) - 1]
    for act, start in enumerate(whole.starts):
        end = ends[min(act + (rng.random() < 0.15), len(ends) - 1)]
        first = int(rng.integers(start, ends[act])) if rng.random() < 0.25 else start
        video = _cropped(whole, end, rng) if first == start and rng.random() < _CROPPED else whole
        frames = _looked_at(video.times, first, end, rng)
        # Dice that have all stopped when a video begins were not thrown in it.
        mid_throw = first > start and np.isin(frames[1:2], rolling_frames(video)).any()
        truth, is_spoilt = Truth(video, start if mid_throw else first), rng.random() < _SPOILT
        from_rest = rng.random() < 0.7 and not mid_throw
        known = _read(truth, first, rng) & from_rest
        network.bias = rng.normal(0, is_spoilt * 0.9, len(MAPS))
        network.confusion = rng.normal(-1, 1) if is_spoilt and rng.random() < 0.5 else -np.inf
        at_rest, *pictures = _refilmed([video.frame(at) for at in (start, *frames)], is_spoilt, rng)
        detector = MotionDetector(network, pictures[0])
        if from_rest:
            detector.background = at_rest
        motions = (detector.see(one, video.times[at]) for one, at in zip(pictures, frames, strict=True))
        history, waited = History(next(motions), np.ones(video.covers.shape[1:3], bool), from_rest), False
        for count, motion in enumerate(motions, 2):
            history.add(motion)
            may_be_thrown = np.isfinite(max(history.tumbled_at, history.cup_at))
            waits = bool(
                reason_to_wait(history, truth.places[first, known], detector.changed_at, may_be_thrown)
            )
            if count == len(frames) or (not waits and rng.random() < _ASKED[waited]):
                yield from _asked(history, truth, frames[:count], known, rng)
            waited = waits


def _cropped(video: Video, end: int, rng: Generator) -> Video:
    """Round the dice as they lie at the `end`, or round some of them, so that the rest roll out of view."""
    places = rng.permutation(video.dice[video.dice[:, FRAME] == end, X : Y + 1])
    places = places[: len(places) - rng.choice([0, 1, 2], p=[0.5, 0.35, 0.15])]
    if not len(places):
        return video
    limit, margins = CELL * np.array(video.covers.shape[2:0:-1]), DIE_PIXELS * rng.uniform(0.6, 3, (2, 2))
    low, high = places.min(0) - margins[0], places.max(0) + margins[1]
    size = (STRIDE * np.ceil((high - low) / STRIDE)).clip(3 * STRIDE, limit)
    corner = (low - rng.random(2) * (size - high + low)).clip(0, limit - size)
    return video.cropped(*(np.append(corner, size) // CELL).astype(int).tolist())


def _refilmed(pictures: list[Array], is_spoilt: bool, rng: Generator) -> list[Array]:
    """In other colours. A spoilt video is also soft, smeared, and too bright or too dark."""
    mix = colour_mix(rng)
    if is_spoilt:
        mix, blur, smear = mix * np.exp(rng.normal(0, 0.3)), rng.uniform(0.2, 0.9), 0.5 * rng.random() ** 2
        pictures[2:] = [
            cv2.addWeighted(before, smear, now, 1 - smear, 0)
            for before, now in itertools.pairwise(pictures[1:])
        ]
        pictures = [cv2.GaussianBlur(one, (0, 0), blur) for one in pictures]
    return [cv2.transform(one, mix) for one in pictures]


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


def _read(truth: Truth, frame: int, rng: Generator) -> Array:
    """Which dice the reader would find."""
    chances = np.where(truth.held[frame], 0.3, 1 - _OVERLOOKED)
    return (truth.shown[frame] > 0.6) & (truth.margins[frame] > 0.1) & (rng.random(len(chances)) < chances)


def _asked(
    history: History, truth: Truth, frames: list[int], known: Array, rng: Generator
) -> Iterator[Question]:
    """`known` are the dice of the last scene."""
    now, places = frames[-1], truth.places
    jumped = np.linalg.norm(np.diff(places[frames], axis=0), axis=2).max(0) > 2 * SAME_PLACE * EDGE
    kept = known & (truth.fates[now] == STAYED) & truth.in_view[now] & ~jumped
    new = _read(truth, now, rng) & ~kept
    groups = [places[now, kept], places[now, new], places[frames[0], known & ~kept]]
    groups.append(history.unread(places[now, kept | new]))
    roles = np.repeat(ROLES, [len(group) for group in groups]).tolist()
    if roles:
        asked = np.concatenate(groups) + rng.normal(0, 0.15, (len(roles), 2))
        yield Question(
            features(history, asked).swapaxes(0, 1).astype(np.float16),
            facts(history, asked, roles).astype(np.float32),
            truth.labels(frames[-len(history.frames) :], asked).T,
            bool((truth.gone[now] | (truth.loose[now] & ~new)).any()),
        )
