"""How often the tracker tells throws from other handling, on film of random dice, hands and light."""

import argparse
from collections import Counter

import cv2
import numpy as np
from tqdm import tqdm

from benchmarks.rendered_throws import random_light
from vision.reader import Reader
from vision.render.dice_sets import random_die
from vision.render.hand import skin_colour
from vision.render.tray import SimulatedTray
from vision.scene import Arrival, Scene, Zone
from vision.tracker import Tracker

_ACTS = ["throw", "throw", "cup", "to_rail", "pick_up", "pick_up", "slide", "place", "bump"]


def act(tray: SimulatedTray, rng: np.random.Generator) -> tuple[str, list[int]]:
    """Queue something at random. Returns its name and the values thrown."""
    lying = [die.id for die in tray.dice if die.zone is Zone.FELT]
    name = "throw" if not lying else "pick_up" if len(tray.dice) > 7 else str(rng.choice(_ACTS))
    values, some = sorted(rng.integers(1, 7, rng.integers(1, 6)).tolist()), lying[: rng.integers(1, 3)]
    if name in ("throw", "cup"):
        getattr(tray, name)(values)
        return name, values
    everything = [die.id for die in tray.dice]
    arguments = {
        "to_rail": [some],
        "pick_up": [everything[rng.integers(3) :]],
        "slide": some[:1],
        "place": [values[:2]],
    }
    getattr(tray, name)(*arguments.get(name, []))
    return name, []


def outcome(scenes: list[Scene], thrown: list[int]) -> str:
    told = [sorted(die.value for die in scene.thrown) for scene in scenes if scene.thrown]
    if any(
        not scene.sure or scene.missed_throw or Arrival.UNKNOWN in {die.arrival for die in scene.dice}
        for scene in scenes
    ):
        return "asked"
    return "right" if told == [thrown] * bool(thrown) else "wrong" if told else "missed"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--films", type=int, default=30, help="of ten acts each")
    cv2.setNumThreads(1)
    reader, tally = Reader(), dict[str, Counter[str]]()
    for seed in tqdm(range(parser.parse_args().films), disable=None):
        rng = np.random.default_rng(seed)
        tray = SimulatedTray(seed, (768, 432), block=random_die(rng), lighting=random_light(rng))
        tray.stage.skin = skin_colour(rng)
        tracker = Tracker(reader, tray.layout)
        tracker.see(tray.advance(0), 0)
        for number in range(10):
            name, thrown = act(tray, rng)
            scenes = [
                scene for frame in tray.film(15 if seed % 2 else 30, 1) if (scene := tracker.see(*frame))
            ]
            tally.setdefault(name, Counter()).update([result := outcome(scenes, thrown)])
            if result != "right":
                problems = {scene.problem for scene in scenes} - {None}
                tqdm.write(f"film {seed}, act {number}: {name} {result}. {' '.join(map(str, problems))}")
    for name, outcomes in sorted(tally.items()):
        print(f"{name:8}", dict(outcomes))


if __name__ == "__main__":
    main()
