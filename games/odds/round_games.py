"""Odds for games in which each turn starts afresh and only its points last."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from games.engine.game import State
from games.engine.moves import Kind, Option
from games.odds.base import PAR_BY_TURNS, Hint, Odds, Report, percent
from games.odds.cache import load_graph
from games.odds.distribution import MOST_ROUNDS, Distribution
from games.odds.graph import Edges, Scope
from games.odds.solver import Goal, Link, Solution
from games.records import Record

ONE_TURN = Scope(stops=lambda _, after: bool(after.last and after.last.ended_turn))
MOST_POINTS = 500  # where the distribution of an open-ended turn is cut off
MOST_POINTS_PLAYED_FOR = 120
REMEMBERED_VALUES = 200_000  # bounds the memory that solved turns take
ROUNDS_THAT_MATTER = 20  # with more left, playing to win is playing for the mean


def first_turn(state: State) -> State:
    """The start that a game's solution is explored from."""
    return state.game.start(map(str, range(state.game.min_players)), state.rules)


class TurnOdds(Odds):
    def __init__(self, start: State, folder: Path | None) -> None:
        super().__init__(start)
        self._graph = load_graph(first_turn(start), ONE_TURN, folder)
        self._better = -1 if start.game.lowest_wins else 1
        gains = self._graph.edges.gains[:, 0]
        self._open_ended = bool(gains[~self._graph.edges.ends_turn].any())
        self._points = np.arange(min(0, gains.min()), (MOST_POINTS if self._open_ended else gains.max()) + 1)
        self._for_mean = Solution(self._graph, self._mean_and_distribution())
        cells = len(self._graph) * (MOST_POINTS_PLAYED_FOR if self._open_ended else 1)
        self._for_win = lru_cache(maxsize=1 + REMEMBERED_VALUES // cells)(self._solve_for_win)
        self.mean_turn = self.still_to_come(first_turn(start))
        self.turn = self._distribution(self._for_mean.at(first_turn(start)))
        self._turns = lru_cache(maxsize=2 * ROUNDS_THAT_MATTER)(self.turn.times)

    def _mean_and_distribution(self) -> Goal:
        """A row is the mean worth of the points to come, the chance of each number of them, and a nought."""
        width = len(self._points)

        def link(edges: Edges) -> Link:
            gain = edges.gains[:, :1]
            shifted = np.arange(width) - gain
            chances = 1 + np.where((shifted >= 0) & (shifted < width), shifted, width)
            columns = np.hstack([np.zeros_like(gain), chances, np.full_like(gain, width + 1)])
            return Link(edges.target, columns, self._better * gain * (np.arange(width + 2) == 0))

        return Goal(link, np.concatenate([[0], self._points == 0, [0]]))

    def _distribution(self, row: np.ndarray) -> Distribution:
        return Distribution(int(self._points[0]), row[1:-1])

    def still_to_come(self, state: State) -> float:
        """The mean of the points that the turn has yet to bring."""
        return self._better * float(self._for_mean.at(state)[0])

    def hints(self, state: State) -> dict[Option, Hint]:
        sure = max((option.points for option in state.choices if option.kind is Kind.STOP), default=0)
        so_far = state.game.running_points(state)
        hints = {}
        for option in state.choices:
            row = self._for_mean.worth(state, option)
            worth = self._better * so_far + float(row[0])
            risk = (
                0.0
                if option.ends_turn or state.game.lowest_wins
                else float(self._distribution(row).below(max(sure, option.points + 1)))
            )
            fear = "risk" if sure else "no more" if self._open_ended else "no score"
            risk_text = f"{fear} {percent(risk)}" if risk > 1e-12 else ""
            hints[option.key] = Hint(worth, risk, f"average {self._better * worth + 0.0:.1f}", risk_text)
        return {option: hints[option.key] for option in state.options}

    def win_chances(self, state: State) -> dict[Option, float]:
        """Exact for this turn, given that every later turn is played for the mean."""
        rounds_left = (state.rounds or 0) - state.round
        rivals = tuple(
            (state.scores[seat] - state.scores[state.seat], rounds_left + (seat > state.seat))
            for seat in state.present
            if seat != state.seat
        )
        if not rivals or rounds_left > ROUNDS_THAT_MATTER:
            return {}
        solution = self._for_win(rivals, rounds_left)
        return {option: float(solution.worth(state, option)[0]) for option in state.choices}

    def _solve_for_win(self, rivals: tuple[tuple[int, int], ...], rounds_left: int) -> Solution:
        """The chance of winning, a tie counting half. `rivals` has each one's lead and turns to come.

        Where points come during the turn, a row has that chance for each number gained from now.
        """
        points = self._points[self._points <= MOST_POINTS_PLAYED_FOR]
        later = self._turns(rounds_left)
        totals = points[:, None] + later.scores
        beats_all = np.ones(totals.shape)
        for lead, turns in rivals:
            theirs = self._turns(turns)
            above = (theirs.below(totals - lead) + theirs.below(totals - lead + 1)) / 2
            beats_all *= above if self._better > 0 else 1 - above
        wins = beats_all @ later.chances
        lowest = int(points[0])

        def open_ended(edges: Edges) -> Link:
            columns = np.clip(np.arange(len(points)) + edges.gains[:, :1], 0, len(points) - 1)
            return Link(edges.target, columns, np.zeros(1))

        def scored_at_end(edges: Edges) -> Link:
            won = wins[edges.gains[:, :1] - lowest] * edges.ends_turn[:, None]
            return Link(edges.target, np.zeros(1, int), won)

        if self._open_ended:
            return Solution(self._graph, Goal(open_ended, wins, each_column=True, settled=1e-9))
        return Solution(self._graph, Goal(scored_at_end, np.zeros(1), each_column=True))

    def pars(self, record: Record, costs: list[float]) -> tuple[list[float], str]:
        """A turn that is not finished is not asked for the points that it had yet to bring."""
        turns: dict[tuple[int, int], float] = {}
        before = record.start
        for state in record.states():
            if state.last and state.last.move.verb != "leave":
                to_come = 0 if state.last.ended_turn else self.still_to_come(state)
                turns[before.round, before.seat] = self.mean_turn - to_come
            before = state
        pars = [0.0] * len(costs)
        for (_, seat), par in turns.items():
            pars[seat] += par
        return pars, PAR_BY_TURNS

    def report(self) -> Report:
        game, rounds = self.start.game, self.start.rounds or 1
        figures: dict[str, object] = {
            "mean_turn": self.mean_turn,
            "scoring_turn": 1 - float(self.turn.below(1) - self.turn.below(0)),
            "mean_game": self.mean_turn * rounds,
            "turn": self.turn.as_json(),
        }
        lines = [
            "Played for the best mean score of a turn." if game.has_choices else "This game has no choices.",
            "",
            f"Mean turn: {self.mean_turn:.6f}",
            f"Chance that a turn scores: {figures['scoring_turn']:.6f}",
            f"A turn: {self.turn.summary()}",
            *self.turn.chart(),
            "",
        ]
        length = f"A game of {rounds:,} {game.round_name.lower()}{'s' * (rounds > 1)}"
        if rounds > MOST_ROUNDS:
            deviation = self.turn.deviation * rounds**0.5
            figures["total"] = {"mean": self.mean_turn * rounds, "deviation": deviation}
            return Report(
                figures, [*lines, f"{length}: mean {figures['mean_game']:.1f}, deviation {deviation:.1f}"]
            )
        total = self.turn.times(rounds)
        figures["total"] = total.as_json()
        lines.append(f"{length}: {total.summary()}")
        if ratings := game.ratings(self.start.rules):
            below = [*total.below(np.array([least for least, _ in ratings])).tolist(), 1.0]
            chances = {title: below[rank + 1] - below[rank] for rank, (_, title) in enumerate(ratings)}
            figures["ratings"] = chances
            lines += ["", "Chance of each solo rating:"]
            lines += [f"  {title:<22}{chance:.6f}" for title, chance in chances.items()]
        return Report(figures, lines)
