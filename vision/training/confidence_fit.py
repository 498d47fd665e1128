"""Fitting the confidence model, on pictures that the networks were not trained on."""

import multiprocessing
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional
from tqdm import tqdm

from vision.arrays import Array
from vision.cascade import Cascade
from vision.classifier import Face
from vision.confidence import LOGO, MISREAD, NO_DIE, POSES, READ, features
from vision.pyramid import Pyramid
from vision.training.batches import FINDABLE, GONE, excuse_illegible, nearest_die
from vision.training.samples import COCKED, PIPLESS, SIZE, STACKED, VALUE, VISIBLE, Sample
from vision.training.shards import Shards

_UNSCORED = -1
_MEMBERS, _WIDTH, _BATCH, _STEPS, _RATE = 4, 32, 512, 16_000, 1e-2
_NOISE = 0.1  # on each feature, so that none is trusted too finely
_DECAY = 0.05
# How much each outcome counts. A photo has far more clutter than these pictures, and fewer logos.
_COSTS = 2.0, 0.5, 1.0, 1.0


class Look(NamedTuple):
    """What the cascade found in one picture, and what each face really is."""

    faces: list[Face]
    side: int
    die_size: float | None
    outcomes: Array  # a row for each face: its outcome, and whether it is cocked and stacked


def looks_at(pictures: Shards[Sample], numbers: Sequence[int], folder: Path, workers: int) -> list[Look]:
    with multiprocessing.get_context("spawn").Pool(workers, cv2.setNumThreads, (1,)) as pool:
        done = pool.imap(partial(_looks_at_shard, pictures, folder), numbers)
        return [look for some in tqdm(done, "reading", len(numbers), disable=None) for look in some]


def _looks_at_shard(pictures: Shards[Sample], folder: Path, number: int) -> list[Look]:
    cascade, rng = Cascade(folder), np.random.default_rng([pictures.seed, number])
    return [look for sample in pictures[number] for look in _looks(cascade, sample, rng)]


def _looks(cascade: Cascade, sample: Sample, rng: Generator) -> list[Look]:
    """As a photo; and as a tray, whose dice's size is known and which holds no dominoes."""
    jpeg, labels = sample
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    excuse_illegible(Pyramid(picture), labels)
    scale = 1 if rng.random() < 0.8 else rng.uniform(0.5, 1)
    pyramid = Pyramid(cv2.resize(picture, None, None, scale, scale, cv2.INTER_AREA))
    labels[:, : SIZE + 1] *= scale
    side = min(pyramid.width, pyramid.height)
    sizes: list[float | None] = [None]
    if labels[:, VALUE].all():
        for spread in (0.08, 0.08 if rng.random() < 0.6 else 0.45):  # some trays hold dice of other sizes
            sizes.append(
                float(rng.choice(labels[:, SIZE]) if len(labels) else 32) * np.exp(rng.normal(0, spread))
            )
    found = [(cascade.faces(pyramid, size, None), size) for size in sizes]
    return [Look(faces, side, size, _outcomes(faces, labels)) for faces, size in found if faces]


def _outcomes(faces: Sequence[Face], labels: Array) -> Array:
    """Each die belongs to the first face that fits it."""
    dice, outcomes = labels[labels[:, VISIBLE] >= GONE], []
    for face in faces:
        die, misfit = nearest_die(dice, face.x, face.y, face.size)
        if die is None or misfit > 1:
            outcomes.append((NO_DIE, _UNSCORED, _UNSCORED))
            continue
        dice = dice[(dice != die).any(1)]
        shows = LOGO if die[PIPLESS] else READ if face.value == die[VALUE] else MISREAD
        outcomes.append((shows if die[VISIBLE] >= FINDABLE else _UNSCORED, die[COCKED], die[STACKED]))
    return np.array(outcomes, int)


def examples_of(looks: Sequence[Look]) -> tuple[Array, Array]:
    inputs = np.concatenate([features(*look[:3]) for look in looks]).astype(np.float32)
    outcomes = np.concatenate([look.outcomes for look in looks])
    scored = outcomes[:, 0] != _UNSCORED
    return inputs[scored], outcomes[scored]


def fit_confidence(inputs: Array, outcomes: Array, path: Path, log: Callable[[str], None]) -> None:
    """Several perceptrons side by side, whose mean is steadier than any one on real photos."""
    rows, labels, held_out = torch.from_numpy(inputs), torch.from_numpy(outcomes), len(inputs) // 10
    members = [_fitted(rows[held_out:], labels[held_out:]) for _ in range(_MEMBERS)]
    hidden, hidden_bias, last, last_bias = zip(*(member.parameters() for member in members), strict=True)
    joined = (
        torch.cat(hidden),
        torch.cat(hidden_bias),
        torch.cat(last, 1) / _MEMBERS,
        torch.stack(last_bias).mean(0),
    )
    np.savez_compressed(path, *(one.detach().half().numpy() for one in joined))
    loss = _loss(sum(member(rows[:held_out]) for member in members) / _MEMBERS, labels[:held_out])
    log(f"confidence: {np.bincount(outcomes[:, 0])} no die, logo, misread and read; held-out loss {loss:.4f}")


def _fitted(rows: Tensor, labels: Tensor) -> nn.Module:
    network = nn.Sequential(nn.Linear(rows.shape[1], _WIDTH), nn.ReLU(), nn.Linear(_WIDTH, POSES.stop))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, total_steps=_STEPS, pct_start=0.05)
    for _ in range(_STEPS):
        chosen = torch.randint(len(rows), (_BATCH,))
        optimiser.zero_grad()
        _loss(network(rows[chosen] + _NOISE * torch.randn(_BATCH, rows.shape[1])), labels[chosen]).backward()
        optimiser.step()
        schedule.step()
    return network


def _loss(output: Tensor, labels: Tensor) -> Tensor:
    poses = functional.binary_cross_entropy_with_logits(
        output[:, POSES], labels[:, 1:].float(), (labels[:, 1:] != _UNSCORED).float()
    )
    return functional.cross_entropy(output[:, : POSES.start], labels[:, 0], torch.tensor(_COSTS)) + 2 * poses
