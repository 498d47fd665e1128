"""Why the game changed, which decides what becomes of the dice in the tray and of anything pending."""

from dataclasses import dataclass
from enum import Enum, auto

from firmware.table.referee.rulings import Offer
from vision.scene import Die


class Why(Enum):
    BEGUN = auto()  # a new game
    RESTARTED = auto()  # a stored game, after the program has started
    QUIT = auto()
    RESUMED = auto()  # after it was quit
    CHOSE = auto()  # a move that took no dice from the tray
    TYPED = auto()  # a throw that the camera did not read
    TIME_UP = auto()
    OTHER_LEFT = auto()  # a player who was not in turn
    UNDONE = auto()
    REDONE = auto()
    REASSIGNED = auto()  # the last throw was the next player's


@dataclass(frozen=True)
class Scored:
    """A throw that the camera read."""

    offer: Offer


@dataclass(frozen=True)
class Fixed:
    """A die of the last throw had another value."""

    wrong: Die
    right: int


Reason = Why | Scored | Fixed
