"""From a phone's frame to the score on a tablet, over HTTPS on loopback, with the real program between.

A program stands in for each browser, and sends the frames that the page would. Give upright videos of one
throw of five dice.
"""

import argparse
import contextlib
import itertools
import json
import os
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from benchmarks.labelled import add_sources, labelled
from benchmarks.videos import scenes_of, sure_throws
from tests.firmware.devices.paired import Device, as_a_phone_films, inviting
from vision.reader import Reader

FPS, RUNS = 15, 3
LEAD_IN = 3 * FPS  # frames, in which the tray notices the phone


def scored_at(tablet: Device, dice: list[int]) -> float | None:
    """None if the stream ends first."""
    wanted = f"Dice: {', '.join(map(str, dice))}."
    with contextlib.suppress(Exception), tablet.listen() as stream:
        for line in stream:
            if line.startswith(b'data: {"jpeg"') and wanted in json.loads(line[6:])["words"]:
                return time.monotonic()
    return None


def play(jpegs: list[bytes], dice: list[int]) -> tuple[list[float], float | None]:
    """When each frame was sent, and when the score arrived."""
    with contextlib.ExitStack() as stack:
        pool = stack.enter_context(ThreadPoolExecutor(1))
        data = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        tray = stack.enter_context(inviting(data, "play", "cargo", "--players", "Ann,Bob"))
        phone, tablet = (
            stack.enter_context(contextlib.closing(Device(url))) for url in (tray.phone, tray.tablet)
        )
        assert phone.pair() == tablet.pair() == 200
        score = pool.submit(scored_at, tablet, dice)
        sent = [phone.sent_at for _ in phone.film(jpegs, FPS)]
    return sent, score.result()


def frames_sent(video: Path, label: dict[str, Any]) -> tuple[list[bytes], int]:
    """With the number of the one in which the dice come to rest."""
    step = round(label["fps"] / FPS)
    jpegs = list(itertools.islice(as_a_phone_films(video), 0, None, step))
    return jpegs[:2] * (LEAD_IN // 2) + jpegs, LEAD_IN // 2 * 2 + label["throws"][0]["rest_frame"] // step


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_sources(parser)
    reader, throws = Reader(), 0
    delays: dict[str, list[float]] = {
        "the frame that settles the throw": [],
        "the frame in which the dice stop": [],
    }
    sizes = []
    for video, label in labelled(parser.parse_args().sources):
        jpegs, rest = frames_sent(video, label)
        sizes += map(len, jpegs)
        pictures = (cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) for jpeg in jpegs)
        (told,) = sure_throws(scenes_of(((each, at / FPS) for at, each in enumerate(pictures)), reader))
        for _ in range(RUNS):
            (sent, scored), throws = play(jpegs, label["throws"][0]["dice"]), throws + 1
            for seconds, frame in zip(delays.values(), (told.frame, rest), strict=True):
                seconds += [] if scored is None else [scored - sent[frame]]
    for start, seconds in delays.items():
        print(f"from {start}: median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s")
    print(f"{len(seconds)} of {throws} scored; {statistics.mean(sizes) * FPS * 8 / 1e6:.1f} Mbit/s")
    print(f"load average {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
