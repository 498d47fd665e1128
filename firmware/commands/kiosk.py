"""A dice tray that reads real dice with a camera and keeps the score in fifteen games.

With no command it runs the tray, and carries on the last game if that was left unfinished. On a
Raspberry Pi it uses the real camera, buttons and display. Anywhere else it serves the virtual
tray, a page whose address it prints.

examples:
  dicetray                                play with rendered dice
  dicetray --camera 0                     play with real dice under a webcam
  dicetray --camera phone                 or under a phone, with no app
  dicetray --camera 0 --tablet            with a tablet as display and buttons
  dicetray play cargo --players Ann,Bob   go straight into a game
"""

import argparse
from typing import Any

from firmware.commands.common import add_die_size, number_from

PORT = 8420


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--camera",
        metavar="SOURCE",
        action="append",
        default=[],
        help="'pi', a webcam's number, 'phone' for a phone's browser, an http:// or rtsp:// stream, "
        "or a video file; several files play one after another",
    )
    add_die_size(parser)
    parser.add_argument(
        "--port",
        type=number_from(0, 65535, "a port is a number"),
        default=PORT,
        help="the virtual tray's port; 0 is any free one (default: %(default)s)",
    )
    parser.add_argument(
        "--seed", metavar="N", type=int, help="make the virtual tray throw the same dice each time"
    )
    parser.add_argument(
        "--logo-dice",
        action="store_true",
        help="give the virtual tray's dice a crown for the one and a star for the six",
    )
    parser.add_argument(
        "--tablet", action="store_true", help="print a code that pairs a tablet as the display and buttons"
    )
    parser.add_argument("--virtual", action="store_true", help="serve the virtual tray even on a Pi")
    parser.add_argument(
        "--scoreboard",
        action="store_true",
        help="also serve the read-only scoreboard to phones on this network",
    )


def run(args: argparse.Namespace) -> int:
    return serve(args)


def serve(args: argparse.Namespace, **more: Any) -> int:
    """Runs the tray with the options of `add_arguments`, and `more` fields of `LaunchOptions`."""
    from firmware.launch.tray import LaunchOptions, launch  # --help should not wait for OpenCV

    given = (args.data, args.port, args.camera, args.virtual, args.scoreboard, args.seed)
    launch(
        LaunchOptions(*given, die_size=args.die_size, logo_dice=args.logo_dice, tablet=args.tablet, **more)
    )
    return 0
