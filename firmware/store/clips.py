"""Video clips and pictures of the throws that were fixed, missed or asked about, for a bug report."""

import contextlib
import json
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from firmware.store.files import Series, remove_temporaries, write_atomic
from hardware.camera.opencv import VideoWriter
from hardware.camera.pictures import from_jpeg, to_jpeg
from vision.pre_roll import Clip

VERSION = 1
CLIPS, LABELS = Series("clips", r"(\d+)\.avi", "{:04}.avi"), "clips/labels.jsonl"
MOST_CLIPS, MOST_BYTES = 100, 200_000_000
_REPORT_DELAY = 0.15  # seconds from the dice's rest to the tray's word
MOST_PICTURES = 50
CUT = ".tray.jpg"
CORRECTIONS = Series("corrections", r"(\d+)-read-.*\.jpg", "{:04}-read-")


def save_clip(data: Path, clip: Clip, dice: Sequence[int], why: str, *, cut: bool = False) -> Path:
    """Writes a video and its line in `labels.jsonl`, and drops the oldest past the limits.

    No `dice` means that nothing was thrown, and `cut` that it shows only the felt and the rail.
    Raises OSError if the disk will not take it.
    """
    path = CLIPS.next_file(data)
    remove_temporaries(path.parent)
    write_atomic(path, _encode(clip))
    videos = CLIPS.newest_first(data)[::-1]
    while len(videos) > MOST_CLIPS or (
        videos[1:] and sum(video.stat().st_size for video in videos) > MOST_BYTES
    ):
        videos.pop(0).unlink()
    label = _label(path.name, clip, dice, why) | ({"cut": True} if cut else {})
    lines = [*labels_of(videos[:-1], data / LABELS), json.dumps(label)]
    write_atomic(data / LABELS, "".join(f"{line}\n" for line in lines).encode())
    return path


def stored_clips(data: Path) -> dict[Path, bool]:
    """Whether each is known to be cut to the tray, the newest first."""
    videos, cut = CLIPS.newest_first(data), set()
    for line in labels_of(videos, data / LABELS):
        with contextlib.suppress(ValueError):
            match json.loads(line):
                case {"file": str(name), "cut": True}:
                    cut.add(name)
    return {video: video.name in cut for video in videos}


def _encode(clip: Clip) -> bytes:
    with tempfile.TemporaryDirectory() as folder:  # OpenCV writes only to a file named *.avi
        with VideoWriter(path := Path(folder, "clip.avi"), round(clip.fps)) as video:
            for frame in clip.frames:
                video.write(from_jpeg(frame))
        return path.read_bytes()


def _label(name: str, clip: Clip, dice: Sequence[int], why: str) -> dict[str, object]:
    throws = [labelled_throw(clip.reported_at, len(clip.frames) - 1, clip.fps, dice)] if dice else []
    video = video_label(name, clip.fps, len(clip.frames), clip.die_size)
    return video | {"throws": throws, "read": list(clip.read), "note": why}


def video_label(name: str, fps: float, frames: int, die_size: float | None) -> dict[str, object]:
    size = {"die_size": round(die_size)} if die_size else {}
    return {"version": VERSION, "file": name, "fps": round(fps), "frames": frames, "view": "top", **size}


def labelled_throw(reported_at: int, until: int, fps: float, dice: Sequence[int]) -> dict[str, object]:
    rest = max(0, reported_at - round(_REPORT_DELAY * fps))
    return {"rest_frame": rest, "until_frame": until, "dice": sorted(dice)}


def labels_of(videos: Sequence[Path], labels: Path) -> list[str]:
    """An owner may have edited them, so they stay as they are."""
    lines = labels.read_text(errors="replace").splitlines() if labels.exists() else []
    return [line for line in lines if any(f'"{video.name}"' in line for video in videos)]


def save_correction(
    data: Path, picture: np.ndarray, read: Sequence[int], right: Sequence[int], *, cut: bool = False
) -> Path:
    """Writes a file named like `0007-read-13346-was-13345.tray.jpg`, and drops the oldest past the limit.

    One that was not `cut` to the felt and the rail ends in plain `.jpg`.
    """
    for path in CORRECTIONS.newest_first(data)[MOST_PICTURES - 1 :]:
        path.unlink()
    path = CORRECTIONS.next_file(data, f"{_digits(read)}-was-{_digits(right)}{CUT if cut else '.jpg'}")
    write_atomic(path, to_jpeg(picture, 97))
    return path


def stored_corrections(data: Path) -> dict[Path, bool]:
    """Whether each was cut to the tray, the newest first."""
    return {path: path.name.endswith(CUT) for path in CORRECTIONS.newest_first(data)}


def _digits(values: Sequence[int]) -> str:
    return "".join(map(str, sorted(values))) or "none"
