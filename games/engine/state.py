"""A game at one moment: an immutable, hashable value."""

from __future__ import annotations

from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from games.engine.dice import Dice
from games.engine.house_rules import Rules
from games.engine.moves import Move, Option
from games.engine.sheet import Entry, Sheet

if TYPE_CHECKING:
    from games.engine.game import Game

Turn = TypeVar("Turn")


class Tone(Enum):
    """How a move went for the player who made it."""

    PLAIN = auto()
    GOOD = auto()
    BUST = auto()


class Outcome(NamedTuple):
    """What a move did."""

    seat: int  # who made it
    move: Move
    text: str  # "Bust: no 1 or 5"
    tone: Tone
    turn: Any  # the game's own picture just after it, before any next turn was set up
    aside: Dice = ()  # dice that it sent to the rail
    removed: Dice = ()  # dice that it sent out of the tray
    ended_turn: bool = False


class Tray(NamedTuple):
    """Where the dice of the turn belong now."""

    rail: Dice = ()  # set aside, in the order that they were won
    live: Dice = ()  # thrown or held, and waiting for a choice
    held: Dice = ()  # left on the felt to count as part of the coming throw


class State(NamedTuple, Generic[Turn]):
    game: Game[Turn]
    players: tuple[str, ...]
    rules: Rules
    scores: tuple[int, ...]
    turn: Turn  # the game's own part: see its module
    seat: int = 0  # whose move it is
    round: int = 1
    written: Sheet = Sheet()
    last: Outcome | None = None
    last_throw: Outcome | None = None
    gone: frozenset[int] = frozenset()  # seats whose players have left
    over: bool = False

    def apply(self, move: Move) -> State[Turn]:
        """The state after the move. Raises `IllegalMove`, with the reason, if it is not allowed."""
        return self.game.apply(self, move)

    @property
    def options(self) -> tuple[Option, ...]:
        """Every legal move but `leave` and `time`, in the order that HOLD steps through them."""
        return () if self.over else self.game.options(self)

    @property
    def choices(self) -> tuple[Option, ...]:
        """The options, with only the first of any that play alike."""
        by_label: dict[str, Option] = {}
        for option in self.options:
            by_label.setdefault(option.label, option)
        return tuple(by_label.values())

    @property
    def usual(self) -> Option | None:
        """The option to have selected already."""
        return None if self.over else self.game.usual(self)

    @property
    def prompt(self) -> str:
        """What to do next, without the player's name: "Throw 3 dice or bank 350"."""
        return "The game is over" if self.over else self.game.prompt(self)

    @property
    def status(self) -> str:
        """The turn so far in a few words, for a screen that has no picture of this game."""
        return "" if self.over else self.game.status(self)

    @property
    def tray(self) -> Tray:
        return Tray() if self.over else self.game.tray(self)

    @property
    def player(self) -> str:
        return self.players[self.seat]

    @property
    def rounds(self) -> int | None:
        """How many rounds the game lasts, if it ends that way."""
        return int(self.rules["rounds"]) if "rounds" in self.rules else None

    @property
    def progress(self) -> str:
        """How far the game has come: "Round 3 of 10"."""
        return self.game.progress(self)

    @property
    def clock_minutes(self) -> int | None:
        """The length of a timed game, until its clock has run out."""
        return None if self.over else self.game.clock_minutes(self)

    @property
    def sheet(self) -> tuple[Entry, ...]:
        """The score sheet, oldest first, with the turn in hand if that has scored already."""
        entries = list(self.written.newest_first())[::-1]
        if points := self.game.running_points(self):
            entries.append(Entry(self.seat, self.round, points, self.scores[self.seat], "So far"))
        return tuple(entries)

    @property
    def last_entry(self) -> Entry | None:
        """The latest finished line of the score sheet."""
        return self.written.latest

    @property
    def present(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.players)) if seat not in self.gone)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that share the win. Nobody who has left can win."""
        if not self.over or not self.present:
            return ()
        best = (min if self.game.lowest_wins else max)(self.scores[seat] for seat in self.present)
        return tuple(seat for seat in self.present if self.scores[seat] == best)

    @property
    def places(self) -> tuple[int, ...]:
        """For each seat, how many players rank above it. Whoever has left ranks below all who have not."""
        merits = {seat: self.game.merit(self, seat) for seat in self.present}
        return tuple(
            sum(merit > merits[seat] for merit in merits.values()) if seat in merits else len(merits)
            for seat in range(len(self.players))
        )

    @property
    def rating(self) -> str | None:
        """The title that a finished solo game has earned, in a game that gives one."""
        return self.game.rating(self) if self.over and len(self.players) == 1 and not self.gone else None

    def seat_after(self, seat: int) -> int:
        """The next seat to the left whose player has not gone."""
        seat = (seat + 1) % len(self.players)
        while seat in self.gone:
            seat = (seat + 1) % len(self.players)
        return seat
