"""How often a cocked, stacked or half-hidden die makes a reading of the rendered tray unsure."""

from collections.abc import Callable

import cv2
import numpy as np

from vision.arrays import Array
from vision.reader import Reader
from vision.render.tray import SimulatedTray

_TRIES = 40


def cocked(tray: SimulatedTray) -> Array:
    tray.throw(3, cocked=True)
    return tray.advance(10)


def stacked(offset: float) -> Callable[[SimulatedTray], Array]:
    def make(tray: SimulatedTray) -> Array:
        tray.scatter(2)
        tray.stack(1, 4, offset)
        return tray.advance(10)

    return make


def half_hidden(tray: SimulatedTray) -> Array:
    tray.scatter(3)
    die = tray.dice[0]
    middle = np.array([die.x + 0.75 * die.size, die.y]).round().astype(int).tolist()
    return cv2.circle(tray.advance(0).copy(), middle, round(0.7 * die.size), (60, 110, 150), -1)


def main() -> None:
    reader = Reader()
    cases = {"cocked": cocked, "half hidden": half_hidden, "stacked, 0.45 off": stacked(0.45)}
    for name, spoil in (cases | {"stacked, 0.3 off": stacked(0.3)}).items():
        trays = [SimulatedTray(seed, (768, 432)) for seed in range(_TRIES)]
        unsure = sum(not reader.read(spoil(tray), tray.dice[0].size).sure for tray in trays)
        print(f"{name}: {unsure} of {_TRIES} unsure")


if __name__ == "__main__":
    main()
