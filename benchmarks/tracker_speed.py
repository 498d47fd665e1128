"""The tracker's time for each frame at 1152×648, on one thread, in passes of a blob detector."""

import argparse
import time
from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from benchmarks.baseline import read_by_blobs
from benchmarks.labelled import add_sources, labelled
from benchmarks.videos import frames_of
from vision.arrays import Array
from vision.layout import Layout
from vision.reader import Reader
from vision.render.tray import SimulatedTray
from vision.tracker import Tracker

_FPS, _PIXELS = 30, 1152 * 648


def busy_game(tray: SimulatedTray) -> Iterator[tuple[Array, float]]:
    """Throw, keep two, gather the rest, and so on, with no pause for thought."""
    rng = np.random.default_rng(0)
    grain = rng.normal(0, 2, (700, 1152, 3)).astype(np.int8)
    for step in range(6):
        if step % 2:
            tray.to_rail([die.id for die in tray.dice[:2]])
            tray.pick_up([die.id for die in tray.dice])
        else:
            tray.throw(5)
        for picture, at in tray.film(_FPS, 0.3):
            yield cv2.add(picture, grain[rng.integers(50) :][: len(picture)], dtype=cv2.CV_8U), at


def times(tracker: Tracker, frames: Iterable[tuple[Array, float]], die_size: float) -> Array:
    """A row for each frame: the tracker's time, and the blob detector's. The decoder has other threads."""
    rows = []
    for picture, at in frames:
        start = time.thread_time()
        tracker.see(picture, at)
        middle = time.thread_time()
        read_by_blobs(picture, die_size)
        rows.append((middle - start, time.thread_time() - middle))
    return np.array(rows)


def report(name: str, rows: Array) -> None:
    ours, blobs = rows.T
    mean, slow, worst = np.array([ours.mean(), np.percentile(ours, 95), ours.max()]) / blobs.mean()
    print(f"{name:34} mean {mean:.2f}, 95th percentile {slow:.2f}, worst {worst:.1f}", end="; ")
    print(f"a pass is {1000 * blobs.mean():.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_sources(parser)
    videos = [(path, label) for path, label in labelled(parser.parse_args().sources) if "die_size" in label]
    cv2.setNumThreads(1)
    reader, kit = Reader(), SimulatedTray(1)
    report("a busy rendered game, calibrated", times(Tracker(reader, kit.layout), busy_game(kit), 41))
    for calibrated in (True, False):
        rows = []
        for path, label in videos:
            height, width = next(frames_of(path))[0].shape[:2]
            scale = np.sqrt(_PIXELS / width / height)
            frames = ((cv2.resize(picture, None, fx=scale, fy=scale), at) for picture, at in frames_of(path))
            tracker = Tracker(reader, Layout(label["die_size"] / width if calibrated else None))
            rows.append(times(tracker, frames, label["die_size"] * scale))
        report(f"the videos, size {'given' if calibrated else 'not given'}", np.concatenate(rows))


if __name__ == "__main__":
    main()
