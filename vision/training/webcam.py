"""What a cheap camera and its software make of the room's picture, in a training video."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render.grounds import ink, log_uniform
from vision.render.sprite import soften


class Webcam:
    """Gives JPEGs that are `finer` times smaller than the `ground`."""

    def __init__(self, rng: Generator, ground: Array, finer: int) -> None:
        self._rng, self._finer, self._blur = rng, finer, log_uniform(rng, 0.3, 1.4)
        exposure = np.clip(90 / (ground.mean() + 1), 1, 1.6) if rng.random() < 0.6 else 1
        self._gain = exposure * rng.choice([1, 0.36, 1.5], p=[0.74, 0.14, 0.12]) * rng.uniform(0.8, 1.15)
        levels = np.linspace(0, 1, 256)
        levels += rng.uniform(-0.3, 1) * (levels * levels * (3 - 2 * levels) - levels) * (self._gain > 0.7)
        self._curve = (255 * levels).round().astype(np.uint8)
        self._noise = log_uniform(rng, 0.2, 2)
        self._quality = int(rng.integers(85, 99) if rng.random() < 0.85 else rng.integers(55, 85))
        # Seconds over which it hides its noise in a running mean, and in which its exposure settles.
        self._smear = rng.uniform(0.015, 0.06) if rng.random() < 0.15 else 1e-6
        self._warm_up = rng.uniform(0.3, 1) if rng.random() < 0.1 else 1e-6
        self._first_gains = np.exp(rng.normal(0, 0.2, 3)) * rng.uniform(0.3, 1.2)
        self._mean, self._time = ground, -math.inf
        self._clocks = [_Clock(rng, ground) for _ in range(rng.choice(3, p=[0.75, 0.15, 0.1]))]
        self.in_view = _between_bars(rng, ground) if rng.random() < 0.1 else np.ones(ground.shape[:2], bool)

    def __call__(self, picture: Array, time: float) -> bytes:
        kept = math.exp((self._time - time) / self._smear)
        self._mean, self._time = cv2.addWeighted(self._mean, kept, picture, 1 - kept, 0), time
        gains = 1 + (self._first_gains - 1) * math.exp(-time / self._warm_up)
        picture = soften(cv2.transform(self._mean, np.diag(gains)), self._blur * self._rng.uniform(0.9, 1.1))
        picture[~self.in_view] = 0
        for clock in self._clocks:
            clock.draw(picture, time)
        small = cv2.resize(picture, None, None, 1 / self._finer, 1 / self._finer, cv2.INTER_AREA)
        grain = self._rng.random(small.shape, np.float32)
        small = cv2.addWeighted(
            small, self._gain, grain, 3.5 * self._noise, -1.75 * self._noise, dtype=cv2.CV_8U
        )
        options = [cv2.IMWRITE_JPEG_QUALITY, self._quality, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, 0x111111]
        return cv2.imencode(".jpg", cv2.LUT(small, self._curve), options)[1].tobytes()


class _Clock:
    """Or a count of frames, written over the picture. Its digits are about as big as dice, and flicker."""

    def __init__(self, rng: Generator, ground: Array) -> None:
        height, width = ground.shape[:2]
        self._scale, self._weight = log_uniform(rng, 0.17, 0.9), int(rng.integers(1, 3))
        row = rng.choice([30 * self._scale + 2, height - 3, rng.uniform(0, height)])
        self._corner = round(rng.uniform(0, 0.6) * width), round(row)
        self._colour = (255, 255, 255) if rng.random() < 0.6 else ink(rng)
        self._start = "".join(rng.choice(list("0123456789:: -FPS"), rng.integers(9)))

    def draw(self, picture: Array, time: float) -> None:
        text = f"{self._start}{time:05.2f}"
        cv2.putText(picture, text, self._corner, 0, self._scale, self._colour, self._weight, cv2.LINE_AA)


def _between_bars(rng: Generator, ground: Array) -> Array:
    """A video of another shape is padded with black."""
    mask, width = np.ones(ground.shape[:2], bool), int(rng.integers(8, 44))
    lines = mask if rng.random() < 0.6 else mask.T
    lines[:width] = lines[-width:] = False
    return mask
