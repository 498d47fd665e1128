"""Other people's video, and the scripts beside it that remake it and score it."""

import subprocess
import sys

from benchmarks.labelled import labelled
from benchmarks.videos import Tally


def videos(folder):
    """Each video under a folder, with its label."""
    return labelled([sheet.parent for sheet in sorted(folder.rglob("labels.jsonl"))])


def remake(shared, script, out, **options):
    flags = [word for name, values in options.items() for value in values for word in (f"--{name}", value)]
    subprocess.run([sys.executable, shared / script, out, *flags], check=True, capture_output=True)
    return out / "videos"


def delays(told, label):
    """Of each throw that was told right, in seconds. It fails if one was invented."""
    tally = Tally()
    tally.add(label["file"], label, told)
    assert not tally.invented
    return tally.delays
