"""Fitting the arrival model, and its two thresholds, on simulated video."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from tqdm import trange

from vision.arrays import Array
from vision.classifier import log_odds
from vision.tracking.arrival import FEATURES, FOREGROUND, FROM_REST, Outcome
from vision.tracking.motion import CENTRE, MAPS, POOLED, RESTING
from vision.training.arrival_examples import PLACED, THROWN, UNSCORED, Series
from vision.training.fit import DEVICE

_WIDTH, _BATCH, _RATE, _DECAY = 80, 512, 5e-3, 0.08
# What each mistake costs, in questions: a throw that never happened, and one that must be counted by a press.
_INVENTED, _OVERLOOKED = 25, 2


class ArrivalNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.entry = nn.Linear(FEATURES, _WIDTH)
        self.gru = nn.GRU(_WIDTH, _WIDTH)
        self.exit = nn.Linear(_WIDTH, len(Outcome._fields))

    def forward(self, series: Tensor) -> Tensor:
        return self.exit(self.gru(torch.relu(self.entry(series)))[0])


def fit_arrival(
    examples: Sequence[Series], held_out: Sequence[Series], steps: int, path: Path, log: Callable[[str], None]
) -> None:
    log(f"arrival: {len(examples)} series, {steps} steps")
    network, batches = ArrivalNetwork().to(DEVICE), _Batches(examples)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, total_steps=steps, pct_start=0.05)
    for _ in trange(steps, desc="arrival", disable=None):
        inputs, labels = batches.draw()
        output = network(_distorted(inputs))
        optimiser.zero_grad()
        functional.cross_entropy(output.flatten(0, 1), labels.flatten(), ignore_index=UNSCORED).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        schedule.step()
    save_with_thresholds(network.cpu(), held_out, path, log)


class _Batches:
    def __init__(self, examples: Sequence[Series]) -> None:
        ordered = sorted(examples, key=lambda series: len(series.labels))
        self._lengths = [len(one.labels) for one in ordered]
        self._features, self._labels, self._ends = (
            torch.from_numpy(one).to(DEVICE)
            for one in (*map(np.concatenate, zip(*ordered, strict=True)), np.cumsum([0, *self._lengths]))
        )

    def draw(self) -> tuple[Tensor, Tensor]:
        """As (frame, series). Some batches are slowed, as real hands have another pace."""
        count, slowing = len(self._lengths), random.uniform(0, 1.5) * (random.random() < 0.2)
        middle, reach = random.randrange(count), count // 25  # series of about one length need little padding
        low, high = max(middle - reach, 0), min(middle + reach + 1, count)
        chosen = torch.randint(low, high, (_BATCH,), device=DEVICE)
        frames = int(min(self._lengths[high - 1], 2 * self._lengths[middle]) * (1 + slowing)) + 15 * bool(
            slowing
        )
        moves = torch.rand((frames, _BATCH), device=DEVICE) < 1 / (1 + slowing)
        moves[0], moves[1:2] = False, True
        rows, last = self._ends[chosen] + moves.cumsum(0), self._ends[chosen + 1] - 1
        shown = torch.minimum(rows, last)
        labels = self._labels[shown].long().masked_fill(rows > last + 10 * bool(slowing), UNSCORED)
        return self._features[shown].float(), labels


def save_with_thresholds(
    network: ArrivalNetwork, held_out: Sequence[Series], path: Path, log: Callable[[str], None]
) -> None:
    """They are fitted on what matters in play: dice that have come since the tray was at rest."""
    scored = [one for one in held_out if one.labels[-1] != UNSCORED]
    labels, chances = np.array([one.labels[-1] for one in scored]), _last_answers(network, scored)
    log(f"arrival: {np.mean(chances.argmax(1) == labels):.2%} of {len(scored)} held-out places right")
    is_new = np.isin(labels, (PLACED, THROWN)) & [bool(one.features[0, FROM_REST]) for one in scored]
    thrown, labels = (
        np.array([Outcome(*row).if_new().thrown_if_a_die for row in chances[is_new]]),
        labels[is_new],
    )
    thresholds = _thresholds(thrown, labels == THROWN)
    for name, label in (("placed", PLACED), ("thrown", THROWN)):
        below, between, above = np.bincount(np.digitize(thrown[labels == label], thresholds), minlength=3)
        log(f"arrival: of dice that were {name}, {above} thrown, {between} asked about, {below} neither")
    log(f"arrival: thresholds {thresholds.round(3)}")
    np.savez(path, thresholds=thresholds, **{name: one.numpy() for name, one in network.state_dict().items()})


def _distorted(inputs: Tensor) -> Tensor:
    """Maps of real video are less certain than those of renders."""
    frames, count, _ = inputs.shape
    normal, uniform = partial(torch.randn, device=DEVICE), partial(torch.rand, device=DEVICE)
    shifts = 0.7 * normal(count, 1, len(MAPS)) + 0.6 * normal(frames, count, 1, len(MAPS))
    faint = (1 + 3 * uniform(count, 1)) * (uniform(count, 1) < 0.35)  # a die that the network hardly knows
    for kind in (RESTING, CENTRE):
        shifts[..., kind] -= faint
    chosen = uniform(count, 1, 1) < 0.6
    maps, odds = inputs[..., :POOLED].unflatten(2, (-1, len(MAPS))), (shifts * chosen).exp()
    inputs[..., :POOLED] = (maps * odds / (1 + maps * (odds - 1))).flatten(2)
    inputs[..., FOREGROUND] *= 1 + (0.5 * uniform(count, 1) - 0.3) * chosen[:, 0]
    return inputs


@torch.no_grad()
def _last_answers(network: ArrivalNetwork, examples: Sequence[Series]) -> Array:
    inputs = nn.utils.rnn.pad_sequence([torch.from_numpy(one.features).float() for one in examples])
    outputs = network(inputs).softmax(2).numpy()
    return outputs[[len(one.labels) - 1 for one in examples], np.arange(len(examples))]


def _thresholds(chances: Array, thrown: Array) -> Array:
    """Where a mistake costs as much as a question. Platt scaling keeps one odd example from setting them."""
    inputs = np.column_stack([log_odds(chances.clip(1e-4, 1 - 1e-4)), np.ones(len(chances))])
    weights = np.zeros(2)
    for _ in range(20):  # Newton's method
        fitted = 1 / (1 + np.exp(-inputs @ weights))
        weights += np.linalg.solve(inputs.T * fitted * (1 - fitted) @ inputs, inputs.T @ (thrown - fitted))
    slope, offset = weights
    return 1 / (1 + np.exp((offset - log_odds(np.array([1 / _OVERLOOKED, 1 - 1 / _INVENTED]))) / slope))
