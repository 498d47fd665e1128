"""How often the tracker tells throws from other handling, on video of random dice, players and light."""

import argparse
import multiprocessing
from collections import Counter
from collections.abc import Iterator
from functools import partial

import cv2
import numpy as np
from tqdm import tqdm

from vision.arrays import Array
from vision.reader import Reader
from vision.render.acts import Act, random_act, seat_stranger
from vision.render.dice_sets import random_die
from vision.render.room import Room
from vision.render.stage import random_tray_light
from vision.render.tray import SimulatedTray
from vision.scene import Arrival, Scene
from vision.tracker import Tracker

_UNTRAINED = 0xAC75  # a stream of random numbers that training never draws from
_SIZE, _ACTS = (896, 504), 10


class Session:
    """One player's acts at the kit's tray."""

    def __init__(self, seed: int, number: int) -> None:
        self._rng = rng = np.random.default_rng([_UNTRAINED, seed, number])
        self.tray = SimulatedTray(
            int(rng.integers(1 << 62)), _SIZE, block=random_die(rng), lighting=random_tray_light(rng)
        )
        self.tray.stage.shutter = rng.uniform(0.2, 1.2)
        seat_stranger(self.tray, rng)
        self._room, self._fps = Room(rng, _SIZE, _SIZE[0] / 28), rng.choice([10, 15, 30])

    def act(self) -> Act:
        return random_act(self.tray, self._rng)

    def frames(self) -> Iterator[tuple[Array, float]]:
        return ((self._room(picture, time), time) for picture, time in self.tray.film(self._fps, 0.9))


def outcome(scenes: list[Scene], act: Act) -> str:
    """`offered`: a throw was taken for dice set down, which the tray shows for one press to count."""
    doubts = [not one.sure or Arrival.UNKNOWN in {die.arrival for die in one.dice} for one in scenes]
    sure = [scene for scene, doubt in zip(scenes, doubts, strict=True) if scene.thrown and not doubt]
    # A game joins a die that comes late to its throw.
    thrown = sorted(die.value for scene in sure for die in scene.thrown)
    missed = any(scene.missed_throw for scene in scenes)
    if act.name == "snatch":
        return "wrong" if thrown else "right" if missed else "asked" if any(doubts) else "missed"
    if thrown == act.thrown and not missed and (act.thrown or not any(doubts)):
        return "right" if len(sure) < 2 else "in parts"
    if thrown and not (any(doubts) and Counter(thrown) < Counter(act.thrown)):
        return "wrong"
    if missed or any(doubts):
        return "asked"
    placed = sorted(die.value for scene in scenes for die in scene.dice if die.arrival is Arrival.PLACED)
    return "offered" if placed == act.thrown else "missed"


def play(seed: int, number: int) -> list[tuple[str, str, str]]:
    """Each act's name, its outcome, and a line about it."""
    session, results = Session(seed, number), []
    tracker = Tracker(Reader(), session.tray.layout)
    for frame in session.frames():
        tracker.see(*frame)
    for count in range(_ACTS):
        act = session.act()
        scenes = [scene for frame in session.frames() if (scene := tracker.see(*frame))]
        problems = " ".join({scene.problem for scene in scenes if scene.problem})
        result = outcome(scenes, act)
        results.append((act.name, result, f"player {number}, act {count}: {act.name} {result}. {problems}"))
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--acts", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    tally, players = dict[str, Counter[str]](), range(args.acts // _ACTS)
    with multiprocessing.Pool(initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        for results in tqdm(pool.imap(partial(play, args.seed), players), total=len(players), disable=None):
            for name, result, line in results:
                for row in (name.removeprefix("rethrow: "), "all"):
                    tally.setdefault(row, Counter()).update([result])
                if result != "right":
                    tqdm.write(line)
    for name, outcomes in sorted(tally.items()):
        print(f"{name:8}", dict(outcomes))


if __name__ == "__main__":
    main()
