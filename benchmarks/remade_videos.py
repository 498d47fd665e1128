"""Labelled videos, each remade with a random framing, camera and timing: a check that was not tuned on."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import Generator

from benchmarks.labelled import add_sources, labelled
from benchmarks.remakes import CAMERAS, FRAMINGS, TIMINGS, Frame, Take, Way
from benchmarks.videos import Tally, Told, frames_of, scenes_of, sure_throws
from vision.pyramid import Pyramid
from vision.reader import Reader
from vision.scene import Place

_LONGEST_SIDE = 1000  # pixels; a whole video is kept in memory


def take_of(path: Path, label: dict[str, Any], reader: Reader) -> Take:
    frames = [
        Frame(Pyramid(picture).shrunk(max(1, max(picture.shape) / _LONGEST_SIDE)), time, number)
        for number, (picture, time) in enumerate(frames_of(path))
    ]
    rests = [frames[(throw["rest_frame"] + throw["until_frame"]) // 2] for throw in label["throws"]]
    dice = [die for frame in rests or (frames[0], frames[-1]) for die in reader.read(frame.picture).dice]
    first_rest = frames[label["throws"][0]["rest_frame"] if rests else len(frames) // 2].time
    return Take(frames, [Place(die.x, die.y, die.size) for die in dice], first_rest)


def remade(take: Take, ways: Sequence[Way], rng: Generator) -> Take:
    for way in ways:
        take = way(take, rng)
    return take


def at_random(take: Take, seed: Sequence[int]) -> tuple[Take, list[Way]]:
    rng = np.random.default_rng(seed)
    ways = [group[rng.integers(len(group))] for group in (FRAMINGS, CAMERAS, TIMINGS)]
    return remade(take, ways, rng), ways


def told_in(take: Take, reader: Reader, die_size: float | None = None) -> list[Told]:
    """With the frames numbered as they were labelled."""
    scenes = scenes_of(((picture, time) for picture, time, _ in take.frames), reader, die_size)
    return [Told(take.frames[frame].number, dice) for frame, dice in sure_throws(scenes)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_sources(parser)
    parser.add_argument(
        "--remakes", type=int, default=10, help="of each video; every other one is calibrated"
    )
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    reader, tally = Reader(), Tally()
    for at, (path, label) in enumerate(labelled(args.sources)):
        original = take_of(path, label, reader)
        for number in range(args.remakes if original.dice else 0):
            take, ways = at_random(original, [args.seed, at, number])
            told = told_in(take, reader, take.die_size if number % 2 else None)
            tally.add(f"{path} {number} ({', '.join(way.__name__ for way in ways)})", label, told)
    print(tally)


if __name__ == "__main__":
    main()
