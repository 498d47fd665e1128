"""Read the dice in photos.

Takes JPEG, PNG, WebP, HEIC and AVIF files of up to 100 megapixels, with dice of
any size down to a hundredth of the longer side. A reading is "unsure", with the
reason, unless every die was found and read beyond doubt.
"""

import argparse
import json
from pathlib import Path

import cv2
from tqdm import tqdm

from firmware.commands.common import add_logo, report_failure, unused_path
from vision.logos import Logos
from vision.marking import mark
from vision.pictures import PictureError, load_picture, load_reduced
from vision.reader import ENOUGH_PIXELS, Reader
from vision.scene import Reading

WRITABLE = (".jpg", ".jpeg", ".png", ".webp")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("images", nargs="+", metavar="IMAGE")
    parser.add_argument("--json", action="store_true", help="print one JSON object a photo")
    parser.add_argument(
        "--draw", type=Path, metavar="DIR", help="write each photo there with its dice marked"
    )
    add_logo(parser)


def run(args: argparse.Namespace) -> int:
    if args.draw:
        args.draw.mkdir(parents=True, exist_ok=True)
    reader, status = Reader(logos=Logos(otherwise=args.logo)), 0
    taken = {Path(name).resolve() for name in args.images} if args.draw else set()
    for name in tqdm(args.images, unit="photo", delay=1, leave=False, disable=None):
        try:
            picture, shrunk = load_reduced(Path(name), ENOUGH_PIXELS)
        except PictureError as error:
            status = report_failure(name, f"{name} {error}", args.json)
            continue
        reading = reader.read(picture, shrunk=shrunk)
        tqdm.write(_as_json(name, reading) if args.json else _as_text(name, reading))
        if args.draw:
            suffix = Path(name).suffix if Path(name).suffix.lower() in WRITABLE else ".png"
            marked = mark(picture if shrunk == 1 else load_picture(Path(name)), reading.dice)
            unused_path(args.draw, name, suffix, taken).write_bytes(cv2.imencode(suffix, marked)[1].tobytes())
    return status


def _as_json(name: str, reading: Reading) -> str:
    dice = [
        {"value": die.value}
        | {key: round(getattr(die, key), 1) for key in ("x", "y", "size")}
        | {"confidence": round(die.confidence, 3)}
        for die in reading.dice
    ]
    return json.dumps({"file": name, "sure": reading.sure, "problem": _problem(reading), "dice": dice})


def _as_text(name: str, reading: Reading) -> str:
    dice = " ".join(sorted(f"{die.value}?" if die.doubt else str(die.value) for die in reading.dice))
    return f"{name}: {dice or 'no dice'}" + ("" if reading.sure else f"  (unsure. {_problem(reading)})")


def _problem(reading: Reading) -> str | None:
    doubtful = [f"the {die.value} at {die.x:.0f}, {die.y:.0f}" for die in reading.dice if die.doubt]
    return f"{reading.problem}: {'; '.join(doubtful)}" if doubtful else reading.problem
