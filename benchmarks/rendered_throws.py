"""Accuracy on throws of 1 to 25 dice in the rendered tray, each with its own dice and light."""

import argparse
import itertools
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from vision.arrays import Array
from vision.marking import mark
from vision.reader import Reader
from vision.render.dice_sets import random_die
from vision.render.stage import random_tray_light
from vision.render.tray import SimulatedTray

_UNTRAINED = 0xD1CE  # a stream of random numbers that training never draws from


def rendered_throws(seed: int) -> Iterator[tuple[Array, float, list[int]]]:
    """Pictures, each with the dice's size and their values."""
    rng, tray = np.random.default_rng([_UNTRAINED, seed]), SimulatedTray(seed)
    grain = rng.standard_normal((700, 1152, 3), np.float32)
    for count in itertools.cycle(range(1, 26)):
        tray.stage.block, tray.stage.lighting = random_die(rng), random_tray_light(rng)
        tray.stage.poses.clear()
        tray.scatter(count)
        tint = np.diag(rng.uniform(0.6, 1.1) * rng.uniform(0.9, 1.1, 3))
        picture = cv2.transform(cv2.GaussianBlur(tray.advance(0), (0, 0), 0.7), tint)
        noise = grain[rng.integers(50) :][: len(picture)]
        picture = cv2.addWeighted(picture, 1, noise, rng.uniform(1, 4), 0, dtype=cv2.CV_8U)
        yield picture, tray.dice[0].size, sorted(die.value for die in tray.dice)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--throws", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--draw", type=Path, help="a folder for pictures of the throws that were unsure or wrong"
    )
    args = parser.parse_args()
    cv2.setNumThreads(1)
    reader, tally = Reader(), Counter[str]()
    throws = itertools.islice(rendered_throws(args.seed), args.throws)
    for number, (picture, size, values) in enumerate(tqdm(throws, total=args.throws, disable=None)):
        reading = reader.read(picture, size)
        exact = sorted(die.value for die in reading.dice) == values
        tally.update(
            throws=1, exact=int(exact), sure=int(reading.sure), sure_but_wrong=int(reading.sure and not exact)
        )
        if args.draw and not (exact and reading.sure):
            name = f"{number}-{'wrong' if reading.sure else 'unsure'}.jpg"
            cv2.imwrite(str(args.draw / name), mark(picture, reading.dice))
    print(dict(tally))


if __name__ == "__main__":
    main()
