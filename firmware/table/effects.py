"""What the table asks of the world. They are carried out in order, before the view is shown."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from firmware.store.throws import ThrowKey
from vision.scene import Die


class Effect:
    """Each is a frozen value."""


class Cue(Effect, StrEnum):
    """A sound for the piezo. None is asked for while the sound is turned off."""

    THROW = "throw"
    DOUBT = "doubt"
    BUST = "bust"
    WIN = "win"


@dataclass(frozen=True)
class Say(Effect):
    """A line for the log, and for the terminal in headless play."""

    text: str


@dataclass(frozen=True)
class HoldPicture(Effect):
    """The scene of this frame is the latest throw to be scored: keep its picture in memory."""

    frame: int


@dataclass(frozen=True)
class KeepPicture(Effect):
    """The reading of the held picture was corrected: store it for a bug report."""

    read: tuple[int, ...]
    corrected: tuple[int, ...]


@dataclass(frozen=True)
class KeepThrow(Effect):
    """Store what the camera saw of the throw that has just been made, until the next game."""

    throw: ThrowKey
    frame: int | None  # of its scene; None if there was none
    dice: tuple[Die, ...]  # where they lay


@dataclass(frozen=True)
class FindThrow(Effect):
    """Answer with `ThrowFound`."""

    throw: ThrowKey


@dataclass(frozen=True)
class FreeThrow(Effect):
    """Dice were thrown outside any game. One that a late die joins is told again, under the same number."""

    number: int
    dice: tuple[int, ...]

    def as_json(self) -> dict[str, object]:
        return {"number": self.number, "dice": self.dice, "total": sum(self.dice)}


class Dispute(StrEnum):
    """How the players came to settle a throw."""

    ASKED = "asked"
    IGNORED = "ignored"
    FIXED = "fixed"
    MISSED = "missed"
    TYPED = "typed"


@dataclass(frozen=True)
class KeepClip(Effect):
    """Store the film of a throw that the camera did not settle by itself."""

    frame: int | None  # of its scene; None if there was none
    dice: tuple[int, ...]  # as the players settled them; none if they said that it was no throw
    why: Dispute


@dataclass(frozen=True)
class Think(Effect):
    """Run `job` off the table's thread and answer with `Thought(key, result)`. It may take a minute."""

    key: object
    job: Callable[[], object]


@dataclass(frozen=True)
class CountFaces(Effect):
    """Answer with `FacesCounted`, from the stored games."""


@dataclass(frozen=True)
class LearnLogo(Effect):
    """Faces that look like this are worth so much, from now on."""

    look: bytes
    value: int


@dataclass(frozen=True)
class ForgetLogos(Effect):
    pass


class Calibrate(Effect, StrEnum):
    """Each is answered with `CalibrationShown`, but for CANCEL."""

    START = "start"
    CONFIRM = "confirm"
    SKIP = "skip"
    CANCEL = "cancel"


@dataclass(frozen=True)
class NamesJudged(Effect):
    """The answer to `NamesOffered`: the seats' names now, and why none changed if none did."""

    number: int
    names: tuple[str, ...]
    refusal: str | None = None
    seat: int | None = None  # that the refusal is about


@dataclass(frozen=True)
class TryPin(Effect):
    """Answer with `PinTried`."""

    pin: str = field(repr=False)


class Wish(Effect, StrEnum):
    """Each is answered with `OwnerNews`."""

    OWNERS_PAGE = "owner's page"
    OWN_ADDRESS = "own address"  # in place of any that the settings give
    PHONES_ON = "phones on"
    PHONES_OFF = "phones off"
    HOTSPOT_ON = "hotspot on"
    HOTSPOT_OFF = "hotspot off"
    NEW_NIGHT = "new night"
    SAME_NIGHT = "same night"


@dataclass(frozen=True)
class ShutDown(Effect):
    pass
