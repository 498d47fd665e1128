"""Fitting the arrival model, and its two thresholds, on simulated video."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional
from tqdm import trange

from vision.arrays import Array
from vision.tracking.arrival import FEATURES, FOREGROUND, FROM_REST, Outcome
from vision.tracking.motion import CENTRE, MAPS, POOLED, RESTING
from vision.training.arrival_examples import PLACED, THROWN, UNSCORED, Series

_WIDTH, _BATCH, _RATE = 64, 128, 5e-3
# What each mistake costs, in questions: a throw that never happened, and one that must be counted by a press.
_INVENTED, _OVERLOOKED = 25, 3


class ArrivalNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.entry = nn.Linear(FEATURES, _WIDTH)
        self.gru = nn.GRU(_WIDTH, _WIDTH)
        self.exit = nn.Linear(_WIDTH, len(Outcome._fields))

    def forward(self, series: Tensor) -> Tensor:
        return self.exit(self.gru(torch.relu(self.entry(series)))[0])


def fit_arrival(
    examples: Sequence[Series],
    held_out: Sequence[Series],
    steps: int,
    seed: int,
    path: Path,
    log: Callable[[str], None],
) -> None:
    log(f"arrival: {len(examples)} series, {steps} steps")
    rng, network = np.random.default_rng(seed), ArrivalNetwork()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, total_steps=steps, pct_start=0.05)
    by_length = sorted(examples, key=lambda series: len(series.labels))
    for _ in trange(steps, desc="arrival", disable=None):
        middle = rng.integers(len(by_length))  # series of about one length need little padding
        chosen = (middle + rng.integers(-1000, 1000, _BATCH)).clip(0, len(by_length) - 1)
        slowing = rng.uniform(0, 1.5) if rng.random() < 0.2 else 0
        inputs, labels = _batch([_distorted(by_length[at], slowing, rng) for at in chosen])
        loss = functional.cross_entropy(
            network(inputs).flatten(0, 1), labels.flatten(), ignore_index=UNSCORED
        )
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        schedule.step()
    save_with_thresholds(network, held_out, path, log)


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


def _distorted(series: Series, slowing: float, rng: Generator) -> Series:
    """Maps of real video are less certain than those of renders, and real hands have another pace."""
    inputs, labels = series.features.astype(np.float32), series.labels
    if rng.random() < 0.6:
        maps = inputs[:, :POOLED].reshape(len(inputs), -1, len(MAPS))
        odds = np.exp(rng.normal(0, 0.7, len(MAPS)) + rng.normal(0, 0.6, (len(inputs), 1, len(MAPS))))
        if rng.random() < 0.35:  # a die of a kind that the motion network hardly knows
            odds[..., [RESTING, CENTRE]] *= np.exp(-rng.uniform(1, 4))
        inputs[:, FOREGROUND] *= rng.uniform(0.7, 1.2)
        inputs[:, :POOLED] = (maps * odds / (1 + maps * (odds - 1))).reshape(len(inputs), -1)
    if slowing:
        repeats = 1 + rng.poisson(slowing, len(labels))
        repeats[0], repeats[-1] = 1, repeats[-1] + rng.integers(30)
        inputs, labels = inputs.repeat(repeats, 0), labels.repeat(repeats)
    return Series(inputs, labels)


def _batch(examples: Sequence[Series]) -> tuple[Tensor, Tensor]:
    pad = nn.utils.rnn.pad_sequence
    inputs = pad([torch.from_numpy(one.features).float() for one in examples])
    return inputs, pad([torch.from_numpy(one.labels).long() for one in examples], padding_value=UNSCORED)


@torch.no_grad()
def _last_answers(network: ArrivalNetwork, examples: Sequence[Series]) -> Array:
    outputs = network(_batch(examples)[0]).softmax(2).numpy()
    return outputs[[len(one.labels) - 1 for one in examples], np.arange(len(examples))]


def _thresholds(chances: Array, thrown: Array) -> Array:
    """Where a mistake costs as much as a question. Platt scaling keeps one odd example from setting them."""
    inputs = np.column_stack([_logit(chances.clip(1e-4, 1 - 1e-4)), np.ones(len(chances))])
    weights = np.zeros(2)
    for _ in range(20):  # Newton's method
        fitted = 1 / (1 + np.exp(-inputs @ weights))
        weights += np.linalg.solve(inputs.T * fitted * (1 - fitted) @ inputs, inputs.T @ (thrown - fitted))
    slope, offset = weights
    return 1 / (1 + np.exp((offset - _logit(np.array([1 / _OVERLOOKED, 1 - 1 / _INVENTED]))) / slope))


def _logit(chances: Array) -> Array:
    return np.log(chances / (1 - chances))
