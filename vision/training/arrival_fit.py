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
from vision.tracking.limits import MISSING
from vision.tracking.motion import CENTRE, MAPS, RESTING, TUMBLING
from vision.training.arrival_examples import Question
from vision.training.arrival_labels import PLACED, STAYED, THROWN, UNSCORED

_WIDTH, _BATCH, _RATE, _DECAY, _DROPOUT = 80, 48, 4e-3, 0.1, 0.05
# What each mistake costs, in questions: a throw that never happened, and one that must be counted by a press.
_INVENTED, _OVERLOOKED = 25, 2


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
        self.own = nn.Linear(_WIDTH + FEATURES + FACTS, _WIDTH)
        self.joined, self.others = nn.Linear(_WIDTH, _WIDTH), nn.Linear(_WIDTH, _WIDTH)
        self.answers = nn.Linear(_WIDTH, len(Outcome._fields) + 1)
        self.dropout = nn.Dropout(_DROPOUT)

    def forward(self, batch: _Batch) -> tuple[Tensor, Tensor, Tensor]:
        """Logits: of each place alone in each frame, of each with the others, and that a die is missing."""
        states = self.gru(torch.relu(self.entry(batch.features)))[0]
        last = self.dropout(states[batch.ends, torch.arange(len(batch.ends))])
        own = torch.relu(self.own(torch.cat([last, batch.features.amax(0), batch.facts], 1)))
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


def _loss(network: ArrivalNetwork, batch: _Batch) -> Tensor:
    """Most is at stake with new dice."""
    alone, together, missing = network(batch)
    labels = batch.labels[batch.ends, torch.arange(len(batch.ends))]
    missed = functional.cross_entropy(together, labels, reduction="none", ignore_index=UNSCORED)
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
def _answers(network: ArrivalNetwork, question: Question) -> tuple[Array, Array, bool]:
    """For each new die its label and the chance that it was thrown; and whether one is thought missing."""
    _, together, missing = network(_batch([question]))
    is_new, thrown = question.facts[:, NEW] > 0, together[:, STAYED : THROWN + 1].softmax(1)[:, -1]
    return question.labels[is_new, -1], thrown.numpy()[is_new], bool(missing.sigmoid() > MISSING)


def _save_with_thresholds(
    network: ArrivalNetwork, held_out: Sequence[Question], path: Path, log: Callable[[str], None]
) -> None:
    """They are fitted on what matters in play: new dice."""
    labels, chances, doubts = zip(*(_answers(network, question) for question in held_out), strict=True)
    label, chance = np.concatenate(labels), np.concatenate(chances)
    scored = np.isin(label, (PLACED, THROWN))
    limits = _thresholds(chance[scored], label[scored] == THROWN)
    for name, kind in (("placed", PLACED), ("thrown", THROWN)):
        below, between, above = np.bincount(np.digitize(chance[label == kind], limits), minlength=3)
        log(f"arrival: of dice that were {name}, {above} thrown, {between} asked about, {below} neither")
    is_throw = np.array([(some > limits[1]).any() for some in chances])
    is_short = np.array([question.is_missing for question in held_out])
    for name, some in (("lack a die", is_short), ("are whole", ~is_short)):
        asked = np.array(doubts)[is_throw & some]
        log(f"arrival: of {len(asked)} throws that {name}, {asked.sum()} are asked about")
    log(f"arrival: thresholds {limits.round(3)}")
    weights = {name: one.half().numpy() for name, one in network.state_dict().items()}
    np.savez(path, thresholds=limits, **weights)


def _thresholds(chances: Array, thrown: Array) -> Array:
    """Where a mistake costs as much as a question. Platt scaling keeps one odd example from setting them."""
    inputs = np.column_stack([log_odds(chances.clip(1e-4, 1 - 1e-4)), np.ones(len(chances))])
    weights = np.zeros(2)
    for _ in range(20):  # Newton's method
        fitted = sigmoid(inputs @ weights)
        weights += np.linalg.solve(inputs.T * fitted * (1 - fitted) @ inputs, inputs.T @ (thrown - fitted))
    slope, offset = weights
    return sigmoid((log_odds(np.array([1 / _OVERLOOKED, 1 - 1 / _INVENTED])) - offset) / slope)
