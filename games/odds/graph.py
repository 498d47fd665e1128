"""Every way that play can go from a state, found by making the engine's own moves."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cache, cached_property
from itertools import combinations_with_replacement, pairwise
from math import factorial, prod
from typing import NamedTuple

import numpy as np

from games.engine.dice import EACH_FACE, Dice
from games.engine.game import State
from games.engine.moves import Option
from games.engine.outcome import Tone

END = -1  # the target of an edge after which nothing more is looked at


class Scope(NamedTuple):
    """How much of a game a graph covers."""

    stops: Callable[[State, State], bool]  # whether a move from one state to the other leads to END
    bounded: Callable[[State], State] = lambda state: state  # keeps an endless game finite


class Edges(NamedTuple):
    """Things that can happen, one to a row."""

    chance: np.ndarray
    target: np.ndarray
    gains: np.ndarray  # points for the player who moves, then for each seat to the left
    ends_turn: np.ndarray
    bust: np.ndarray


class Layer(NamedTuple):
    nodes: slice
    actions: slice
    edges: slice
    first_actions: np.ndarray  # of each node, counted within the layer
    action_counts: np.ndarray
    first_edges: np.ndarray  # of each action, likewise


class Graph:
    """Nodes are keys, each with its actions, each with its edges.

    Nodes are sorted into layers so that, loops apart, every edge leads to a lower layer.
    """

    def __init__(self, arrays: Mapping[str, np.ndarray], scope: Scope) -> None:
        self.scope = scope
        self.edges = Edges(*(arrays[name] for name in Edges._fields))
        self._layer_starts = _starts(arrays["nodes_in_level"])
        self.action_starts = _starts(arrays["actions_in_node"])
        self.edge_starts = _starts(arrays["edges_in_action"])
        self._throws = arrays["throws"]
        self._nodes = {key: node for node, key in enumerate(arrays["keys"].tobytes().decode().split("\n"))}

    def __len__(self) -> int:
        return len(self._nodes)

    @cached_property
    def sources(self) -> np.ndarray:
        """The node that each edge leaves."""
        return np.repeat(np.arange(len(self)), np.diff(self.edge_starts[self.action_starts]))

    @cached_property
    def closes_loop(self) -> np.ndarray:
        """For each edge, whether it leads to no lower layer."""
        floors = np.repeat(self._layer_starts[:-1], np.diff(self._layer_starts))
        return self.edges.target >= floors[self.sources]

    @cached_property
    def layers(self) -> list[Layer]:
        layers = []
        for first, end in pairwise(self._layer_starts.tolist()):
            actions = self.action_starts[first : end + 1]
            edges = self.edge_starts[actions[0] : actions[-1] + 1]
            spans = slice(first, end), slice(actions[0], actions[-1]), slice(edges[0], edges[-1])
            layers.append(Layer(*spans, actions[:-1] - actions[0], np.diff(actions), edges[:-1] - edges[0]))
        return layers

    def __contains__(self, state: State) -> bool:
        return self._key(state) in self._nodes

    def node(self, state: State) -> int:
        return self._nodes[self._key(state)]

    def _key(self, state: State) -> str:
        return repr(state.game.key(self.scope.bounded(state)))

    def edges_of(self, state: State, option: Option) -> Edges:
        """What can come of one option of a state in a real game."""
        if option.needs_dice:
            node = self.node(state)
            first, end = self.action_starts[node : node + 2]
            action = first + self._throws[first:end].tolist().index(option.throws)
            rows = slice(*self.edge_starts[action : action + 2])
            return Edges(*(column[rows] for column in self.edges))
        state = self.scope.bounded(state)
        after = state.apply(option.move)
        target = END if self.scope.stops(state, after) else self.node(after)
        return Edges(*(np.array([value]) for value in (1.0, target, *_effects(state, after))))


def explore(start: State, scope: Scope) -> dict[str, np.ndarray]:
    """The arrays of a `Graph`. The first state found with each key stands for all that share it."""
    key = start.game.key
    groups = start.game.alike_faces(start.rules)
    numbers: dict[Hashable, int] = {key(start): 0}
    states = [start]
    nodes: list[list[_Action]] = []

    def number(after: State) -> int:
        after = scope.bounded(after)
        found = numbers.setdefault(key(after), len(states))
        if found == len(states):
            states.append(after)
        return found

    for node, state in enumerate(states):  # the list grows as it is walked
        actions = []
        for option in state.choices:
            edges: dict[tuple, float] = defaultdict(float)
            for chance, after in _outcomes(state, option, groups):
                target = END if scope.stops(state, after) else number(after)
                edges[target, *_effects(state, after)] += chance
            if any(target != node for target, *_ in edges):  # one that changes nothing is never needed
                actions.append(_Action(option.throws if option.needs_dice else 0, edges))
        nodes.append(actions)
    return _arrays(list(numbers), nodes)


class _Action(NamedTuple):
    throws: int
    edges: dict[tuple, float]  # the chance of each (target, gains, ends_turn, bust)


def _outcomes(state: State, option: Option, groups: tuple[Dice, ...]) -> Iterator[tuple[float, State]]:
    if not option.needs_dice:
        yield 1.0, state.apply(option.move)
        return
    for dice, chance in throws_of(option.throws, groups):
        yield chance, state.apply(option.with_dice(dice))


@cache
def throws_of(number: int, groups: tuple[Dice, ...] = EACH_FACE) -> list[tuple[Dice, float]]:
    """Each throw that the rules can tell from the others, and its chance."""
    throws = []
    for picked in combinations_with_replacement(groups, number):
        orders = factorial(number) // prod(map(factorial, Counter(picked).values()))
        throws.append((tuple(group[0] for group in picked), orders * prod(map(len, picked)) / 6**number))
    return throws


def _effects(state: State, after: State) -> tuple[tuple[int, ...], bool, bool]:
    assert after.last
    gains = [new - old for old, new in zip(state.scores, after.scores, strict=True)]
    return (*gains[state.seat :], *gains[: state.seat]), after.last.ended_turn, after.last.tone is Tone.BUST


def _layers(nodes: list[list[_Action]]) -> list[int]:
    """Each node's layer: one above those that it leads to, not counting edges that close a loop."""
    layers: dict[int, int] = {}
    targets = [
        [target for action in actions for target, *_ in action.edges if target != END] for actions in nodes
    ]
    # A move that starts afresh leads where the start does. Those nodes are entered from the start alone,
    # so that such a move is what closes its loop, and far fewer edges lead back.
    opening = set(targets[0])
    path, seen = [(0, iter(targets[0]))], {0}
    while path:
        node, rest = path[-1]
        child = next((to for to in rest if to not in seen and (node == 0 or to not in opening)), None)
        if child is None:
            layers[node] = 1 + max((layers.get(target, -1) for target in targets[node]), default=-1)
            path.pop()
        else:
            seen.add(child)
            path.append((child, iter(targets[child])))
    return [layers[node] for node in range(len(nodes))]


def _arrays(keys: list[Hashable], nodes: list[list[_Action]]) -> dict[str, np.ndarray]:
    layers = _layers(nodes)
    order = sorted(range(len(nodes)), key=layers.__getitem__)
    renumbered = {END: END} | {node: place for place, node in enumerate(order)}
    actions = [action for node in order for action in nodes[node]]
    targets, gains, ends_turn, bust = zip(*(edge for action in actions for edge in action.edges), strict=True)
    return {
        "keys": np.frombuffer("\n".join(repr(keys[node]) for node in order).encode(), np.uint8),
        "nodes_in_level": np.bincount(layers).astype(np.int32),
        "actions_in_node": np.array([len(nodes[node]) for node in order], np.int32),
        "edges_in_action": np.array([len(action.edges) for action in actions], np.int32),
        "throws": np.array([action.throws for action in actions], np.int8),
        "chance": np.array([chance for action in actions for chance in action.edges.values()]),
        "target": np.array([renumbered[target] for target in targets], np.int32),
        "gains": np.array(gains, np.int32),
        "ends_turn": np.array(ends_turn),
        "bust": np.array(bust),
    }


def _starts(sizes: np.ndarray) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(sizes)])
