"""Film of the throws that were fixed, missed or asked about, labelled with what the players settled on."""

import contextlib
import json
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from firmware.store.files import remove_drafts, write_whole
from firmware.store.films import FilmWriter
from vision.reel import Clip

FOLDER, LABELS = "clips", "labels.jsonl"
VERSION = 1
MOST_CLIPS, MOST_BYTES = 100, 200_000_000
_TELLING = 0.15  # seconds from the dice's rest to the tray's word

_NAME = re.compile(r"(\d+)\.avi")


def keep_clip(data: Path, clip: Clip, dice: Sequence[int], why: str, *, cut: bool = False) -> Path:
    """Writes a film and its line in `labels.jsonl`, and drops the oldest past the limits.

    No `dice` means that nothing was thrown, and `cut` that it shows only the felt and the rail.
    Raises OSError if the disk will not take it.
    """
    folder = data / FOLDER
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{max(_films(folder), default=0) + 1:04}.avi"
    remove_drafts(folder)
    write_whole(path, _encode(clip))
    films = [film for _, film in sorted(_films(folder).items())]
    while len(films) > MOST_CLIPS or (films[1:] and sum(film.stat().st_size for film in films) > MOST_BYTES):
        films.pop(0).unlink()
    label = _label(path.name, clip, dice, why) | ({"cut": True} if cut else {})
    lines = [*labels_of(films[:-1], folder / LABELS), json.dumps(label)]
    write_whole(folder / LABELS, "".join(f"{line}\n" for line in lines).encode())
    return path


def stored_clips(data: Path) -> dict[Path, bool]:
    """Whether each is known to be cut to the tray, the newest first."""
    folder, cut = data / FOLDER, set()
    films = [film for _, film in sorted(_films(folder).items(), reverse=True)]
    for line in labels_of(films, folder / LABELS):
        with contextlib.suppress(ValueError):
            match json.loads(line):
                case {"file": str(name), "cut": True}:
                    cut.add(name)
    return {film: film.name in cut for film in films}


def _films(folder: Path) -> dict[int, Path]:
    return {int(match[1]): path for path in folder.glob("*") if (match := _NAME.fullmatch(path.name))}


def _encode(clip: Clip) -> bytes:
    with tempfile.TemporaryDirectory() as folder:  # OpenCV writes only to a file named *.avi
        with FilmWriter(path := Path(folder, "clip.avi"), round(clip.fps)) as film:
            for frame in clip.frames:
                film.write(cv2.imdecode(np.frombuffer(frame, np.uint8), cv2.IMREAD_COLOR))
        return path.read_bytes()


def _label(name: str, clip: Clip, dice: Sequence[int], why: str) -> dict[str, object]:
    rest = max(0, clip.told_at - round(_TELLING * clip.fps))
    throws = [{"rest_frame": rest, "until_frame": len(clip.frames) - 1, "dice": sorted(dice)}] if dice else []
    size = {"die_size": round(clip.die_size)} if clip.die_size else {}
    film = {
        "version": VERSION,
        "file": name,
        "fps": round(clip.fps),
        "frames": len(clip.frames),
        "view": "top",
    }
    return film | size | {"throws": throws, "read": list(clip.read), "note": why}


def labels_of(films: Sequence[Path], labels: Path) -> list[str]:
    """An owner may have edited them, so they stay as they are."""
    lines = labels.read_text(errors="replace").splitlines() if labels.exists() else []
    return [line for line in lines if any(f'"{film.name}"' in line for film in films)]
