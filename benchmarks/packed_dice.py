"""Accuracy on up to 25 rendered dice that are pushed into a row or a block, where they look like dominoes."""

import argparse
import itertools
from collections import Counter
from collections.abc import Iterator

import cv2
import numpy as np

from vision.reader import Reader
from vision.render.dice_sets import random_die
from vision.render.stage import random_tray_light
from vision.render.tray import SimulatedTray
from vision.scene import Reading


def packs(seed: int, most: int) -> Iterator[SimulatedTray]:
    """The same tray again and again, with other dice in it. Every other pack is all sixes."""
    rng, tray = np.random.default_rng(seed), SimulatedTray()
    for number in itertools.count():
        tray.stage.block, tray.stage.lighting = random_die(rng), random_tray_light(rng)
        tray.stage.poses.clear()
        count = 5 + number // 2 % (most - 4)
        values = [6] * count if number % 2 else rng.integers(1, 7, count).tolist()
        tray.felt.pack_at_random(values, rng)
        yield tray


def read_pack(reader: Reader, tray: SimulatedTray) -> Reading:
    return reader.read(cv2.GaussianBlur(tray.advance(0), (0, 0), 0.7), tray.dice[0].size)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--packs", type=int, default=600)
    parser.add_argument("--most", type=int, default=5, choices=range(5, 26), metavar="DICE")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    reader, tally = Reader(), Counter[str]()
    for tray in itertools.islice(packs(args.seed, args.most), args.packs):
        reading = read_pack(reader, tray)
        exact = sorted(die.value for die in reading.dice) == sorted(die.value for die in tray.dice)
        tally.update(packs=1, exact=+exact, sure=+reading.sure, sure_but_wrong=+(reading.sure > exact))
    print(dict(tally))


if __name__ == "__main__":
    main()
