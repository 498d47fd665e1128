"""All that the display and the lamps show, as frozen values."""

from enum import StrEnum

from firmware.store.model import ThrowPictures
from firmware.table.immutable import Value
from games import Entry, Game, Option, State
from vision.layout import Layout
from vision.scene import Die


class ScreenTone(StrEnum):
    PLAIN = "plain"
    GOOD = "good"
    BAD = "bad"  # a bust
    DOUBT = "doubt"  # the tray needs something before it can go on


class Mark(StrEnum):
    PLAIN = "plain"
    KEPT = "kept"  # set aside, by the rules or by the selected choice
    HELD = "held"  # stays on the felt for the next throw
    OUT = "out"  # leaves play
    DOUBT = "doubt"  # cocked, or hard to read
    CURSOR = "cursor"  # the die that the buttons are changing
    # For the games' pictures:
    GOLDEN = "golden"  # as KEPT, with no room for a line under it
    FROZEN = "frozen"
    EMPTY = "empty"  # an outline where a die will go, with any pips that it needs


class ShownDie(Value):
    value: int | None  # None is a blank: not thrown yet, not typed yet, or hidden
    mark: Mark = Mark.PLAIN


class RecordCard(Value):
    title: str
    rows: tuple[tuple[str, str], ...]


class IdleScreen(Value):
    title: str
    text: str
    card: RecordCard | None = None
    url: str | None = None  # to show as a QR code


class OfferScreen(Value):
    """Who is to play what."""

    title: str
    game: str
    players: tuple[str, ...]  # in the order of play
    rules: str = ""  # those that are changed, in words

    @property
    def text(self) -> str:
        return ". ".join(filter(None, (f"{self.game}: {', '.join(self.players)}", self.rules)))


class ThrowScreen(Value):
    """Dice that were thrown outside any game."""

    dice: tuple[ShownDie, ...]
    earlier: tuple[tuple[int, ...], ...] = ()  # the latest first
    problem: str = ""  # shown in place of the total


class MenuItem(Value):
    label: str
    value: str = ""  # a setting's present value, on the right
    enabled: bool = True  # one that cannot be chosen now keeps its place


class MenuScreen(Value):
    """A list of any length, scrolled to keep the selected item in view."""

    title: str
    items: tuple[MenuItem, ...]
    selected: int
    note: str = ""  # about the selected item; two lines at most


class TextScreen(Value):
    """One page of text, wrapped by the screen, with a QR code if there is a `url`."""

    title: str
    text: str
    page: int = 0
    pages: int = 1
    url: str | None = None


class DiceScreen(Value):
    """Up to 25 dice and a sentence about them: a question, a die being fixed, a throw being typed."""

    title: str
    dice: tuple[ShownDie, ...]
    text: str
    tone: ScreenTone = ScreenTone.PLAIN


class LogoScreen(Value):
    title: str
    descriptor: bytes  # of a die's face, as vision gives it
    text: str


class ShownChoice(Value):
    """The selected choice, which is number `index` (from 0) of `count`."""

    option: Option  # its first step
    label: str
    index: int
    count: int
    advice: str = ""  # from the coach: "average 412, bust 44%"
    best: bool = False  # the coach would take it


class PlayScreen(Value):
    game: Game
    state: State  # after the moves made so far
    preview: State  # after the selected choice too, short of ending the turn; else the same as `state`
    dice: tuple[ShownDie, ...]  # the last throw as read, or the dice in the middle
    prompt: str  # what to do next, or what is wrong
    outcome: str = ""  # why the last throw or move scored as it did
    tone: ScreenTone = ScreenTone.PLAIN  # DOUBT is about the prompt; GOOD and BAD are about the outcome
    last_turn: str = ""  # "Ann banked 350"
    choice: ShownChoice | None = None
    seconds_left: int | None = None
    url: str | None = None  # until the first throw
    entry: Entry | None = None  # the line of the score sheet with which the last move ended a turn
    next_step: str = ""  # the prompt in a few plain words, if it is long
    coached: bool = False  # the prompt is the coach's
    levels: tuple[str, ...] = ()  # by seat: the house's level, or nothing for a person
    thrower: int | None = None  # the seat that threw `dice`, if that is not the one in turn
    worths: tuple[tuple[str, str], ...] = ()  # beside a card: the coach's figures, each with its label
    unscored: bool = False  # a throw lies there that is not scored yet, so the last turn is out of view


class SheetScreen(Value):
    """The score sheet: totals, and the turns of one page. Page 0 has the latest.

    In a game with cards a page is one player's card, and page 0 that of the player in turn.
    """

    game: Game
    state: State
    page: int = 0
    # The turns with a throw that was typed or fixed: each seat, with the round or the name of the box.
    corrected: frozenset[tuple[int, int | str]] = frozenset()


class PastThrowScreen(Value):
    """An earlier throw as it counts, beside what the camera saw."""

    title: str
    place: str  # "12 of 40"
    dice: tuple[ShownDie, ...]
    text: str
    corrected: bool = False
    pictures: ThrowPictures | None = None


class WinnerScreen(Value):
    game: Game
    state: State
    dice: tuple[ShownDie, ...] = ()  # the throw that ended it
    outcome: str = ""


class Bar(Value):
    """A face's share of the dice seen, with its interval, as fractions of 1."""

    share: float
    low: float
    high: float


class FairnessScreen(Value):
    title: str
    bars: tuple[Bar, ...]  # faces 1 to 6; a fair die gives each a sixth
    text: str


class TrayScreen(Value):
    """A plan of felt and rail as calibration found them. The dice are in the layout's units."""

    title: str
    text: str
    layout: Layout
    dice: tuple[Die, ...] = ()
    aspect: float = 16 / 9  # the picture's width over its height


Screen = (
    IdleScreen
    | OfferScreen
    | ThrowScreen
    | MenuScreen
    | TextScreen
    | DiceScreen
    | LogoScreen
    | PlayScreen
    | SheetScreen
    | PastThrowScreen
    | WinnerScreen
    | FairnessScreen
    | TrayScreen
)


class ButtonLabel(Value):
    press: str = ""
    hold: str = ""  # what a long press does

    @property
    def lit(self) -> bool:
        return bool(self.press)


class DisplayContent(Value):
    """The whole 320x240 picture: equal values draw the same pixels."""

    screen: Screen
    buttons: tuple[ButtonLabel, ...] = (ButtonLabel(),) * 3  # HOLD, PASS, END TURN
    warning: str = ""


class HandActions(Value):
    """What a player's hands would do next, given the selected choice."""

    throw: int = 0  # how many dice to throw; 0 when no throw is due
    rail: tuple[int, ...] = ()  # the values set aside in this turn
    held: tuple[int, ...] = ()  # the values that stay on the felt
    show: tuple[int, ...] = ()  # on a count: the faces that go in the middle
    cups: tuple[int, ...] = ()  # in a game of hidden dice: how many each person has, by seat
    # If set, the throw completes one that lies there: these dice of it are picked up, and no others.
    again: tuple[Die, ...] | None = None
    instead: "HandActions | None" = None  # another throw that is allowed now


class View(Value):
    display: DisplayContent
    green: bool = False
    amber: bool = False
    light: bool = True
    hands: HandActions = HandActions()
    backlight: bool = True
