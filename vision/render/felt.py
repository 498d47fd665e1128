"""Where dice can lie in the simulated tray."""

import cmath
import itertools
import math
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render.block import Pose
from vision.render.dimensions import TrayDimensions
from vision.render.stage import Cause, Stage
from vision.render.tumble import CLEARANCE, Floor, roll_paths
from vision.scene import Zone


class Felt:
    def __init__(self, stage: Stage, tray: TrayDimensions, rng: Generator) -> None:
        self.tray, self.ids = tray, itertools.count(1)
        self._stage, self._rng = stage, rng
        corner = np.array([tray.width, tray.depth]) / 2 - 0.68 * tray.die
        self.floor = Floor(np.array([0, tray.rail_depth]) - corner, corner, tray.die)

    def zone(self, pose: Pose) -> Zone:
        return Zone.RAIL if pose.centre[1] < self.tray.rail_depth - self.tray.depth / 2 else Zone.FELT

    def taken(self) -> Array:
        """Where dice lie."""
        stage = self._stage
        lying = [pose for key, pose in stage.poses.items() if stage.causes.get(key) is not Cause.GRIP]
        return np.array([pose.centre[:2] for pose in lying]).reshape(-1, 2)

    def lying(self, value: int, spot: Array, zone: Zone = Zone.FELT) -> Pose:
        tray = self.tray
        if zone is Zone.RAIL:
            return Pose.lying(value, spot[0], spot[1], self._rng.normal(0, 0.1), tray.die, tray.rail_height)
        return Pose.lying(value, spot[0], spot[1], self._rng.uniform(0, 2 * np.pi), tray.die)

    def free_spot(self, zone: Zone, room: float = 0) -> Array:
        """The first gap along the rail, or a place on the felt with the most room up to `room` mm."""
        floor, clear = self.floor, CLEARANCE * self.tray.die
        if zone is Zone.RAIL:
            xs = np.arange(0.75 * floor.low[0], floor.high[0], 1.1 * clear)
            options = np.stack([xs, np.full_like(xs, (self.tray.rail_depth - self.tray.depth) / 2)], 1)
        else:
            inset = np.minimum(room, (floor.high - floor.low) / 2.01)
            options = self._rng.uniform(floor.low + inset, floor.high - inset, (60, 2))
            clear = 1.5 * clear + room
        gaps = np.linalg.norm(options[:, None] - self.taken(), axis=2).min(1, initial=clear)
        return options[gaps.argmax()]

    def roll(self, count: int, start: Array, aim: Array) -> Array:
        return roll_paths(self._rng, count, start, aim, self.taken(), self.floor)

    def roll_across(self, count: int) -> Array:
        """From the near wall."""
        rng, high = self._rng, self.floor.high
        side = rng.choice([-1, 1])
        start = high * (side * rng.uniform(0.45, 0.7), 0.85)
        return self.roll(count, start, high * (-side * rng.uniform(0, 0.4), rng.uniform(-0.4, 0.1)))

    def scatter(self, values: list[int]) -> None:
        for value, spot in zip(values, self.roll_across(len(values))[-1], strict=True):
            self._stage.poses[next(self.ids)] = self.lying(value, spot)

    def pack(self, values: Sequence[int], columns: int, heading: float, pitch: float = 1.01) -> None:
        """Pushed into a row or a block, with keys from 0. `pitch` is in die edges."""
        edge = self.tray.die
        for key, value in enumerate(values):
            cell = complex(key % columns - 1, key // columns - (len(values) - 1) // columns // 3 * 2)
            at = cell * cmath.rect(pitch * edge, heading)
            self._stage.poses[key] = Pose.lying(value, at.real, at.imag, heading + key * np.pi / 2, edge)

    def pack_at_random(self, values: Sequence[int], rng: Generator) -> None:
        """In five rows at most."""
        columns = max(rng.choice([2, 3, 5]), math.ceil(len(values) / 5))
        self.pack(values, columns, rng.uniform(0, 2 * np.pi), rng.uniform(1, 1.1))
