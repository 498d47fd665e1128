"""Zeroes each page of a store of 200 games, flips single bits, and counts what `games` still exports."""

import contextlib
import io
import logging
import random
import statistics
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware.cli import main as dicetray
from firmware.store.database import FILE_NAME
from firmware.store.pages import PAGE
from tests.firmware.store.history import fill, flip_bit, zero_page


def exported(image: bytes) -> tuple[dict[str, bytes], bool]:
    """Each record, and whether any damage was told of."""
    with TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        data = Path(folder)
        (data / FILE_NAME).write_bytes(image)
        with contextlib.redirect_stderr(io.StringIO()) as said:
            dicetray(["games", "--data", folder, "--export", str(data / "out")])
        records = {path.name: path.read_bytes() for path in data.glob("out/*")}
        return records, bool(said.getvalue() or list(data.glob("*damaged*")))


def main(flips: int = 100) -> None:
    with TemporaryDirectory() as folder:
        fill(Path(folder))
        sound = (Path(folder) / FILE_NAME).read_bytes()
    whole, chance = exported(sound)[0], random.Random(0)
    trials = [("zeroed pages", zero_page, page) for page in range(len(sound) // PAGE)]
    names, images = [], []
    for name, spoil, where in [*trials, *[("flipped bits", flip_bit, chance)] * flips]:
        spoil(image := bytearray(sound), where)
        names.append(name)
        images.append(bytes(image))
    harmed: dict[str, list[int]] = {}
    untold = Counter[str]()
    with ProcessPoolExecutor(initializer=logging.disable) as pool:
        for name, (records, told) in zip(names, pool.map(exported, images), strict=True):
            harmed.setdefault(name, []).append(sum(records.get(file) != text for file, text in whole.items()))
            untold[name] += harmed[name][-1] > 0 and not told
    for name, counts in harmed.items():
        print(
            f"{len(counts)} {name}: games lost or changed, median {statistics.median(counts):g}, "
            f"worst {max(counts)}; {untold[name]} went unnoticed"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
