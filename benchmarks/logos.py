"""How often a logo that was told once is known again in the rendered tray, and taken for another."""

import itertools
from collections import Counter

import cv2
import numpy as np

from vision.logos import Logos
from vision.reader import Reader
from vision.render.brewery import LOGOS, brewery_die
from vision.render.dice_sets import random_die
from vision.render.stage import random_tray_light
from vision.render.tray import SimulatedTray

_SETS, _DICE = 40, 6


def main() -> None:
    cv2.setNumThreads(1)
    reader, rng, tray, tally = Reader(), np.random.default_rng(0), SimulatedTray(0), Counter[str]()
    for _ in range(_SETS):
        die, descriptors = random_die(rng), {}
        for logo in LOGOS:
            tray.stage.block, tray.stage.lighting = brewery_die(logo, 6, die), random_tray_light(rng)
            tray.stage.poses.clear()
            tray.scatter([6] * _DICE + [2, 3, 5])
            reading = reader.read(cv2.GaussianBlur(tray.advance(0), (0, 0), 0.7), tray.dice[0].size)
            descriptors[logo] = [seen.descriptor for seen in reading.dice if seen.descriptor]
            as_one = sum(seen.value == 1 and not seen.doubt for seen in reading.dice)
            tally.update(faces=_DICE, found=len(descriptors[logo]), sure_ones=as_one)
            tally.update(throws=1, sure_throws=int(reading.sure))
        for told, shown in itertools.product(LOGOS, repeat=2):
            known = Logos().told(descriptors[told][0], 6) if descriptors[told] else Logos()
            kind = "same" if told == shown else "other"
            for descriptor in descriptors[shown][1:]:
                tally.update({kind: 1, f"{kind}_matched": int(known.worth(descriptor) == 6)})
    print(dict(tally))


if __name__ == "__main__":
    main()
