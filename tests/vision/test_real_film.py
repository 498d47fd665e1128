"""Other people's film."""

import json

import pytest

from hardware.camera import VideoFile
from vision.tracker import Tracker

pytestmark = pytest.mark.real

EARLY_SECONDS = 0.25  # dice rock before they stop, so a labelled rest can be a little late


def labels(folder):
    return [json.loads(line) for line in (folder / "labels.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("source", ["csard90", "fabsousa", "imciechan", "matousc89"])
def test_each_throw_in_the_videos_is_told_once_while_it_lies_there(shared, reader, source):
    folder = shared / "real/videos" / source
    for label in labels(folder):
        tracker = Tracker(reader)
        with VideoFile(folder / label["file"]) as film:
            scenes = [scene for frame in film if (scene := tracker.see(*frame))]
        told = [scene for scene in scenes if scene.thrown]
        assert [sorted(die.value for die in scene.thrown) for scene in told] == [
            throw["dice"] for throw in label["throws"]
        ]
        assert not any(scene.missed_throw for scene in scenes)
        for scene, throw in zip(told, label["throws"], strict=True):
            assert scene.sure
            assert throw["rest_frame"] - EARLY_SECONDS * label["fps"] <= scene.frame <= throw["until_frame"]
