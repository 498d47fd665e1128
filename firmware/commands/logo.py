"""The `--logo` flag of the commands that read photos and films."""

import argparse


def add_logo(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--logo",
        type=int,
        choices=range(1, 7),
        metavar="VALUE",
        help="what a face with a logo in place of pips is worth, from 1 to 6; without this it is unsure",
    )
