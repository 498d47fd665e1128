"""How a die came to lie where it does, from the glimpses before it came to rest."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np

from vision.arrays import Array
from vision.scene import Arrival, Place
from vision.tracking.glimpse import Glimpse
from vision.tracking.history import History
from vision.tracking.masks import discs

_ALIKE = 0.9  # correlation
_BARE = 0.1  # share of a place that may differ from the table
_REACH = 2.5  # die edges
_UNCOVERING = 0.6  # seconds before rest
_LEAST_ROLL = 0.12  # seconds of moving freely
_SMALLEST_CUP = 1.6  # radius, in die edges
_ROUND = 0.42  # share of a cup's rim that shows beside the hand
_ANGLES = np.linspace(0, 2 * np.pi, 48, endpoint=False)


def arrival_of(place: Place, since: float, history: History, read: bool = True) -> Arrival:
    """For what has lain still at `place` from `since` on.

    A hand can go unseen, so its absence proves nothing. A throw is proved by going back from the rest to
    a glimpse in which the place is bare, with no hand at it in between.
    """
    past, now = history.leading_to(since), history.now
    for glimpse in reversed(past):
        if glimpse.frame.after_gap or _is_handled(glimpse, place, glimpse.hand if read else glimpse.arm):
            if _looks_as_now(now.table, now, place, now):
                return Arrival.STAYED
            if glimpse.frame.after_gap:
                return Arrival.UNKNOWN
            let_go = [one for one in past if one.time > glimpse.time]
            return Arrival.THROWN if _turned_alone(place, let_go, now) else _from_hand(place, since, past)
        if glimpse.time < since and glimpse.share(glimpse.things, place, 0.5) < _BARE:
            return (
                Arrival.STAYED
                if _looks_as_now(glimpse.frame.picture, glimpse, place, now)
                else Arrival.THROWN
            )
    # It was on the move when the film began, or has spun for longer than the history goes back.
    return Arrival.THROWN if _moved_freely(place, past) > 0 else Arrival.STAYED


def swept(place: Place, since: float, history: History) -> bool:
    """Whether something came into the place, as against an edge that crept or a light that grew."""
    return any(glimpse.share(glimpse.moving, place, 0.5) > 0.3 for glimpse in history.leading_to(since))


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


def _turned_alone(place: Place, glimpses: Sequence[Glimpse], now: Glimpse) -> bool:
    """Dropped from the fingers, it bounced or spun on the spot with the hand well away."""
    alone = [
        one.time
        for one in glimpses
        if one.share(one.loose, place, 0.6) > _BARE
        and not one.share(one.hand, place, _REACH)
        and not _looks_as_now(one.frame.picture, one, place, now)
    ]
    return len(alone) > 2 and alone[-1] - alone[0] > _LEAST_ROLL


def _from_hand(place: Place, since: float, past: Sequence[Glimpse]) -> Arrival:
    lately = [glimpse for glimpse in past if glimpse.time >= since - _UNCOVERING]
    covers = Counter(_cover(glimpse, place) for glimpse in lately)
    if covers[Arrival.THROWN] > max(covers[Arrival.UNKNOWN], 1):
        return Arrival.THROWN
    perhaps_a_cup = covers[Arrival.THROWN] + covers[Arrival.UNKNOWN] > 1
    return Arrival.UNKNOWN if perhaps_a_cup or _moved_freely(place, lately) > _LEAST_ROLL else Arrival.PLACED


def _moved_freely(place: Place, glimpses: Sequence[Glimpse]) -> float:
    """For how many seconds."""
    return sum(
        after.time - before.time
        for before, after in pairwise(glimpses)
        if after.share(after.loose, place, 1.2) > 0.04 and not after.touches(place)
    )


def _cover(glimpse: Glimpse, place: Place) -> Arrival:
    """THROWN under a cup: something round, and unlike the hand that holds it. UNKNOWN if it is only round."""
    if glimpse.share(glimpse.hand, place, 0.5) < 0.9:
        return Arrival.PLACED
    outlines = cv2.findContours(glimpse.hand, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    solid = cv2.drawContours(np.zeros_like(glimpse.hand), outlines, -1, (255,), -1)
    cup = _widest_disc(solid, glimpse.frame.locate(place))
    if cup is None:
        return Arrival.PLACED
    xs = (cup.x + 1.17 * cup.size * np.cos(_ANGLES)).round().astype(int).clip(0, solid.shape[1] - 1)
    ys = (cup.y + 1.17 * cup.size * np.sin(_ANGLES)).round().astype(int).clip(0, solid.shape[0] - 1)
    roundness = float(np.mean(solid[ys, xs] == 0))
    top, holder = (
        discs(solid.shape, [cup], 0.85),
        solid & glimpse.things & discs(solid.shape, [cup], 2) & ~discs(solid.shape, [cup], 1.2),
    )
    if holder.any() and _is_unlike(glimpse.frame.picture[top > 0], glimpse.frame.picture[holder > 0]):
        return Arrival.THROWN if roundness > _ROUND else Arrival.PLACED
    return Arrival.UNKNOWN if roundness > 1 - _ROUND else Arrival.PLACED


def _widest_disc(solid: Array, die: Place) -> Place | None:
    """That fits in the cover and has the die under it. Its size is its radius."""
    depth = cv2.distanceTransform(np.pad(solid, 1), cv2.DIST_L2, 5)[1:-1, 1:-1]
    rows, columns = np.nonzero(depth > _SMALLEST_CUP * die.size)
    radii = depth[rows, columns]
    radii = radii * (np.hypot(columns - die.x, rows - die.y) < radii - 0.2 * die.size)
    if not radii.any():
        return None
    best = radii.argmax()
    return Place(columns[best], rows[best], radii[best])


def _is_unlike(first: Array, second: Array) -> bool:
    """In hue, or in brightness by more than shading can be."""
    change = np.log((np.median(first, 0) + 4) / (np.median(second, 0) + 4))
    return bool(np.ptp(change) > 0.5 or abs(change.mean()) > 1)
