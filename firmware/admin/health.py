"""How the running tray is, for the owner's page and a bug report."""

import time
from collections.abc import Iterator, Mapping
from pathlib import Path

from firmware.doctor.checklist import examine_computer
from firmware.doctor.finding import Finding, failure, ok, warning
from firmware.doctor.system import check_power
from firmware.errors import FormError
from firmware.runtime.scenes import SceneReporter
from firmware.table.state import CAMERA
from hardware.camera import Frame
from hardware.camera.pictures import shrunk, to_jpeg
from hardware.pins import pi_model

WIDEST = 720  # pixels
FRESH = 3.0  # seconds


def findings(data: Path, warnings: Mapping[str, str], scenes: SceneReporter) -> Iterator[Finding]:
    """`warnings` are those on the display."""
    yield from (failure(part, text) for part, text in warnings.items())
    if CAMERA not in warnings:
        yield _camera(scenes)
    if "calibration" not in warnings and scenes.supervisor and not scenes.is_laid_out:
        yield warning("calibration", "not done yet: choose Calibrate in the owner's menu")
    yield from examine_computer(data)
    if pi_model():
        yield check_power()


def _seen_now(scenes: SceneReporter) -> Frame | None:
    """The display has no warning while a camera is being opened, which can take many seconds."""
    seen = scenes.last_seen
    return seen if seen and time.monotonic() - seen.time <= FRESH else None


def _camera(scenes: SceneReporter) -> Finding:
    seen, scene = _seen_now(scenes), scenes.last_scene
    if seen is None:
        return warning(CAMERA, "no picture just now")
    height, width = seen.picture.shape[:2]
    if scene and scene.problem:
        return warning(CAMERA, f"{width} × {height}; {scene.problem}")
    dice = " ".join(str(value) for value in sorted(die.value for die in scene.dice)) if scene else ""
    return ok(CAMERA, f"{width} × {height}; it reads {dice or 'no dice'}")


def camera_picture(scenes: SceneReporter) -> bytes:
    """As JPEG."""
    if (seen := _seen_now(scenes)) is None:
        raise FormError("The camera is sending no picture.")
    return to_jpeg(shrunk(seen.picture, WIDEST), 80)
