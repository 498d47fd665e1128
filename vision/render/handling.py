"""What people do with dice that is no throw."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render.arm import Action, Arm, wait
from vision.render.block import Pose
from vision.render.camera import UP, rotation
from vision.render.clutter import random_thing
from vision.render.felt import Felt
from vision.render.skeleton import Gesture
from vision.render.sprite import Sprite
from vision.render.stage import Cause, Stage
from vision.render.tumble import TICK
from vision.scene import Zone

_HANDFUL = 32.0  # mm round the palm from which a closing hand takes dice


class Handler:
    """An action looks at the stage only when its turn comes, and leaves the hand in view."""

    def __init__(self, stage: Stage, felt: Felt, arm: Arm, rng: Generator) -> None:
        self._stage, self._felt, self._arm, self._rng = stage, felt, arm, rng

    def gather(self, ids: Sequence[int], low: bool = False) -> Action:
        """Into the fist. If `low`, the dice are swept along the felt before an open hand."""
        stage, arm, rng = self._stage, self._arm, self._rng
        left = sorted(stage.poses.keys() & ids, key=lambda key: stage.poses[key].centre[0])
        gesture = Gesture(rng.uniform(0.1, 0.3), rng.random(), roll=rng.uniform(0.9, 1.6) if low else 0)
        while left:
            spot = stage.poses[left[0]].centre
            ahead = rotation(UP, arm.heading) @ (rng.uniform(10, 30) * low, rng.uniform(10, 40), 0)
            yield from arm.reach(spot + ahead + UP * (14 + 0.7 * stage.poses[left[0]].edge), gesture)
            near = [key for key in left if np.linalg.norm(stage.poses[key].centre - spot) < _HANDFUL]
            left = [key for key in left if key not in near]
            arm.grasp(near)
            for _ in arm.shift((0, 4, 0), gesture._replace(curl=0.35 if low else 0.75), 0.1):
                arm.draw_in(0.03 if low else 0.25)
                yield
            gesture = gesture._replace(curl=rng.uniform(0.3, 0.5))

    def take(self, key: int) -> Action:
        """Between finger and thumb."""
        if key in self._stage.poses:
            yield from self._arm.reach(self._stage.poses[key].centre, self._pinch())
            self._arm.grasp([key])

    def carry(self, key: int, zone: Zone, lift: float = 12, spot: Array | None = None) -> Action:
        if (pose := self._stage.poses.get(key)) is None:
            return
        spot = self._felt.free_spot(zone) if spot is None else spot
        yield from self.take(key)
        yield from self._put(key, self._felt.lying(pose.value, spot, zone), lift)

    def push(self, key: int) -> Action:
        """Along the felt, with one finger behind it."""
        arm, pose = self._arm, self._stage.poses[key]
        end = np.append(self._felt.free_spot(Zone.FELT), pose.centre[2])
        behind = (pose.centre - end) / (np.linalg.norm(pose.centre - end) + 1) * (8 + pose.edge / 2)
        yield from arm.reach(pose.centre + behind + UP * 4, self._pinch()._replace(curl=0.9, pitch=-0.3))
        arm.grasp([key])
        yield from arm.reach(end + behind + UP * 4, seconds=self._rng.uniform(0.25, 0.8))
        slid = self._stage.poses[key]
        self._stage.poses[key] = self._felt.lying(pose.value, slid.centre[:2])
        arm.release(key, Cause.HAND)

    def line_up(self, ids: Sequence[int]) -> Action:
        """Sort them into a row."""
        die, others = self._felt.tray.die, [key for key in self._stage.poses if key not in ids]
        start = self._felt.free_spot(Zone.FELT, die * len(ids))
        for index, key in enumerate(ids):
            spot = np.add(start, ((index - len(ids) / 2) * 1.45 * die, 0))
            in_the_way = [self._stage.poses[other].centre[:2] for other in (*others, *ids[index + 1 :])]
            if all(np.linalg.norm(spot - other) > 1.4 * die for other in in_the_way):
                yield from self.carry(key, Zone.FELT, self._rng.choice([0, 8]), spot)
            else:
                others.append(key)

    def set_down(self, value: int, zone: Zone) -> Action:
        yield from self._bring(self._felt.lying(value, self._felt.free_spot(zone), zone))

    def stack(self, key: int, value: int, offset: float) -> Action:
        under = self._stage.poses[key]
        x, y = under.centre[:2] + offset * under.edge
        yield from self._bring(Pose.lying(value, x, y, self._rng.uniform(0, 7), under.edge, under.edge))

    def pass_on(self, values: Sequence[int]) -> Action:
        """A handful is set down together for the next player."""
        felt, arm, rng = self._felt, self._arm, self._rng
        middle = felt.free_spot(Zone.FELT, 2.5 * felt.tray.die)
        spots = felt.roll(len(values), middle, middle + 0.1)[-1]
        rests = {next(felt.ids): felt.lying(value, spot) for value, spot in zip(values, spots, strict=True)}
        closed = Gesture(rng.uniform(0.35, 0.7), rng.uniform(0, 0.4), roll=rng.uniform(-0.1, 0.9))
        place = np.append(middle, 20 + felt.tray.die) + rotation(UP, arm.heading) @ (
            0,
            rng.uniform(15, 55),
            0,
        )
        arm.begin(place, closed)
        arm.pocket()
        turn = replace(arm.hand, heading=arm.heading, gesture=closed).turn
        for key, rest in rests.items():
            arm.hold(key, Pose((rest.centre - place) @ turn, turn.T @ rest.turn, rest.edge))
        yield from arm.reach(place + UP * 8, closed)
        yield from self._lower(rests, place)
        yield from arm.shift(
            (0, 5, 12), closed._replace(curl=0.15, spread=rng.random()), rng.uniform(0.1, 0.3)
        )

    def turn_over(self, key: int, value: int) -> Action:
        yield from self.take(key)
        arm, rng, rest = self._arm, self._rng, self._felt.lying(value, self._stage.poses[key].centre[:2])
        arm.release(key, Cause.GRIP)
        heading, ticks = rng.uniform(0, 7), int(rng.integers(12, 45))
        twisted = arm.hand.gesture._replace(roll=rng.uniform(0, 1.5), curl=rng.uniform(0.2, 0.8))
        twisting = arm.shift((0, 0, 0), twisted, ticks * TICK)
        for angle in np.linspace(np.pi / 2, 0, ticks):
            self._stage.poses[key] = rest.tipped(heading, angle)
            next(twisting, None)
            yield
        yield from self._let_go(key)

    def inspect(self, key: int) -> Action:
        """Pick a die up, turn it about in the fingers, and put it back as it was."""
        arm, rng, rest = self._arm, self._rng, self._stage.poses[key]
        yield from self.take(key)
        pinch = arm.hand.gesture
        yield from arm.shift((15, 35, 25), pinch._replace(roll=rng.uniform(0.5, 2)), 0.3)
        for _ in arm.hover(0.7, 3):
            self._stage.poses[key] = self._stage.poses[key].tipped(1, 0.09)
            arm.grasp([key])
            yield
        yield from arm.shift((0, 0, 0), pinch, 0.15)
        yield from self._put(key, rest, 12)

    def leave(self, kind: str | None) -> Action:
        """Set down one of `clutter.THINGS`."""
        stage, arm = self._stage, self._arm
        point = np.append(self._felt.free_spot(Zone.FELT, room=50), 0)
        thing, grip = self._thing(point, kind), np.add(point, (0, 35, 30))
        arm.begin(grip, Gesture(0.35, 0.6))
        for _ in arm.reach(grip, Gesture(0.35, 0.6)):
            stage.thing = thing.moved(stage.camera.project(arm.hand.grip) - stage.camera.project(grip))
            yield
        stage.thing = None
        stage.leave(thing)

    def slide_in(self, kind: str | None) -> Action:
        """A coin or the like comes skidding in by itself."""
        stage, end = self._stage, np.append(self._felt.floor.high * (0.8, 0), 0)
        thing = self._thing(end, kind)
        away = stage.camera.project(np.add(end, (-100, 220, 0))) - stage.camera.project(end)
        for share in np.linspace(1, 0, round(0.9 / TICK)):
            stage.thing = thing.moved(share**2 * away)
            yield
        stage.thing = None
        stage.leave(thing)

    def rest_hand(self, seconds: float, over: int | None) -> Action:
        """On a die, or by the near wall."""
        place = self._felt.floor.high * (0.9, 1.35) if over is None else self._stage.poses[over].centre[:2]
        yield from self._arm.reach(np.append(place, 22 + self._felt.tray.die), Gesture(0.12, 0.7))
        yield from wait(seconds)

    def wave(self) -> Action:
        """Point at things, or gesture over the tray."""
        rng, floor = self._rng, self._felt.floor
        for _ in range(rng.integers(1, 4)):
            place = np.append(rng.uniform(floor.low, floor.high * 1.5), rng.uniform(45, 110))
            gesture = Gesture(rng.random(), rng.random(), rng.choice([0, 1]), rng.uniform(-0.3, 3), 0)
            yield from self._arm.reach(place, gesture)
            yield from self._arm.hover(rng.uniform(0, 0.4), rng.uniform(0.2, 4))

    def bump(self) -> Action:
        poses = self._stage.poses
        self._stage.causes.clear()
        shove = self._rng.normal(0, 0.45, 2)
        steps = {key: np.append(shove + self._rng.normal(0, 0.12, 2), 0) for key in poses}
        for _ in range(8):
            for key, step in steps.items():
                poses[key] = replace(poses[key], centre=poses[key].centre + step)
            yield

    def _thing(self, point: Array, kind: str | None) -> Sprite:
        camera = self._stage.camera
        return random_thing(
            self._rng, camera.project(point), camera.scale_at(point) * self._felt.tray.die, kind
        )

    def _pinch(self) -> Gesture:
        rng = self._rng
        return Gesture(
            rng.uniform(0.15, 0.9), rng.uniform(0, 0.7), 1, rng.uniform(0, 1.4), rng.uniform(-0.7, 0.1)
        )

    def _bring(self, rest: Pose) -> Action:
        """A new die, from outside."""
        arm, key = self._arm, next(self._felt.ids)
        arm.begin(rest.centre, self._pinch())
        yield from arm.shift((0, 0, 0), self._pinch(), 0.05)
        arm.hold(key, Pose(np.zeros(3), arm.hand.turn.T @ rest.turn, rest.edge))
        yield from self._put(key, rest, 12)

    def _put(self, key: int, rest: Pose, lift: float) -> Action:
        yield from self._arm.reach(rest.centre + UP * lift)
        yield from self._lower({key: rest}, rest.centre)
        yield from self._let_go(key)

    def _lower(self, rests: dict[int, Pose], grip: Array) -> Action:
        """The last of the way down, in which the dice come to lie flat."""
        stage, starts = self._stage, {key: self._stage.poses[key] for key in rests}
        ticks = int(self._rng.integers(4, 10))
        for key in rests:
            self._arm.release(key, Cause.GRIP)
        for tick, _ in enumerate(self._arm.reach(grip, seconds=ticks * TICK), 1):
            for key, rest in rests.items():
                stage.poses[key] = _between(rest, starts[key], 1 - tick / ticks)
            yield
        for key in rests:
            self._arm.release(key, Cause.HAND)

    def _let_go(self, key: int) -> Action:
        arm = self._arm
        arm.release(key, Cause.HAND)
        opened = arm.hand.gesture._replace(pinch=self._rng.uniform(0.6, 0.95))
        yield from arm.shift((0, 6, 10), opened, self._rng.uniform(0.06, 0.2))


def _between(rest: Pose, start: Pose, share: float) -> Pose:
    turn = cv2.Rodrigues(share * cv2.Rodrigues(start.turn @ rest.turn.T)[0])[0]
    return Pose(rest.centre + share * (start.centre - rest.centre), turn @ rest.turn, rest.edge)
