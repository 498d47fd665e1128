"""Rendered samples on disk, many to a file, so that a stopped run does not render them again."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np
from numpy.random import Generator

Sample = TypeVar("Sample")


@dataclass(frozen=True)
class Shards(Generic[Sample]):
    """As many as are asked for. Each is rendered when it is first wanted."""

    folder: Path
    render: Callable[[Generator], Sample]
    seed: int
    size: int = 100

    def __getitem__(self, number: int) -> list[Sample]:
        path = self.folder / f"{number:04}.pickle"
        if not path.exists():
            samples = [self.render(np.random.default_rng([self.seed, number, at])) for at in range(self.size)]
            self.folder.mkdir(parents=True, exist_ok=True)
            path.with_suffix(".part").write_bytes(pickle.dumps(samples))
            path.with_suffix(".part").replace(path)
        return pickle.loads(path.read_bytes())
