"""The ways in which people throw dice."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render.arm import Action, Arm, together, wait
from vision.render.block import Pose
from vision.render.camera import UP, rotation
from vision.render.felt import Felt
from vision.render.hand import Cup
from vision.render.skeleton import Gesture
from vision.render.stage import Cause, Stage
from vision.render.tumble import TICK, settling, spun, tumble
from vision.scene import Zone

Flights = dict[int, list[Pose]]  # each die's pose at each tick
_LEAVING = 7  # ticks in which a die goes from the hand to its path


class Thrower:
    """An action looks at the stage only when its turn comes, so actions can be queued ahead.

    `linger` is the seconds for which the hand stays after it has let go.
    """

    def __init__(self, stage: Stage, felt: Felt, arm: Arm, rng: Generator) -> None:
        self.shake = 0.0  # seconds for which the dice are shaken first
        self.cup_shape = Cup(np.zeros(3), UP)
        self._stage, self._felt, self._arm, self._rng = stage, felt, arm, rng

    def toss(
        self,
        values: list[int],
        knock: tuple[int, int] | None = None,
        cocked: bool = False,
        spin: float = 0,
        sizes: Sequence[float] = (),
        linger: float = 0,
    ) -> Action:
        """Hard, from the near wall."""
        rng, paths = self._rng, self._felt.roll_across(len(values))
        rests = self._rests(values, paths)
        for index, size in enumerate(sizes):
            rests[index] = Pose(np.append(rests[index].centre[:2], size / 2), rests[index].turn, size)
        if cocked:
            rests[0] = rests[0].tipped(rng.uniform(0, 2 * np.pi), np.radians(35))
        flights = self._flights(paths, rests, rng.uniform(1.5, 3))
        if spin:
            flights[min(flights)] = self._spun_to_the_wall(paths[:, 0], rests[0], spin)
        closed = Gesture(rng.uniform(0.5, 0.9), 0.1, roll=rng.uniform(0, np.pi))
        yield from self._bring(flights, np.append(paths[0, 0], 45), closed)
        if knock:
            flights[knock[0]] = self._knocked(self._stage.poses[knock[0]], knock[1], paths)
        opening = self._arm.shift((0, -15, 8), closed._replace(curl=0.08, spread=rng.random()), 0.1)
        yield from together(self._fly(flights), self._leave(opening, linger))

    def tip(self, values: list[int], linger: float = 0) -> Action:
        """Gently, off the side or the fingers of an open palm."""
        rng, arm, die = self._rng, self._arm, self._felt.tray.die
        start, off_fingers = self._felt.free_spot(Zone.FELT, 3 * die), rng.random() < 0.3
        side = (0, -1.8, 0) if off_fingers else (1 if arm.build.left else -1, -0.4, 0)
        way = (rotation(UP, arm.heading) @ side)[:2]
        paths = self._felt.roll(len(values), start, start + way / np.hypot(*way) * die * rng.uniform(1, 4.5))
        height = rng.uniform(25, 70)
        flights = self._flights(paths, self._rests(values, paths), height / die)
        palm = Gesture(rng.uniform(0.15, 0.5), rng.uniform(0, 0.3), roll=rng.uniform(2.6, 3.2))
        yield from self._bring(flights, np.append(start - 42 * way, height), palm)
        tipped = palm._replace(curl=rng.uniform(0, 0.2), spread=rng.uniform(0, 0.7))
        tipped = tipped._replace(pitch=0.6) if off_fingers else tipped._replace(roll=rng.uniform(1.1, 2.2))
        seconds = rng.uniform(0.12, 0.4)
        tipping = arm.shift((*(-rng.uniform(0, 25) * way), 5), tipped, seconds)
        yield from together(
            itertools.chain(wait(seconds / 2), self._fly(flights)), self._leave(tipping, linger)
        )

    def drop(self, values: list[int], linger: float = 0) -> Action:
        """From under a hand that opens 2 cm above the felt."""
        rng, arm, die = self._rng, self._arm, self._felt.tray.die
        start = self._felt.free_spot(Zone.FELT, 3 * die)
        paths = self._felt.roll(len(values), start, start + rng.normal(0, die * rng.uniform(0.8, 2), 2))
        flights = self._flights(paths, self._rests(values, paths), 20 / die)
        closed = Gesture(rng.uniform(0.3, 0.8), 0.1, roll=rng.uniform(-0.2, 0.9), pitch=rng.uniform(0, 0.3))
        back = rotation(UP, arm.heading) @ (0, rng.uniform(10, 60), 0)
        yield from self._bring(flights, np.append(start, 35 + die) + back, closed)
        opened = closed._replace(curl=rng.uniform(0, 0.2), spread=rng.random())
        opening = arm.shift(back * rng.uniform(0.3, 1.2) + UP * 10, opened, rng.uniform(0.07, 0.14))
        yield from together(self._fly(flights), self._leave(opening, linger))

    def roll_in(self, values: list[int]) -> Action:
        """From a hand that stays out of the picture, at the side or high above."""
        rng, paths = self._rng, self._felt.roll_across(len(values))
        run_up = np.arange(14, 0, -1)[:, None, None] * (paths[0] - paths[1]) * rng.uniform(1, 2.5)
        paths = np.concatenate([paths[0] + run_up, paths])
        if rng.random() < 0.3:  # straight to their places, bouncing over whatever lies in the way
            paths = _straight(paths[0], paths[-1], int(rng.integers(25, 55)), 2)
        flights = self._flights(paths, self._rests(values, paths), rng.choice([0, 1, 3, 7]))
        yield from together(self._fly(flights), self._arm.withdraw())

    def trickle_in(self, values: list[int]) -> Action:
        """Slowly and straight, from just outside the picture. Only its pips tell such a die from a coin."""
        rng, paths = self._rng, self._felt.roll_across(len(values))
        start = paths[0] + (0, self._felt.tray.die * rng.uniform(1.5, 4))
        paths = _straight(start, paths[-1], int(rng.integers(35, 80)), rng.uniform(1.2, 2.2))
        flights = self._flights(paths, self._rests(values, paths), rng.choice([0, 0, 1]))
        yield from together(self._fly(flights), self._arm.withdraw())

    def jolt(self, values: list[int]) -> Action:
        """The tray itself is shaken: the dice that lie in it jump, and come down showing these."""
        poses, rng = self._stage.poses, self._rng
        keys, starts = list(poses), self._felt.taken()
        for key in keys:
            self._stage.causes[key] = Cause.GRIP  # so that they are in nobody's way
        paths = self._felt.roll(len(keys), starts.mean(0), self._felt.free_spot(Zone.FELT))
        paths = np.concatenate([np.linspace(starts, paths[0], 12), paths])
        flights = self._flights(paths, self._rests(values, paths), rng.uniform(0, 1))
        self._stage.causes.clear()
        yield from self._fly(dict(zip(keys, flights.values(), strict=True)))

    def pour(self, values: list[int], linger: float = 0) -> Action:
        """Out of a cup that is held round its side."""
        rng, arm, shape = self._rng, self._arm, self.cup_shape
        side = 1 if arm.build.left else -1
        start, way = self._felt.free_spot(Zone.FELT, 40), (rotation(UP, arm.heading) @ (side, 0, 0))[:2]
        paths = self._felt.roll(len(values), start, start + way * rng.uniform(25, 150))
        flights = self._flights(paths, self._rests(values, paths), 1.5)
        upright, place = Gesture(0.5, 0.1, roll=np.pi / 2), np.append(start - 0.6 * shape.height * way, 70)
        arm.begin(place, upright)
        arm.pocket()
        mouth = np.array([0.6 * side * shape.height, -25, -12 - shape.radius])
        arm.hold_cup(replace(shape, mouth=mouth, axis=np.array([-side, 0.0, 0])))
        yield from arm.reach(place, upright)
        yield from arm.hover(self.shake, 14)
        yield from arm.shift(
            (0, 0, 5), upright._replace(roll=rng.uniform(-0.6, -0.1)), rng.uniform(0.15, 0.4)
        )
        backing = arm.shift((*(-rng.uniform(10, 70) * way), 20), seconds=0.25)
        yield from together(self._fly(flights), self._leave(backing, linger))

    def slam(self, values: list[int], linger: float = 0.4, let_go: bool = False) -> Action:
        """The cup lands mouth down over the dice, and is lifted off them."""
        rng, arm, shape, felt = self._rng, self._arm, self.cup_shape, self._felt
        middle = felt.free_spot(Zone.FELT, shape.radius)
        if rng.random() < 0.5:  # by its base
            gesture = Gesture(rng.uniform(0.2, 0.4), rng.uniform(0.3, 0.9))
            mouth, axis = np.array([0, -rng.uniform(20, 60), -14 - shape.height]), UP
        else:
            side, gesture = -1 if arm.build.left else 1, Gesture(0.45, 0.1, roll=np.pi / 2)
            mouth, axis = (
                np.array([0.55 * side * shape.height, -25, -12 - shape.radius]),
                np.array([-side, 0, 0.0]),
            )
        place = np.append(middle, 0) - replace(arm.hand, heading=arm.heading, gesture=gesture).turn @ mouth
        arm.begin(place, gesture)
        arm.pocket()
        arm.hold_cup(local := replace(shape, mouth=mouth, axis=axis))
        yield from arm.reach(place + UP * 30, gesture)
        yield from arm.reach(place, gesture, 0.07)
        assert self._stage.cup
        middle = self._stage.cup.mouth[:2]
        nudges = felt.roll(len(values), middle, middle + 0.1)[-1]
        for value, spot in zip(values, nudges, strict=True):
            key = next(felt.ids)
            self._stage.poses[key], self._stage.causes[key] = felt.lying(value, spot), Cause.THROW
        if let_go:
            holding = arm.hand
            arm.hold_cup(None)
            yield from arm.withdraw()
            yield from wait(linger)
            yield from arm.reach(holding.grip, gesture)
            arm.hold_cup(local)
        else:
            yield from wait(linger)
        tilted = gesture._replace(pitch=rng.uniform(-0.6, 0), roll=gesture.roll + rng.normal(0, 0.3))
        yield from arm.shift((*rng.normal((0, 20), 15), rng.uniform(25, 60)), tilted, rng.uniform(0.12, 0.4))
        yield from arm.withdraw()

    def snatch(self, values: list[int]) -> Action:
        """A throw that is swept up as it stops."""
        stage, arm, before = self._stage, self._arm, set(self._stage.poses)
        paths = self._felt.roll_across(len(values))
        flights = self._flights(paths, self._rests(values, paths), 2)
        yield from self._bring(flights, np.append(paths[0, 0], 45), Gesture(0.7, roll=2.5))
        flying = self._fly(flights)
        seconds = len(paths) * TICK * self._rng.uniform(0.5, 0.75)
        yield from together(
            itertools.islice(flying, round(seconds / TICK)), arm.shift((0, 40, 0), None, seconds)
        )
        thrown = stage.poses.keys() - before
        middle = np.mean([flights[key][-1].centre for key in thrown], 0)
        for _ in arm.reach(middle + UP * 30, Gesture(0.1, 1), 0.16):
            next(flying, None)
            yield
        arm.grasp(thrown)
        for _ in arm.shift((0, 15, 0), Gesture(0.8), 0.2):
            arm.draw_in(0.3)
            yield
        yield from arm.withdraw()

    def _rests(self, values: list[int], paths: Array) -> list[Pose]:
        return [self._felt.lying(value, spot) for value, spot in zip(values, paths[-1], strict=True)]

    def _flights(self, paths: Array, rests: list[Pose], drop: float) -> Flights:
        rng, flights = self._rng, {}
        skids = rng.choice([0.05, 0.9], p=[0.85, 0.15])
        for path, rest in zip(paths.swapaxes(0, 1), rests, strict=True):
            ending = settling(rng, rest)
            # A die falls on to its last face before it has slowed to a crawl.
            moving = np.linalg.norm(path - path[-1], axis=1) > (0.25 * rest.edge if ending[1:] else 0)
            path = path[: max(np.flatnonzero(moving).max(initial=0) + 2, 8)]
            grip = 0 if rng.random() < skids and ending[0].turn[2] @ rest.turn[2] > 0.999 else 1
            flights[next(self._felt.ids)] = tumble(rng, path, ending[0], drop, grip) + ending[1:]
        return flights

    def _bring(self, flights: Flights, place: Array, gesture: Gesture) -> Action:
        """With these dice in the palm."""
        rng, arm = self._rng, self._arm
        arm.begin(place, gesture)
        arm.pocket()
        for index, (key, flight) in enumerate(flights.items()):
            edge, angle = flight[0].edge, 2.4 * index
            across = 0.66 * edge * np.sqrt(index % 7 + 0.3) * np.array([np.cos(angle), np.sin(angle)])
            centre = np.append(across - (0, 18), -19 * arm.build.size - edge * (0.5 + index // 7))
            arm.hold(key, Pose(centre, rotation(rng.normal(size=3), rng.uniform(0, 3)), edge))
        yield from arm.reach(place, gesture)
        for _ in arm.hover(self.shake, rng.choice([1.5, 5, 14])):
            arm.draw_in(0.04)
            yield

    def _fly(self, flights: Flights) -> Action:
        """The dice leave the hand one after another."""
        stage, spread = self._stage, self._rng.choice([1, 4, 10])
        delays = {key: int(self._rng.integers(spread)) for key in flights}
        gaps: dict[int, Array] = {}
        for tick in range(max(len(flight) + delays[key] for key, flight in flights.items())):
            for key, flight in flights.items():
                if not 0 <= (step := tick - delays[key]) < len(flight):
                    continue
                pose = flight[step]
                if step == 0:
                    gaps[key] = stage.poses.get(key, pose).centre - pose.centre
                if (left := 1 - step / min(_LEAVING, len(flight) - 1)) > 0 and gaps[key].any():
                    pose = replace(pose, centre=pose.centre + left * gaps[key])
                if stage.poses.get(key) is not pose:
                    self._arm.release(key, Cause.THROW)
                    stage.poses[key] = pose
            yield

    def _leave(self, letting_go: Action, linger: float) -> Action:
        yield from letting_go
        yield from self._arm.hover(max(linger, 0.07))
        yield from self._arm.withdraw()

    def _spun_to_the_wall(self, path: Array, rest: Pose, seconds: float) -> list[Pose]:
        wall = np.array([np.copysign(self._felt.floor.high[0], path[-1, 0]), path[-1, 1]])
        spinning = spun(replace(rest, centre=np.append(wall, rest.centre[2])), seconds)
        return tumble(self._rng, np.linspace(path[0], wall, len(path)), spinning[0]) + spinning

    def _knocked(self, pose: Pose, value: int, paths: Array) -> list[Pose]:
        """It rolls one edge's length, to where no other die ends."""
        felt, ways = self._felt, np.exp(1j * np.linspace(0, 2 * np.pi, 12)) * 1.1 * pose.edge
        ends = (pose.centre[:2] + np.stack([ways.real, ways.imag], 1)).clip(felt.floor.low, felt.floor.high)
        lying = felt.taken()
        others = np.concatenate([paths[-1], lying[(lying != pose.centre[:2]).any(1)]])
        gaps = np.linalg.norm(ends[:, None] - others, axis=2).min(1)
        end = ends[gaps.argmax()]
        roll = tumble(self._rng, np.linspace(pose.centre[:2], end, 12), felt.lying(value, end), drop=0)
        return [pose] * (len(paths) // 2) + roll


def _straight(starts: Array, ends: Array, ticks: int, slowing: float) -> Array:
    return ends + np.linspace(1, 0, ticks)[:, None, None] ** slowing * (starts - ends)
