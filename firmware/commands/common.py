"""The options and the handling of files that several commands share."""

import argparse
import contextlib
import itertools
import json
import sys
from collections.abc import Callable
from pathlib import Path

from tqdm import tqdm

from games import State
from hardware.camera_source import is_address, shown_source


def add_die_size(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--die-size",
        metavar="PIXELS",
        type=number_from(12, 2000, "a die's size is a number of pixels", float),
        help="the edge of a die's top face in the picture, as a calibrated tray knows it",
    )


def number_from(least: int, most: int, what: str, kind: type = int) -> Callable[[str], float]:
    def parse(text: str) -> float:
        with contextlib.suppress(ValueError):
            if least <= (number := kind(text)) <= most:
                return number
        raise argparse.ArgumentTypeError(f"{what} from {least} to {most}, not {text!r}")

    return parse


def unused_path(folder: Path, name: str, suffix: str, taken: set[Path]) -> Path:
    """Numbered names keep a drawing off the inputs themselves, and off another of the same name."""
    endings = itertools.chain([suffix], (f"-{number}{suffix}" for number in itertools.count(2)))
    paths = ((folder / f"{Path(name).stem}{ending}").resolve() for ending in endings)
    taken.add(path := next(path for path in paths if path not in taken))
    return path


def result_as_json(end: State) -> dict[str, object]:
    return {"scores": dict(zip(end.players, end.scores, strict=True)), "winners": end.winner_names}


def add_logo(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--logo",
        type=int,
        choices=range(1, 7),
        metavar="VALUE",
        help="what a face with a logo in place of pips is worth, from 1 to 6; without this it is unsure",
    )


def report_failure(name: str, message: str, as_json: bool) -> int:
    """For a command that takes only files. Returns the exit status."""
    if is_address(name):
        message = f"{shown_source(name)} is an address: give the name of a file"
    return report_error(name, message, as_json)


def report_error(name: str, message: str, as_json: bool) -> int:
    """Returns the exit status."""
    if as_json:
        tqdm.write(json.dumps({"file": shown_source(name), "error": message}))
    else:
        tqdm.write(f"dicetray: {message}", file=sys.stderr)
    return 1
