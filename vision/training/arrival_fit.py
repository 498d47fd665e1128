"""Fitting the arrival model, and its thresholds, on simulated video."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from tqdm import trange

from vision.arrays import Array
from vision.classifier import log_odds, sigmoid
from vision.tracking.arrival import FACTS, FEATURES, FOREGROUND, NEW, POOLED, Outcome
from vision.tracking.motion import CENTRE, MAPS, RESTING, TUMBLING
from vision.training.arrival_examples import Question
from vision.training.arrival_labels import PLACED, STAYED, THROWN, UNSCORED

_WIDTH, _BATCH, _RATE, _DECAY, _DROPOUT = 64, 48, 5e-3, 0.1, 0.1
# What each mistake costs, in questions: a throw that never happened, one that must be counted by a press,
# and one that lacks a die.
_INVENTED, _OVERLOOKED, _SHORT = 25, 2, 4


class _Batch(NamedTuple):
    features: Tensor  # (frame, place, feature)
    labels: Tensor  # (frame, place)
    facts: Tensor
    ends: Tensor  # for each place, its last frame
    scenes: Tensor  # and the number of its question
    is_missing: Tensor


class ArrivalNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.entry = nn.Linear(FEATURES, _WIDTH)
        self.gru = nn.GRU(_WIDTH, _WIDTH)
        self.exit = nn.Linear(_WIDTH, len(Outcome._fields))
        self.own = nn.Linear(_WIDTH + FACTS, _WIDTH)
        self.joined, self.others = nn.Linear(_WIDTH, _WIDTH), nn.Linear(_WIDTH, _WIDTH)
        self.answers = nn.Linear(_WIDTH, len(Outcome._fields) + 1)
        self.dropout = nn.Dropout(_DROPOUT)

    def forward(self, batch: _Batch) -> tuple[Tensor, Tensor, Tensor]:
        """Logits: of each place alone in each frame, of each with the others, and that a die is missing."""
        states = self.gru(torch.relu(self.entry(batch.features)))[0]
        last = self.dropout(states[batch.ends, torch.arange(len(batch.ends))])
        own = torch.relu(self.own(torch.cat([last, batch.facts], 1)))
        others = self.others(_pooled(own, batch.scenes, "amax"))[batch.scenes]
        answers = self.answers(self.dropout(torch.relu(self.joined(own) + others)))
        return self.exit(states), answers[:, :-1], _pooled(answers[:, -1:], batch.scenes, "mean")[:, 0]


def _pooled(rows: Tensor, scenes: Tensor, how: str) -> Tensor:
    pooled = rows.new_zeros(int(scenes[-1]) + 1, rows.shape[1])
    return pooled.scatter_reduce(0, scenes[:, None].expand_as(rows), rows, how, include_self=False)


def fit_arrival(
    examples: Sequence[Question],
    held_out: Sequence[Question],
    steps: int,
    path: Path,
    log: Callable[[str], None],
) -> None:
    log(f"arrival: {len(examples)} scenes, {steps} steps")
    network, ordered = ArrivalNetwork(), sorted(examples, key=lambda question: question.labels.shape[1])
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, total_steps=steps, pct_start=0.05)
    reach = len(ordered) // 30 + 1  # questions of about one length need little padding
    for _ in trange(steps, desc="arrival", disable=None):
        first = random.randrange(-reach + 1, len(ordered))
        chosen = random.choices(ordered[max(first, 0) : first + reach], k=_BATCH)
        slowed = 1 + random.uniform(0, 1.5) * (random.random() < 0.2)  # real hands have another pace
        optimiser.zero_grad()
        _loss(network, _distorted(_batch(chosen, slowed))).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        schedule.step()
    _save_with_thresholds(network.eval(), held_out, path, log)


def _batch(questions: Sequence[Question], slowed: float = 1) -> _Batch:
    places, lengths = np.array([question.labels.shape for question in questions]).T
    shown = (np.arange(round(lengths.max() * slowed)) / slowed).astype(int)
    scenes = np.repeat(np.arange(len(questions)), places)
    ends = np.searchsorted(shown, lengths[scenes]) - 1
    features = np.concatenate([one.features.take(shown, 1, mode="clip") for one in questions]).swapaxes(0, 1)
    labels = np.concatenate([one.labels.take(shown, 1, mode="clip") for one in questions]).T
    return _Batch(
        torch.from_numpy(features).contiguous().float(),
        torch.tensor(np.where(np.arange(len(shown))[:, None] > ends, UNSCORED, labels)).long(),
        torch.from_numpy(np.concatenate([question.facts for question in questions])),
        torch.from_numpy(ends),
        torch.from_numpy(scenes),
        torch.tensor([question.is_missing for question in questions]).float(),
    )


def _last_labels(batch: _Batch) -> Tensor:
    return batch.labels[batch.ends, torch.arange(len(batch.ends))]


def _loss(network: ArrivalNetwork, batch: _Batch) -> Tensor:
    """Most is at stake with new dice."""
    alone, together, missing = network(batch)
    missed = functional.cross_entropy(together, _last_labels(batch), reduction="none", ignore_index=UNSCORED)
    return (
        functional.cross_entropy(alone.flatten(0, 1), batch.labels.flatten(), ignore_index=UNSCORED)
        + (missed * (0.5 + 2 * batch.facts[:, NEW])).mean()
        + 0.3 * functional.binary_cross_entropy_with_logits(missing, batch.is_missing)
    )


def _distorted(batch: _Batch) -> _Batch:
    """Maps of real video are less certain than those of renders, and alike in that over a whole scene."""
    (frames, places, _), count, inputs = batch.features.shape, len(batch.is_missing), batch.features
    shifts = 0.6 * torch.randn(count, len(MAPS))[batch.scenes] + 0.4 * torch.randn(places, len(MAPS))
    # Dice that the network hardly knows.
    faint = 4 * torch.rand(places) * (torch.rand(count) < 0.35)[batch.scenes]
    shifts[:, [RESTING, CENTRE]] -= faint[:, None]
    shifts[:, TUMBLING] -= faint * torch.rand(places) ** 2
    chosen = (torch.rand(count, 1) < 0.6)[batch.scenes]
    odds = ((shifts + 0.6 * torch.randn(frames, places, len(MAPS))) * chosen).exp()
    maps, odds = inputs[..., :POOLED], odds.repeat(1, 1, POOLED // len(MAPS))
    inputs[..., :POOLED] = maps * odds / (1 + maps * (odds - 1))
    inputs[..., FOREGROUND] *= 1 + (0.5 * torch.rand(places, 1) - 0.3) * chosen
    return batch


@torch.no_grad()
def _save_with_thresholds(
    network: ArrivalNetwork, held_out: Sequence[Question], path: Path, log: Callable[[str], None]
) -> None:
    """They are fitted on what matters in play: new dice, and the scenes in which some were thrown."""
    batch = _batch(held_out)
    _, together, missing = network(batch)
    labels, is_new = _last_labels(batch).numpy(), batch.facts[:, NEW].numpy() > 0
    thrown = together[:, STAYED : THROWN + 1].softmax(1)[:, -1].numpy()
    scored = is_new & np.isin(labels, (PLACED, THROWN))
    limits = _thresholds(thrown[scored], labels[scored] == THROWN, [1 / _OVERLOOKED, 1 - 1 / _INVENTED])
    for name, label in (("placed", PLACED), ("thrown", THROWN)):
        below, between, above = np.bincount(
            np.digitize(thrown[is_new & (labels == label)], limits), minlength=3
        )
        log(f"arrival: of dice that were {name}, {above} thrown, {between} asked about, {below} neither")
    throws = batch.scenes[is_new & (thrown > limits[-1])].unique()
    chances, is_short = missing[throws].sigmoid().numpy(), batch.is_missing[throws].numpy() > 0
    limits = np.append(limits, _thresholds(chances, is_short, [1 / _SHORT]))
    for name, some in (("lack a die", chances[is_short]), ("are whole", chances[~is_short])):
        log(f"arrival: of {len(some)} throws that {name}, {(some > limits[-1]).sum()} are asked about")
    log(f"arrival: thresholds {limits.round(3)}")
    np.savez(path, thresholds=limits, **{name: one.numpy() for name, one in network.state_dict().items()})


def _thresholds(chances: Array, is_so: Array, wanted: list[float]) -> Array:
    """Where the true chances are those `wanted`. Platt scaling keeps one odd example from setting them."""
    inputs = np.column_stack([log_odds(chances.clip(1e-4, 1 - 1e-4)), np.ones(len(chances))])
    weights = np.zeros(2)
    for _ in range(20):  # Newton's method
        fitted = sigmoid(inputs @ weights)
        weights += np.linalg.solve(inputs.T * fitted * (1 - fitted) @ inputs, inputs.T @ (is_so - fitted))
    slope, offset = weights
    return sigmoid((log_odds(np.array(wanted)) - offset) / slope)
