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
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from tqdm import tqdm

from firmware.commands.common import add_die_size, add_logo, report_error, unused_path
from firmware.errors import UserError
from firmware.launch.watch import is_camera, throw_in, watch
from hardware.camera import shown_source
from hardware.camera.opencv import VideoWriter
from hardware.errors import CameraError
from vision.logos import Logos
from vision.reader import Reader
from vision.scene import Scene
from vision.tracking.drawing import draw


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
    for source in filter(is_camera, args.videos[:-1]):
        raise UserError(f"Camera {shown_source(source)} never ends, so nothing can follow it. Name it last.")
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    taken = {Path(name).resolve() for name in args.videos}
    for source in args.videos:
        name = shown_source(source)
        drawing = folder and unused_path(folder, "camera" if is_camera(source) else name, ".avi", taken)
        try:
            throws = 0
            for scene in _scenes(source, reader, args, drawing):
                throws += throw_in(scene) is not None
                if line := _as_json(name, scene) if args.json else _as_text(name, scene):
                    tqdm.write(line)
            if not throws and not args.json:
                tqdm.write(f"{name}: no throws")
        except CameraError as error:
            status = report_error(name, str(error), args.json)
    return status


def _scenes(source: str, reader: Reader, args: argparse.Namespace, drawing: Path | None) -> Iterator[Scene]:
    with ExitStack() as stack:
        seen, fps = watch(stack, args.data, source, reader, args.die_size, strict=True)
        drawn = drawing and stack.enter_context(VideoWriter(drawing, fps))
        for frame, tracker, scene in seen:
            if drawn:
                drawn.write(draw(frame.picture, tracker))
            if scene:
                yield scene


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
