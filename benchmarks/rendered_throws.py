"""Accuracy on throws of 1 to 25 dice in the rendered tray, each with its own dice and light."""

import argparse
from collections import Counter
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from vision.arrays import Array
from vision.marking import mark
from vision.reader import Reader
from vision.render.dice_sets import random_die
from vision.render.shading import Lamp, Lighting
from vision.render.stage import TRAY_LIGHT
from vision.render.tray import SimulatedTray

_UNTRAINED = 0xD1CE  # a stream of random numbers that training never draws from


def rendered_throw(number: int) -> tuple[Array, float, list[int]]:
    """The picture, the dice's size and their values."""
    rng = np.random.default_rng([_UNTRAINED, number])
    heading, reach, ambient = rng.uniform(0, 2 * np.pi), rng.uniform(150, 400), rng.uniform(0.25, 0.7)
    lamp = Lamp(
        np.array([reach * np.cos(heading), reach * np.sin(heading), 350]),
        1.1 - ambient,
        rng.uniform(0.04, 0.2),
    )
    tray = SimulatedTray(
        number, block=random_die(rng), lighting=Lighting((lamp,), ambient, TRAY_LIGHT.bounce)
    )
    tray.throw(1 + number % 25)
    picture = cv2.transform(
        cv2.GaussianBlur(tray.advance(10), (0, 0), 0.7),
        np.diag(rng.uniform(0.6, 1.1) * rng.uniform(0.9, 1.1, 3)),
    )
    grain = np.empty(picture.shape[:2], np.int16)
    cv2.setRNGSeed(number)
    cv2.randn(grain, 0, rng.uniform(1, 4))
    picture = cv2.add(picture, cv2.merge([grain] * 3), dtype=cv2.CV_8U)
    return picture, tray.dice[0].size, sorted(die.value for die in tray.dice)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--throws", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=0, help="the number of the first throw")
    parser.add_argument(
        "--draw", type=Path, help="a folder for pictures of the throws that were unsure or wrong"
    )
    args = parser.parse_args()
    cv2.setNumThreads(1)
    reader, tally = Reader(), Counter[str]()
    for number in tqdm(range(args.first, args.first + args.throws), unit="throw", disable=None):
        picture, size, values = rendered_throw(number)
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
