"""How the dice came: a recurrent network reads the motion maps at each place, and then compares places."""

import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from vision.arrays import Array
from vision.classifier import sigmoid, softmax
from vision.scene import Arrival
from vision.tracking.foreground import LAYERS
from vision.tracking.grid import index
from vision.tracking.history import History
from vision.tracking.limits import LIKELY, MISSING, REACH
from vision.tracking.motion import MAPS

_WINDOWS = 0, 1, 3, 7  # cells to each side of a place, in which each map's peak is taken
POOLED = (len(_WINDOWS) + 1) * len(MAPS)
FOREGROUND = slice(POOLED, POOLED + LAYERS)
_FROM_REST, _MARGIN, _TIME_STEP, FEATURES = range(FOREGROUND.stop, FOREGROUND.stop + 4)
# What the reader knows of a place: a die lay there and still does, has come, has gone, or none was read.
ROLES = KEPT, NEW, LOST, UNREAD = range(4)
FACTS, _EXCESS = 2 * len(ROLES) + 3, slice(-3, None)


class Outcome(NamedTuple):
    """The probability of each."""

    empty: float
    stayed: float  # a die lies there, as it did when the maps begin
    placed: float
    thrown: float
    taken: float  # a thrown die came there, and a hand took it or it left the picture

    @property
    def thrown_if_a_die(self) -> float:
        return self.thrown / (self.stayed + self.placed + self.thrown + 1e-9)

    @property
    def holds_a_die(self) -> bool:
        return self.empty + self.taken < LIKELY


def features(history: History, places: Array) -> Array:
    """As (frame, place, feature): maps, foreground, how they began, the margin and the time step."""
    maps, cells = np.array([motion.maps for motion in history.frames]), index(history.tray, places)
    peaks = np.empty((len(maps), len(places), len(_WINDOWS) + 1, len(MAPS)), np.uint8)
    for at, (row, column) in enumerate(np.transpose(cells).tolist()):
        for ring, reach in enumerate(_WINDOWS):
            rows, columns = (slice(max(one - reach, 0), one + reach + 1) for one in (row, column))
            peaks[:, at, ring] = maps[:, rows, columns].max(1).max(1)
    peaks[:, :, -1] = maps.max(1).max(1)[:, None]
    series = np.empty((len(maps), len(places), FEATURES), np.float32)
    series[..., :POOLED] = peaks.reshape(len(maps), len(places), POOLED) / np.float32(255)
    series[..., FOREGROUND] = [history.foreground(motion)[cells] for motion in history.frames]
    times = np.array([motion.time for motion in history.frames])
    series[..., _FROM_REST] = history.from_rest
    series[..., _MARGIN] = np.minimum(history.margins(places) / REACH, 1)
    series[..., _TIME_STEP] = np.log1p(10 * np.diff(times, prepend=times[0]))[:, None]
    return series


def facts(history: History, places: Array, roles: Sequence[int]) -> Array:
    """A row for each place: its role, how many have each, and whether the maps once showed more dice."""
    totals = np.bincount(roles, minlength=len(ROLES))
    counts = history.counts(places[np.not_equal(roles, UNREAD)])
    most = max(map(min, itertools.pairwise(counts)), default=0)  # for two frames running
    excess = most - np.array([counts[-1], totals[KEPT] + totals[NEW], totals[KEPT] + totals[LOST]])
    shared = np.append(np.log1p(totals), excess.clip(-1, 2))
    return np.column_stack([np.eye(len(ROLES))[list(roles)], np.tile(shared, (len(roles), 1))])


class ArrivalModel:
    """With PyTorch's names for the weights."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self._weights = {name: one.astype(np.float32) for name, one in stored.items()}
        self._placed_below, self._thrown_above = self._weights["thresholds"].tolist()
        self.negligible = 1 - self._thrown_above  # a chance that a throw may be scored in spite of

    def states(self, history: History, places: Array) -> Array:
        """For each place, what a gated recurrent unit has made of its features, and then their peaks."""
        series = features(history, places)
        state = np.zeros((len(places), self._weights["exit.weight"].shape[1]), np.float32)
        inputs, gates = np.maximum(self._dense("entry.{}", series), 0), 2 * state.shape[1]
        for given in self._dense("gru.{}_ih_l0", inputs):
            kept = self._dense("gru.{}_hh_l0", state)
            both = 0.5 + 0.5 * np.tanh((given[:, :gates] + kept[:, :gates]) / 2)
            reset, update = both[:, : gates // 2], both[:, gates // 2 :]
            fresh = np.tanh(given[:, gates:] + reset * kept[:, gates:])
            state = fresh + update * (state - fresh)
        return np.hstack([state, series.max(0)])

    def alone(self, states: Array) -> list[Outcome]:
        """By the maps at each place, and nothing else."""
        return [Outcome(*row) for row in softmax(self._dense("exit.{}", states[:, :-FEATURES])).tolist()]

    def together(
        self, history: History, places: Array, states: Sequence[Array], roles: Sequence[int]
    ) -> tuple[list[Outcome], bool]:
        """Given the roles and the other places; and whether a thrown die is not among those read."""
        if not roles:
            return [], False
        known = facts(history, places, roles)
        own = np.maximum(self._dense("own.{}", np.hstack([states, known])), 0)
        joined = np.maximum(self._dense("joined.{}", own) + self._dense("others.{}", own.max(0)), 0)
        output = self._dense("answers.{}", joined)
        # The count is a check that does not depend on what the model has learnt.
        is_missing = bool(sigmoid(output[:, -1].mean()) > MISSING or known[0, _EXCESS].min() > 0)
        return [Outcome(*row) for row in softmax(output[:, :-1]).tolist()], is_missing

    def arrivals(self, outcomes: Sequence[Outcome]) -> list[Arrival]:
        """Of dice that have come. Beside a sure throw, the worse mistake is to leave one out."""
        low, high = self._placed_below, self._thrown_above
        if any(outcome.thrown_if_a_die > high for outcome in outcomes):
            low, high = self.negligible, LIKELY
        return [_arrival(outcome, low, high) for outcome in outcomes]

    def _dense(self, name: str, inputs: Array) -> Array:
        return inputs @ self._weights[name.format("weight")].T + self._weights[name.format("bias")]


def _arrival(outcome: Outcome, low: float, high: float) -> Arrival:
    if outcome.thrown_if_a_die > low:
        return Arrival.THROWN if outcome.thrown_if_a_die > high else Arrival.UNKNOWN
    return Arrival.STAYED if outcome.stayed > outcome.placed else Arrival.PLACED
