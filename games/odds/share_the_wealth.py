"""Odds for Share-the-Wealth, where banking hands the pot on.

The graph runs through every turn and never ends. Each player plays for the best long-run lead: their own
points less the mean of the others'. A row of values holds the lead that each seat can expect to gain,
starting with the player in turn, so the row turns by one seat when the dice are passed.
"""

from functools import cached_property, lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from games.engine.dice import counted
from games.engine.game import State
from games.engine.house_rules import OFF
from games.engine.moves import Kind, Option, throw_option
from games.odds.base import Hint, Odds, Report, percent
from games.odds.cache import load_graph
from games.odds.graph import END, Edges, Scope
from games.odds.solver import Goal, Link, Solution
from games.records import Record
from games.rules.share_the_wealth import Pot

LARGEST_POT = 10_000  # larger ones are valued as this, which leaves the mean turn good to three places
STEP = 50
ENDGAME = 4000  # play for the win once someone is this near the target
TURN_DEVIATION = 500  # roughly, of the points of one turn
_ONE_COLUMN = np.zeros(1, int)


def _bounded(state: State[Pot]) -> State[Pot]:
    if state.turn.points <= LARGEST_POT:
        return state
    return state._replace(turn=state.turn._replace(points=LARGEST_POT))


EVERY_TURN = Scope(stops=lambda _, __: False, bounded=_bounded)


def endless_game(state: State[Pot]) -> State[Pot]:
    """The start that the solution is explored from: a timed game whose clock never runs out."""
    return state.game.start(("A", "B"), {**state.rules, "minutes": 1})


class PotOdds(Odds):
    def __init__(self, start: State[Pot], folder: Path | None) -> None:
        super().__init__(start)
        self._fresh = endless_game(start)
        self._graph = load_graph(self._fresh, EVERY_TURN, folder)
        self._players = len(start.players)
        self._leads = Solution(self._graph, Goal(self._lead_link, np.zeros(self._players), settled=1e-5))
        self._after_bust = float(self._leads.at(self._fresh)[-1])
        self.bust_chances = {dice: self._bust_chance(dice) for dice in range(1, 6)}
        self._reach = lru_cache(maxsize=32)(self._solve_reach)
        self._for_win = lru_cache(maxsize=4)(self._solve_for_win)

    def _lead_link(self, edges: Edges) -> Link:
        seats = np.arange(self._players)
        # The only other player who can gain is the one who passed the dice: the last seat from here.
        gains = edges.gains[:, :1] * (seats == 0) + edges.gains[:, 1:].sum(1, keepdims=True) * (
            seats == seats[-1]
        )
        leads = gains - (gains.sum(1, keepdims=True) - gains) / (self._players - 1)
        return Link(edges.target, (seats - edges.ends_turn[:, None]) % self._players, leads)

    def _holding(self, pot: int, dice: int) -> State[Pot]:
        """A player who has scored, and may bank this pot or throw these dice."""
        return self._fresh._replace(turn=Pot(pot, (5,) * (5 - dice), started=True))

    def _bust_chance(self, dice: int) -> float:
        state = self._holding(1000, dice)
        edges = self._graph.edges_of(state, next(option for option in state.options if option.needs_dice))
        return float(edges.chance @ edges.bust)

    def _worth(self, state: State[Pot], option: Option) -> float:
        """The lead that an option gains over a bust."""
        return float(self._leads.worth(state, option)[0]) - self._after_bust

    def hints(self, state: State[Pot]) -> dict[Option, Hint]:
        hints = {}
        for option in state.options:
            worth = self._worth(state, option)
            risk = 0.0 if option.kind is Kind.BANK else self.bust_chances[option.throws]
            if _wins(state, option):
                hints[option] = Hint(worth, 0.0, "wins", best=True)
            elif _loses(state, option):
                hints[option] = Hint(0.0, 1.0, "loses")
            else:
                risk_text = f"bust {percent(risk)}" if risk else ""
                hints[option] = Hint(worth, risk, f"average {worth:,.0f}", risk_text)
        return hints

    def win_chances(self, state: State[Pot]) -> dict[Option, float]:
        """An estimate, near the end of the game: see `_solve_for_win`."""
        timed = state.rules["minutes"] != OFF
        best = max(state.scores[seat] for seat in state.present)
        if not state.turn.time_up and (
            timed or best + state.turn.points < int(state.rules["target"]) - ENDGAME
        ):
            return {}
        if any(_wins(state, option) for option in state.options):
            return {option: float(_wins(state, option)) for option in state.options}
        rivals = [seat for seat in state.present if seat != state.seat]
        target = 0 if timed else int(state.rules["target"])
        to_play = sum(seat > state.seat for seat in rivals) if state.rules["finish-round"] == "yes" else 0
        solution = self._for_win(
            state.scores[state.seat],
            max(state.scores[seat] for seat in rivals),
            state.scores[state.seat_after(state.seat)],
            target,
            to_play,
        )
        return {
            option: 0.0 if _loses(state, option) else float(solution.worth(state, option)[0])
            for option in state.options
        }

    def _solve_for_win(
        self, mine: int, best_rival: int, next_player: int, target: int, to_play: int
    ) -> Solution:
        """This turn is solved exactly, for an estimate of the chance of winning from each way that it ends.

        That is the chance that the next player fails to reach the target with what they are passed, times a
        logistic curve of the lead, which steepens as fewer turns remain. `to_play` counts the players who
        would still have a turn if the end were reached now.
        """

        def link(edges: Edges) -> Link:
            total = mine + edges.gains[:, 0]
            to_go = target - np.maximum(total, best_rival)
            turns = np.where(to_go > 0, self._players * (1 + to_go / TURN_DEVIATION), to_play)
            lead = total - best_rival + (turns > 0) * self._leads.values[edges.target, -1]
            if best_rival < target:
                safe = 1 - self._reach(target - next_player)[edges.target] * (to_go > 0)
            else:
                safe = np.ones(len(total))
            holds = 0.5 + 0.5 * np.tanh(0.85 * lead / (TURN_DEVIATION * np.sqrt(turns) + 1e-3))
            return _within_turn(edges, safe * holds * edges.ends_turn)

        return Solution(self._graph, Goal(link, np.zeros(1), each_column=True))

    def _solve_reach(self, needed: int) -> np.ndarray:
        """For each node, the chance of banking this much in the turn, if played for nothing else."""
        goal = Goal(
            lambda edges: _within_turn(edges, edges.gains[:, 0] >= needed), np.zeros(1), each_column=True
        )
        return Solution(self._graph, goal).values[:, 0]

    @cached_property
    def mean_turn(self) -> float:
        """In the long run: the points from one fresh start to the next, over the turns that they take."""
        graph, width = self._graph, self._players
        fresh, target = graph.node(self._fresh), graph.edges.target
        # Dropping the pot to throw five is a fresh start too: its throws lead where the first one does.
        opens = np.isin(target, target[graph.sources == fresh]) & (target != fresh) & (graph.sources != fresh)
        dropping = np.logical_or.reduceat(opens, graph.edge_starts[:-1]).repeat(np.diff(graph.edge_starts))
        again = dropping | (target == fresh)

        def link(edges: Edges) -> Link:
            leads = self._lead_link(edges)
            lead_then = self._leads.values[target[:, None], leads.columns] * again[:, None]
            columns = np.hstack([leads.columns, np.tile([width, width + 1], (len(again), 1))])
            plus = np.column_stack([leads.plus + lead_then, edges.gains.sum(1), edges.ends_turn & ~dropping])
            return Link(np.where(again, END, target), columns, plus)

        points, turns = Solution(graph, Goal(link, np.zeros(width + 2), settled=1e-6)).at(self._fresh)[-2:]
        return float(points / turns)

    def pars(self, record: Record, costs: list[float]) -> tuple[list[float], str]:
        """What a turn is worth depends on the pot that is passed, so luck is reckoned throw by throw."""
        luck = [0.0] * len(costs)
        for (before, after), move in zip(pairwise(record.states()), record.moves, strict=True):
            if move.verb == "roll":
                throw = throw_option(len(move.values))
                worth = self._lone_turn.at(after)[0] if after.turn.thrown else 0.0
                luck[before.seat] += float(worth - self._lone_turn.worth(before, throw)[0])
        pars = [score - got + cost for score, got, cost in zip(record.end.scores, luck, costs, strict=True)]
        return pars, "Par is the score with average dice and no mistakes, from the pots that were passed."

    @cached_property
    def _lone_turn(self) -> Solution:
        """The mean that a turn banks, if it is played with no thought for the next player."""
        goal = Goal(lambda edges: _within_turn(edges, edges.gains[:, 0]), np.zeros(1), each_column=True)
        return Solution(self._graph, goal)

    def _banks_from(self, dice: int) -> int | None:
        """The pot from which banking is always better than throwing these dice."""
        least = None
        for pot in range(LARGEST_POT // 2, 0, -STEP):
            state = self._holding(pot, dice)
            if state not in self._graph:
                continue
            if max(state.options, key=lambda option: self._worth(state, option)).kind is not Kind.BANK:
                break
            least = pot
        return least

    def report(self) -> Report:
        lone_turn = float(self._lone_turn.at(self._fresh)[0])
        banks = {dice: self._banks_from(dice) for dice in self.bust_chances}
        figures: dict[str, object] = {
            "players": self._players,
            "mean_turn": round(self.mean_turn, 3),
            "best_lone_turn": lone_turn,
            "bust": {str(dice): chance for dice, chance in self.bust_chances.items()},
            "bank_from": {str(dice): pot for dice, pot in banks.items()},
        }
        lines = [
            f"Banking hands the pot on, so each of {self._players} players plays for the best long-run lead:",
            "their own points less the mean of the others'. The target and the clock are left out.",
            "",
            f"Mean turn: {self.mean_turn:.3f}",
            f"Best mean of a lone turn, with no pot and no thought for the next player: {lone_turn:.6f}",
            "",
            "To throw   Bust       Best play",
        ]
        for dice, pot in banks.items():
            advice = f"bank from {pot:,}" if pot else "throw"
            lines.append(f"{counted(dice):<11}{self.bust_chances[dice]:.6f}   {advice}")
        return Report(figures, lines)


def _within_turn(edges: Edges, worth: np.ndarray) -> Link:
    return Link(np.where(edges.ends_turn, END, edges.target), _ONE_COLUMN, worth[:, None])


def _wins(state: State[Pot], option: Option) -> bool:
    """Whether the option wins the game outright, by itself or with the bank that can follow it."""
    if option.needs_dice:
        return False
    after = state.apply(option.move)
    if after.over or option.kind is Kind.BANK:
        return after.winners == (state.seat,)
    return any(_wins(after, then) for then in after.options)


def _loses(state: State[Pot], option: Option) -> bool:
    """Whether the option ends the game in another's favour: a last bank, or a keep that is shared."""
    if option.needs_dice:
        return False
    after = state.apply(option.move)
    return after.over and state.seat not in after.winners
