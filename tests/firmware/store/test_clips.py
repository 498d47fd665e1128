import json
from pathlib import Path

import cv2
import numpy as np

from firmware.store import clips
from firmware.store.clips import save_clip
from hardware.camera import VideoFile
from vision.pre_roll import Clip

SAMPLE = (Path(__file__).parent / "samples/clips-version-1.jsonl").read_text()
CLIP = Clip(
    (cv2.imencode(".jpg", np.full((48, 64, 3), 90, np.uint8))[1].tobytes(),) * 20, 15, 12, (1, 3, 6), 40
)


def labels(data):
    return [json.loads(line) for line in (data / "clips/labels.jsonl").read_text().splitlines()]


def test_a_clip_is_a_video_with_what_the_players_settled_on(tmp_path):
    with VideoFile(save_clip(tmp_path, CLIP, [5, 1, 3], "fixed")) as video:
        assert (len(list(video)), video.fps) == (20, 15)
    assert (tmp_path / "clips/labels.jsonl").read_text() == SAMPLE


def test_a_clip_in_which_nothing_was_thrown_has_no_throws(tmp_path):
    save_clip(tmp_path, CLIP, [], "asked")
    assert labels(tmp_path)[0]["throws"] == []


def test_the_oldest_go_with_their_labels_past_either_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(clips, "MOST_CLIPS", 3)
    for _ in range(5):
        size = save_clip(tmp_path, CLIP, [1], "fixed").stat().st_size
    assert [label["file"] for label in labels(tmp_path)] == ["0003.avi", "0004.avi", "0005.avi"]
    monkeypatch.setattr(clips, "MOST_BYTES", 2 * size)
    save_clip(tmp_path, CLIP, [1], "fixed")
    assert sorted(path.name for path in (tmp_path / "clips").iterdir()) == [
        "0005.avi",
        "0006.avi",
        "labels.jsonl",
    ]
    assert [label["file"] for label in labels(tmp_path)] == ["0005.avi", "0006.avi"]
