"""What a player's hand does in the tray, tick by tick."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render.block import Pose
from vision.render.clutter import random_thing
from vision.render.dimensions import TrayDimensions
from vision.render.stage import CUP_RADIUS, Hand, Stage
from vision.render.tumble import CLEARANCE, TICK, Floor, roll_paths, spun, tumble
from vision.scene import Zone

Action = Iterator[None]  # changes the stage, and yields once a tick
_HAND_SPEED = 800.0  # mm/s
_PALM = np.array([5.0, 85.0])  # from the fingertips, in mm


class Player:
    """An action looks at the stage only when its turn comes, so actions can be queued ahead."""

    def __init__(self, stage: Stage, tray: TrayDimensions, rng: Generator) -> None:
        self._stage, self._tray, self._rng, self._ids = stage, tray, rng, itertools.count(1)
        corner = np.array([tray.width, tray.depth]) / 2 - 0.68 * tray.die
        self._floor = Floor(np.array([0, tray.rail_depth]) - corner, corner, tray.die)

    def zone(self, pose: Pose) -> Zone:
        return Zone.RAIL if pose.centre[1] < self._tray.rail_depth - self._tray.depth / 2 else Zone.FELT

    def _spots(self) -> Array:
        return np.array([pose.centre[:2] for pose in self._stage.poses.values()]).reshape(-1, 2)

    def _lying(self, value: int, spot: Array, zone: Zone = Zone.FELT) -> Pose:
        if zone is Zone.RAIL:
            return Pose.lying(
                value, spot[0], spot[1], self._rng.normal(0, 0.1), self._tray.die, self._tray.rail_height
            )
        return Pose.lying(value, spot[0], spot[1], self._rng.uniform(0, 2 * np.pi), self._tray.die)

    def _free_spot(self, zone: Zone, room: float = 0) -> Array:
        """The first gap along the rail, or a place on the felt with the most room up to `room` mm."""
        floor, clear = self._floor, CLEARANCE * self._tray.die
        if zone is Zone.RAIL:
            xs = np.arange(0.75 * floor.low[0], floor.high[0], 1.1 * clear)
            options = np.stack([xs, np.full_like(xs, (self._tray.rail_depth - self._tray.depth) / 2)], 1)
        else:
            options, clear = (
                self._rng.uniform(floor.low + room, floor.high - room, (60, 2)),
                1.5 * clear + room,
            )
        gaps = np.linalg.norm(options[:, None] - self._spots(), axis=2).min(1, initial=clear)
        return options[gaps.argmax()]

    def _outside(self, x: float, cup: bool = False) -> Array:
        return np.array([x, self._tray.depth / 2 + 65 + cup * CUP_RADIUS])

    def _reach(
        self, target: Array, spread: float = 0, cup: bool = False, seconds: float | None = None
    ) -> Action:
        start = self._stage.hand.tip if self._stage.hand else self._outside(target[0] + 20, cup)
        seconds = seconds or 0.08 + float(np.linalg.norm(target - start)) / _HAND_SPEED
        for share in np.linspace(0, 1, max(2, round(seconds / TICK)) + 1)[1:]:
            self._stage.hand = Hand(
                start + (target - start) * share * share * (3 - 2 * share), spread=spread, cup=cup
            )
            yield

    def withdraw(self) -> Action:
        if hand := self._stage.hand:
            yield from self._reach(self._outside(hand.tip[0] + 20, hand.cup), hand.spread, hand.cup)
            self._stage.hand = None

    def _roll(self, count: int) -> Array:
        rng, floor = self._rng, self._floor
        side = rng.choice([-1, 1])
        start = floor.high * (side * rng.uniform(0.45, 0.7), 0.85)
        aim = floor.high * (-side * rng.uniform(0, 0.4), rng.uniform(-0.4, 0.1))
        return roll_paths(rng, count, start, aim, self._spots(), floor)

    def scatter(self, values: list[int]) -> None:
        for value, spot in zip(values, self._roll(len(values))[-1], strict=True):
            self._stage.poses[next(self._ids)] = self._lying(value, spot)

    def throw(
        self,
        values: list[int],
        knock: tuple[int, int] | None = None,
        cocked: bool = False,
        spin: float = 0,
        sizes: Sequence[float] = (),
    ) -> Action:
        rng, poses = self._rng, self._stage.poses
        paths = self._roll(len(values))
        rests = [self._lying(value, spot) for value, spot in zip(values, paths[-1], strict=True)]
        for index, size in enumerate(sizes):
            rests[index] = replace(
                rests[index], centre=np.append(rests[index].centre[:2], size / 2), edge=size
            )
        if cocked:
            rests[0] = rests[0].tipped(rng.uniform(0, 2 * np.pi), np.radians(35))
        flights = {next(self._ids): tumble(rng, paths[:, index], rest) for index, rest in enumerate(rests)}
        if spin:
            flights[min(flights)] = self._spun_to_the_wall(paths[:, 0], rests[0], spin)
        if knock:
            flights[knock[0]] = self._knocked(poses[knock[0]], knock[1], paths)
        yield from self._reach(paths[0, 0], spread=1, seconds=0.2)
        withdrawing = self.withdraw()
        for tick in range(len(paths) + round(spin / TICK)):
            poses.update({key: flight[min(tick, len(flight) - 1)] for key, flight in flights.items()})
            next(withdrawing, None)
            yield
        yield from withdrawing

    def _spun_to_the_wall(self, path: Array, rest: Pose, seconds: float) -> list[Pose]:
        wall = np.array([np.copysign(self._floor.high[0], path[-1, 0]), path[-1, 1]])
        spinning = spun(replace(rest, centre=np.append(wall, rest.centre[2])), seconds)
        return tumble(self._rng, np.linspace(path[0], wall, len(path)), spinning[0]) + spinning

    def toss_coin(self, values: list[int]) -> Action:
        """It slides in flat while the dice tumble."""
        end = self._floor.high * (0.8, 0)
        throwing = self.throw(values) if values else iter(())
        for share in np.linspace(1, 0, round(0.9 / TICK)):
            self._stage.coin = end + share**2 * (self._outside(0) - end)
            next(throwing, None)
            yield
        yield from throwing

    def inspect(self, key: int) -> Action:
        """Pick a die up, turn it about in the air, and put it back as it was."""
        rest = self._stage.poses[key]
        yield from self._reach(rest.centre[:2])
        yield from self._put(key, rest, replace(rest, centre=rest.centre + np.array([15, 35, 20])), 0)
        held = self._stage.poses[key]
        for angle in np.sin(np.linspace(0, np.pi, 45)):
            self._stage.poses[key] = held.tipped(1, 1.6 * angle)
            yield
        yield from self._put(key, rest, rest, 12)

    def _knocked(self, pose: Pose, value: int, paths: Array) -> list[Pose]:
        """It rolls one edge's length, to where no other die ends."""
        ways = np.exp(1j * np.linspace(0, 2 * np.pi, 12)) * 1.1 * pose.edge
        ends = (pose.centre[:2] + np.stack([ways.real, ways.imag], 1)).clip(self._floor.low, self._floor.high)
        others = np.concatenate(
            [paths[-1], [spot for spot in self._spots() if (spot != pose.centre[:2]).any()] or paths[-1]]
        )
        end = ends[np.linalg.norm(ends[:, None] - others, axis=2).min(1).argmax()]
        hit = len(paths) // 2
        roll = tumble(self._rng, np.linspace(pose.centre[:2], end, 12), self._lying(value, end), drop=0)
        return [pose] * hit + roll + roll[-1:] * len(paths)

    def snatch(self, values: list[int]) -> Action:
        before = set(self._stage.poses)
        yield from itertools.islice(self.throw(values), round(0.65 / TICK))
        thrown = self._stage.poses.keys() - before
        middle = np.mean([self._stage.poses[key].centre[:2] for key in thrown], 0)
        for _ in self._reach(middle - _PALM, spread=1, seconds=0.2):
            for key in thrown:
                pose = self._stage.poses[key]
                drawn_in = pose.centre + 0.25 * np.append(middle - pose.centre[:2], 0)
                self._stage.poses[key] = replace(pose, centre=drawn_in).tipped(0, 0.25)
            yield
        for key in thrown:
            del self._stage.poses[key]
        yield from self.withdraw()

    def cup(self, values: list[int]) -> Action:
        middle = self._free_spot(Zone.FELT, room=CUP_RADIUS)
        yield from self._reach(middle, cup=True)
        yield from wait(0.4)
        ring = min(len(values), 6)
        angles = self._rng.uniform(0, 7) + 2 * np.pi * np.arange(len(values)) / ring
        for index, (value, angle) in enumerate(zip(values, angles, strict=True)):
            reach = CLEARANCE * self._tray.die * (1 + index // ring)
            self._stage.poses[next(self._ids)] = self._lying(
                value, middle + reach * np.array([np.cos(angle), np.sin(angle)])
            )
        yield from self.withdraw()

    def gather(self, ids: list[int]) -> Action:
        poses = self._stage.poses
        for key in sorted(poses.keys() & ids, key=lambda key: poses[key].centre[0]):
            if key in poses:
                spot = poses[key].centre[:2]
                yield from self._reach(spot - (0, 45))
                for near in [
                    other
                    for other in poses.keys() & ids
                    if np.linalg.norm(poses[other].centre[:2] - spot) < 28
                ]:
                    del poses[near]

    def carry(self, key: int, zone: Zone, lift: float = 12) -> Action:
        if (pose := self._stage.poses.get(key)) is None:
            return
        yield from self._reach(pose.centre[:2])
        yield from self._put(key, pose, self._lying(pose.value, self._free_spot(zone), zone), lift)

    def set_down(self, value: int, zone: Zone) -> Action:
        rest = self._lying(value, self._free_spot(zone), zone)
        yield from self._put(next(self._ids), rest, rest, 12)

    def stack(self, key: int, value: int, offset: float) -> Action:
        under = self._stage.poses[key]
        x, y = under.centre[:2] + offset * under.edge
        rest = Pose.lying(value, x, y, self._rng.uniform(0, 7), under.edge, under.edge)
        yield from self._put(next(self._ids), rest, rest, 12)

    def _put(self, key: int, held: Pose, rest: Pose, lift: float) -> Action:
        for _ in self._reach(rest.centre[:2]):
            if self._stage.hand:
                self._stage.poses[key] = replace(
                    held, centre=np.append(self._stage.hand.tip, rest.centre[2] + lift)
                )
            yield
        self._stage.poses[key] = rest
        yield from wait(0.08)

    def turn_over(self, key: int, value: int) -> Action:
        spot = self._stage.poses[key].centre[:2]
        yield from self._reach(spot)
        rest = self._lying(value, spot)
        for angle in np.linspace(np.pi / 2, 0, 15):
            self._stage.poses[key] = rest.tipped(0, angle)
            yield

    def leave(self, kind: str) -> Action:
        point, camera = np.append(self._free_spot(Zone.FELT, room=50), 0), self._stage.camera
        yield from self._reach(point[:2] - (0, 45))
        self._stage.leave(
            random_thing(self._rng, camera.project(point), camera.scale_at(point) * self._tray.die, kind)
        )

    def rest_hand(self, over: int | None) -> Action:
        if over is None:
            yield from self._reach(self._floor.high * (0.9, 0.9))
        else:
            yield from self._reach(self._stage.poses[over].centre[:2] - _PALM, spread=1)

    def bump(self) -> Action:
        poses = self._stage.poses
        shove = self._rng.normal(0, 0.45, 2)
        steps = {key: np.append(shove + self._rng.normal(0, 0.12, 2), 0) for key in poses}
        for _ in range(8):
            for key, step in steps.items():
                poses[key] = replace(poses[key], centre=poses[key].centre + step)
            yield


def wait(seconds: float) -> Action:
    return itertools.repeat(None, round(seconds / TICK))
