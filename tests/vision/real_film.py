"""Other people's film, and the scripts beside it that remake it and score it."""

import json
import subprocess
import sys

from hardware.camera import VideoFile
from vision.layout import Layout
from vision.scene import Arrival
from vision.tracker import Tracker

EARLY_SECONDS = 0.25  # dice rock before they stop, so a labelled rest can be a little late


def films(folder):
    """Each film under a folder, with its label."""
    for sheet in sorted(folder.rglob("labels.jsonl")):
        for label in map(json.loads, sheet.read_text().splitlines()):
            yield sheet.parent / label["file"], label


def remake(shared, script, out, **options):
    flags = [word for name, values in options.items() for value in values for word in (f"--{name}", value)]
    subprocess.run([sys.executable, shared / script, out, *flags], check=True, capture_output=True)
    return out / "videos"


def frames_of(path):
    with VideoFile(path) as film:
        yield from film


def scenes_of(frames, reader, die_size=None):
    tracker, scenes = None, []
    for picture, time in frames:
        tracker = tracker or Tracker(reader, Layout(die_size and die_size / picture.shape[1]))
        scenes += filter(None, [tracker.see(picture, time)])
    return scenes


def sure_throws(scenes):
    return [
        (scene.frame, sorted(die.value for die in scene.thrown))
        for scene in scenes
        if scene.sure and scene.thrown and all(die.arrival is not Arrival.UNKNOWN for die in scene.dice)
    ]


def delays(told, label):
    """Of each throw that was told right, in seconds. It fails if one was invented."""
    waits, throws = [], list(label["throws"])
    for frame, dice in told:
        throw = next((one for one in throws if one["dice"] == dice), None)
        assert throw, f"{label['file']}: invented {dice}"
        assert throw["rest_frame"] - EARLY_SECONDS * label["fps"] <= frame <= throw["until_frame"], label[
            "file"
        ]
        throws.remove(throw)
        waits.append((frame - throw["rest_frame"]) / label["fps"])
    return waits
