"""What happened at a place: a small recurrent network reads the motion maps there, frame by frame."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from vision.arrays import Array
from vision.scene import Arrival
from vision.tracking.foreground import LAYERS
from vision.tracking.grid import index
from vision.tracking.history import History
from vision.tracking.limits import LIKELY, REACH
from vision.tracking.motion import POOLED

FOREGROUND = slice(POOLED, POOLED + LAYERS)
FROM_REST, _MARGIN, _TIME_STEP, FEATURES = range(FOREGROUND.stop, FOREGROUND.stop + 4)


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

    def if_new(self, handled: bool = True, rolled_up: bool = False) -> "Outcome":
        """Given that the reader found no die there, whether a hand came, and whether a die rolled up."""
        overlooked = self.stayed > self.placed + self.thrown and not rolled_up
        handled |= self.placed > self.thrown  # fingers in a close view may be missed
        return self if overlooked else self._replace(stayed=0, placed=self.placed * handled)


def features(history: History, places: Array) -> Array:
    """As (frame, place, feature): maps, foreground, how they began, the margin and the time step."""
    series = np.empty((len(history.frames), len(places), FEATURES), np.float32)
    cells = index(history.now.maps, places)
    series[..., :POOLED] = np.array([motion.pooled[cells] for motion in history.frames]) / np.float32(255)
    series[..., FOREGROUND] = [history.foreground(motion)[cells] for motion in history.frames]
    times = np.array([motion.time for motion in history.frames])
    series[..., FROM_REST] = history.from_rest
    series[..., _MARGIN] = np.minimum(history.margins(places) / REACH, 1)
    series[..., _TIME_STEP] = np.log1p(10 * np.diff(times, prepend=times[0]))[:, None]
    return series


class ArrivalModel:
    """A gated recurrent unit between two dense layers, with PyTorch's names for the weights."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self._weights = dict(stored)
        self.placed_below, self.thrown_above = self._weights["thresholds"].tolist()

    def outcomes(self, history: History, places: Array) -> list[Outcome]:
        if not len(places):
            return []
        inputs = np.maximum(self._dense("entry.weight", "entry.bias", features(history, places)), 0)
        state = np.zeros((len(places), self._weights["exit.weight"].shape[1]), np.float32)
        gates = 2 * state.shape[1]
        for given in self._dense("gru.weight_ih_l0", "gru.bias_ih_l0", inputs):
            kept = self._dense("gru.weight_hh_l0", "gru.bias_hh_l0", state)
            both = 0.5 + 0.5 * np.tanh((given[:, :gates] + kept[:, :gates]) / 2)
            reset, update = both[:, : gates // 2], both[:, gates // 2 :]
            fresh = np.tanh(given[:, gates:] + reset * kept[:, gates:])
            state = fresh + update * (state - fresh)
        odds = np.exp(self._dense("exit.weight", "exit.bias", state))
        return [Outcome(*row) for row in (odds / odds.sum(1, keepdims=True)).tolist()]

    def arrival(self, outcome: Outcome) -> Arrival:
        """Of a die that lies there."""
        if outcome.thrown_if_a_die > self.thrown_above:
            return Arrival.THROWN
        if outcome.thrown_if_a_die > self.placed_below:
            return Arrival.UNKNOWN
        return Arrival.STAYED if outcome.stayed > outcome.placed else Arrival.PLACED

    def beside_a_throw(self, outcome: Outcome, alone: Arrival) -> Arrival:
        """Dice that come together mostly come the same way, and a throw must not lack one."""
        if outcome.thrown_if_a_die > LIKELY:
            return Arrival.THROWN
        may_be_thrown = alone is Arrival.PLACED and outcome.thrown_if_a_die > 1 - self.thrown_above
        return Arrival.UNKNOWN if may_be_thrown else alone

    def _dense(self, weight: str, bias: str, inputs: Array) -> Array:
        return inputs @ self._weights[weight].T + self._weights[bias]
