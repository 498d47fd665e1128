"""Bundles the versions, the doctor's findings, the log and the saved clips for a bug report.

Passwords and the names of players, table and network are left out. Clips and
pictures show whatever the camera saw, so look at them before you send the file.

example:
  dicetray report fault.zip
"""

import argparse
from pathlib import Path

from firmware.doctor.examination import Build, examine
from firmware.doctor.report import write_report
from hardware.pins import pi_model
from vision.reader import Reader


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="the zip file to write")


def run(args: argparse.Namespace) -> int:
    entries = write_report(args.data, args.file, examine(Build(pi_model(), Reader()), args.data, None))
    print(f"Wrote {args.file} ({args.file.stat().st_size / 1e6:.1f} MB), with {', '.join(entries)}")
    return 0
