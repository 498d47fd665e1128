"""Dynamic programming over a graph: the value of every node under the best play."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from games.engine.moves import Option
from games.engine.state import State
from games.odds.graph import END, Edges, Graph, Level

TIE = 1e-12
MOST_SWEEPS = 2000


class Link(NamedTuple):
    """A node has a row of values. An edge is worth `plus + values[node, columns]`."""

    node: np.ndarray  # one for each edge
    columns: np.ndarray  # a row for each edge, or one row for all
    plus: np.ndarray  # likewise


class Goal(NamedTuple):
    link: Callable[[Edges], Link]
    at_end: np.ndarray  # the row of values at END
    each_column: bool = False  # each column is played for by itself; else the others follow the first
    settled: float = 1e-11  # sweep until no value moves by more than this


class Solution:
    def __init__(self, graph: Graph, goal: Goal) -> None:
        self._graph = graph
        self._goal = goal
        rows, width = len(graph) + 1, len(goal.at_end)
        self.values = np.zeros((rows, width))
        self.values[END] = goal.at_end
        node, columns, plus = goal.link(graph.edges)
        cells = node.astype(np.intp)[:, None] * width + columns  # END counts back to the last row
        chance = graph.edges.chance[:, None]
        earned = np.add.reduceat(chance * plus, graph.edge_starts[:-1])
        # One sweep is exact but for loops, so only the nodes that they lead back to need watching.
        looped = np.unique(node[graph.closes_loop])
        for _ in range(MOST_SWEEPS):
            before = self.values[looped]
            for level in graph.levels:
                ahead = chance[level.edges] * self.values.take(cells[level.edges])
                self._choose(level, earned[level.actions] + np.add.reduceat(ahead, level.first_edges))
            if np.abs(self.values[looped] - before).max(initial=0) <= goal.settled:
                return
        raise ArithmeticError("the values do not settle")

    def _choose(self, level: Level, worths: np.ndarray) -> None:
        """Give each node of the level the worth of its best action: the first, of any that tie."""
        if len(worths) == len(level.first_actions):
            self.values[level.nodes] = worths
        elif self._goal.each_column:
            self.values[level.nodes] = np.maximum.reduceat(worths, level.first_actions)
        else:
            best = np.maximum.reduceat(worths[:, 0], level.first_actions).repeat(level.action_counts)
            (good,) = (worths[:, 0] >= best - TIE).nonzero()
            self.values[level.nodes] = worths[good[good.searchsorted(level.first_actions)]]

    def at(self, state: State) -> np.ndarray:
        return self.values[self._graph.node(state)]

    def worth(self, state: State, option: Option) -> np.ndarray:
        edges = self._graph.edges_of(state, option)
        node, columns, plus = self._goal.link(edges)
        return edges.chance @ (plus + self.values[node[:, None], columns])
