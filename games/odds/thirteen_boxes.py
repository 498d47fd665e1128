"""Odds for Thirteen Boxes: the mean of the points still to come, for every card that can arise.

All that matters of a card is which boxes are open, the upper total as far as 63, and whether five alike
again would earn its bonus.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from pathlib import Path

import numpy as np

from games.engine.dice import FACES
from games.engine.game import State
from games.engine.house_rules import Rules
from games.engine.moves import Kind, Option
from games.odds.base import Hint, Odds, Report
from games.odds.cache import load_cached
from games.odds.graph import throws_of
from games.records import Record
from games.rules.thirteen_boxes import (
    FIVE_ALIKE,
    NAMES,
    UPPER,
    UPPER_BONUS,
    UPPER_GOAL,
    Boxes,
    BoxTurn,
    ThirteenBoxes,
    placings,
    points_in,
)

ALL_OPEN = 2 ** len(NAMES) - 1
UPPERS = np.arange(UPPER_GOAL + 1)
BOX_DEVIATION = 17  # roughly, of what one more turn adds to a final score

# Every handful, by size. Those of five are the throws, and the smaller ones the keeps.
HANDFULS = [list(combinations_with_replacement(FACES, size)) for size in range(6)]
THROWS = HANDFULS[5]
KEEPS = {kept: row for row, kept in enumerate(kept for size in HANDFULS[:5] for kept in size)}
ROW_OF_THROW = {dice: row for row, dice in enumerate(THROWS)}
POINTS = np.array([[points_in(box, dice) for dice in THROWS] for box in range(len(NAMES))])


@cache
def _chances() -> np.ndarray:
    """Of each five dice, after each keep."""
    chances = np.zeros((len(KEEPS), len(THROWS)))
    for kept, row in KEEPS.items():
        for thrown, chance in throws_of(5 - len(kept)):
            chances[row, ROW_OF_THROW[tuple(sorted(kept + thrown))]] = chance
    return chances


@cache
def _one_less(size: int) -> np.ndarray:
    """For each die of each handful of this size, the row of the handful without it."""
    rows = {dice: row for row, dice in enumerate(HANDFULS[size - 1])}
    return np.array([[rows[dice[:at] + dice[at + 1 :]] for dice in HANDFULS[size]] for at in range(size)])


def _with_a_throw_left(scoring: np.ndarray, keeping: np.ndarray) -> np.ndarray:
    """For each five dice, the better of scoring them and their best keep."""
    best, start = keeping[:1], 1
    for size in range(1, 6):
        own = scoring if size == 5 else keeping[start : start + len(HANDFULS[size])]
        best, start = np.maximum(own, best[_one_less(size)].max(axis=0)), start + len(own)
    return best


def _keep_worths(scoring: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Of each keep, with one throw to come and with two. `scoring` is the worth of each five dice."""
    last = _chances() @ scoring
    return last, _chances() @ _with_a_throw_left(scoring, last)


def _open_boxes(mask: int) -> tuple[int, ...]:
    return tuple(box for box in range(len(NAMES)) if mask >> box & 1)


def _filling(to_come: np.ndarray, mask: int, box: int, points: np.ndarray) -> np.ndarray:
    """The worth of putting so many points in a box: a row for each, by bonus and upper total."""
    after = to_come[mask & ~(1 << box)]
    if box < UPPER:
        upper = np.minimum(UPPERS + points[:, None], UPPER_GOAL)
        gain = points[:, None] + UPPER_BONUS * ((upper == UPPER_GOAL) & (UPPERS < UPPER_GOAL))
        return after[:, upper].swapaxes(0, 1) + gain[:, None]
    if box == FIVE_ALIKE:
        return after[(points > 0).astype(int)][:, None] + points[:, None, None]
    return after + points[:, None, None]


def _scoring(to_come: np.ndarray, mask: int, rules: Rules) -> np.ndarray:
    """The worth of each five dice in their best box, by bonus and upper total."""
    open_boxes = _open_boxes(mask)
    best = np.zeros((len(THROWS), *to_come.shape[1:]))
    for box in open_boxes:
        points, rows = _distinct_points(box)
        np.maximum(best, _filling(to_come, mask, box, points)[rows], out=best)
    if FIVE_ALIKE not in open_boxes:
        for dice in ((face,) * 5 for face in FACES):
            allowed = placings(dice, open_boxes, rules["joker"]).items()
            worths = [_filling(to_come, mask, box, np.array([points]))[0] for box, points in allowed]
            best[ROW_OF_THROW[dice]] = np.max(worths, axis=0) + np.array([[0], [int(rules["bonus"])]])
    return best


@cache
def _distinct_points(box: int) -> tuple[np.ndarray, np.ndarray]:
    points, rows = np.unique(POINTS[box], return_inverse=True)
    return points, rows


def solve(rules: Rules) -> dict[str, np.ndarray]:
    to_come = np.zeros((ALL_OPEN + 1, 2, len(UPPERS)))
    for mask in range(1, ALL_OPEN + 1):  # filling a box leads to a smaller mask
        scoring = _scoring(to_come, mask, rules)
        if mask >> FIVE_ALIKE & 1 or rules["bonus"] == "0":
            scoring = scoring[:, :1]  # the bonus makes no difference
        scoring = scoring.reshape(len(THROWS), -1)
        first_throw = _with_a_throw_left(scoring, _keep_worths(scoring)[1])
        to_come[mask] = (_chances()[0] @ first_throw).reshape(-1, len(UPPERS))
    return {"to_come": to_come.astype(np.float32), "mean_game": to_come[ALL_OPEN, 0, :1]}


def _cache_name(rules: Rules) -> str:
    return "_".join([ThirteenBoxes.id, *(f"{name}-{value}" for name, value in rules.changed.items())])


def _place(card: Boxes) -> tuple[int, int, int]:
    return sum(1 << box for box in card.open), int(bool(card.filled[FIVE_ALIKE])), min(card.upper, UPPER_GOAL)


class BoxOdds(Odds):
    def __init__(self, start: State[BoxTurn], folder: Path | None) -> None:
        super().__init__(start)
        self._to_come, self.mean_game = load_cached(
            _cache_name(start.rules),
            folder,
            lambda: solve(start.rules),
            lambda arrays: (arrays["to_come"], float(arrays["mean_game"][0])),
        )
        self._best_boxes = lru_cache(maxsize=16)(self._in_best_box)

    def final_score(self, card: Boxes) -> float:
        """The mean that best play ends with, from the start of a turn."""
        return card.total + float(self._to_come[_place(card)])

    def _in_best_box(self, card: Boxes) -> np.ndarray:
        mask, bonus, upper = _place(card)
        return card.total + _scoring(self._to_come, mask, self.start.rules)[:, bonus, upper]

    def _worths(
        self, state: State[BoxTurn], value: Callable[[np.ndarray], np.ndarray]
    ) -> dict[Option, float]:
        """The mean `value` of the final score after each option, with this turn played for that."""
        hand = state.turn
        keeping = _keep_worths(value(self._best_boxes(hand.cards[state.seat])))[hand.throws_left - 1]
        return {
            option: float(
                keeping[KEEPS[option.held]]
                if option.kind is Kind.KEEP
                else value(np.array(self.final_score(state.apply(option.move).turn.cards[state.seat])))
            )
            for option in state.options
        }

    def hints(self, state: State[BoxTurn]) -> dict[Option, Hint]:
        worths = self._worths(state, lambda score: score)
        most = max(worths.values())
        # The solution is of single precision, so closer than this is a tie.
        return {
            option: Hint(worth, 0.0, f"average {worth:.1f}", best=worth > most - 1e-3)
            for option, worth in worths.items()
        }

    def win_chances(self, state: State[BoxTurn]) -> dict[Option, float]:
        """An estimate: a logistic curve of the expected lead over the best rival, steeper near the end."""
        cards = state.turn.cards
        rivals = [cards[seat] for seat in state.present if seat != state.seat]
        if not rivals:
            return {}
        rival = max(rivals, key=self.final_score)
        spread = BOX_DEVIATION * np.sqrt(len(rival.open) + len(cards[state.seat].open) - 1) + 1e-3
        theirs = self.final_score(rival)
        return self._worths(state, lambda score: 0.5 + 0.5 * np.tanh(0.85 * (score - theirs) / spread))

    def pars(self, record: Record, costs: list[float]) -> tuple[list[float], str]:
        """A card that is not finished is not asked for the points that it had yet to bring."""
        pars = [self.mean_game - self.final_score(card) + card.total for card in record.end.turn.cards]
        return pars, "Par is what the best play scores on average in a game."

    def report(self) -> Report:
        lines = ["Played for the best mean score of a whole game.", "", f"Mean game: {self.mean_game:.6f}"]
        return Report({"mean_game": self.mean_game, "mean_turn": self.mean_game / len(NAMES)}, lines)
