"""Why the game changed, which decides what becomes of the dice in the tray and of anything pending."""

from enum import Enum, auto

from firmware.table.immutable import Value
from firmware.table.referee.rulings import Offer
from games import TIME, Move, State
from vision.scene import Die


class Why(Enum):
    BEGUN = auto()  # a new game
    RESTARTED = auto()  # a stored game, after the program has started
    QUIT = auto()
    RESUMED = auto()  # after it was quit
    CHOSE = auto()  # a move that took no dice from the tray
    TYPED = auto()  # a throw that the camera did not read
    LEFT = auto()  # the player in turn, or another without whom the round starts again
    ASIDE = auto()  # the turn in hand stands: time ran out, another left or came back, a seat was named
    UNDONE = auto()
    REDONE = auto()
    AMENDED = auto()  # a die of a throw before the last was fixed
    REASSIGNED = auto()  # the last throw was the next player's


class Scored(Value):
    """A throw that the camera read."""

    offer: Offer


class Fixed(Value):
    """A die of the last throw had another value."""

    wrong: Die
    right: int


Reason = Why | Scored | Fixed


def is_aside(state: State, move: Move) -> bool:
    """Whether the move leaves the turn in hand alone."""
    if move.verb == "leave":
        (seat,) = move.values
        return not state.game.restarts_without(state, seat)
    return move == TIME
