"""Zeroes each page of a store of 200 games, flips single bits, and counts what `games` still exports."""

import contextlib
import io
import logging
import random
import shutil
import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware.cli import main as dicetray
from firmware.store.backup import write_daily_backup
from firmware.store.database import FILE_NAME, PAGE, connect
from firmware.store.files import DAILY
from tests.firmware.store.history import fill, flip_bit, zero_page

TONIGHT = 20  # games played since the daily backup


def exported(image: bytes, backups: Path | None = None) -> tuple[dict[str, bytes], bool]:
    """Each record, and whether any damage was reported."""
    with TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        data = Path(folder)
        (data / FILE_NAME).write_bytes(image)
        if backups:
            shutil.copytree(backups, data / DAILY.folder)
        with contextlib.redirect_stderr(io.StringIO()) as said:
            dicetray(["games", "--data", folder, "--export", str(data / "out")])
        records = {path.name: path.read_bytes() for path in data.glob("out/*")}
        return records, bool(said.getvalue() or list(data.glob("*damaged*")))


def back_up_without_tonight(data: Path) -> Path:
    with contextlib.closing(connect(data / FILE_NAME, timeout=0)) as connection:
        (last,) = connection.execute("SELECT max(number) - ? FROM games", (TONIGHT,)).fetchone()
        connection.execute("DELETE FROM moves WHERE game > ?", (last,))
        connection.execute("DELETE FROM games WHERE number > ?", (last,))
    write_daily_backup(data)
    return data / DAILY.folder


def measure(sound: bytes, backups: Path | None, flips: int) -> None:
    whole, chance = exported(sound)[0], random.Random(0)
    for name, spoil, places in (
        ("zeroed pages", zero_page, range(len(sound) // PAGE)),
        ("flipped bits", flip_bit, [chance] * flips),
    ):
        counts, unreported = [], 0
        for where in places:
            spoil(image := bytearray(sound), where)
            records, reported = exported(bytes(image), backups)
            counts.append(sum(records.get(file) != text for file, text in whole.items()))
            unreported += counts[-1] > 0 and not reported
        print(
            f"{'With' if backups else 'Without'} a backup, {len(counts)} {name}: games lost or changed, "
            f"total {sum(counts)}, median {statistics.median(counts):g}, worst {max(counts)}; "
            f"{unreported} went unnoticed",
            flush=True,
        )


def main(flips: int = 100) -> None:
    logging.disable()
    with TemporaryDirectory() as folder:
        fill(Path(folder))
        sound = (Path(folder) / FILE_NAME).read_bytes()
        for backups in (None, back_up_without_tonight(Path(folder))):
            measure(sound, backups, flips)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
