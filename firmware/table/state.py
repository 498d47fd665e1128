"""The table at one moment, and the shape of what is on its display: modes, pages and their commands."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import field, replace
from enum import Enum, auto
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, TypeVarTuple

from firmware.table.buttons import Contacts, Lockout
from firmware.table.effects import Cue, Effect
from firmware.table.events import GameOffer, HouseRecords, OwnerStatus, Solved
from firmware.table.history import Made, Match
from firmware.table.immutable import Value
from firmware.table.lineup import Lineup
from firmware.table.preferences import Preferences
from firmware.table.referee.referee import Referee
from firmware.table.view import HandActions, Screen
from games import State
from vision.scene import Scene

LONG_AGO = float("-inf")
LIGHT_OFF = 120.0  # seconds, with no game on
DISPLAY_OFF = 3600.0  # seconds with no press and no motion
REQUEST_LIFE = 120.0  # seconds for which a phone's request is shown
CAMERA = "camera"  # the key of the trouble that there is none
Args = TypeVarTuple("Args")


class Command(Value):
    """What a button does: functions of the table, with their other arguments. Equal commands do the same."""

    calls: tuple[tuple[Callable[..., "Table"], tuple[object, ...]], ...] = field(repr=False)  # may hold a PIN
    steps: bool = False  # it only steps along, so quick presses one after another are meant
    wakes: bool = True  # it shows that players are at the table

    def __add__(self, then: "Command") -> "Command":
        return replace(self, calls=self.calls + then.calls)

    def run(self, table: "Table") -> "Table":
        for function, args in self.calls:
            table = function(table, *args)
        return table


def do(
    function: Callable[["Table", *Args], "Table"], *args: *Args, steps: bool = False, wakes: bool = True
) -> Command:
    return Command(((function, args),), steps, wakes)


class Action(NamedTuple):
    label: str
    command: Command
    repeats: bool = False  # for as long as the button is held


Actions = tuple[Action | None, Action | None, Action | None]  # HOLD, PASS, END TURN


class Dialog(NamedTuple):
    """A screen with what each button does on it, so that a label and its command cannot drift apart."""

    screen: Screen
    press: Actions = (None, None, None)
    hold: Actions = (None, None, None)
    doubt: bool = False
    hands: HandActions = HandActions()


class Throws(Enum):
    """What becomes of dice that are thrown while a page is open."""

    CLOSE_IT = auto()
    WAIT = auto()
    IGNORED = auto()


class Page(Value, ABC):
    """A menu, an editor or anything else that fills the display."""

    throws: ClassVar[Throws] = Throws.CLOSE_IT
    when_closed: ClassVar[Effect | None] = None

    @abstractmethod
    def dialog(self, table: "Table") -> Dialog: ...

    def on_scene(self, table: "Table", scene: Scene) -> tuple["Table", "Page"]:
        """The table, and this page as it is after the scene. Pages that are covered get it too."""
        return table, self


class Mode(Page):
    """The page at the bottom, which is never closed: it gives way to another, and is then forgotten."""

    @property
    def about(self) -> object:
        """A mode keeps its own state for as long as this stays the same."""
        return None

    @property
    def other_game(self) -> Command | None:
        """The way to the list of games, if no game is on."""
        return None

    def act(self, table: "Table") -> "Table":
        """Whatever it does of its own accord, while nothing covers it."""
        return table


class Undecided(Mode):
    """Stands in until the mode that is due has been picked, which is before anything is shown."""

    def dialog(self, table: "Table") -> Dialog:
        raise AssertionError("no mode has been picked")


class Platform(Value):
    """What the table is running on."""

    headless: bool = False
    owner: bool = False  # it can be calibrated and shut down
    odds_folder: Path | None = None


class ActiveGame(Value):
    """The game on the table, with what the rules do not know of it."""

    match: Match
    clock: float | None = None  # seconds left in a timed game
    undone: tuple[tuple[Made, ...], ...] = ()  # what Redo puts back, the next last
    paced_from: float = LONG_AGO  # the house lets people take in a move before it makes its own
    notice: str = ""  # what a correction did to the game, until the next move
    put_away: bool = False  # it is over, and the players would rather just throw


class Offers(Value):
    """The games that the network has proposed."""

    drawn: GameOffer | None = None
    started: object = (
        None  # the last fixture begun here, which a board that is away still takes to be waiting
    )
    requested: GameOffer | None = None
    requested_at: float = LONG_AGO


class SolverJob(Value):
    key: tuple[object, ...] | None = None  # of the last `Solve`: the game's id, and any moves
    asked_at: float = LONG_AGO
    answer: Solved | None = None


class Signal(NamedTuple):
    cue: Cue
    since: float


class Table(Value):
    now: float
    seed: int
    platform: Platform
    preferences: Preferences
    mode: Mode = field(default_factory=Undecided)
    pages: tuple[Page, ...] = ()  # over the mode
    lineup: Lineup | None = None  # of the last game
    active: ActiveGame | None = None
    referee: Referee = field(default_factory=Referee)
    solver_job: SolverJob = SolverJob()
    contacts: Contacts = field(default_factory=Contacts)
    lockout: Lockout = field(default_factory=Lockout)
    hold_used: bool = False  # the last long press did something, so letting go is no press
    active_at: float = LONG_AGO
    asleep: bool = False  # the last players are taken to have gone
    motion_at: float = LONG_AGO  # the light stays on for a while after that, even so
    logo_answered: bool = False  # since the last scene, whose dice are still marked as unknown
    free_throws: int = 0  # how many there have been
    recent: tuple[str, ...] = ()  # the games that were played here, the latest first
    signal: Signal | None = None
    faults: Mapping[str, str] = field(default_factory=dict)
    url: str | None = None
    start_url: str | None = None
    offers: Offers = Offers()
    house_records: HouseRecords = field(default_factory=HouseRecords)
    owner: OwnerStatus | None = None  # None on a table that has no phones, Wi-Fi or PIN
    outbox: tuple[Effect, ...] = ()

    @property
    def game(self) -> ActiveGame:
        """For code that runs only when there is one."""
        assert self.active is not None
        return self.active

    @property
    def match(self) -> Match:
        return self.game.match

    @property
    def state(self) -> State:
        return self.game.match.state

    @property
    def playing(self) -> bool:
        return self.active is not None and self.active.match.playing

    @property
    def party(self) -> Lineup | None:
        """The last game's lineup, less anyone who left it."""
        if self.lineup is None or self.active is None:
            return self.lineup
        state = self.state
        return self.lineup.without([state.players[seat] for seat in state.gone], state.game.min_players)

    @property
    def offer(self) -> GameOffer | None:
        """The game to show once the table is free. A dice night comes before a phone."""
        offers = self.offers
        if offers.drawn and offers.drawn.fixture != offers.started:
            return offers.drawn
        return offers.requested if self.now - offers.requested_at < REQUEST_LIFE else None

    @property
    def lit(self) -> bool:
        return not self.asleep or self.now - self.motion_at < LIGHT_OFF

    @property
    def display_lit(self) -> bool:
        return self.lit or self.now - max(self.active_at, self.motion_at) < DISPLAY_OFF

    @property
    def camera_lost(self) -> bool:
        return CAMERA in self.faults

    @property
    def top(self) -> Page:
        return self.pages[-1] if self.pages else self.mode

    def with_game(self, **changes: Any) -> "Table":
        return replace(self, active=replace(self.game, **changes))

    def woken(self) -> "Table":
        return replace(self, active_at=self.now, asleep=False)

    def emit(self, *effects: Effect) -> "Table":
        return replace(self, outbox=self.outbox + effects)

    def cue(self, cue: Cue) -> "Table":
        table = replace(self, signal=Signal(cue, self.now))
        return table.emit(cue) if self.preferences.sound else table

    def opening(self, page: Page) -> "Table":
        return replace(self, pages=(*self.pages, page))

    def showing(self, page: Page) -> "Table":
        """With this in place of the top page. A mode takes the place of them all."""
        if isinstance(page, Mode):
            return replace(self.closed(), mode=page)
        return replace(self, pages=(*self.pages[:-1], page))

    def back(self) -> "Table":
        closing = self.pages[-1].when_closed
        table = replace(self, pages=self.pages[:-1])
        return table if closing is None else table.emit(closing)

    def closed(self) -> "Table":
        return self.back().closed() if self.pages else self
