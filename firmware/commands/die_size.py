"""The `--die-size` option, which runs film through the path of a calibrated tray."""

import argparse

_SMALLEST, _LARGEST = 12, 2000  # pixels


def add_die_size(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--die-size",
        metavar="PIXELS",
        type=_pixels,
        help="the edge of a die's top face in the picture, as a calibrated tray knows it",
    )


def _pixels(text: str) -> float:
    try:
        if _SMALLEST <= (size := float(text)) <= _LARGEST:
            return size
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(
        f"a die's size is a number of pixels from {_SMALLEST} to {_LARGEST}, not {text!r}"
    )
