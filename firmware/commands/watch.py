"""List the throws in videos.

A throw is dice that tumbled, or came out from under a cup, and came to rest.
Dice that lay there already, or were set down by hand, are not listed. Each
throw is told at the frame where a live camera would have told it.
"""

import argparse
import json
from collections.abc import Iterator

from tqdm import tqdm

from firmware.commands.reporting import report_failure
from hardware.camera import VideoFile
from hardware.errors import CameraError
from vision.reader import Reader
from vision.scene import Arrival, Scene
from vision.tracker import Tracker


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("videos", nargs="+", metavar="VIDEO")
    parser.add_argument("--json", action="store_true", help="print one JSON object a throw")


def run(args: argparse.Namespace) -> int:
    reader, status = Reader(), 0
    for name in args.videos:
        try:
            told = 0
            for told, scene in enumerate(_throws(name, Tracker(reader)), 1):  # noqa: B007
                tqdm.write(_line(name, scene, args.json))
            if not told and not args.json:
                tqdm.write(f"{name}: no throws")
        except CameraError as error:
            status = report_failure(name, str(error), args.json)
    return status


def _throws(name: str, tracker: Tracker) -> Iterator[Scene]:
    with VideoFile(name) as film:
        for picture, time in tqdm(
            film, name, film.frame_count, unit="frame", delay=1, leave=False, disable=None
        ):
            if (scene := tracker.see(picture, time)) and scene.thrown:
                yield scene


def _line(name: str, scene: Scene, as_json: bool) -> str:
    values, problem = sorted(die.value for die in scene.thrown), scene.problem
    if any(die.arrival is Arrival.UNKNOWN for die in scene.dice):
        problem = problem or "Another die may have been thrown"
    if as_json:
        time = round(scene.time, 2)
        return json.dumps(
            {"file": name, "frame": scene.frame, "time": time, "sure": problem is None, "dice": values}
        )
    doubt = f"  (unsure. {problem})" if problem else ""
    return f"{name}: {scene.time:6.2f} s  {' '.join(map(str, values))}{doubt}"
