"""What a move did, and where it leaves the dice."""

from __future__ import annotations

from enum import Enum, auto
from typing import Any, NamedTuple

from games.engine.dice import Dice
from games.engine.moves import Move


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
