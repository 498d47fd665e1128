"""Vision's speed on one thread, beside a blob detector in the same run."""

import itertools
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from benchmarks.baseline import read_by_blobs
from vision.arrays import Array
from vision.pictures import load_reduced
from vision.reader import ENOUGH_PIXELS, Reader
from vision.render.tray import SimulatedTray
from vision.tracker import Tracker

# Run apart, since a child's peak memory starts from its parent's.
_PEAK_MEMORY = """
import re, sys, pathlib, firmware.cli
firmware.cli.main(["read", sys.argv[1]])
print(re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
"""


def compare(
    name: str, ours: Callable[[], object], yardstick: Callable[[], object], goal: str, runs: int = 40
) -> None:
    """Median processor time, taking turns so that both meet the same machine."""
    times: tuple[list[float], list[float]] = [], []
    for _ in range(runs):
        for job, taken in zip((ours, yardstick), times, strict=True):
            start = time.process_time()
            job()
            taken.append(1000 * (time.process_time() - start))
    mine, theirs = map(statistics.median, times)
    print(f"{name:34}{mine:8.2f} ms {theirs:8.2f} ms   ratio {mine / theirs:5.2f}   goal {goal}")


def noisy(picture: Array, seed: int) -> Array:
    return cv2.add(picture, np.random.default_rng(seed).normal(0, 2, picture.shape), dtype=cv2.CV_8U)


def thrown(count: int, size: tuple[int, int] = (1152, 648)) -> tuple[SimulatedTray, Array]:
    tray = SimulatedTray(1, size)
    tray.throw(count)
    return tray, noisy(tray.advance(10), 0)


def compare_reading(reader: Reader, count: int, goal: str) -> None:
    tray, picture = thrown(count)
    size, box = tray.dice[0].size, tray.layout.bounds(picture.shape[1])
    assert sorted(die.value for die in reader.read(picture, size, box).dice) == sorted(
        die.value for die in tray.dice
    )
    compare(
        f"reading {count} dice",
        lambda: reader.read(picture, size, box),
        lambda: read_by_blobs(picture, size),
        goal,
    )


def compare_watching(reader: Reader, count: int) -> None:
    tray, picture = thrown(count) if count else (empty := SimulatedTray(1), empty.advance(0))
    frames, clock = itertools.cycle([noisy(picture, seed) for seed in range(5)]), itertools.count(0, 1 / 15)
    # At 15 frames a second the tracker skips none.
    tracker = Tracker(reader, tray.layout)
    for _ in range(60):
        tracker.see(next(frames), next(clock))
    runs = reader.network_runs
    name = f"watching {count} dice lie"
    compare(
        name, lambda: tracker.see(next(frames), next(clock)), lambda: read_by_blobs(picture, 43), "0.1", 200
    )
    print(f"  network runs meanwhile: {reader.network_runs - runs}")


def read_photo(reader: Reader, path: Path) -> None:
    picture, shrunk = load_reduced(path, ENOUGH_PIXELS)
    assert len(reader.read(picture, shrunk=shrunk).dice) == 5


def compare_photo(reader: Reader, path: Path) -> None:
    cv2.imwrite(str(path), noisy(cv2.resize(thrown(5, (2000, 1500))[1], (4000, 3000)), 1))
    compare(
        "12-megapixel photo, to decoding",
        lambda: read_photo(reader, path),
        lambda: cv2.imread(str(path)),
        "2",
        7,
    )
    output = subprocess.run(
        [sys.executable, "-c", _PEAK_MEMORY, path], capture_output=True, text=True, check=True
    )
    print(f"  peak memory of `dicetray read`: {int(output.stdout.split()[-1]) / 1024:.0f} MB, goal 400")


def main() -> None:
    cv2.setNumThreads(1)
    reader = Reader()
    print(f"OpenCV {cv2.__version__:27}    ours   yardstick")
    compare_watching(reader, 0)
    compare_watching(reader, 5)
    compare_reading(reader, 5, "0.5")
    compare_reading(reader, 25, "1.0")
    with tempfile.TemporaryDirectory() as folder:
        compare_photo(reader, Path(folder) / "photo.jpg")


if __name__ == "__main__":
    main()
