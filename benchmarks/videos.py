"""Throws in labelled videos, such as the tray's own clips: how many are told right, and how soon."""

import argparse
import statistics
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.labelled import add_sources, labelled
from hardware.camera import VideoFile
from vision.arrays import Array
from vision.layout import Layout
from vision.reader import Reader
from vision.scene import Arrival, Scene
from vision.tracker import Tracker

_EARLY = 0.25  # seconds; dice rock before they stop, so a labelled rest can be a little late


class Told(NamedTuple):
    frame: int
    dice: list[int]


def frames_of(path: Path) -> Iterator[tuple[Array, float]]:
    with VideoFile(path) as video:
        yield from video


def scenes_of(
    frames: Iterable[tuple[Array, float]], reader: Reader, die_size: float | None = None
) -> list[Scene]:
    tracker, scenes = None, []
    for picture, time in frames:
        tracker = tracker or Tracker(reader, Layout(die_size and die_size / picture.shape[1]))
        if scene := tracker.see(picture, time):
            scenes.append(scene)
    return scenes


def sure_throws(scenes: Iterable[Scene]) -> list[Told]:
    return [
        Told(scene.frame, sorted(die.value for die in scene.thrown))
        for scene in scenes
        if scene.sure and scene.thrown and all(die.arrival is not Arrival.UNKNOWN for die in scene.dice)
    ]


class Tally:
    def __init__(self) -> None:
        self.throws = self.invented = 0
        self.delays: list[float] = []  # of each throw that was told right

    def add(self, name: str, label: dict[str, Any], told: Sequence[Told]) -> None:
        """Prints each fault."""
        left = list(told)
        for throw in label["throws"]:
            self.throws += 1
            first, last = throw["rest_frame"] - _EARLY * label["fps"], throw["until_frame"]
            if hit := next(
                (one for one in left if first <= one.frame <= last and one.dice == throw["dice"]), None
            ):
                left.remove(hit)
                self.delays.append((hit.frame - throw["rest_frame"]) / label["fps"])
            else:
                print(f"{name}: missed {throw['dice']}", flush=True)
        self.invented += len(left)
        for frame, dice in left:
            print(f"{name}: invented {dice} at frame {frame}", flush=True)

    def __str__(self) -> str:
        delay = f", median delay {statistics.median(self.delays):.2f} s" if self.delays else ""
        return f"{len(self.delays)} of {self.throws} right, {self.invented} invented{delay}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_sources(parser)
    parser.add_argument(
        "--calibrated", action="store_true", help="only videos with a die size, which is given"
    )
    args = parser.parse_args()
    reader, tally = Reader(), Tally()
    for path, label in labelled(args.sources):
        if args.calibrated and "die_size" not in label:
            continue
        scenes = scenes_of(frames_of(path), reader, label["die_size"] if args.calibrated else None)
        tally.add(str(path), label, sure_throws(scenes))
    print(tally)


if __name__ == "__main__":
    main()
