"""How thrown dice move: discs that slow and bounce, with the cube's roll worked back from its rest."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render.block import Pose
from vision.render.camera import UP, rotation

TICK = 1 / 60  # seconds between poses
_SUBSTEPS = 3
_DRAG = 480.0  # mm/s²
_BOUNCE = 0.6
_HALF_GRAVITY = 4900.0  # mm/s²
CLEARANCE = 1.32  # die edges between centres, at which corners cannot meet


@dataclass(frozen=True)
class Floor:
    """Where the middle of a die can be."""

    low: Array
    high: Array
    edge: float


def roll_paths(rng: Generator, count: int, start: Array, aim: Array, lying: Array, floor: Floor) -> Array:
    """Positions as (tick, die, 2), of dice let go at `start` among `lying` ones, which stay put."""
    turns = np.arange(count) * 2.4
    spots = (
        start
        + np.stack([np.cos(turns), np.sin(turns)], 1) * np.sqrt(np.arange(count))[:, None] * 0.75 * floor.edge
    )
    headings = np.arctan2(*(aim - start)[::-1]) + rng.normal(0, 0.38, count)
    speeds = np.sqrt(2 * _DRAG * np.linalg.norm(aim - start)) * rng.uniform(0.8, 1.3, count)
    velocities = np.stack([np.cos(headings), np.sin(headings)], 1) * speeds[:, None]
    step, path = TICK / _SUBSTEPS, [spots]
    while velocities.any():
        for _ in range(_SUBSTEPS):
            speeds = np.linalg.norm(velocities, axis=1, keepdims=True)
            velocities = velocities * np.maximum(1 - _DRAG * step / np.maximum(speeds, 1e-9), 0)
            spots, velocities = _collide(spots + velocities * step, velocities, lying, floor)
        path.append(spots)
    return np.array(path)


def _collide(spots: Array, velocities: Array, lying: Array, floor: Floor) -> tuple[Array, Array]:
    others = np.concatenate([spots, lying])
    apart = spots[:, None] - others
    distance = np.linalg.norm(apart, axis=2)
    np.fill_diagonal(distance, np.inf)
    overlap = np.maximum(CLEARANCE * floor.edge - distance, 0)
    if overlap.any():
        away = apart / np.maximum(distance, 1e-6)[..., None]
        share = np.where(np.arange(len(others)) < len(spots), 0.5, 1) * (overlap > 0)
        relative = velocities[:, None] - np.concatenate([velocities, np.zeros_like(lying)])
        closing = np.minimum((relative * away).sum(2), 0)
        share /= np.maximum((overlap > 0).sum(1, keepdims=True), 1)
        velocities = velocities - (1 + _BOUNCE) * (away * (closing * share)[..., None]).sum(1)
        spots = spots + (away * (np.minimum(overlap, 3) * share)[..., None]).sum(1)
    inside = spots.clip(floor.low, floor.high)
    outward = (spots - inside) * velocities > 0
    return inside, np.where(outward, -_BOUNCE * velocities, velocities)


def spun(rest: Pose, seconds: float) -> list[Pose]:
    """A die that spins on one corner, slows, and falls on to `rest`."""
    left = np.linspace(seconds, 0, round(seconds / TICK))
    tilts = np.radians(50) * np.minimum(left / 0.15, 1)
    return [
        replace(tipped, turn=rotation(UP, 25 * time) @ tipped.turn)
        for time, tilt in zip(left.tolist(), tilts.tolist(), strict=True)
        for tipped in [rest.tipped(np.pi / 4, tilt)]
    ]


def settling(rng: Generator, rest: Pose) -> list[Pose]:
    """How a roll ends: it stops dead, topples on to its face and rocks, or spins where it is."""
    kind, heading = rng.random(), rng.uniform(0, 2 * np.pi)
    if kind < 0.25:
        return [rest]
    if kind < 0.35:
        return spun(rest, rng.uniform(0.2, 0.6))
    if kind < 0.5:
        turns = rng.uniform(0.5, 5) * np.linspace(1, 0, rng.integers(8, 28)) ** 2
        return [replace(rest, turn=rotation(UP, turn) @ rest.turn) for turn in turns]
    falling = np.radians(45) * (1 - np.linspace(0, 1, rng.integers(4, 11)) ** 2)
    beats = np.linspace(0, 1, rng.integers(2, 14))
    rocking = -rng.uniform(0, 0.35) * (1 - beats) * np.sin(rng.uniform(3, 9) * beats)
    way = np.array([np.cos(heading), np.sin(heading), 0]) * rest.edge
    tipped = [(rest.tipped(heading, angle), angle) for angle in (*falling, *rocking)]
    return [*(replace(pose, centre=pose.centre + 0.5 * angle * way) for pose, angle in tipped), rest]


def tumble(rng: Generator, path: Array, rest: Pose, drop: float = 2.0, grip: float = 1.0) -> list[Pose]:
    """A pose for each point of `path`, ending on `rest`.

    `drop` is the height that it falls from, in die edges. With no `grip` it skids and spins, face up.
    """
    path = path + np.outer(np.linspace(0, 1, len(path)), rest.centre[:2] - path[-1])
    moves = np.diff(path, axis=0)
    travelled = np.linalg.norm(moves, axis=1)
    spin, turn, poses = rng.normal(0, 0.5), rest.turn, [rest]
    fall = np.sqrt(drop * rest.edge / _HALF_GRAVITY) + 1e-3  # seconds
    for tick in reversed(range(len(moves))):
        if travelled[tick] < 1e-3:
            poses.append(poses[-1])
            continue
        axis = (-grip * moves[tick, 1], grip * moves[tick, 0], spin * travelled[tick])
        turn = rotation(axis, -min((0.5 + grip) * travelled[tick] / rest.edge, 0.5)) @ turn
        falls = tick * TICK / fall
        hop = drop * np.exp(-0.8 * falls) * abs(np.cos(np.pi / 2 * falls)) * min((len(moves) - tick) / 6, 1)
        height = (np.abs(turn[2]).sum() / 2 + hop) * rest.edge
        poses.append(Pose(np.append(path[tick], 0) + UP * height, turn, rest.edge))
    return poses[::-1]
