"""Everything that can happen to the table. A `Scene` from vision is an event too."""

from collections.abc import Callable, Mapping
from dataclasses import field
from enum import IntEnum
from typing import NamedTuple

from firmware.store.model import ThrowPictures
from firmware.store.throw_pictures import ThrowKey
from firmware.table.immutable import Value
from firmware.table.view import RecordCard, Screen
from vision.scene import Scene


class TableEvent(Value):
    pass


Event = TableEvent | Scene
Post = Callable[[Event], None]  # queues one for the table, from any thread


class Button(IntEnum):
    """From left to right."""

    HOLD = 0
    PASS = 1
    END_TURN = 2


class ButtonDown(TableEvent):
    button: Button


class ButtonUp(TableEvent):
    button: Button


class Tick(TableEvent):
    """Time has passed."""


class CameraStarted(TableEvent):
    """A new tracker is watching: its ids start afresh, and what lies there now was not thrown."""

    has_rail: bool = False


class CameraLost(TableEvent):
    """There is no camera until the next `CameraStarted`, so the table offers typed throws."""

    reason: str


class MotionSeen(TableEvent):
    """Something moved in the tray while its light was off."""


class Fault(TableEvent):
    """A warning that stays on the display until one with the same key and no text clears it."""

    key: str
    text: str | None = None


class InputEnded(TableEvent):
    """The last video is over: a headless table takes the choice that is selected."""


class CalibrationShown(TableEvent):
    """A step of calibration, with labels for PASS and HOLD. A `screen` of None ends it."""

    screen: Screen | None
    confirm: str = ""
    skip: str = ""


class ScoreboardUrl(TableEvent):
    """The text of the QR code, or None when there is no scoreboard."""

    url: str | None
    start_url: str | None = None  # of the page that asks for a game, for the idle display


class GameOffer(Value):
    """A game that is ready to start. Only a press at the table starts it."""

    title: str
    game: str
    players: tuple[str, ...]
    rules: Mapping[str, str] = field(default_factory=dict)
    fixture: str | None = None  # the id of its table in a dice night


class TableDrawn(TableEvent):
    """This tray's next table in a dice night, or None."""

    offer: GameOffer | None


class GameRequested(TableEvent):
    """From a phone."""

    offer: GameOffer


class Hotspot(NamedTuple):
    name: str
    password: str


class OwnerStatus(TableEvent):
    """How things stand with all that the owner's menu can change."""

    pin_digits: int = 0  # none is set
    phones: bool = False  # the scoreboard is on
    page_url: str | None = None  # of the owner's page, with a key that is still good
    page_note: str = ""  # why there is none
    address_is_set: bool = False  # by the settings, which may have it wrong
    radio: bool = False
    hotspot: Hotspot | None = None  # while it is on
    wifi_note: str = ""  # what the Wi-Fi is doing, or why that failed
    night_in_doubt: bool = False
    needs_pin: bool = False  # none is set, and the menu stays locked until one is
    fingerprint: str = ""  # the start of the SHA-256 of the page's certificate, in hexadecimal


class PinTried(TableEvent):
    """The answer to `TryPin`."""

    refusal: str | None


class SeatsNamed(TableEvent):
    """The stored game has these names. If it says what they `were`, only the seats that differ change."""

    names: tuple[str, ...]
    were: tuple[str, ...] = field(default=(), compare=False)


class NamesOffered(TableEvent):
    """From a phone, for the game with this id. It is answered with `NamesJudged`."""

    number: int
    game: object
    typed: tuple[str | None, ...]  # None leaves a seat alone
    seen: tuple[str | None, ...] = ()


class HouseRecords(TableEvent):
    regulars: tuple[str, ...] = ()  # most recent first
    records: tuple[RecordCard, ...] = ()


class PreferencesFound(TableEvent):
    """The store could not be read at the start, and now it can."""

    stored: object


class FacesCounted(TableEvent):
    """The answer to `CountFaces`: how often the camera has seen each face from 1 to 6 thrown."""

    counts: tuple[int, ...]


class ThrowFound(TableEvent):
    """The answer to `FindThrow`."""

    throw: ThrowKey
    pictures: ThrowPictures | None


class Solved(TableEvent):
    """The answer to `Solve`. `result` is None if the job failed."""

    key: object
    result: object
