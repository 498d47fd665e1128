"""Fails unless another Python, with another OpenCV, reads pictures as this one does."""

import argparse
import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import cv2

from benchmarks.rendered_throws import rendered_throws

_REAL_PHOTOS = Path(__file__).resolve().parents[2] / "shared/real/photos"
# The share of verdicts that may differ: releases interpolate differently, which moves a confidence a little.
_BORDERLINE = 0.02


def readings(python: str, files: list[Path]) -> list[dict[str, Any]]:
    command = [python, "-m", "firmware", "read", "--json", *map(str, files)]
    return list(
        map(
            json.loads,
            subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines(),
        )
    )


def same_dice(ours: dict[str, Any], theirs: dict[str, Any]) -> bool:
    return len(ours["dice"]) == len(theirs["dice"]) and all(
        any(
            die["value"] == other["value"]
            and math.hypot(die["x"] - other["x"], die["y"] - other["y"]) < 0.1 * die["size"]
            for other in theirs["dice"]
        )
        for die in ours["dice"]
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="the other environment's python")
    other = parser.parse_args().python
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder) / f"{number}.png" for number in range(25)]
        for path, (picture, _, _) in zip(files, rendered_throws(0), strict=False):
            cv2.imwrite(str(path), picture)
        files += sorted(_REAL_PHOTOS.glob("*/*.jpg"))
        pairs = list(zip(readings(sys.executable, files), readings(other, files), strict=True))
    different = [
        (ours, theirs)
        for ours, theirs in pairs
        if not same_dice(ours, theirs) or ours["sure"] != theirs["sure"]
    ]
    for ours, theirs in different:
        print(f"here:  {ours}\nthere: {theirs}")
    print(f"{len(pairs) - len(different)} of {len(pairs)} pictures have the same dice and verdict")
    only_verdicts = all(same_dice(*pair) for pair in different)
    return 0 if only_verdicts and len(different) <= _BORDERLINE * len(pairs) else 1


if __name__ == "__main__":
    sys.exit(main())
