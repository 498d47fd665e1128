"""What the table asks of the world. They are carried out in order, before the view is shown."""

from collections.abc import Callable
from dataclasses import field
from enum import StrEnum

from firmware.store.throw_pictures import ThrowKey
from firmware.table.immutable import Value
from vision.scene import Die


class TableEffect(Value):
    pass


class Cue(StrEnum):
    """A sound for the piezo. None is asked for while the sound is turned off."""

    THROW = "throw"
    DOUBT = "doubt"
    BUST = "bust"
    WIN = "win"


class Say(TableEffect):
    """A line for the log, and for the terminal in headless play."""

    text: str


class HoldPicture(TableEffect):
    """The scene of this frame is the latest throw to be scored: keep its picture in memory."""

    frame: int


class SavePicture(TableEffect):
    """The reading of the held picture was corrected: store it for a bug report."""

    read: tuple[int, ...]
    corrected: tuple[int, ...]


class SaveThrow(TableEffect):
    """Store what the camera saw of the throw that has just been made, until the next game."""

    throw: ThrowKey
    frame: int | None  # of its scene; None if there was none
    dice: tuple[Die, ...]  # where they lay


class FindThrow(TableEffect):
    """Answer with `ThrowFound`."""

    throw: ThrowKey


class FreeThrow(TableEffect):
    """Dice were thrown outside any game. One that a late die joins is sent again, under the same number."""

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


class SaveClip(TableEffect):
    """Store the video of a throw that the camera did not settle by itself."""

    frame: int | None  # of its scene; None if there was none
    dice: tuple[int, ...]  # as the players settled them; none if they said that it was no throw
    why: Dispute


class Solve(TableEffect):
    """Run `job` off the table's thread and answer with `Solved(key, result)`. It may take a minute."""

    key: object
    job: Callable[[], object]


class CountFaces(TableEffect):
    """Answer with `FacesCounted`, from the stored games."""


class LearnLogo(TableEffect):
    """Faces that look like this are worth so much, from now on."""

    descriptor: bytes
    value: int


class ForgetLogos(TableEffect):
    pass


class Calibrate(StrEnum):
    """Each is answered with `CalibrationShown`, but for CANCEL."""

    START = "start"
    CONFIRM = "confirm"
    SKIP = "skip"
    CANCEL = "cancel"


class NamesJudged(TableEffect):
    """The answer to `NamesOffered`: the seats' names now, and why none changed if none did."""

    number: int
    names: tuple[str, ...]
    refusal: str | None = None
    seat: int | None = None  # that the refusal is about


class TryPin(TableEffect):
    """Answer with `PinTried`."""

    pin: str = field(repr=False)


class OwnerCommand(StrEnum):
    """Each is answered with `OwnerStatus`."""

    OWNERS_PAGE = "owner's page"
    OWN_ADDRESS = "own address"  # in place of any that the settings give
    PHONES_ON = "phones on"
    PHONES_OFF = "phones off"
    HOTSPOT_ON = "hotspot on"
    HOTSPOT_OFF = "hotspot off"
    NEW_NIGHT = "new night"
    SAME_NIGHT = "same night"


class ShutDown(TableEffect):
    pass


Effect = TableEffect | Cue | Calibrate | OwnerCommand
