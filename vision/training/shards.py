"""Rendered examples on disk, many to a file, so that a stopped run carries on where it was."""

import multiprocessing
import pickle
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
from numpy.random import Generator
from tqdm import tqdm

Example = TypeVar("Example")
_SHARD_SIZE = 100


def rendered(
    folder: Path, render: Callable[[Generator], Example], seed: int, count: int, workers: int
) -> list[Example]:
    """`count` is rounded down to whole shards. Those that are in the folder are not rendered again."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"{number:04}.pickle" for number in range(count // _SHARD_SIZE)]
    missing = [path for path in paths if not path.exists()]
    with multiprocessing.get_context("spawn").Pool(workers, cv2.setNumThreads, (1,)) as pool:
        done = pool.imap_unordered(partial(_render_shard, render, seed), missing)
        for _ in tqdm(done, f"rendering {folder.name}", len(missing), unit="shard", disable=None):
            pass
    return [example for path in paths for example in pickle.loads(path.read_bytes())]


def _render_shard(render: Callable[[Generator], Example], seed: int, path: Path) -> None:
    examples = [render(np.random.default_rng([seed, int(path.stem), at])) for at in range(_SHARD_SIZE)]
    path.with_suffix(".part").write_bytes(pickle.dumps(examples))
    path.with_suffix(".part").replace(path)
