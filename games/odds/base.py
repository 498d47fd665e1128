"""What the odds of any game can tell."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from games.engine.dice import Dice
from games.engine.game import Opponent, State
from games.engine.moves import TIME, GameError, Option
from games.records import Record

NOVICE_RANDOMNESS = 0.25


SAME_CHANCE = 1e-7


class Hint(NamedTuple):
    """What one option is worth, with the best play after it."""

    worth: float
    risk: float
    worth_text: str
    risk_text: str = ""
    best: bool = False

    @property
    def text(self) -> str:
        return f"{self.worth_text}, {self.risk_text}" if self.risk_text else self.worth_text


class Report(NamedTuple):
    figures: dict[str, object]  # for JSON
    lines: list[str]  # the same, for a person


class Odds:
    """The odds of one game under one set of house rules. This plain kind knows nothing."""

    opponent: Opponent | None = None  # for a game in which the house cannot simply take the best hint

    def __init__(self, start: State, folder: Path | None = None) -> None:
        self.start, self.folder = start, folder

    def report(self) -> Report:
        return Report({}, ["There are no exact odds for this game."])

    def report_on_bids(self, dice: int | None, hand: Dice, bid: tuple[int, int] | None) -> Report:
        """The chance of bids among so many dice, of which `hand` are known."""
        raise GameError(f"--dice, --hand and --bid are for how-many: leave them out for {self.start.game.id}")

    def pars(self, record: Record, costs: list[float]) -> tuple[list[float], str]:
        """For a review: each player's score with average luck and no mistakes, and how that is reckoned."""
        rounds: dict[int, Counter[int]] = defaultdict(Counter)
        for entry in record.end.sheet:
            rounds[entry.round][entry.seat] += entry.points
        pars = [0.0] * len(costs)
        for points in rounds.values():
            for seat in points:
                pars[seat] += points.total() / len(points)
        return pars, "Par is what the players here scored on average, in the rounds that this one played."

    def hints(self, state: State) -> dict[Option, Hint]:
        """A hint for each option of a state that has a choice."""
        return {}

    def win_chances(self, state: State) -> dict[Option, float]:
        """For each choice, the chance of winning the game. Empty where the best worth is as good a guide."""
        return {}


PAR_BY_TURNS = "Par is what the best play scores on average in as many turns."


def turns_taken(record: Record) -> Iterator[State]:
    """The state before the last move of each turn that was played to its end."""
    for before, after in pairwise(record.states()):
        if after.last and after.last.ended_turn and after.last.move.verb not in ("leave", TIME.verb):
            yield before


def percent(chance: float) -> str:
    """Rounded, but never to a certainty that is not one."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{abs(chance):.0%}"
