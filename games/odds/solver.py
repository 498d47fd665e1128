"""Dynamic programming over a graph: the value of every node under the best play."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from games.engine.game import State
from games.engine.moves import Option
from games.odds.graph import END, Edges, Graph, Layer

TIE = 1e-12
MOST_SWEEPS = 2000
ACCELERATED_SWEEPS = 40  # plain sweeps, which always settle, take over after these
MOST_ACCELERATED_VALUES = 1000  # with more, a guess costs more than the sweeps that it saves
SWEEPS_REMEMBERED = 12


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
        history: deque[tuple[np.ndarray, np.ndarray]] = deque(maxlen=SWEEPS_REMEMBERED)
        for sweep in range(MOST_SWEEPS):
            before = self.values[looped]
            for layer in graph.layers:
                ahead = chance[layer.edges] * self.values.take(cells[layer.edges])
                self._choose(layer, earned[layer.actions] + np.add.reduceat(ahead, layer.first_edges))
            after = self.values[looped]
            if np.abs(after - before).max(initial=0) <= goal.settled:
                return
            if sweep < ACCELERATED_SWEEPS and after.size <= MOST_ACCELERATED_VALUES:
                history.append((after.ravel(), (after - before).ravel()))
                self.values[looped] = _extrapolated(history).reshape(after.shape)
        raise ArithmeticError("the values do not settle")

    def _choose(self, layer: Layer, worths: np.ndarray) -> None:
        """Give each node of the layer the worth of its best action: the first, of any that tie."""
        if len(worths) == len(layer.first_actions):
            self.values[layer.nodes] = worths
        elif self._goal.each_column:
            self.values[layer.nodes] = np.maximum.reduceat(worths, layer.first_actions)
        else:
            best = np.maximum.reduceat(worths[:, 0], layer.first_actions).repeat(layer.action_counts)
            (good,) = (worths[:, 0] >= best - TIE).nonzero()
            self.values[layer.nodes] = worths[good[good.searchsorted(layer.first_actions)]]

    def at(self, state: State) -> np.ndarray:
        return self.values[self._graph.node(state)]

    def worth(self, state: State, option: Option) -> np.ndarray:
        edges = self._graph.edges_of(state, option)
        node, columns, plus = self._goal.link(edges)
        return edges.chance @ (plus + self.values[node[:, None], columns])


def _extrapolated(history: Iterable[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """Anderson's guess at where sweeps are heading, from the result of each and the change that it made."""
    results, changes = map(np.array, zip(*history, strict=True))
    if len(results) == 1:
        return results[0]
    weights = np.linalg.lstsq(np.diff(changes, axis=0).T, changes[-1], rcond=1e-10)[0]
    return results[-1] - weights @ np.diff(results, axis=0)
