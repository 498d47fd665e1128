"""Find the felt, the rail and the size of the dice, and lock the camera's focus and exposure.

Follow the display: throw five dice, put one on the rail, and save. Away from a Pi the display
is on the page whose address is printed; name a webcam with --camera 0.
"""

import argparse

from firmware.commands import kiosk


def add_arguments(parser: argparse.ArgumentParser) -> None:
    kiosk.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    return kiosk.serve(args, calibrate=True)
