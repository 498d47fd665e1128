"""Bundles the versions, the doctor's findings, the log and the saved clips for a bug report.

Passwords and the names of players, table and network are left out. So are clips
and pictures that are not known to be cut to the tray, unless you ask for them.

example:
  dicetray report fault.zip
"""

import argparse
from pathlib import Path

from firmware.doctor.bug_report import count_uncut, write_report
from firmware.doctor.checklist import Build, examine
from hardware.pins import pi_model
from vision.reader import Reader


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="the zip file to write")
    parser.add_argument(
        "--uncut", action="store_true", help="also take clips and pictures that may show people or the room"
    )


def run(args: argparse.Namespace) -> int:
    findings = examine(Build(pi_model(), Reader()), args.data, None)
    entries = write_report(args.data, args.file, findings, uncut=args.uncut)
    print(f"Wrote {args.file} ({args.file.stat().st_size / 1e6:.1f} MB), with {', '.join(entries)}")
    if not args.uncut and (left_out := count_uncut(args.data)):
        print(f"Left out: {left_out} clips or pictures that may show more than the tray. --uncut adds them.")
    return 0
