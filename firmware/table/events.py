"""Everything that can happen to the table. A `Scene` from vision is an event too."""

from dataclasses import dataclass
from enum import IntEnum

from firmware.store.model import ThrowPictures
from firmware.store.throws import ThrowKey
from firmware.table.view import RecordCard, Screen
from vision.scene import Scene


class Button(IntEnum):
    """From left to right."""

    HOLD = 0
    PASS = 1
    END_TURN = 2


@dataclass(frozen=True)
class ButtonDown:
    button: Button


@dataclass(frozen=True)
class ButtonUp:
    button: Button


@dataclass(frozen=True)
class Tick:
    """Time has passed."""


@dataclass(frozen=True)
class CameraStarted:
    """A new tracker is watching: its ids start afresh, and what lies there now was not thrown."""

    has_rail: bool = False


@dataclass(frozen=True)
class CameraLost:
    """There is no camera until the next `CameraStarted`, so the table offers typed throws."""

    reason: str


@dataclass(frozen=True)
class Stirred:
    """Something moved in the tray while its light was off."""


@dataclass(frozen=True)
class Trouble:
    """A warning that stays on the display until one with the same key and no text clears it."""

    key: str
    text: str | None = None


@dataclass(frozen=True)
class InputEnded:
    """The last film is over: a headless table takes the choice that is selected."""


@dataclass(frozen=True)
class CalibrationShown:
    """A step of calibration, with labels for PASS and HOLD. A `screen` of None ends it."""

    screen: Screen | None
    confirm: str = ""
    skip: str = ""


@dataclass(frozen=True)
class Invitation:
    """The text of the QR code, or None when there is no scoreboard."""

    url: str | None


@dataclass(frozen=True)
class SeatsNamed:
    names: tuple[str, ...]


@dataclass(frozen=True)
class HouseNews:
    regulars: tuple[str, ...] = ()  # most recent first
    records: tuple[RecordCard, ...] = ()


@dataclass(frozen=True)
class PreferencesFound:
    """The store could not be read at the start, and now it can."""

    stored: object


@dataclass(frozen=True)
class FacesCounted:
    """The answer to `CountFaces`: how often the camera has seen each face from 1 to 6 thrown."""

    counts: tuple[int, ...]


@dataclass(frozen=True)
class ThrowFound:
    """The answer to `FindThrow`."""

    throw: ThrowKey
    pictures: ThrowPictures | None


@dataclass(frozen=True)
class Thought:
    """The answer to `Think`. `result` is None if the job failed."""

    key: object
    result: object


Event = (
    Scene
    | ButtonDown
    | ButtonUp
    | Tick
    | CameraStarted
    | CameraLost
    | Stirred
    | Trouble
    | InputEnded
    | CalibrationShown
    | Invitation
    | SeatsNamed
    | HouseNews
    | PreferencesFound
    | FacesCounted
    | ThrowFound
    | Thought
)
