"""The batches that a network is taught, and those that it is only scored on."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator

from vision.training.batches import Example
from vision.training.shards import Sample

_HELD_OUT = 300  # pictures that are scored and never taught
_SCORED_BATCHES = 16


@dataclass(frozen=True)
class Lessons:
    examples: Callable[[Sequence[Sample], Generator], Iterator[Example]]
    samples: Sequence[Sample]
    batch_size: int
    seed: int

    def from_step(self, step: int) -> Iterator[Example]:
        """Seeded by the step too, so that a run that carries on is not taught its first batches again."""
        return self._batches(self.samples[_HELD_OUT:], np.random.default_rng([self.seed, step]))

    @cached_property
    def held_out(self) -> list[Example]:
        batches = self._batches(self.samples[:_HELD_OUT], np.random.default_rng(self.seed))
        return list(itertools.islice(batches, _SCORED_BATCHES))

    def _batches(self, samples: Sequence[Sample], rng: Generator) -> Iterator[Example]:
        """Shuffled in pools, so that a batch draws on many pictures."""
        examples = self.examples(samples, rng)
        while True:
            pool = [next(examples) for _ in range(16 * self.batch_size)]
            for chosen in rng.permutation(len(pool)).reshape(-1, self.batch_size):
                inputs, targets, weights = map(np.array, zip(*(pool[at] for at in chosen), strict=True))
                yield inputs, targets, weights
