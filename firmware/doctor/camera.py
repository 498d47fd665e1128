"""What the camera sees (light, focus, glare and aim, judged on a few dice), and how fast it is read."""

import statistics
import time
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from firmware.calibration.exposure import burnt_out, ever_dimmer, top_face
from firmware.calibration.wizard import DiceReader
from firmware.doctor.finding import Finding, failure, ok, warning
from hardware.camera import Camera, Exposure, Picture
from hardware.errors import CameraError
from hardware.settings import CameraSettings
from vision.calibration import Calibration
from vision.layout import Layout
from vision.render.tray import SimulatedTray
from vision.scene import Die

_WATCH_SECONDS = 1.5  # for focus and exposure to settle
_LOCK_SECONDS = 0.6  # for a new exposure to take effect
_SLOWEST_FPS = 12
_DARKEST = 60  # of 255, for the brightest things in view
_MOST_EXPOSURE = 200_000  # microseconds times gain
_WIDEST_EDGE = 0.095  # of a die: how far a pip's edge may be smeared
_FAINTEST_PIPS = 0.25  # their difference from the face, as a share of the brighter
_GLARING = 245
_THROW = [1, 2, 4, 5, 6]
_RUNS = 7
_SLOWEST_SECONDS = 1.0


def expose_for_dice(camera: Camera, reader: DiceReader, settings: CameraSettings) -> None:
    """As calibration will. Left to itself a camera exposes for the felt, and every white die glares."""
    picture, _ = _watch(camera, _WATCH_SECONDS)
    if (automatic := camera.exposure()) is None:
        return
    dice = reader.read(picture).dice
    for exposure in ever_dimmer(automatic, settings):
        camera.lock(exposure)
        picture, _ = _watch(camera, _LOCK_SECONDS)
        dice = dice or reader.read(picture).dice
        if dice and not burnt_out(picture, dice):
            return
    if not dice:  # there was nothing to dim it for
        camera.lock(None)


def _watch(camera: Camera, seconds: float) -> tuple[Picture, float]:
    """The last picture, and the frames a second."""
    first = last = camera.read()
    if first is None or last is None:
        raise CameraError("the video has no frames: give another")
    count = 0
    while last.time - first.time < seconds and (frame := camera.read()):
        last, count = frame, count + 1
    return last.picture, count / max(last.time - first.time, 1e-3)


def check_camera(camera: Camera, reader: DiceReader, calibration: Calibration | None) -> Iterator[Finding]:
    """Raises CameraError."""
    picture, fps = _watch(camera, _WATCH_SECONDS)
    detail = f"{picture.shape[1]} x {picture.shape[0]} at {fps:.0f} frames a second"
    if fps < _SLOWEST_FPS:
        yield failure("camera", f"{detail} is too slow: add light, or check `fps` under [camera]")
    else:
        yield ok("camera", detail)

    dice = reader.read(picture).dice
    yield _light(picture, dice, camera.exposure())
    yield _focus(picture, dice)
    yield _glare(picture, dice, calibration.layout if calibration else Layout())
    if calibration is None:
        yield warning("calibration", "there is none for this camera: run `dicetray calibrate`")
    elif calibration.landmarks.have_moved(picture):
        yield failure("calibration", "the camera has moved: tighten the mast and calibrate again")
    else:
        yield ok("calibration", "the tray is where it was")


def _light(picture: Picture, dice: Sequence[Die], exposure: Exposure | None) -> Finding:
    level = float(np.percentile(picture[::4, ::4].max(axis=2), 99.8))
    straining = exposure is not None and exposure.microseconds * exposure.gain > _MOST_EXPOSURE
    if level < _DARKEST or straining:
        advice = "check that the light is on and the lens uncovered, then calibrate"
        return failure("light level", f"too dark: {advice}")
    if burnt_out(picture, dice):
        return warning("light level", "the dice are burnt out: calibrate, or use less light")
    taken = f", {exposure.microseconds / 1000:.1f} ms at gain {exposure.gain:.1f}" if exposure else ""
    return ok("light level", f"{level:.0f} of 255{taken}")


def _grey_face(picture: Picture, die: Die) -> Picture:
    """In the colour that shows its pips best, at a standard size, which also smooths away noise."""
    face = cv2.resize(top_face(picture, die), (24, 24), interpolation=cv2.INTER_AREA).astype(np.float32)
    return face[..., face.std(axis=(0, 1)).argmax()]


def _focus(picture: Picture, dice: Sequence[Die]) -> Finding:
    advice = "peel the film off the lens, wipe it, and calibrate"
    if not dice:
        return failure("focus", f"no dice seen: if there are some in the tray, {advice}")
    faces = [_grey_face(picture, die) for die in dice]
    # An edge's width is its height over its steepest slope; the face shown is 0.7 of the die.
    width = (
        np.median([np.ptp(face) / (np.hypot(*np.gradient(face)).max() + 1e-6) for face in faces]) * 0.7 / 24
    )
    if width > _WIDEST_EDGE:
        return failure("focus", f"the pips are blurred: {advice}")
    values, size = sorted(die.value for die in dice), np.median([die.size for die in dice])
    return ok("focus", f"sees {' '.join(map(str, values))}, {size:.0f} pixels an edge")


def _glare(picture: Picture, dice: Sequence[Die], layout: Layout) -> Finding:
    advice = "keep the light behind the rail, and move the tray from under spotlights and out of the sun"
    for die in dice:
        face = _grey_face(picture, die)
        if np.ptp(face) < _FAINTEST_PIPS * face.max():
            return failure("glare", f"a shine hides the pips of a die: {advice}")
    width = picture.shape[1]
    size = float(np.median([die.size for die in dice])) if dice else width / 30
    white = (picture.min(axis=2) >= _GLARING).astype(np.uint8)
    for die in dice:
        cv2.circle(white, (round(die.x), round(die.y)), round(1.2 * die.size), (0,), cv2.FILLED)
    _, _, statistics, middles = cv2.connectedComponentsWithStats(white)
    for area, (x, y) in zip(statistics[1:, cv2.CC_STAT_AREA], middles[1:], strict=True):
        if area > size * size / 2 and layout.zone_at(x / width, y / width):
            where = f"{x / width:.0%} across and {y / picture.shape[0]:.0%} down the picture"
            return failure("glare", f"a bright patch {where}: {advice}")
    return ok("glare")


def check_reader(reader: DiceReader) -> Finding:
    """On one rendered throw, so that the figures of different machines compare."""
    tray = SimulatedTray(seed=1)
    tray.throw(_THROW)
    picture = tray.advance(10)
    die_size = tray.dice[0].size
    times = []
    for _ in range(_RUNS):
        start = time.perf_counter()
        reading = reader.read(picture, die_size)
        times.append(time.perf_counter() - start)
    if sorted(die.value for die in reading.dice) != _THROW:
        return failure("reader", "misread its own test picture: install dicetray again")
    seconds = statistics.median(times)
    detail = f"{seconds * 1000:.0f} ms to find and read five dice in a whole 1152 x 648 picture"
    if seconds > _SLOWEST_SECONDS:
        return warning("reader", f"{detail} is slow: see what else runs, with `top`")
    return ok("reader", detail)


def check_phone(phones: int) -> Finding:
    if phones:
        return ok("camera", "a phone is paired; its page says how well it sees")
    return failure("camera", "no phone is paired: run `dicetray pair phone`")
