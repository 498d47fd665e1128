"""Folders of labelled photos or videos: a folder for each source, and in it `labels.jsonl`, a line a file."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any


def add_sources(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", type=Path, metavar="FOLDER", help="each with a labels.jsonl")


def labelled(sources: list[Path]) -> Iterator[tuple[Path, dict[str, Any]]]:
    for source in sources:
        for label in map(json.loads, (source / "labels.jsonl").read_text().splitlines()):
            yield source / label["file"], label
