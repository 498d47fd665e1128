"""Moves, and what a game declares about the legal ones."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from games.engine.dice import Dice, counted, without


class GameError(ValueError):
    """Something that the rules refuse. The message is written for a player."""


class UnknownGame(GameError):
    """No game has this name: it may be a pub's own, whose file is missing."""


class IllegalMove(GameError):
    """A move that the rules do not allow now."""


class Move(NamedTuple):
    """One line of a record: a verb with its dice, its bid, or the seat that leaves.

    The name of a named choice is part of its verb, as in "score full-house".
    """

    verb: str
    values: tuple[int, ...] = ()

    @property
    def word(self) -> str:
        """The verb without any name."""
        return self.verb.partition(" ")[0]

    @property
    def name(self) -> str:
        return self.verb.partition(" ")[2]

    def __str__(self) -> str:
        return " ".join([self.verb, *map(str, self.values)])

    @staticmethod
    @lru_cache(maxsize=4096)
    def from_text(text: str) -> Move:
        """The inverse of `str`, for storage. What people type goes through `games.records`."""
        verb, *values = text.split()
        if len(values) == 1 and values[0][0].isalpha():
            return named(verb, values[0])
        return Move(verb, tuple(map(int, values)))


def named(verb: str, name: str) -> Move:
    return Move(f"{verb} {name}")


def roll(dice: Iterable[int]) -> Move:
    return Move("roll", tuple(sorted(dice)))


def leave(seat: int) -> Move:
    """Legal at any moment for anyone still in the game, and never listed among the options."""
    return Move("leave", (seat,))


TIME = Move("time")
"""The clock has run out. Legal once, while `State.clock_minutes` is set; never listed."""


class Takes(Enum):
    """What follows a verb."""

    NOTHING = auto()
    DICE = auto()
    NUMBERS = auto()
    DIGITS = auto()  # numbers from 1 to 9, in any order
    NAME = auto()


class Kind(Enum):
    """The part that an option plays at the table, which decides its button."""

    THROW = auto()  # throw exactly `throws` dice
    SHOW = auto()  # put up to `throws` dice in the middle; END TURN accepts them
    KEEP = auto()  # HOLD selects it; the next throw, a BANK or a STOP confirms it
    PLAY = auto()  # as KEEP, and PASS confirms it too
    BANK = auto()  # PASS or END TURN; the live dice go on to the next player
    STOP = auto()  # END TURN
    BID = auto()  # HOLD selects it and PASS makes it; the values are (quantity, face)
    CALL = auto()  # END TURN asks for a count
    BOX = auto()  # of a card: HOLD and PASS step among them, and END TURN fills one. A throw never does


class Option(NamedTuple):
    """A legal move, and what it does with the dice."""

    move: Move
    kind: Kind
    label: str
    aside: Dice = ()  # live dice that go to the rail; for a SHOW, the faces that count
    held: Dice = ()  # live dice that stay on the felt and count as part of the next throw
    removed: Dice = ()  # live dice that leave the tray
    returned: Dice = ()  # dice that leave the rail, to be thrown again or to go out of play
    throws: int = 0  # dice in the next throw, if nothing more is held; 0 if none can follow
    points: int = 0  # what it adds to the turn, or scores
    ends_turn: bool = False
    same_as: Move | None = None  # stands for this move and all others that play just like it
    bonus: int = 0  # scored with `points`, but written elsewhere on the card
    turned: Dice = ()  # live dice that are first turned over by hand,
    turned_to: Dice = ()  # and the faces that they then show

    @property
    def key(self) -> Hashable:
        """Its identity among a state's options. Unlike the label, it is never shown."""
        return self.same_as or self.move, self.throws

    @property
    def gain(self) -> int:
        return self.points + self.bonus

    @property
    def needs_dice(self) -> bool:
        """True if chance supplies the values: then `move` has none, and `with_dice` completes it."""
        return self.kind in (Kind.THROW, Kind.SHOW)

    def after_turning(self, live: Dice) -> Dice:
        return tuple(sorted((without(live, self.turned) or ()) + self.turned_to))

    def with_dice(self, dice: Iterable[int]) -> Move:
        return Move(self.move.verb, tuple(sorted(dice)))


def throw_option(number: int) -> Option:
    return Option(Move("roll"), Kind.THROW, f"Throw {counted(number)}", throws=number)


def check_thrown(move: Move, *numbers: int) -> None:
    """Refuse a throw unless it has one of these numbers of dice."""
    if len(move.values) not in numbers:
        wanted = "".join(f"{number} or " for number in numbers[:-1]) + counted(numbers[-1])
        raise IllegalMove(f"throw {wanted}, not {len(move.values)}")
