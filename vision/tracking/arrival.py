"""How a die came to lie where it does, from the glimpses before it came to rest.

A hand can go unseen, so the lack of one proves nothing. A throw is proved by going back from the rest to a
glimpse in which the place is bare, with no hand at it in between, and finding the die on its way there.
"""

from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np

from vision.arrays import Array
from vision.scene import Arrival, Place
from vision.tracking.cups import from_under
from vision.tracking.glimpse import Glimpse
from vision.tracking.history import History
from vision.tracking.masks import discs, square, thick

_ALIKE = 0.9  # correlation
_BARE = 0.1  # share of a place that may differ from the table
_SWEPT = 0.3  # and that must have moved, all told
_REACH = 2.5  # die edges
_LEAST_TRAIL = 0.3  # die faces
# Seconds.
_APPROACH, _LATELY = 0.25, 0.6
_LEAST_ROLL = 0.12


def arrival_of(place: Place, since: float, history: History, read: bool = True) -> Arrival:
    """For what has lain still at `place` from `since` on. Unless it was `read`, it may be a fingertip."""
    past, now = history.leading_to(since), history.now
    for at, glimpse in reversed(list(enumerate(past))):
        on_the_move = glimpse.time < since
        if glimpse.frame.after_gap or (
            on_the_move and _is_handled(glimpse, place, glimpse.hand if read else glimpse.arm)
        ):
            if _looks_as_now(now.table, now, place, now):
                return Arrival.STAYED
            if glimpse.frame.after_gap:
                return Arrival.UNKNOWN
            return (
                Arrival.THROWN
                if _turned_alone(place, past[at:], now)
                else _from_hand(place, _last(past, _LATELY))
            )
        if on_the_move and glimpse.share(glimpse.things, place, 0.5) < _BARE:
            if _looks_as_now(glimpse.frame.picture, glimpse, place, now):
                return Arrival.STAYED
            return _from_bare(place, _last(past, since - glimpse.time + _APPROACH), _last(past, _LATELY), now)
    # It was on the move when the film began, or has spun for longer than the history goes back.
    return Arrival.THROWN if _moved_freely(place, past) > 0 else Arrival.STAYED


def swept(place: Place, since: float, history: History) -> bool:
    """Whether something came into the place, as against an edge that crept or a light that grew."""
    lately = _last(history.leading_to(since), _LATELY)
    if sum(glimpse.share(glimpse.moving, place, 0.6) for glimpse in lately) > _SWEPT:
        return True
    # What is faint and slow hardly differs from one frame to the next, but it has been elsewhere.
    return any(_trail(glimpse, glimpse.things, place, history.now) > _LEAST_TRAIL for glimpse in lately)


def _from_bare(place: Place, approach: Sequence[Glimpse], lately: Sequence[Glimpse], now: Glimpse) -> Arrival:
    """A die that is all at once in its place was uncovered, if a hand or a shadow has been about."""
    if sum(one.has_mover for one in lately) < 2:
        return Arrival.UNKNOWN  # the film was cut, or the camera knocked
    hand_about = any(one.arm.any() or one.share(one.hand, place, 2 * _REACH) for one in lately)
    if not hand_about and all(one.share(one.shaded, place, _REACH) < 0.5 for one in approach):
        return Arrival.THROWN
    seen_coming = sum(_trail(one, one.loose, place, now) for one in approach) > _LEAST_TRAIL
    return Arrival.THROWN if seen_coming or _turned_alone(place, approach, now) else Arrival.UNKNOWN


def _from_hand(place: Place, lately: Sequence[Glimpse]) -> Arrival:
    arrival = from_under(lately, place)
    rolled_to_it = arrival is Arrival.PLACED and _moved_freely(place, lately) > _LEAST_ROLL
    return Arrival.UNKNOWN if rolled_to_it else arrival


def _trail(glimpse: Glimpse, mask: Array, place: Place, now: Glimpse) -> float:
    """How many faces' worth of `mask` had the die's colour and was near its place, where nothing is now."""
    shape, at = glimpse.things.shape, glimpse.frame.locate(place)
    solid = thick(glimpse.things & ~glimpse.hand, square(at.size / 5)) & mask
    trail = solid & discs(shape, [at], _REACH) & ~discs(shape, [at], 0.75) & ~now.things > 0
    die, table = (
        np.array(cv2.mean(now.around(one, place, 0.5))[:3]) for one in (now.frame.picture, now.table)
    )
    changes = glimpse.frame.picture[trail].astype(float) - glimpse.table[trail]
    alike = changes @ (die - table) > 0.8 * np.linalg.norm(changes, axis=1) * np.linalg.norm(die - table)
    return np.count_nonzero(alike) / at.size**2


def _turned_alone(place: Place, glimpses: Sequence[Glimpse], now: Glimpse) -> bool:
    """It bounced or spun on the spot, with any hand well away."""
    alone = [
        one.time
        for one in glimpses
        if one.share(one.loose, place, 0.6) > _BARE
        and not one.share(one.hand, place, _REACH)
        and not _looks_as_now(one.frame.picture, one, place, now)
    ]
    return len(alone) > 2 and alone[-1] - alone[0] > _LEAST_ROLL


def _moved_freely(place: Place, glimpses: Sequence[Glimpse]) -> float:
    """For how many seconds."""
    return sum(
        after.time - before.time
        for before, after in pairwise(glimpses)
        if after.share(after.loose, place, 1.2) > 0.04 and not after.touches(place)
    )


def _last(past: Sequence[Glimpse], seconds: float) -> list[Glimpse]:
    return [glimpse for glimpse in past if glimpse.time >= past[-1].time - seconds]


def _is_handled(glimpse: Glimpse, place: Place, hand: Array) -> bool:
    """To a grey camera most of a finger is a shadow, so shade that reaches from a hand to the die counts."""
    in_its_shade = glimpse.share(hand, place, _REACH) > 0 and glimpse.share(glimpse.shaded, place, 1.5) > 0.5
    return in_its_shade or glimpse.touches(place, hand)


def _looks_as_now(picture: Array, then: Glimpse, place: Place, now: Glimpse) -> bool:
    """Roughly: in another light, or out of focus."""
    patches = then.around(picture, place, 0.8), now.around(now.frame.picture, place, 0.8)
    if not all(patch.size for patch in patches):
        return False
    old, new = (cv2.resize(patch, (6, 6), interpolation=cv2.INTER_AREA) for patch in patches)
    return bool(
        cv2.matchTemplate(old, new, cv2.TM_CCOEFF_NORMED)[0, 0] > _ALIKE and old.std() > 0.3 * new.std()
    )
