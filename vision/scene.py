"""What vision reports. Plain values with no OpenCV in them, so that any module can import them."""

from dataclasses import dataclass, field
from enum import StrEnum


class Doubt(StrEnum):
    """Why one die cannot be trusted. Each value finishes the sentence "A die is ..."."""

    UNCLEAR = "hard to read"
    COCKED = "cocked"
    STACKED = "on top of another"
    HIDDEN = "partly hidden"
    LOGO = "showing a logo"  # or any other face without pips, whose worth has not been told


class Blindness(StrEnum):
    """Why the camera shows nothing that can be trusted."""

    DARK = "The picture is too dark"
    BLURRED = "The picture is blurred"
    FROZEN = "The picture has frozen"
    TORN = "Part of the picture is lost"


class Zone(StrEnum):
    FELT = "felt"
    RAIL = "rail"


class Arrival(StrEnum):
    """How a die came to lie where it does, since the scene before."""

    STAYED = "stayed"  # lies as it did, or was there when the camera started
    THROWN = "thrown"  # tumbled in, came out from under a cup, or was knocked over by a throw
    PLACED = "placed"  # set down, slid or turned by hand, or moved by a bump
    UNKNOWN = "unknown"  # the camera could not tell thrown from placed or stayed: ask the player


@dataclass(frozen=True)
class Die:
    """One top face. `x`, `y` and `size` (its edge) are pixels of the picture."""

    value: int
    x: float = 0.0
    y: float = 0.0
    size: float = 0.0
    confidence: float = 1.0
    runners_up: tuple[int, ...] = ()  # the other values, likeliest first
    doubt: Doubt | None = None
    tilt: tuple[float, float] | None = None  # the way it points in the picture, times the sine of its tilt
    descriptor: bytes | None = field(default=None, repr=False)  # of a face without pips, for `Logos.told`


@dataclass(frozen=True)
class Reading:
    """The dice in one picture. `problem` is a sentence for the player when it is not sure."""

    dice: tuple[Die, ...]
    problem: str | None = None

    @property
    def sure(self) -> bool:
        return self.problem is None


@dataclass(frozen=True, kw_only=True)
class TrackedDie(Die):
    """A die in a scene. It keeps its `id` while it stays; one that arrives or moves gets a new one."""

    id: int
    arrival: Arrival
    zone: Zone = Zone.FELT
    knocked_from: int | None = None  # the id that it had, if a throw was seen to knock it


@dataclass(frozen=True)
class Place:
    """About a die's worth of the picture, in pixels."""

    x: float
    y: float
    size: float


@dataclass(frozen=True)
class Scene:
    """Every die in the tray, each time that the tray comes to rest changed, to empty too.

    An unsure scene is provisional: until a sure one follows, later scenes go on calling its
    thrown dice thrown, under the same ids. If a die that was not in doubt is taken, the rest are unknown.
    """

    dice: tuple[TrackedDie, ...]
    frame: int = 0
    time: float = 0.0
    problem: str | None = None
    missed_throw: bool = False  # since the last scene, dice tumbled in and left before they were read
    unexplained: tuple[Place, ...] = ()  # changes that may be dice, and could not be read
    blind: bool = False  # the camera cannot see: `problem` says why, and `dice` are as they last were

    @property
    def sure(self) -> bool:
        return self.problem is None

    @property
    def thrown(self) -> tuple[TrackedDie, ...]:
        return tuple(die for die in self.dice if die.arrival is Arrival.THROWN)
