"""List the throws in videos.

A throw is dice that tumbled, or came out from under a cup, and came to rest.
Dice that lay there already, or were set down by hand, are not listed. A throw
that is in doubt is listed as unsure. Each is reported at the frame where a
live camera would have reported it.
"""

import argparse
import json
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from tqdm import tqdm

from firmware.commands.common import add_die_size, add_logo, report_failure, unused_path
from hardware.camera import VideoFile
from hardware.camera.opencv import VideoWriter
from hardware.errors import CameraError
from vision.layout import Layout
from vision.logos import Logos
from vision.reader import Reader
from vision.scene import Arrival, Scene
from vision.tracker import Tracker
from vision.tracking.drawing import draw


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("videos", nargs="+", metavar="VIDEO")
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
    die_size, folder = args.die_size, args.draw
    reader, status = Reader(logos=Logos(otherwise=args.logo)), 0
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    taken = {Path(name).resolve() for name in args.videos}
    for name in args.videos:
        try:
            throws = 0
            for scene in _scenes(name, reader, die_size, folder and unused_path(folder, name, ".avi", taken)):
                throws += _throw(scene) is not None
                if line := _as_json(name, scene) if args.json else _as_text(name, scene):
                    tqdm.write(line)
            if not throws and not args.json:
                tqdm.write(f"{name}: no throws")
        except CameraError as error:
            status = report_failure(name, str(error), args.json)
    return status


def _scenes(name: str, reader: Reader, die_size: float | None, drawing: Path | None) -> Iterator[Scene]:
    with VideoFile(name, strict=True) as video, ExitStack() as stack:
        tracker, drawn = None, drawing and stack.enter_context(VideoWriter(drawing, video.fps))
        for picture, time in tqdm(
            video, name, video.frame_count, unit="frame", delay=1, leave=False, disable=None
        ):
            tracker = tracker or Tracker(reader, Layout(die_size and die_size / picture.shape[1]))
            scene = tracker.see(picture, time)
            if drawn:
                drawn.write(draw(picture, tracker))
            if scene:
                yield scene


def _throw(scene: Scene) -> tuple[list[int], str | None] | None:
    """The dice that were or may have been thrown, and any doubt. None if there was surely no throw."""
    unknown = [die for die in scene.dice if die.arrival is Arrival.UNKNOWN]
    if scene.blind or not (scene.thrown or unknown or scene.unexplained or scene.missed_throw):
        return None
    doubt = "The dice were gone before they were read" if scene.missed_throw else None
    if unknown:
        doubt = "Some of them may have been set down" if scene.thrown else "They may have been set down"
    return sorted(die.value for die in (*scene.thrown, *unknown)), scene.problem or doubt


def _as_json(name: str, scene: Scene) -> str | None:
    if (throw := _throw(scene)) is None:
        return None
    dice, doubt = throw
    when = {"file": name, "frame": scene.frame, "time": round(scene.time, 2)}
    return json.dumps(when | {"sure": doubt is None, "dice": dice})


def _as_text(name: str, scene: Scene) -> str | None:
    when = f"{name}: {scene.time:6.2f} s"
    if (throw := _throw(scene)) is None:
        return f"{when}  ({scene.problem})" if scene.blind else None
    dice, doubt = throw
    return f"{when}  {' '.join(map(str, dice)) or '?'}" + (f"  (unsure. {doubt})" if doubt else "")
