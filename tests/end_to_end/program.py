"""The real program in a process of its own, and videos for it to watch."""

import contextlib
import json
import re
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import cv2

from vision.render.tray import SimulatedTray

DICETRAY = (sys.executable, "-m", "firmware")


@contextlib.contextmanager
def serving(data, *words, program=DICETRAY, **options):
    """Yields the process, with the page's address as its `url`."""
    command = [*program, *map(str, words), "--data", str(data), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            process.url = re.search(r"http://\S+", process.stdout.readline())[0]
            yield process
        finally:
            process.terminate()


def video_of(path, values, seed=1):
    """One throw in the rendered tray."""
    path.write_bytes(_filmed(tuple(values), seed))
    return path


@cache
def _filmed(values, seed):
    tray = SimulatedTray(seed=seed)
    tray.wait(0.5)
    tray.throw(values)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "throw.avi")
        writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 15, (1152, 648))
        for picture, _ in tray.film(fps=15):
            writer.write(picture)
        writer.release()
        return path.read_bytes()


def real_videos(shared):
    """Four videos of one throw each, with the dice thrown."""
    folder = shared / "real/videos/csard90"
    labels = map(json.loads, (folder / "labels.jsonl").read_text().splitlines())
    return {folder / label["file"]: tuple(label["throws"][0]["dice"]) for label in labels}
