"""Which of the spots in a tray at rest make one throw, and which were only knocked by it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from vision.scene import Arrival
from vision.tracking.spots import Spot, edges_apart

_KNOCK = 2.7  # die edges that a lying die may roll
# Seconds.
_KNOCK_TIME = 1.2
_SAME_THROW, NEAR_THROW = 0.35, 0.9  # between one die's rest and another's
COIN_TIME = 3.0  # for which a coin is waited on, since a spinning die looks like one
# How near to a throw a die must come to rest to be part of it, and to be asked about.
_JOINING = {
    Arrival.UNKNOWN: (NEAR_THROW, NEAR_THROW),
    Arrival.PLACED: (_SAME_THROW, NEAR_THROW),
    Arrival.STAYED: (0, math.inf),  # no scene has had it, nor was it seen to lie still before
}


def fresh_throw(spots: Sequence[Spot]) -> list[Spot]:
    return [spot for spot in spots if spot.arrival is Arrival.THROWN and not spot.told]


def joined(spots: Sequence[Spot], on_felt: Callable[[Spot], bool], began: float) -> list[Spot]:
    """Dice that stop together came together: thrown, unless more of them seem to have been set down.

    What lay still before the throw `began` is no part of it.
    """
    tumbled = [spot for spot in fresh_throw(spots) if spot.is_die]
    new = [spot for spot in spots if spot.is_die and not spot.told and on_felt(spot) and spot.since > began]
    together, nearly = list(tumbled), []
    for spot in sorted((spot for spot in new if spot not in tumbled), key=lambda spot: _gap(spot, tumbled)):
        joins, may_join = _JOINING[spot.arrival]
        if (gap := _gap(spot, together)) < joins:
            together.append(spot)
        elif gap < may_join or any(spot.since > one.since for one in tumbled):  # it rolled under a hand?
            nearly.append(spot)
    set_down = sum(spot.arrival is Arrival.PLACED for spot in together)
    arrivals = dict.fromkeys(nearly, Arrival.UNKNOWN)
    arrivals |= dict.fromkeys(together, Arrival.UNKNOWN if set_down > len(tumbled) else Arrival.THROWN)
    for spot in (spot for spot in spots if not (spot.is_die or spot.told)):
        if spot.arrival is Arrival.PLACED and _gap(spot, together) < NEAR_THROW:
            arrivals[spot] = Arrival.UNKNOWN
        elif spot.arrival is Arrival.UNKNOWN and tumbled and spot.since <= began:
            arrivals[spot] = Arrival.STAYED
    return [replace(spot, arrival=arrivals.get(spot, spot.arrival)) for spot in spots]


def _gap(spot: Spot, others: Sequence[Spot]) -> float:
    return min((abs(spot.since - other.since) for other in others), default=math.inf)


def thrown_on(spots: Sequence[Spot]) -> list[Spot]:
    """An unsure throw stays open, unless players throw on and leave what was doubtful lying."""
    ignored = any(_is_open(spot) and (spot.die is None or spot.die.doubt) for spot in spots)
    if ignored and any(spot.is_die for spot in fresh_throw(spots)):
        return [replace(spot, arrival=Arrival.STAYED) if spot.told else spot for spot in spots]
    return list(spots)


def picked_over(spots: Sequence[Spot], lost: Sequence[Spot]) -> list[Spot]:
    """What is left of an open throw may be no throw, once more than its doubtful dice have been taken."""
    if any(_is_open(spot) and spot.handled and spot.die and not spot.die.doubt for spot in lost):
        return [replace(spot, arrival=Arrival.UNKNOWN) if _is_open(spot) else spot for spot in spots]
    return list(spots)


def _is_open(spot: Spot) -> bool:
    return spot.told and spot.arrival is Arrival.THROWN


def _knocks(spots: Sequence[Spot], lost: Sequence[Spot]) -> dict[Spot, list[Spot]]:
    """For each die that left its place with no hand near, the tumbled ones that it may have become."""
    return {
        was: [
            spot
            for spot in fresh_throw(spots)
            if edges_apart(was.place, spot.place) < _KNOCK and -0.1 < spot.since - was.seen < _KNOCK_TIME
        ]
        for was in lost
        if not was.handled
    }


def knocked_dice(spots: Sequence[Spot], lost: Sequence[Spot]) -> dict[Spot, int]:
    """The id that each had before, where there is no doubt which die it is."""
    return {near[0]: was.die.id for was, near in _knocks(spots, lost).items() if was.die and len(near) == 1}


def was_taken(lost: Sequence[Spot], others: Sequence[Spot]) -> bool:
    """Whether a die that came to rest with `others` was picked up before it could be told."""
    taken = [spot for spot in fresh_throw(lost) if spot.confirmed and spot.handled]
    return any(abs(spot.since - other.since) < NEAR_THROW for spot in taken for other in fresh_throw(others))


def is_bump(spots: Sequence[Spot], lost: Sequence[Spot]) -> bool:
    """Dice tumbled, but all of them lay there already."""
    knocked = {spot for near in _knocks(spots, lost).values() for spot in near}
    return bool(knocked) and knocked == set(fresh_throw(spots)) and len(knocked) <= len(lost)


def may_be_a_die(spot: Spot, others: Sequence[Spot], time: float) -> bool:
    """For what could not be read. If a hand set it down, or it lay there all along, it is known not to be."""
    if spot.arrival in (Arrival.PLACED, Arrival.STAYED):
        return False
    with_dice = any(other.is_die and other.arrival in (Arrival.THROWN, Arrival.UNKNOWN) for other in others)
    return time - spot.since < COIN_TIME or (with_dice and not spot.round)
