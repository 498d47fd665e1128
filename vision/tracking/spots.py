"""Places where a die lies still, or something that may be one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from vision.arrays import Array
from vision.faces import Face
from vision.finder import alike_in_size
from vision.scene import Arrival, Place, TrackedDie
from vision.tracking.frames import Frame
from vision.verdict import IS_A_DIE, beyond_doubt, doubt_about

SAME_PLACE, _NUDGE = 0.35, 1.0  # die edges; a throw or a bump may push a lying die so far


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

    def face_at(self, frame: Frame) -> Face:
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


def edges_apart(one: Place, other: Place) -> float:
    return math.hypot(one.x - other.x, one.y - other.y) / max(one.size, other.size)


def _value(face: Face) -> int:
    return int(face.values.argmax()) + 1


def forerunner(new: Spot, missing: Sequence[Spot], unchanged: bool) -> Spot | None:
    """The spot that `new` is a later look at. `unchanged`: its place is as in the remembered table."""
    for old in sorted(missing, key=lambda old: edges_apart(old.place, new.place)):
        apart = edges_apart(old.place, new.place)
        if not alike_in_size(old.place.size / new.place.size) and old.is_die:
            continue
        if old.is_die and old.value == new.value and apart < (SAME_PLACE if old.handled else _NUDGE):
            return old
        if (
            not old.handled
            and apart < 2 * SAME_PLACE
            and (unchanged if old.told and old.arrival is not Arrival.THROWN else not old.confirmed)
        ):
            return old
    return None


def succeed(old: Spot, new: Spot) -> Spot:
    """A shadow that falls on a die does not undo its reading."""
    if old.confirmed:
        return replace(
            old,
            place=new.place,
            look=new.look,
            seen=new.seen,
            handled=False,
            since=old.since if old.told else new.since,
        )
    arrival = old.arrival if old.told or old.arrival is Arrival.THROWN else new.arrival
    return replace(new, arrival=arrival, told=old.told, die=old.die)
