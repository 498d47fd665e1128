"""The examples that networks are trained on, a shard at a time."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.training.shards import Shards

Example = tuple[Array, Array, Array]  # pixels as bytes with their channels last, target, weight
Cutter = Callable[[Sequence[Any], Generator], Iterable[Example]]
HELD_OUT = 3  # the first shards, which are scored and never trained on


@dataclass(frozen=True)
class Dataset:
    """An item is one shard's examples from each cutter, stacked."""

    shards: Shards[Any]
    cutters: Sequence[Cutter]
    count: int

    def __post_init__(self) -> None:
        if self.count <= HELD_OUT:
            raise ValueError(f"{self.count} shards are too few: the first {HELD_OUT} are only scored")

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, number: int) -> list[Example]:
        samples, rng = self.shards[number], np.random.default_rng([self.shards.seed, number])
        return [_stacked(cut(samples, rng)) for cut in self.cutters]


def _stacked(examples: Iterable[Example]) -> Example:
    pixels, targets, weights = zip(*examples, strict=True)
    return np.array(pixels), np.array(targets, np.float16), np.array(weights, np.float16)
