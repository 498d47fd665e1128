"""List the throws in videos, or print each as it lands under a camera.

A throw is dice that tumbled, or came out from under a cup, and came to rest.
Dice that lay there already, or were set down by hand, are not listed. A throw
that is in doubt is listed as unsure. Each is reported at the frame where a
live camera would have reported it. Ctrl-C stops a camera.

examples:
  dicetray watch evening.mp4
  dicetray watch 0 --json
"""

import argparse
import json
import os
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from pathlib import Path

from tqdm import tqdm

from firmware.commands.common import add_die_size, add_logo, report_error, unused_path
from firmware.errors import UserError
from firmware.launch.terminal import print_now
from firmware.runtime.throws import throw_in
from hardware.camera import Frame, VideoFile, is_live, shown_source
from hardware.camera.opencv import VideoWriter
from hardware.errors import CameraError
from vision.layout import Layout
from vision.logos import Logos
from vision.reader import Reader
from vision.scene import Scene
from vision.tracker import Tracker
from vision.tracking.drawing import draw

_DRAWN_FPS = 15.0  # of a camera, whose rate is not known


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "videos",
        nargs="+",
        metavar="VIDEO",
        help="a file; or 'pi', 'phone', a webcam's number or a stream's address",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object a throw")
    parser.add_argument(
        "--draw",
        type=Path,
        metavar="DIR",
        help="write each video there with dice, hands, unexplained places, and why the tray waits",
    )
    add_die_size(parser)
    add_logo(parser)


def run(args: argparse.Namespace) -> int:
    reader, status, folder = Reader(logos=Logos(otherwise=args.logo)), 0, args.draw
    for source in filter(_is_camera, args.videos[:-1]):
        raise UserError(f"Camera {shown_source(source)} never ends, so nothing can follow it. Name it last.")
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    taken = {Path(name).resolve() for name in args.videos}
    for source in args.videos:
        name = shown_source(source)
        drawing = folder and unused_path(folder, "camera" if _is_camera(source) else name, ".avi", taken)
        try:
            throws = 0
            for scene in _scenes(source, reader, args, drawing):
                throws += throw_in(scene) is not None
                if line := _as_json(name, scene) if args.json else _as_text(name, scene):
                    print_now(line)
            if not throws and not args.json:
                print_now(f"{name}: no throws")
        except CameraError as error:
            status = report_error(name, str(error), args.json)
    return status


def _is_camera(source: str) -> bool:
    """A file that is called "1" is still a file."""
    return is_live(source) and not os.path.isfile(source)  # noqa: PTH113 (Path's raises for a long name)


def _scenes(source: str, reader: Reader, args: argparse.Namespace, drawing: Path | None) -> Iterator[Scene]:
    with ExitStack() as stack:
        if _is_camera(source):
            from firmware.launch.standalone_camera import LoneCamera  # files are read sooner without

            seen, fps = LoneCamera(stack, args.data, source).watch(reader, args.die_size), _DRAWN_FPS
        else:
            video = stack.enter_context(VideoFile(source, strict=True))
            seen, fps = _watch_file(source, video, reader, args.die_size), video.fps
        drawn = drawing and stack.enter_context(VideoWriter(drawing, fps))
        for frame, tracker, scene in stack.enter_context(closing(seen)):
            if drawn:
                drawn.write(draw(frame.picture, tracker))
            if scene:
                yield scene


def _watch_file(
    name: str, video: VideoFile, reader: Reader, die_size: float | None
) -> Generator[tuple[Frame, Tracker, Scene | None], None, None]:
    tracker = None
    for frame in tqdm(video, name, video.frame_count, unit="frame", delay=1, leave=False, disable=None):
        tracker = tracker or Tracker(reader, Layout(die_size and die_size / frame.picture.shape[1]))
        yield frame, tracker, tracker.see(*frame)


def _as_json(name: str, scene: Scene) -> str | None:
    if (throw := throw_in(scene)) is None:
        return None
    when = {"file": name, "frame": scene.frame, "time": round(scene.time, 2)}
    return json.dumps(when | {"sure": throw.doubt is None, "dice": throw.dice})


def _as_text(name: str, scene: Scene) -> str | None:
    when = f"{name}: {scene.time:6.2f} s"
    if (throw := throw_in(scene)) is None:
        return f"{when}  ({scene.problem})" if scene.blind else None
    return f"{when}  {throw}"
