"""A player's arm: it reaches, waits and withdraws, and carries whatever it holds."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render.block import Pose
from vision.render.hand import Cup
from vision.render.skeleton import Build, Gesture, Hand
from vision.render.stage import Cause, Stage
from vision.render.tumble import TICK

Action = Iterator[None]  # changes the stage, and yields once a tick
_FINGERS = 125.0  # mm from the grip to the farthest fingertip, or the far side of a cup


class Arm:
    """It comes from the bottom of the table. Lengths are millimetres."""

    def __init__(self, stage: Stage, rng: Generator, seat: int = 0) -> None:
        self.build = Build()
        self.speed = 900.0  # mm/s
        self.heading = 0.0
        self._stage, self._rng, self._seat = stage, rng, seat
        self._held: dict[int, Pose] = {}  # in the hand's frame
        self._cup: Cup | None = None  # likewise

    @property
    def hand(self) -> Hand:
        """Out of view, if it has not reached in."""
        return self._stage.hands.get(self._seat) or self._outside(np.array([0, 0, 50.0]), Gesture())

    def begin(self, target: Array, gesture: Gesture) -> None:
        """Unless it is in view already, wait just outside it, in line with `target`."""
        if self._seat not in self._stage.hands:
            self._put(self._outside(target, gesture))

    def reach(self, target: Array, gesture: Gesture | None = None, seconds: float | None = None) -> Action:
        gesture = gesture or self.hand.gesture
        self.begin(target, gesture)
        start = self.hand
        distance = float(np.linalg.norm(target - start.grip))
        bow = self._rng.normal(0, 0.05, 3) * distance
        bow[2] = abs(bow[2])
        heading = self.heading + self._rng.normal(0, 0.002) * min(distance, 100)
        ticks = max(2, round((seconds or 0.08 + distance / self.speed) / TICK))
        for time in np.linspace(0, 1, ticks + 1)[1:].tolist():
            share = time * time * (3 - 2 * time)
            grip = start.grip + share * (target - start.grip) + 4 * share * (1 - share) * bow
            turned = start.heading + min(distance / 100, 1) * share * (heading - start.heading)
            self._put(Hand(grip, turned, start.gesture.towards(gesture, share), self.build))
            yield

    def shift(
        self, by: Iterable[float], gesture: Gesture | None = None, seconds: float | None = None
    ) -> Action:
        return self.reach(self.hand.grip + np.array(by), gesture, seconds)

    def hover(self, seconds: float, sway: float = 1.5) -> Action:
        """Nobody holds a hand quite still."""
        middle, gesture = self.hand.grip, self.hand.gesture

        def swaying() -> Action:
            while True:
                flexed = gesture._replace(curl=gesture.curl + self._rng.normal(0, 0.025 * min(sway, 5)))
                yield from self.reach(
                    middle + self._rng.normal(0, sway, 3), flexed, self._rng.uniform(0.1, 0.3)
                )

        return itertools.islice(swaying(), round(seconds / TICK))

    def withdraw(self) -> Action:
        """What it holds leaves the table with it."""
        if self._seat not in self._stage.hands:
            return
        yield from self.reach(self._outside(self.hand.grip, self.hand.gesture).grip)
        self.pocket()
        if self._cup:
            self._stage.cup = self._cup = None
        del self._stage.hands[self._seat]

    def grasp(self, keys: Iterable[int]) -> None:
        hand = self.hand
        for key in keys:
            pose = self._stage.poses[key]
            self.hold(key, Pose((pose.centre - hand.grip) @ hand.turn, hand.turn.T @ pose.turn, pose.edge))

    def hold(self, key: int, local: Pose) -> None:
        """`local` is in the hand's frame."""
        self._held[key] = local
        self._stage.causes[key] = Cause.GRIP
        self._put(self.hand)

    def draw_in(self, share: float) -> None:
        """The dice that it holds come this much nearer to the palm, and turn as they do."""
        for key, local in self._held.items():
            gap = np.array([0, -8, -18 * self.build.size - local.edge / 2]) - local.centre
            step = share * gap * (np.linalg.norm(gap) > local.edge)
            self._held[key] = replace(local.tipped(key, share), centre=local.centre + step)

    def release(self, key: int, cause: Cause) -> None:
        self._held.pop(key, None)
        self._stage.causes[key] = cause

    def pocket(self) -> None:
        for key in self._held:
            del self._stage.poses[key]
        self._held = {}

    def hold_cup(self, local: Cup | None) -> None:
        """With None, it lets go and the cup stays where it is."""
        self._cup = local
        self._put(self.hand)

    def _put(self, hand: Hand) -> None:
        stage = self._stage
        stage.hands[self._seat] = hand
        for key, local in self._held.items():
            centre = hand.grip + hand.turn @ local.centre
            centre[2] = max(centre[2], local.edge / 2)
            stage.poses[key] = Pose(centre, hand.turn @ local.turn, local.edge)
        if cup := self._cup:
            stage.cup = replace(cup, mouth=hand.grip + hand.turn @ cup.mouth, axis=hand.turn @ cup.axis)

    def _outside(self, point: Array, gesture: Gesture) -> Hand:
        camera, way = self._stage.camera, np.array([-np.sin(self.heading), np.cos(self.heading), 0])
        steps = point + np.outer(np.arange(0, 500, 10), way)
        steps[:, 2] = max(point[2], 35)
        off_centre = np.abs(camera.project(steps) / camera.size - 0.5).max(1)
        last_seen = steps[np.flatnonzero(off_centre < 0.5).max(initial=0)]
        return Hand(last_seen + _FINGERS * self.build.size * way, self.heading, gesture, self.build)


def wait(seconds: float) -> Action:
    return itertools.repeat(None, round(seconds / TICK))


def together(*actions: Action) -> Action:
    return (None for _ in itertools.zip_longest(*actions))
