"""Check each part of the tray in turn, and say which wire or setting to look at.

It asks what you see and hear, so run it beside the tray, with five dice to hand.
The exit status is 1 if any part fails.
"""

import argparse
import sys
from collections import Counter

from firmware.doctor.checklist import Build, examine
from firmware.doctor.finding import Verdict
from firmware.errors import UserError
from hardware.pins import pi_model
from vision.reader import Reader


class _Terminal:
    def tell(self, request: str) -> None:
        print(f"  > {request}", flush=True)

    def confirms(self, question: str) -> bool:
        while True:
            try:
                answer = input(f"  > {question} [y/n] ").strip().lower()
            except EOFError:
                raise UserError("there was no answer: use --no-questions to check without any") from None
            if answer in ("y", "yes", "n", "no"):
                return answer.startswith("y")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--camera",
        metavar="SOURCE",
        help="pi, a webcam's number or a video file (default: as in the settings)",
    )
    parser.add_argument("--no-questions", action="store_true", help="check only what needs no person")


def run(args: argparse.Namespace) -> int:
    operator = _Terminal() if sys.stdin.isatty() and not args.no_questions else None
    counts: Counter[Verdict] = Counter()
    for finding in examine(Build(pi_model(), Reader(), args.camera), args.data, operator):
        print(finding, flush=True)
        counts[finding.verdict] += 1
    print(
        f"\n{counts[Verdict.OK]} good, {counts[Verdict.FAIL]} to fix, "
        f"{counts[Verdict.WARN]} to look at, {counts[Verdict.SKIP]} not tried"
    )
    return 1 if counts[Verdict.FAIL] else 0
