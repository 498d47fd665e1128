"""Odds for Farkle. A turn's points only grow, so it is solved from the largest total downwards."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from games.engine.dice import counted
from games.engine.game import State
from games.engine.keeps import best_of_each_size
from games.engine.moves import Kind, Option
from games.odds.base import PAR_BY_TURNS, Hint, Odds, Report, percent, turns_taken
from games.odds.graph import throws_of
from games.records import Record
from games.rules.farkle import DICE, Run, Scoring, best_rival, keeps, least_bank, scoring_of

STEP = 50  # every score is a multiple of it
# With this much in hand nobody throws on: even six dice lose more by a farkle than they can hope to add.
ALWAYS_BANK = 30_000
LARGEST_KEEP = 3000
CHASE = 12_000  # when playing for the win, totals this far past those in question are banked
ENDGAME = 4000  # play for the win once someone is this near the target
TURN_DEVIATION = 650  # roughly, of the points of one turn


class ScoringThrows(NamedTuple):
    """Every kind of throw that scores, of any number of dice."""

    chances: np.ndarray  # of each kind, with a row for each number of dice
    steps: np.ndarray  # a column for each kind, with the best keep of each size, padded with the first
    dice_after: np.ndarray  # likewise
    farkle: np.ndarray  # its chance, by the number of dice


@cache
def _throws(scoring: Scoring) -> ScoringThrows:
    kinds: dict[tuple[tuple[int, int], ...], np.ndarray] = defaultdict(lambda: np.zeros(DICE + 1))
    for dice in range(1, DICE + 1):
        for thrown, chance in throws_of(dice):
            if best := best_of_each_size(keeps(thrown, scoring)):
                kinds[tuple((keep.throws, keep.points // STEP) for keep in best)][dice] += chance
    dice_after, steps = np.array([[*kind, *kind[:1] * (DICE - len(kind))] for kind in kinds]).T
    chances = np.array(list(kinds.values())).T
    return ScoringThrows(chances, steps, dice_after, 1 - chances.sum(axis=1))


class SolvedTurn:
    """The best play of a turn whose points are worth `payoff` at its end. A farkle ends it with 0."""

    def __init__(
        self, scoring: Scoring, payoff: Callable[[np.ndarray], np.ndarray], least: int, most: int
    ) -> None:
        self._payoff, self._most, self._throws = payoff, most // STEP, _throws(scoring)
        ending = payoff(STEP * np.arange(self._most + LARGEST_KEEP // STEP + 1)).astype(float)
        self._lost = self._throws.farkle * ending[0]
        self._values = np.tile(ending[:, None], DICE + 1)  # by steps in hand and dice to throw
        cells = np.ascontiguousarray(self._throws.steps * (DICE + 1) + self._throws.dice_after)
        for steps in reversed(range(self._most)):
            thrown = self._mean(self._values[steps:].take(cells))
            may_bank = steps * STEP >= max(least, STEP)
            self._values[steps] = np.maximum(thrown, ending[steps]) if may_bank else thrown

    def _mean(self, after_keeps: np.ndarray) -> np.ndarray:
        """The worth of throwing each number of dice, given that of each keep from each kind of throw."""
        return self._throws.chances @ after_keeps.max(axis=0) + self._lost

    def banking(self, points: int) -> float:
        return float(self._payoff(np.array([points]))[0])

    def throwing(self, points: int, dice: int) -> float:
        steps = points // STEP + self._throws.steps
        solved = points // STEP < self._most
        after = self._values[steps, self._throws.dice_after] if solved else self._payoff(STEP * steps)
        return float(self._mean(after)[dice])

    def holding(self, points: int, dice: int) -> float:
        return (
            float(self._values[points // STEP, dice]) if points // STEP < self._most else self.banking(points)
        )

    def worth(self, run: Run, option: Option) -> float:
        if option.kind is Kind.KEEP:
            return self.holding(run.points + option.points, option.throws)
        return self.throwing(run.points, option.throws) if option.needs_dice else self.banking(run.points)


class FarkleOdds(Odds):
    def __init__(self, start: State[Run], folder: Path | None = None) -> None:
        super().__init__(start)
        self._scoring = scoring_of(start.rules)
        self._for_mean = cache(
            lambda least: SolvedTurn(self._scoring, lambda points: points, least, ALWAYS_BANK)
        )
        self._for_win = lru_cache(maxsize=4)(self._solve_for_win)
        self.farkle_chances = dict(enumerate(_throws(self._scoring).farkle[1:].tolist(), 1))
        self.mean_turn = self._for_mean(0).holding(0, DICE)
        self._mean_opening = self._for_mean(int(start.rules["opening"])).holding(0, DICE)
        reaching = SolvedTurn(self._scoring, lambda points: points >= CHASE, 0, CHASE)
        self._reach_by_steps = np.array([reaching.holding(held, DICE) for held in range(CHASE, -1, -STEP)])

    def hints(self, state: State[Run]) -> dict[Option, Hint]:
        """In a last turn only the lead counts, so there the best choice is the likeliest to win."""
        turn = self._for_mean(least_bank(state, state.seat))
        chances = self.win_chances(state) if state.turn.last_turns is not None else {}
        most = max(chances.values(), default=0.0)
        hints = {}
        for option in state.options:
            worth, risk = turn.worth(state.turn, option), self.farkle_chances.get(option.throws, 0.0)
            text = f"wins {percent(chances[option])}" if most else f"average {worth:,.0f}"
            best = most > 0 and chances[option] >= most * (1 - 1e-9)
            hints[option] = Hint(worth, risk, text, f"farkle {percent(risk)}" if risk else "", best)
        return hints

    def win_chances(self, state: State[Run]) -> dict[Option, float]:
        """Near the end only. Those still to play are each taken to aim at this player's total alone."""
        mine, target = state.scores[state.seat], int(state.rules["target"])
        if max(mine + state.turn.points, best_rival(state)) < target - ENDGAME:
            return {}
        if len(state.present) == 1:
            return {}
        last_turns = state.turn.last_turns
        rivals = tuple(
            (state.scores[seat], least_bank(state, seat), last_turns is None or seat in last_turns)
            for seat in state.present
            if seat != state.seat
        )
        turn = self._for_win(
            mine, least_bank(state, state.seat), rivals, 0 if last_turns is not None else target
        )
        return {option: turn.worth(state.turn, option) for option in state.options}

    def _solve_for_win(
        self, mine: int, least: int, rivals: tuple[tuple[int, int, bool], ...], target: int
    ) -> SolvedTurn:
        """`rivals` has each one's score, least bank, and whether they would have another turn."""
        best = max((score for score, _, _ in rivals), default=0)

        def payoff(points: np.ndarray) -> np.ndarray:
            total, holds = mine + points, np.ones(points.shape)
            for score, their_least, plays in rivals:
                beaten = (total > score) + 0.5 * (total == score)
                holds *= beaten * (1 - plays * self._reach(np.maximum(total + STEP - score, their_least)))
            # Short of the target the game goes on: a logistic curve of the lead, steeper near the end.
            turns = 2 * (1 + np.maximum(target - np.maximum(total, best), 0) / self.mean_turn)
            ahead = 0.5 + 0.5 * np.tanh(
                0.85 * (total - best - self.mean_turn / 2) / (TURN_DEVIATION * np.sqrt(turns))
            )
            return np.where(total >= target, holds, ahead)

        return SolvedTurn(self._scoring, payoff, least, min(ALWAYS_BANK, max(best - mine, least, 0) + CHASE))

    def _reach(self, points: np.ndarray) -> np.ndarray:
        """The chance that a fresh turn makes so many points, if it is played for nothing else."""
        short = np.clip(-(-points // STEP), 0, len(self._reach_by_steps) - 1)
        return self._reach_by_steps[short]

    def pars(self, record: Record, costs: list[float]) -> tuple[list[float], str]:
        pars = [0.0] * len(costs)
        for state in turns_taken(record):
            pars[state.seat] += self._for_mean(least_bank(state, state.seat)).holding(0, DICE)
        return pars, PAR_BY_TURNS

    def _banks_from(self, dice: int) -> int:
        turn = self._for_mean(0)
        throws_on = (
            points for points in range(ALWAYS_BANK, 0, -STEP) if turn.throwing(points, dice) > points
        )
        return next(throws_on, 0) + STEP

    def report(self) -> Report:
        banks = {dice: self._banks_from(dice) for dice in self.farkle_chances}
        figures: dict[str, object] = {
            "mean_turn": self.mean_turn,
            "mean_opening_turn": self._mean_opening,
            "farkle": {str(dice): chance for dice, chance in self.farkle_chances.items()},
            "bank_from": {str(dice): points for dice, points in banks.items()},
        }
        lines = [
            "Played for the best mean score of a turn.",
            "",
            f"Mean turn: {self.mean_turn:.6f}",
            f"Mean turn of a player with no points yet: {self._mean_opening:.6f}",
            "",
            "To throw   Farkle     Best play",
            *(
                f"{counted(dice):<11}{self.farkle_chances[dice]:.6f}   bank from {banks[dice]:,}"
                for dice in banks
            ),
        ]
        return Report(figures, lines)
