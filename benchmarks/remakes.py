"""Ways in which somebody else might have videoed the same throws: framed, exposed and timed otherwise."""

import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.scene import Place


class Frame(NamedTuple):
    picture: Array
    time: float
    number: int  # in the video as it was labelled


@dataclass(frozen=True)
class Take:
    frames: Sequence[Frame]
    dice: Sequence[Place]  # where they come to lie
    first_rest: float  # seconds

    @property
    def die_size(self) -> float:
        return statistics.median(die.size for die in self.dice)

    @property
    def size(self) -> Array:
        return np.array(self.frames[0].picture.shape[1::-1])

    def each(self, change: Callable[[Array, float], Array]) -> "Take":
        changed = [frame._replace(picture=change(frame.picture, frame.time)) for frame in self.frames]
        return replace(self, frames=changed)

    def scaled(self, factor: float) -> "Take":
        way = cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC
        take = self.each(lambda picture, _: cv2.resize(picture, None, None, factor, factor, way))
        return replace(
            take, dice=[Place(die.x * factor, die.y * factor, die.size * factor) for die in self.dice]
        )

    def cropped(self, margins: Array) -> "Take":
        """To so many die edges left of, above, right of and below the dice."""
        middles, room = np.array([(die.x, die.y) for die in self.dice]), margins * self.die_size
        left, top = (middles.min(0) - room[:2]).clip(0).astype(int).tolist()
        right, bottom = (middles.max(0) + room[2:]).astype(int).tolist()
        take = self.each(lambda picture, _: picture[top:bottom, left:right].copy())
        return replace(take, dice=[Place(die.x - left, die.y - top, die.size) for die in self.dice])


Way = Callable[[Take, Generator], Take]


def as_it_is(take: Take, rng: Generator) -> Take:
    return take


def tight(take: Take, rng: Generator) -> Take:
    return take.cropped(rng.permutation([1, 1.6, 4, 4]))


def close(take: Take, rng: Generator) -> Take:
    return take.cropped(rng.uniform(1.5, 3, 4)).scaled(rng.uniform(60, 90) / take.die_size)


def far(take: Take, rng: Generator) -> Take:
    return take.scaled(rng.uniform(17, 21) / take.die_size)


def askew(take: Take, rng: Generator) -> Take:
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
    inside = corners + (1 - 2 * corners) * rng.uniform(0, 0.06, (4, 2))
    view = cv2.getPerspectiveTransform(*((one * take.size).astype(np.float32) for one in (inside, corners)))
    return take.each(lambda picture, _: cv2.warpPerspective(picture, view, picture.shape[1::-1]))


def hand_held(take: Take, rng: Generator) -> Take:
    phases, hertz, sways = rng.uniform(0, 7, (4, 3)), np.array([0.3, 1.1, 3.7]), np.array([1, 0.35, 0.08])

    def sway(picture: Array, time: float) -> Array:
        *shift, turn, zoom = np.sin(phases + 2 * np.pi * hertz * time) @ sways
        view = cv2.getRotationMatrix2D((take.size / 2).tolist(), 0.7 * turn, 1.04 + 0.008 * zoom)
        view[:, 2] += 0.011 * take.size.min() * np.array(shift)
        return cv2.warpAffine(picture, view, picture.shape[1::-1], borderMode=cv2.BORDER_REFLECT)

    return take.each(sway)


def other_colours(take: Take, rng: Generator) -> Take:
    return take.each(lambda picture, _: picture[::-1].take([1, 2, 0], 2))


def compressed(take: Take, rng: Generator) -> Take:
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(20, 35))]
    return take.each(lambda picture, _: np.array(cv2.imdecode(cv2.imencode(".jpg", picture, quality)[1], 1)))


def with_a_clock(take: Take, rng: Generator) -> Take:
    scale = take.size[0] / 700
    corner = 8, round(34 * scale)
    return take.each(
        lambda picture, time: cv2.putText(
            picture.copy(), f"21:14:{time:05.2f}", corner, 0, scale, (255,) * 3, 2
        )
    )


def warming_up(take: Take, rng: Generator) -> Take:
    def gains(time: float) -> Array:
        return min(1, 0.03 + time / 0.7) * (1 + np.array([0.3, 0, -0.3]) * max(0, 1 - time / 1.2))

    return take.each(lambda picture, time: cv2.transform(picture, np.diag(gains(time))))


def overexposed(take: Take, rng: Generator) -> Take:
    gain = rng.uniform(1.4, 1.7)
    return take.each(lambda picture, _: cv2.convertScaleAbs(picture, alpha=gain))


def gloomy(take: Take, rng: Generator) -> Take:
    def expose(picture: Array, time: float) -> Array:
        return cv2.addWeighted(
            picture, 0.33, rng.standard_normal(picture.shape, np.float32), 4, 0, dtype=cv2.CV_8U
        )

    return take.each(expose)


def smeared(take: Take, rng: Generator) -> Take:
    """By a webcam that hides its noise in the mean of several frames."""
    mean = take.frames[0].picture.astype(np.float32)
    return take.each(lambda picture, _: cv2.accumulateWeighted(picture, mean, 0.55).astype(np.uint8))


def cut_late(take: Take, rng: Generator) -> Take:
    """It begins with the dice in the hand, or in the air."""
    start = take.first_rest - rng.uniform(0.7, 1.5)
    return replace(take, frames=[frame for frame in take.frames if frame.time >= start])


def slowed(take: Take, rng: Generator) -> Take:
    return _timed(take, rng.uniform(1.7, 3))


def hurried(take: Take, rng: Generator) -> Take:
    return _timed(take, 1 / 1.5)


def _timed(take: Take, factor: float) -> Take:
    return replace(take, frames=[frame._replace(time=frame.time * factor) for frame in take.frames])


def half_the_frames(take: Take, rng: Generator) -> Take:
    return replace(take, frames=take.frames[rng.integers(2) :: 2])


def each_frame_twice(take: Take, rng: Generator) -> Take:
    half = np.diff([frame.time for frame in take.frames]).min() / 2  # a webcam's frames come unevenly
    return replace(
        take, frames=[frame._replace(time=frame.time + later) for frame in take.frames for later in (0, half)]
    )


# A remake has one of each, in this order.
FRAMINGS: list[Way] = [tight, close, far, askew, hand_held, other_colours]
CAMERAS: list[Way] = [as_it_is, compressed, with_a_clock, warming_up, overexposed, gloomy, smeared]
TIMINGS: list[Way] = [as_it_is, cut_late, slowed, hurried, half_the_frames, each_frame_twice]
