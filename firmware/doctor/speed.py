"""Times the reader on one rendered throw, so that the figures of different machines compare."""

import statistics
import time

from firmware.doctor.finding import Finding, Verdict
from firmware.setup.wizard import DiceReader
from vision.render.tray import SimulatedTray

_THROW = [1, 2, 4, 5, 6]
_RUNS = 7
_SLOWEST_SECONDS = 1.0


def check_reader(reader: DiceReader) -> Finding:
    tray = SimulatedTray(seed=1)
    tray.throw(_THROW)
    picture = tray.advance(10)
    die_size = tray.dice[0].size
    times = []
    for _ in range(_RUNS):
        start = time.perf_counter()
        reading = reader.read(picture, die_size)
        times.append(time.perf_counter() - start)
    if sorted(die.value for die in reading.dice) != _THROW:
        return Finding("reader", Verdict.FAIL, "misread its own test picture: install dicetray again")
    seconds = statistics.median(times)
    detail = f"{seconds * 1000:.0f} ms to find and read five dice in a whole 1152 x 648 picture"
    if seconds > _SLOWEST_SECONDS:
        return Finding("reader", Verdict.WARN, f"{detail} is slow: see what else runs, with `top`")
    return Finding("reader", Verdict.OK, detail)
