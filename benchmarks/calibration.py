"""Calibrates rendered trays of random size and placing, through the real reader.

It is right if dice in each corner of felt and rail, and outside the tray, all get their true zone.
"""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np
from tqdm import tqdm

from tests.firmware.calibration.lens import TrayCamera
from tests.firmware.calibration.owner import Owner
from tests.vision.calibration.trays import StillTray
from vision.calibration import Monitor
from vision.reader import Reader
from vision.render.dimensions import TrayDimensions


def random_tray(seed: int) -> StillTray:
    rng = np.random.default_rng(seed)
    die, share = rng.uniform(14, 20), rng.uniform(0.6, 1)
    dimensions = TrayDimensions(400 * share, 220 * max(share, 0.75) - 20, rail_depth=1.9 * die, die=die)
    turn = rng.uniform(-3, 3) / share**3 + rng.choice((0, 180))
    return StillTray(seed, (1152, 648), dimensions, shift=tuple(rng.uniform(-10, 10, 2)), turn=turn)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trays", type=int, default=50)
    reader, wrong, seconds = Reader(), [], []
    for seed in tqdm(range(parser.parse_args().trays), disable=None):
        camera = TrayCamera(random_tray(seed), automatic=1 + seed % 4)
        with tempfile.TemporaryDirectory() as data:
            owner = Owner(Path(data), camera, reader)
            owner.calibrate()
        seconds.append(camera.time)
        if not owner.supervisor.calibrated or camera.tray.misplaced(owner.supervisor.layout):
            wrong.append(seed)
    print(
        f"right: {len(seconds) - len(wrong)} of {len(seconds)}" + (f"; wrong seeds: {wrong}" if wrong else "")
    )
    print(f"longest wait for the camera, over all steps: {max(seconds):.1f} s")

    tray = random_tray(0)
    monitor, picture = Monitor(tray.calibrate()), tray.picture()
    start = time.process_time()
    for second in range(200):
        monitor.see(picture, second)
    print(f"watching for knocks and light: {(time.process_time() - start) / 200:.2%} of one core")


if __name__ == "__main__":
    main()
