"""The batches that a network is trained on, and those that it is only scored on."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.random import Generator

from vision.arrays import Array

Example = tuple[Array, Array, Array]  # input with its channels first, target, weight
HELD_OUT = 300  # samples that are scored and never trained on
_SCORED_BATCHES = 16


@dataclass(frozen=True)
class Dataset:
    examples: Callable[[Sequence[Any], Generator], Iterator[Example]]
    samples: Sequence[Any]
    batch_size: int
    seed: int

    def __post_init__(self) -> None:
        if len(self.samples) <= HELD_OUT:
            raise ValueError(f"{len(self.samples)} samples are too few: the first {HELD_OUT} are only scored")

    def from_step(self, step: int) -> Iterator[Example]:
        """Seeded by the step too, so that a run that carries on does not repeat its first batches."""
        return self._batches(self.samples[HELD_OUT:], np.random.default_rng([self.seed, step]))

    @cached_property
    def held_out(self) -> list[Example]:
        batches = self._batches(self.samples[:HELD_OUT], np.random.default_rng(self.seed))
        return list(itertools.islice(batches, _SCORED_BATCHES))

    def _batches(self, samples: Sequence[Any], rng: Generator) -> Iterator[Example]:
        """Shuffled in pools, so that a batch draws on many samples."""
        examples = self.examples(samples, rng)
        while True:
            pool = [next(examples) for _ in range(16 * self.batch_size)]
            for chosen in rng.permutation(len(pool)).reshape(-1, self.batch_size):
                inputs, targets, weights = map(np.array, zip(*(pool[at] for at in chosen), strict=True))
                yield inputs, targets, weights
