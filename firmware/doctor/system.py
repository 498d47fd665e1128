"""The computer: its libraries, its card and its power."""

import os
import platform
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

import cv2

from firmware.doctor.finding import Finding, failure, ok, warning
from firmware.store.database import FILE_NAME, StoreError
from firmware.store.repair import open_games

_OLDEST = {
    "OpenCV": "4.6",
    "numpy": "1.24",
    "pillow": "9.4",
    "gpiozero": "2.0.1.post3",  # before it, the choice of GPIO chip is ignored
    "luma.lcd": "2.13",
}
_LEAST_FREE_MB = 200
_UNDER_VOLTAGE, _TOO_HOT = 0x10001, 0xE000E  # the firmware's flags, for now and for since boot


def check_versions(model: str | None) -> Iterator[Finding]:
    yield ok("computer", f"{model or platform.machine()}, Python {platform.python_version()}")
    found = {name: _version(name) for name in ("dicetray", *_OLDEST, *(["picamera2"] if model else []))}
    stale = [name for name, oldest in _OLDEST.items() if _numbers(found[name]) < _numbers(oldest)]
    for name in stale:
        advice = f"needs {_OLDEST[name]} or later: install dicetray again"
        yield failure("versions", f"{name} is {found[name]}, and {advice}")
    if not stale:
        yield ok("versions", ", ".join(f"{name} {version}" for name, version in found.items()))


def _version(name: str) -> str:
    try:
        return str(cv2.__version__) if name == "OpenCV" else metadata.version(name)
    except metadata.PackageNotFoundError:
        return "missing"


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


def check_disk(data: Path) -> Finding:
    folder = next(each for each in (data.absolute(), *data.absolute().parents) if each.exists())
    try:
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            file.write(b"dice")
    except OSError as error:
        advice = "check its owner; a card that has turned read-only is worn out"
        return failure("disk", f"cannot write in {folder} ({error.strerror}): {advice}")
    free = shutil.disk_usage(folder).free // 10**6
    if free < _LEAST_FREE_MB:
        return failure("disk", f"only {free} MB free: make room with `sudo apt clean`")
    return ok("disk", f"{free:,} MB free for {data}")


def check_games(data: Path) -> Finding:
    """Reads every stored game, which salvages a damaged file."""
    if not os.path.lexists(data / FILE_NAME):
        return ok("games", "none stored yet")
    try:
        with open_games(data) as store:
            stored = f"{sum(1 for _ in store):,} stored"
    except StoreError as error:
        return failure("games", str(error))
    if damaged := sorted(path.name for path in data.glob("games-damaged-*.sqlite")):
        advice = "if it happens again, replace the card; move that file away to end this warning"
        return warning("games", f"{stored}, and once salvaged from {damaged[-1]}: {advice}")
    return ok("games", stored)


def check_power() -> Finding:
    """Last of all, since the firmware remembers any dip that the lamps and the reader caused."""
    try:
        answer = subprocess.run(["vcgencmd", "get_throttled"], capture_output=True, text=True, timeout=5)
        flags = int(answer.stdout.partition("=")[2], 16)
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return warning("power", "vcgencmd gave no answer: run as a user in the `video` group")
    if flags & _UNDER_VOLTAGE:
        advice = "use the official supply (Pi 4: 15 W, Pi 5: 27 W), and a light of 250 mA at most"
        return failure("power", f"under-voltage since boot: {advice}")
    if flags & _TOO_HOT:
        return warning("power", "the Pi has slowed itself to cool: clear the vents, fit a heat sink")
    return ok("power", "no under-voltage since boot")
