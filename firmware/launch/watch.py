"""Watches a video or a camera for throws, with no game to judge them."""

import os
from collections.abc import Generator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from hardware.camera import Frame, VideoFile, is_live
from vision.layout import Layout
from vision.reader import Reader
from vision.scene import Arrival, Scene
from vision.tracker import Tracker

Seen = Generator[tuple[Frame, Tracker, Scene | None], None, None]
_CAMERA_FPS = 15.0  # its true rate is not known


def is_camera(source: str) -> bool:
    """A file that is called "1" is still a file."""
    return is_live(source) and not os.path.isfile(source)  # noqa: PTH113 (Path's raises for a long name)


def watch(
    stack: ExitStack, data: Path, source: str, reader: Reader, die_size: float | None, *, strict: bool
) -> tuple[Seen, float]:
    """Each frame with any scene that it ends, and the frames a second. `strict` is as for `VideoFile`."""
    if is_camera(source):
        from firmware.launch.standalone_camera import StandaloneCamera  # files are read sooner without

        seen, fps = StandaloneCamera(stack, data, source).watch(reader, die_size), _CAMERA_FPS
    else:
        video = stack.enter_context(VideoFile(source, strict))
        seen, fps = _watch_file(source, video, reader, die_size), video.fps
    return stack.enter_context(closing(seen)), fps


def _watch_file(name: str, video: VideoFile, reader: Reader, die_size: float | None) -> Seen:
    tracker = None
    for frame in tqdm(video, name, video.frame_count, unit="frame", delay=1, leave=False, disable=None):
        tracker = tracker or Tracker(reader, Layout(die_size and die_size / frame.picture.shape[1]))
        yield frame, tracker, tracker.see(*frame)


class Throw(NamedTuple):
    dice: list[int]  # that were, or may have been, thrown
    doubt: str | None

    def __str__(self) -> str:
        return (" ".join(map(str, self.dice)) or "?") + (f"  (unsure. {self.doubt})" if self.doubt else "")


def throw_in(scene: Scene) -> Throw | None:
    """None if there was surely no throw."""
    unknown = [die for die in scene.dice if die.arrival is Arrival.UNKNOWN]
    if scene.blind or not (scene.thrown or unknown or scene.unexplained or scene.missed_throw):
        return None
    doubt = "The dice were gone before they were read" if scene.missed_throw else None
    if unknown:
        doubt = "Some of them may have been set down" if scene.thrown else "They may have been set down"
    return Throw(sorted(die.value for die in (*scene.thrown, *unknown)), scene.problem or doubt)
