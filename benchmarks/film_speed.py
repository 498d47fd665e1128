"""How many times faster than real time one thread follows a busy game, once it has seen a throw."""

import argparse
import time
from collections.abc import Iterator

import cv2
import numpy as np

from hardware.camera import VideoFile
from vision.arrays import Array
from vision.reader import Reader
from vision.render.tray import SimulatedTray
from vision.tracker import Tracker

_FPS, _ROUNDS = 30, 3


def rendered(tray: SimulatedTray) -> Iterator[Array]:
    """Throw, keep two, gather the rest, and so on, with no pause for thought."""
    height, width = tray.stage.camera.size[::-1]
    rng = np.random.default_rng(0)
    grain = rng.normal(0, 2, (height + 50, width, 3)).astype(np.int8)
    for _ in range(_ROUNDS):
        tray.throw(5)
        for step in range(2):
            for picture, _ in tray.film(_FPS, 0.3):
                yield cv2.add(picture, grain[rng.integers(50) :][:height], dtype=cv2.CV_8U)
            if step == 0:
                tray.to_rail([die.id for die in tray.dice[:2]])
                tray.pick_up([die.id for die in tray.dice])


def looped(name: str) -> Iterator[Array]:
    for _ in range(_ROUNDS):
        with VideoFile(name) as film:
            yield from (frame.picture for frame in film)


def report(name: str, tracker: Tracker, pictures: Iterator[Array]) -> None:
    taken, throws = [], 0
    for number, picture in enumerate(pictures):
        start = time.process_time()
        scene = tracker.see(picture, number / _FPS)
        taken += [time.process_time() - start] * bool(throws)
        throws += bool(scene and scene.sure and scene.thrown)
    print(
        f"{name}: {len(taken) / _FPS / sum(taken):.1f} times real time, "
        f"{1000 * np.mean(taken):.1f} ms a frame and {1000 * max(taken):.0f} at worst; {throws} throws"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("films", nargs="*", help=f"real ones to time too, at {_FPS} frames a second")
    films = parser.parse_args().films
    cv2.setNumThreads(1)
    reader, kit = Reader(), SimulatedTray(1)
    report("1152×648, calibrated", Tracker(reader, kit.layout), rendered(kit))
    report("1920×1080, not calibrated", Tracker(reader), rendered(SimulatedTray(1, (1920, 1080))))
    for name in films:
        report(name, Tracker(reader), looped(name))


if __name__ == "__main__":
    main()
