"""Test whether the dice are fair.

    dicetray fairness                         every throw that the camera has read in stored games
    dicetray fairness --camera 0              a set thrown now, for the purpose; Ctrl-C ends it
    dicetray fairness --camera 0 --one-die    the same, for one die thrown alone
    dicetray fairness --counts 9 12 8 11 7 23 how often you saw each face from 1 to 6

Look as often as you like, and stop when you like: fair dice are accused at most 1 time in 20.
"""

import argparse
import contextlib
import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from firmware.commands.common import number_from
from firmware.errors import UserError
from firmware.store.database import FILE_NAME
from firmware.store.repair import open_games
from games import FACES, counted, spelled
from games.fairness import FAIR, Fairness, judge

CHART_WIDTH = 48
MOST_OF_A_FACE = 10**9


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--camera", metavar="SOURCE", help="pi, phone, a webcam's number, a stream or a file")
    count = number_from(0, MOST_OF_A_FACE, "a count is a whole number")
    source.add_argument("--counts", type=count, nargs=len(FACES), metavar="N", help="six counts of your own")
    parser.add_argument("--one-die", action="store_true", help="the throws are all of one die")
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")


def run(args: argparse.Namespace) -> int:
    if args.camera:
        counts = _thrown_now(args.camera, args.data, args.one_die)
    elif args.one_die and not args.counts:
        raise UserError("stored games cannot tell one die from another: give --camera or --counts too")
    else:
        counts = args.counts or _stored(args.data)
    fairness = judge(counts, args.one_die)
    print(json.dumps(fairness.as_json()) if args.json else "\n".join(_described(fairness)))
    return 0


def _stored(data: Path) -> tuple[int, ...]:
    if not (data / FILE_NAME).exists():
        return (0,) * len(FACES)
    with open_games(data) as store:
        return store.face_counts()


def _thrown_now(source: str, data: Path, one_die: bool) -> tuple[int, ...]:
    seen = Counter[int]()
    with contextlib.suppress(KeyboardInterrupt):
        for dice in _sure_throws(source, data):
            if one_die and len(dice) > 1:
                print(f"{spelled(dice)}: not counted. Throw the one die alone.", file=sys.stderr)
                continue
            seen.update(dice)
            headline = judge([seen[face] for face in FACES], one_die).headline
            print(f"{spelled(dice)}: {counted(seen.total())} so far. {headline}.", file=sys.stderr)
    return tuple(seen[face] for face in FACES)


def _sure_throws(source: str, data: Path) -> Iterator[list[int]]:
    # OpenCV is slow to import, and stored games need none of it.
    from firmware.launch.watch import is_camera, watch
    from firmware.store.logos import load_logos
    from vision.reader import Reader

    with contextlib.ExitStack() as stack:
        seen, _ = watch(stack, data, source, Reader(logos=load_logos(data)), None, strict=False)
        if is_camera(source):
            print("Throw the dice, again and again. Ctrl-C gives the verdict.", file=sys.stderr)
        for _, _, scene in seen:
            if scene and scene.thrown:
                if scene.sure:
                    yield sorted(die.value for die in scene.thrown)
                else:
                    print(f"Not counted. {scene.problem}.", file=sys.stderr)


def _described(fairness: Fairness) -> Iterator[str]:
    if not fairness.dice:
        yield "No throws have been seen yet. Play a game, or throw some dice under --camera."
        return
    yield f"{fairness.headline}."
    yield ""
    yield "Face    Count   Share  Could be"
    scale = (CHART_WIDTH - 1) / max(2 * FAIR, *(face.high for face in fairness.faces))
    for face in fairness.faces:
        bar = [" "] * CHART_WIDTH
        for place in range(round(face.low * scale), round(face.high * scale) + 1):
            bar[place] = "-"
        bar[round(FAIR * scale)] = "|"
        bar[round(face.share * scale)] = "o"
        figures = f"{face.face:>4} {face.count:>8,} {face.share:>7.1%}  {face.low:>5.1%} to {face.high:<6.1%}"
        yield f"{figures} {''.join(bar).rstrip()}{'  !' * face.suspect}"
    yield "(o is the share, - what the true chance could be, and | a fair 1 in 6)"
    yield ""
    yield f"{fairness.verdict} {fairness.detail}"
    yield fairness.scope
