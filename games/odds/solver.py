"""Dynamic programming over a graph: the value of every node under the best play."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from games.engine.moves import Option
from games.engine.state import State
from games.odds.graph import END, Edges, Graph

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
        self.graph = graph
        self._link = goal.link
        self.values = np.zeros((len(graph) + 1, len(goal.at_end)))
        self.values[END] = goal.at_end
        link = goal.link(graph.edges)
        # One sweep is exact but for loops, so only the nodes that they lead back to need watching.
        looped = np.unique(link.node[link.node >= graph.level_floors])
        levels = self._levels(link)
        for _ in range(MOST_SWEEPS):
            before = self.values[looped]
            self._sweep(levels, goal.each_column)
            if np.abs(self.values[looped] - before).max(initial=0) <= goal.settled:
                return
        raise ArithmeticError("the values do not settle")

    def at(self, state: State) -> np.ndarray:
        return self.values[self.graph.node(state)]

    def worth(self, state: State, option: Option) -> np.ndarray:
        edges = self.graph.edges_of(state, option)
        node, columns, plus = self._link(edges)
        return edges.chance @ (plus + self.values[node[:, None], columns])

    def _levels(self, link: Link) -> list[_Level]:
        graph = self.graph
        chance = graph.edges.chance[:, None]
        rows, width = self.values.shape
        cells = link.node.astype(np.intp)[:, None] % rows * width + link.columns
        plus = np.add.reduceat(np.broadcast_to(chance * link.plus, cells.shape), graph.edge_starts[:-1])
        levels = []
        for first, end in pairwise(graph.level_starts.tolist()):
            actions = graph.action_starts[first : end + 1]
            edges = graph.edge_starts[actions[0] : actions[-1] + 1]
            span = slice(edges[0], edges[-1])
            levels.append(
                _Level(
                    slice(first, end),
                    actions - actions[0],
                    edges[:-1] - edges[0],
                    cells[span],
                    chance[span],
                    plus[actions[0] : actions[-1]],
                )
            )
        return levels

    def _sweep(self, levels: list[_Level], each_column: bool) -> None:
        for nodes, action_starts, edge_starts, cells, chance, plus in levels:
            worths = plus + np.add.reduceat(chance * self.values.take(cells), edge_starts)
            if len(worths) == len(action_starts) - 1:
                self.values[nodes] = worths
            elif each_column:
                self.values[nodes] = np.maximum.reduceat(worths, action_starts[:-1])
            else:
                self.values[nodes] = worths[_first_best(worths[:, 0], action_starts)]


class _Level(NamedTuple):
    nodes: slice
    action_starts: np.ndarray
    edge_starts: np.ndarray
    cells: np.ndarray
    chance: np.ndarray
    plus: np.ndarray


def _first_best(worths: np.ndarray, starts: np.ndarray) -> np.ndarray:
    best = np.repeat(np.maximum.reduceat(worths, starts[:-1]), starts[1:] - starts[:-1])
    good = np.flatnonzero(worths >= best - TIE)
    return good[np.searchsorted(good, starts[:-1])]
