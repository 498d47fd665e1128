"""Places where a die lies still, or something that may be one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from vision.arrays import Array
from vision.faces import Face, swayed
from vision.finder import alike_in_size
from vision.scene import Arrival, Place, TrackedDie
from vision.tracking.frames import SmallFrame
from vision.verdict import IS_A_DIE, beyond_doubt, doubt_about

SAME_PLACE, _NUDGE = 0.35, 1.0  # die edges; a throw or a bump may push a lying die so far
SAME_THING = 0.7  # for what has no clear top face to fix its middle
_TUMBLED_ON_TOP = -1.2  # log odds


@dataclass(frozen=True, eq=False)
class Spot:
    place: Place
    look: Array
    since: float  # it has looked like this
    seen: float  # when it last did
    arrival: Arrival
    readings: tuple[Face, ...] = ()  # the last two. It has none if the reader finds no die there
    round: bool = False  # like a coin
    reviewed: bool = False  # its arrival has been worked out again, knowing the other dice
    told: bool = False  # the last scene took account of it
    die: TrackedDie | None = None  # as that scene had it
    handled: bool = False  # a hand has been at it since it was last seen
    gone: bool = False  # its place has been seen without it

    @property
    def face(self) -> Face | None:
        return self.readings[-1] if self.readings else None

    def is_at(self, place: Place) -> bool:
        return edges_apart(self.place, place) < SAME_PLACE and alike_in_size(place.size / self.place.size)

    def face_at(self, frame: SmallFrame) -> Face:
        """Its last reading, where this frame shows it."""
        at = frame.in_pixels(self.place)
        return replace(self.readings[-1], x=at.x, y=at.y)

    @property
    def value(self) -> int | None:
        return _value(self.readings[-1]) if self.readings else None

    @property
    def is_die(self) -> bool:
        return self.face is not None and self.face.present >= IS_A_DIE

    @property
    def confirmed(self) -> bool:
        """Read beyond doubt, or without doubt twice running."""
        clear = [_value(face) for face in self.readings if doubt_about(face, None) is None]
        return (len(clear) == 2 and clear[0] == clear[1]) or (
            self.face is not None and beyond_doubt(self.face)
        )


def knowing(arrival: Arrival, face: Face) -> Face:
    """Hands stack dice, and throws hardly ever do."""
    return replace(face, stacked=swayed(face.stacked, _TUMBLED_ON_TOP)) if arrival is Arrival.THROWN else face


def edges_apart(one: Place, other: Place) -> float:
    return math.hypot(one.x - other.x, one.y - other.y) / max(one.size, other.size)


def _value(face: Face) -> int:
    return int(face.values.argmax()) + 1


def forerunner(new: Spot, missing: Sequence[Spot], unchanged: bool) -> Spot | None:
    """The spot that `new` is a later look at. `unchanged`: its place is as in the remembered table."""
    nearest_first = sorted(missing, key=lambda old: edges_apart(old.place, new.place))
    return next((old for old in nearest_first if _is_later_look(new, old, unchanged)), None)


def _is_later_look(new: Spot, old: Spot, unchanged: bool) -> bool:
    apart = edges_apart(old.place, new.place)
    if old.is_die and not alike_in_size(old.place.size / new.place.size):
        return False
    if old.is_die and old.value == new.value:
        return apart < (SAME_PLACE if old.handled else _NUDGE)
    if apart > SAME_THING:
        return False
    if old.confirmed and new.since <= old.seen and not new.confirmed:
        return True  # a finger or a shadow has come over part of it
    settled = old.told and old.arrival is not Arrival.THROWN
    return not old.handled and (unchanged if settled else not old.confirmed)


def succeed(old: Spot, new: Spot) -> Spot:
    """A worse look at a die does not undo its reading."""
    if not old.confirmed:
        arrival = old.arrival if old.told or old.arrival is Arrival.THROWN else new.arrival
        return replace(new, arrival=arrival, told=old.told, die=old.die)
    place = new.place if new.value == old.value else old.place
    return replace(old, place=place, since=old.since if old.told else new.since, seen=new.seen, handled=False)
