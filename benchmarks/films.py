"""Throws in labelled films, such as the tray's own clips: how many are told right, and how soon."""

import argparse
import statistics
from collections import Counter
from pathlib import Path

from benchmarks.labelled import add_sources, labelled
from hardware.camera import VideoFile
from vision.layout import Layout
from vision.reader import Reader
from vision.scene import Arrival
from vision.tracker import Tracker

_EARLY = 0.25  # seconds; dice rock before they stop, so a labelled rest can be a little late


def sure_throws(path: Path, reader: Reader, die_size: float | None) -> list[tuple[int, list[int]]]:
    tracker, told = None, []
    with VideoFile(path) as film:
        for picture, time in film:
            tracker = tracker or Tracker(reader, Layout(die_size and die_size / picture.shape[1]))
            scene = tracker.see(picture, time)
            if (
                scene
                and scene.sure
                and scene.thrown
                and all(die.arrival is not Arrival.UNKNOWN for die in scene.dice)
            ):
                told.append((scene.frame, sorted(die.value for die in scene.thrown)))
    return told


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_sources(parser)
    parser.add_argument(
        "--calibrated", action="store_true", help="only films with a die size, which is given"
    )
    args = parser.parse_args()
    reader, tally, delays = Reader(), Counter[str](), []
    for path, label in labelled(args.sources):
        if args.calibrated and "die_size" not in label:
            continue
        told = sure_throws(path, reader, label["die_size"] if args.calibrated else None)
        for throw in label["throws"]:
            first, last = throw["rest_frame"] - _EARLY * label["fps"], throw["until_frame"]
            hit = next((one for one in told if first <= one[0] <= last and one[1] == throw["dice"]), None)
            tally.update(throws=1, right=int(hit is not None))
            if hit:
                told.remove(hit)
                delays.append((hit[0] - throw["rest_frame"]) / label["fps"])
            else:
                print(f"{path}: missed {throw['dice']}")
        tally.update(invented=len(told))
        for frame, dice in told:
            print(f"{path}: invented {dice} at frame {frame}")
    print(dict(tally), f"median delay {statistics.median(delays):.2f} s" if delays else "")


if __name__ == "__main__":
    main()
