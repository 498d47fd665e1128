"""Training pictures on disk, a thousand to a file, so that a stopped run carries on where it was."""

import multiprocessing
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from vision.arrays import Array
from vision.training.materials import Materials
from vision.training.samples import render_sample

SHARD_SIZE = 1000
Sample = tuple[Array, Array]  # a JPEG's bytes and its labels


def render_shards(folder: Path, materials: Materials, seed: int, count: int, workers: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    missing = [number for number in range(count) if not _path(folder, number).exists()]
    with multiprocessing.get_context("spawn").Pool(workers, cv2.setNumThreads, (1,)) as pool:
        done = pool.imap_unordered(partial(_render_shard, folder, materials, seed), missing)
        for _ in tqdm(done, "rendering", len(missing), unit="shard", disable=None):
            pass


def load_samples(folder: Path) -> Iterator[Sample]:
    for path in sorted(folder.glob("*.npz")):
        with np.load(path) as shard:
            jpegs = np.split(shard["jpegs"], shard["jpeg_ends"][:-1])
            yield from zip(jpegs, np.split(shard["labels"], shard["label_ends"][:-1]), strict=True)


def _path(folder: Path, number: int) -> Path:
    return folder / f"{number:04}.npz"


def _render_shard(folder: Path, materials: Materials, seed: int, number: int) -> None:
    samples = [
        render_sample(materials, np.random.default_rng([seed, number, at])) for at in range(SHARD_SIZE)
    ]
    jpegs, labels = zip(*samples, strict=True)
    unfinished = _path(folder, number).with_suffix(".part")
    with unfinished.open("wb") as file:
        np.savez(
            file,
            jpegs=np.frombuffer(b"".join(jpegs), np.uint8),
            jpeg_ends=np.cumsum(list(map(len, jpegs))),
            labels=np.concatenate(labels),
            label_ends=np.cumsum(list(map(len, labels))),
        )
    unfinished.replace(_path(folder, number))
