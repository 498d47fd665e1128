"""From the spots of a tray at rest to a scene, by comparing them with the scene before."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from vision.scene import Arrival, Doubt, Scene, TrackedDie, Zone
from vision.tracking.spots import Spot
from vision.verdict import problem_with

_NUDGE, _KNOCK = 1.0, 2.5  # die edges that a lying die may be pushed, and may roll
_KNOCK_SECONDS = 1.2
_SAME_THROW_SECONDS = 0.35


class SceneMaker:
    def __init__(self) -> None:
        self.known: dict[Spot, TrackedDie] = {}  # as they were last reported
        self._ids = itertools.count(1)
        self._has_reported = False
        self._provisional = False

    def restart(self) -> None:
        """Forget the scene before."""
        self.known, self._has_reported, self._provisional = {}, False, False

    def make(
        self, spots: Sequence[Spot], zone_of: Callable[[Spot], Zone], frame: int, time: float, missed: bool
    ) -> Scene | None:
        """None if the tray is as it was."""
        dice = {spot: self._track(spot, zone_of(spot)) for spot in spots if spot.die}
        self._find_moved(dice)
        self._join_throw(dice)
        changed = {(die.id, die.doubt) for die in dice.values()} != {
            (die.id, die.doubt) for die in self.known.values()
        }
        if not (changed or missed or not self._has_reported):
            self.known = {
                spot: old for spot, die in dice.items() for old in self.known.values() if old.id == die.id
            }
            return None
        self._carry_over(dice)
        problem = problem_with([die for die in dice.values() if die.arrival is not Arrival.STAYED])
        self.known, self._has_reported, self._provisional = dice, True, problem is not None
        return Scene(tuple(dice.values()), frame, time, problem, missed)

    def _track(self, spot: Spot, zone: Zone) -> TrackedDie:
        assert spot.die
        die, old = replace(spot.die, x=spot.x, y=spot.y), self.known.get(spot)
        if (
            old
            and not spot.bare
            and np.hypot(*spot.travel) <= _NUDGE
            and not (spot.touched and zone is not old.zone)
        ):
            if die.doubt is Doubt.UNCLEAR and not old.doubt and spot.arrival is not Arrival.THROWN:
                die = replace(
                    die, value=old.value, runners_up=old.runners_up, doubt=None
                )  # a shadow is on it
            if die.value == old.value:
                return TrackedDie(**vars(die), id=old.id, arrival=Arrival.STAYED, zone=zone)
        arrival = spot.arrival or Arrival.UNKNOWN
        knocked = old.id if old and arrival is Arrival.THROWN and not (spot.touched or spot.bare) else None
        return TrackedDie(**vars(die), id=next(self._ids), arrival=arrival, zone=zone, knocked_from=knocked)

    def _find_moved(self, dice: dict[Spot, TrackedDie]) -> None:
        """Dice that left their places with no hand near were nudged or knocked, by a throw or by a bump."""
        lost = {spot: die for spot, die in self.known.items() if spot not in dice and not spot.touched}
        for was, old in list(lost.items()):
            near = _rolled_near(was, dice, _NUDGE)
            if same := [spot for spot in near if dice[spot].value == old.value]:
                dice[same[0]] = replace(dice[same[0]], id=old.id, arrival=Arrival.STAYED)
                del lost[was]
        for was, old in lost.items():
            if len(near := _rolled_near(was, dice, _KNOCK)) == 1:
                dice[near[0]] = replace(dice[near[0]], knocked_from=old.id)
        rolled = [spot for spot, die in dice.items() if die.arrival is Arrival.THROWN]
        bumped = {spot for was in lost for spot in _rolled_near(was, dice, _KNOCK)}
        if all(spot in bumped or dice[spot].knocked_from for spot in rolled) and len(dice) <= len(self.known):
            for spot in rolled:
                dice[spot] = replace(dice[spot], arrival=Arrival.PLACED, knocked_from=None)

    def _join_throw(self, dice: dict[Spot, TrackedDie]) -> None:
        """A die that stopped by the hand, at the moment that others tumbled, was thrown with them."""
        times = [
            spot.born
            for spot, die in dice.items()
            if die.arrival is Arrival.THROWN and spot not in self.known
        ]
        for spot, die in dice.items():
            with_them = any(abs(spot.born - time) < _SAME_THROW_SECONDS for time in times)
            if with_them and die.zone is Zone.FELT and die.arrival in (Arrival.PLACED, Arrival.UNKNOWN):
                dice[spot] = replace(die, arrival=Arrival.THROWN)

    def _carry_over(self, dice: dict[Spot, TrackedDie]) -> None:
        """An unsure throw stays open, unless players have thrown on and left its doubtful die lying."""
        thrown = {die.id: die for die in self.known.values() if die.arrival is Arrival.THROWN}
        ignored = any(die.doubt and die.id in thrown for die in dice.values())
        if self._provisional and not (
            ignored and any(die.arrival is Arrival.THROWN for die in dice.values())
        ):
            for spot, die in dice.items():
                if die.id in thrown:
                    dice[spot] = replace(
                        die, arrival=Arrival.THROWN, knocked_from=thrown[die.id].knocked_from
                    )


def _rolled_near(was: Spot, dice: dict[Spot, TrackedDie], reach: float) -> list[Spot]:
    """Nearest first."""
    rolled = [
        spot
        for spot, die in dice.items()
        if die.arrival is Arrival.THROWN
        and die.knocked_from is None
        and was.edges_from(spot) < reach
        and -0.1 < spot.born - was.seen < _KNOCK_SECONDS
    ]
    return sorted(rolled, key=was.edges_from)
