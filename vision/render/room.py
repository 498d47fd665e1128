"""What a bar's light and a cheap camera do to video over time."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render.dice_sets import hsv
from vision.render.grounds import log_uniform, noise
from vision.render.sprite import soften

Light = Callable[[float], Array]  # from a time to gains: one, three, or a picture of them
_COARSE = 4.0  # pixels to a die's edge in a picture of gains


class Room:
    """A random choice of troubles. `edge` is a die's, in pixels."""

    def __init__(
        self,
        rng: Generator,
        size: tuple[int, int],
        edge: float,
        hand_held: bool = False,
        knocked: bool = False,
    ) -> None:
        self._rng, self._size, self._edge = rng, size, edge
        self._shape = tuple(round(side * _COARSE / edge) + 1 for side in size[::-1])
        chances = {self._shadows: 0.22, self._sunlight: 0.1, self._spots: 0.12, self._flashes: 0.12}
        chances |= {self._flicker: 0.08, self._exposure: 0.25, self._television: 0.08}
        self._lights = [make() for make, chance in chances.items() if rng.random() < chance]
        self._uneven = np.exp(noise(rng, self._shape, 40) * np.float32(rng.uniform(0, 0.2)))[..., None]
        self._uneven = (self._uneven * np.exp(rng.normal(0, 0.07, 3))).astype(np.float32)
        self._focus = self._bursts(0.33, 1.5) if rng.random() < 0.08 else lambda time: 0.0
        self._sway = rng.normal(0, 1, (2, 3, 3)) * np.array([[[3]], [[log_uniform(rng, 0.03, 0.4)]]])
        self._shaking = (lambda time: 1.0) if hand_held else self._bursts(0.4, 4, chance=0.25)
        self._knock_at, self._knock = rng.uniform(0.3, 4) if knocked else np.inf, rng.normal(0, 1.8, 2)
        self._grain = log_uniform(rng, 0.5, 4) * noise(rng, (size[1] + 32, size[0] + 32, 3), 1)

    def view(self, time: float) -> Array:
        """The 2×3 map from a steady picture to the one that is taken."""
        rates, sizes = self._sway
        x, y, turn = self._shaking(time) * (
            sizes * np.sin(rates * (1, 2, 5) * time + 9 * sizes) / (1, 2, 6)
        ).sum(1)
        view = cv2.getRotationMatrix2D((self._size[0] / 2, self._size[1] / 2), 2 * turn, 1)
        view[:, 2] += self._edge * (np.array([x, y]) + self._knock * (time > self._knock_at))
        return view

    def __call__(self, picture: Array, time: float) -> Array:
        gains = self._uneven
        for light in self._lights:
            gains = gains * light(time)
        picture = cv2.multiply(picture, cv2.resize(gains.astype(np.float32), self._size), dtype=cv2.CV_32F)
        if self._shaking(time) or time > self._knock_at:
            picture = cv2.warpAffine(picture, self.view(time), self._size, borderMode=cv2.BORDER_REPLICATE)
        if blur := self._focus(time):
            picture = soften(picture, 0.09 * self._edge * blur)
        top, left = self._rng.integers(32, size=2)
        grain = self._grain[top : top + self._size[1], left : left + self._size[0]]
        return cv2.add(picture, grain, dtype=cv2.CV_8U)

    def _bursts(self, length: float, period: float, chance: float = 1) -> Callable[[float], float]:
        """Rises from 0 to 1 and falls again, once in each period."""
        phase, on = self._rng.uniform(0, period), self._rng.random() < chance
        return lambda time: (
            on * float(np.sin(np.pi * into)) if (into := (time + phase) % period / length) < 1 else 0
        )

    def _drifting(self, field: Array, edges_a_second: float) -> Light:
        heading = self._rng.uniform(0, 2 * np.pi)
        step = _COARSE * edges_a_second * np.array([np.cos(heading), np.sin(heading)])

        def light(time: float) -> Array:
            move = np.column_stack([np.eye(2), step * time])
            moved = cv2.warpAffine(field, move, self._shape[::-1], borderMode=cv2.BORDER_REFLECT)
            return moved.reshape(*self._shape, -1)

        return light

    def _shadows(self) -> Light:
        """Of people who pass between the lamp and the table."""
        rng = self._rng
        shade = (noise(rng, (200, 200), rng.uniform(15, 70)) * log_uniform(rng, 1, 10)).clip(0, 1)
        return self._drifting(1 - np.float32(rng.uniform(0.2, 0.6)) * shade, log_uniform(rng, 2, 30))

    def _sunlight(self) -> Light:
        """Through a blind or through leaves."""
        rng = self._rng
        lit = (8 * noise(rng, (200, 200), rng.uniform(4, 25), rng.uniform(4, 60)) - 3).clip(0, 1)
        return self._drifting(0.85 + np.float32(rng.uniform(0.3, 0.8)) * lit, log_uniform(rng, 0.2, 6))

    def _spots(self) -> Light:
        """From a mirror ball or a fruit machine."""
        rng, field = self._rng, np.full((160, 160, 3), 0.9, np.float32)
        radius = log_uniform(rng, 1.8, 14)
        power = 1 + 3 * (radius < 4)  # a narrow beam is bright
        for x, y in rng.integers(160, size=(int(8 + 120 / radius), 2)).tolist():
            colour = 0.9 + power * rng.uniform(0.3, 1) * hsv(rng.random(), rng.uniform(0.4, 1), 1)
            cv2.circle(field, (x, y), round(radius), colour.tolist(), -1)
        return self._drifting(soften(field, radius / 5), log_uniform(rng, 3, 25))

    def _flashes(self) -> Light:
        rng = self._rng
        on, power = self._bursts(rng.uniform(0.04, 0.15), rng.uniform(1.2, 3)), rng.uniform(0.6, 2.5)
        return lambda time: np.array(1 + power * (on(time) > 0))

    def _flicker(self) -> Light:
        """Mains lighting under a rolling shutter."""
        depth, bands, rate = self._rng.uniform((0.04, 0, 1), (0.16, 5, 9))
        rows = np.linspace(0, bands, self._shape[0])[:, None, None]
        return lambda time: 1 + depth * np.sin(2 * np.pi * (rows + rate * time))

    def _exposure(self) -> Light:
        depth, rate, phase = self._rng.uniform((0.03, 1, 0), (0.3, 7, 7))
        return lambda time: np.array(1 + depth * np.sin(rate * time + phase))

    def _television(self) -> Light:
        colours, shot = self._rng.uniform(0.75, 1.15, (32, 3)), self._rng.uniform(0.4, 1.5)
        return lambda time: colours[int(time / shot) % len(colours)]
