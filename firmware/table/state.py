"""The table at one moment, and the shape of whatever is on its display."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from firmware.table.effects import Cue, Effect
from firmware.table.events import Button, HouseNews, Thought
from firmware.table.evidence import Selection
from firmware.table.gestures import Panel
from firmware.table.history import Made, Match
from firmware.table.matching import Verdict
from firmware.table.preferences import Preferences
from firmware.table.sight import Sight
from firmware.table.view import Hands, Screen
from games import State
from vision.scene import Scene, TrackedDie

LONG_AGO = float("-inf")


class Action(NamedTuple):
    label: str
    do: Callable[["Table"], "Table"]
    repeats: bool = False  # for as long as the button is held


Actions = tuple[Action | None, Action | None, Action | None]  # HOLD, PASS, END TURN


class Face(NamedTuple):
    """A screen with what each button does on it, so that a label and its deed cannot drift apart."""

    screen: Screen
    press: Actions = (None, None, None)
    hold: Actions = (None, None, None)
    doubt: bool = False
    hands: Hands = Hands()


class Throws(Enum):
    """What becomes of dice that are thrown while a page is open."""

    CLOSE_IT = auto()
    WAIT = auto()
    IGNORED = auto()


class Page(ABC):
    """A menu, an editor or anything else that lies over the game."""

    throws: ClassVar[Throws] = Throws.CLOSE_IT
    when_closed: ClassVar[Effect | None] = None

    @abstractmethod
    def face(self, table: "Table") -> Face: ...

    def on_scene(self, table: "Table", scene: Scene) -> tuple["Table", "Page"]:
        """The table, and this page as it is after the scene. Pages that are covered are told too."""
        return table, self


@dataclass(frozen=True)
class Lineup:
    """Who plays what in the next game."""

    game: str
    players: tuple[str, ...]
    rules: Mapping[str, str] = field(default_factory=dict)
    house: Mapping[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Moment:
    """What has happened since the last move."""

    began: float = LONG_AGO
    selection: Selection = field(default_factory=Selection)
    verdict: Verdict | None = None  # on the dice that lie there unscored
    offer: int = 0
    bid: int | None = None  # the selected one of the bids
    still_since: float = LONG_AGO  # when the dice in the tray last changed


@dataclass(frozen=True)
class Table:
    now: float
    seed: int
    headless: bool = False
    owner: bool = False  # this machine can be calibrated and shut down
    odds_folder: Path | None = None
    preferences: Preferences = field(default_factory=Preferences)
    lineup: Lineup | None = None

    match: Match | None = None
    moment: Moment = field(default_factory=Moment)
    clock: float | None = None  # seconds left in a timed game
    undone: tuple[tuple[Made, ...], ...] = ()
    thinking: object = None  # the key of the last `Think`
    thought: Thought | None = None

    sight: Sight = field(default_factory=Sight)
    unanswered: tuple[Verdict, ...] = ()  # throws whose dice were taken up before they were scored
    read: tuple[TrackedDie, ...] = ()  # the last throw, if the camera read it
    has_rail: bool = False
    camera_lost: bool = False

    pages: tuple[Page, ...] = ()
    panel: Panel = field(default_factory=Panel)
    hold_used: bool = False
    deaf: tuple[frozenset[Button], float] = (frozenset(), LONG_AGO)  # these buttons, until then
    active_at: float = LONG_AGO
    asleep: bool = False
    signal: tuple[Cue | None, float] = (None, LONG_AGO)
    troubles: Mapping[str, str] = field(default_factory=dict)
    url: str | None = None
    news: HouseNews = field(default_factory=HouseNews)
    outbox: tuple[Effect, ...] = ()

    @property
    def game(self) -> Match:
        """The match, for code that runs only when there is one."""
        assert self.match is not None
        return self.match

    @property
    def state(self) -> State:
        return self.game.state

    @property
    def playing(self) -> bool:
        return self.match is not None and self.match.playing

    def but(self, **changes: Any) -> "Table":
        # `replace` would cost more than all the rest of a tick.
        table = object.__new__(Table)
        table.__dict__.update(self.__dict__, **changes)
        return table

    def meanwhile(self, **changes: Any) -> "Table":
        return self.but(moment=replace(self.moment, **changes))

    def preferring(self, **changes: Any) -> "Table":
        return self.but(preferences=replace(self.preferences, **changes))

    def emit(self, *effects: Effect) -> "Table":
        return self.but(outbox=self.outbox + effects)

    def cue(self, cue: Cue) -> "Table":
        table = self.but(signal=(cue, self.now))
        return table.emit(cue) if self.preferences.sound else table

    def drawn(self) -> tuple["Table", str]:
        """A new random id."""
        chance = random.Random(self.seed)
        return self.but(seed=chance.getrandbits(128)), f"{chance.getrandbits(128):032x}"

    def opening(self, page: Page) -> "Table":
        return self.but(pages=(*self.pages, page))

    def showing(self, page: Page) -> "Table":
        """With this page in place of the top one."""
        return self.but(pages=(*self.pages[:-1], page))

    def back(self) -> "Table":
        closing = self.pages[-1].when_closed
        table = self.but(pages=self.pages[:-1])
        return table if closing is None else table.emit(closing)

    def closed(self) -> "Table":
        return self.back().closed() if self.pages else self
