"""A player who does things at random: the motion networks' training, and the tracker's widest test."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from vision.render.arm import Action, Arm, together, wait
from vision.render.hand import random_attire, random_build
from vision.render.skeleton import Gesture
from vision.render.tray import SimulatedTray
from vision.scene import Zone

THROWS = {"toss": 4, "tip": 5, "drop": 3, "roll in": 3, "pour": 2, "slam": 3}  # and how common each is
_OTHERS = {"rethrow": 6, "knock": 1, "gather": 4, "sweep": 2, "take": 1, "keep": 2.5, "slide": 1, "push": 1}
_OTHERS |= {"sort": 1, "turn": 2.5, "inspect": 1, "cover": 0.5, "bump": 0.7, "jolt": 0.5}
_WITH_NO_DICE = {"place": 2.5, "pass on": 2, "wave": 1.5, "leave": 2, "coin": 1.5, "snatch": 1}
_CROWDED = 8  # dice


class Act(NamedTuple):
    name: str
    thrown: list[int]  # sorted, with any die that was knocked over


def seat_stranger(tray: SimulatedTray, rng: Generator) -> None:
    """Another hand, sleeve, cup and pace."""
    tray.stage.attire, tray.arm.build = random_attire(rng), random_build(rng)
    tray.arm.speed, tray.arm.heading = rng.uniform(350, 1100), rng.uniform(-0.9, 0.9)
    tray.thrower.cup_shape = replace(
        tray.thrower.cup_shape,
        radius=rng.uniform(2.2, 3) * tray.felt.tray.die,
        height=rng.uniform(60, 100),
        taper=rng.uniform(0.7, 1),
    )


def random_act(tray: SimulatedTray, rng: Generator, name: str | None = None) -> Act:
    """Queue one, on a tray that is not busy. The hand has gone by the end of it."""
    lying = [int(key) for key in rng.permutation([die.id for die in tray.dice if die.zone is Zone.FELT])]
    name = name or _pick(rng, _likelihoods(tray, lying))
    values = rng.integers(1, 7, rng.choice([1, 2, 3, 4, 5, 5, 6])).tolist()
    some, handler = lying[: rng.integers(1, max(len(lying), 1) + 1)], tray.handler
    tray.thrower.shake = rng.choice([0, 0.2, 0.7]) * rng.random()
    if name in THROWS:
        tray.queue(_watched(tray, rng, _throw(tray, rng, name, values)))
    elif name == "rethrow":
        values, style = values[: len(some)], _pick(rng, THROWS)
        leaving = [tray.arm.withdraw()] if style in ("roll in", "pour", "slam") or rng.random() < 0.4 else []
        tray.queue(handler.gather(some), *leaving, _throw(tray, rng, style, values))
        name = f"rethrow: {style}"
    elif name == "jolt" and len(lying) == len(tray.dice):
        values = rng.integers(1, 7, len(lying)).tolist()
        tray.queue(tray.thrower.jolt(values))
    elif name in ("knock", "jolt"):
        name = "knock"
        turned = int(rng.choice([value for value in range(1, 7) if value != tray.stage.poses[some[0]].value]))
        tray.queue(tray.thrower.toss(values, knock=(some[0], turned)))
        values = [*values, turned]
    else:
        tray.queue(*_handling(tray, rng, name, some, values), tray.arm.withdraw())
        values = []
    return Act(name, sorted(values))


def _likelihoods(tray: SimulatedTray, lying: list[int]) -> dict[str, float]:
    if len(tray.dice) > _CROWDED:
        return {"clear": 1}
    if not lying:
        return THROWS | _WITH_NO_DICE
    return {name: 0.3 * weight for name, weight in (THROWS | _WITH_NO_DICE).items()} | _OTHERS


def _pick(rng: Generator, weights: dict[str, float] | dict[str, int]) -> str:
    return str(rng.choice(list(weights), p=np.array(list(weights.values())) / sum(weights.values())))


def _throw(tray: SimulatedTray, rng: Generator, style: str, values: list[int]) -> Action:
    thrower, linger = tray.thrower, rng.choice([0, 0.3, 1.5], p=[0.45, 0.35, 0.2]) * rng.random()
    ways: dict[str, Callable[[], Action]] = {
        "toss": lambda: thrower.toss(values, linger=linger),
        "tip": lambda: thrower.tip(values, linger),
        "drop": lambda: thrower.drop(values, linger / 6),
        "roll in": lambda: thrower.roll_in(values),
        "pour": lambda: thrower.pour(values, linger),
        "slam": lambda: thrower.slam(values, rng.uniform(0.15, 0.9), let_go=rng.random() < 0.25),
    }
    return ways[style]()


def _handling(
    tray: SimulatedTray, rng: Generator, name: str, some: list[int], values: list[int]
) -> list[Action]:
    handler, everything = tray.handler, [die.id for die in tray.dice]
    kept_at = Zone.RAIL if tray.felt.tray.rail_depth else Zone.FELT
    ways: dict[str, Callable[[], list[Action]]] = {
        "clear": lambda: [handler.gather(everything)],
        "gather": lambda: [handler.gather(some if rng.random() < 0.5 else everything)],
        "sweep": lambda: [handler.gather(everything, low=True)],
        "take": lambda: [handler.take(some[0])],
        "keep": lambda: [handler.carry(key, kept_at) for key in some[:2]],
        "slide": lambda: [handler.carry(some[0], Zone.FELT, lift=0)],
        "push": lambda: [handler.push(key) for key in some[:2]],
        "sort": lambda: [handler.line_up(some[:4])],
        "turn": lambda: [handler.turn_over(some[0], value) for value in values[: rng.integers(1, 3)]],
        "inspect": lambda: [handler.inspect(some[0])],
        "cover": lambda: [handler.rest_hand(rng.uniform(0.2, 1), some[0])],
        "bump": lambda: [handler.bump()],
        "place": lambda: [handler.set_down(value, Zone.FELT) for value in values[: rng.integers(1, 3)]],
        "pass on": lambda: [handler.pass_on(values)],
        "wave": lambda: [handler.wave()],
        "leave": lambda: [handler.leave(None)],
        "coin": lambda: [handler.slide_in(str(rng.choice(["coin", "coin", "chip"])))],
        "snatch": lambda: [tray.thrower.snatch(values)],
    }
    return ways[name]()


def _watched(tray: SimulatedTray, rng: Generator, throw: Action) -> Action:
    """Now and then a second hand waits at a corner of the tray."""
    if rng.random() > 0.12:
        return throw
    other, side = Arm(tray.stage, rng, seat=1), rng.choice([-1, 1])
    other.build, other.heading = tray.arm.build, -side * rng.uniform(0.5, 1.3)
    place = np.append(tray.felt.floor.high * (side, 1) + (75 * side, 60), 35)

    def waiting() -> Action:
        yield from other.reach(place, Gesture(rng.random(), rng.random()))
        yield from other.hover(rng.uniform(0.8, 1.6), rng.uniform(0.1, 3))
        yield from wait(0.2)
        yield from other.withdraw()

    return together(throw, waiting())
