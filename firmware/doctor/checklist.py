"""The order of the checks. A part that fails never stops the others from being tried."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from gpiozero import Factory

from firmware.calibration.exposure import from_stored
from firmware.calibration.wizard import DiceReader
from firmware.doctor.camera import check_camera, check_phone, check_reader, expose_for_dice
from firmware.doctor.console import Edges, check_buttons, check_display, check_outputs, check_screen
from firmware.doctor.finding import Finding, Operator, failure, ok, skipped
from firmware.doctor.system import check_disk, check_games, check_power, check_versions
from firmware.errors import UserError
from firmware.store.calibration_file import load_calibration
from firmware.store.pairings import Pairings, Role
from firmware.store.settings_file import SETTINGS_FILE, load_settings
from hardware.camera import Camera, is_phone, open_camera
from hardware.display import Bus, Display
from hardware.errors import HardwareError
from hardware.panel import LAMPS, Panel
from hardware.pins import pi_model, pi_pins
from hardware.settings import CameraSettings, Settings
from vision.calibration import CalibrationError


@dataclass(frozen=True)
class Build:
    """What is being examined."""

    model: str | None  # None away from a Pi, where there are no pins and no display
    reader: DiceReader
    source: str | None = None  # a camera in place of the one in the settings
    open_pins: Callable[[], Factory] = pi_pins
    open_camera: Callable[[str, CameraSettings], Camera] = open_camera
    bus: Bus | None = None
    root: Path = Path("/")


def examine(build: Build, data: Path, operator: Operator | None) -> Iterator[Finding]:
    """Without an `operator`, whatever needs eyes, ears or fingers is skipped."""
    yield from examine_computer(data, build.model)
    try:
        settings = load_settings(data)
    except UserError:
        settings = Settings()
    with ExitStack() as parts:
        if not build.model:
            yield skipped("wired parts", "buttons, lamps, piezo, display and power need a Pi")
        elif settings.console.kind == "wired":
            yield from _wired_parts(build, settings, operator, parts)
        else:
            yield check_screen(Pairings(data).count(Role.CONSOLE), build.root)
        yield from _camera(build, data, settings, operator)
        yield check_reader(build.reader)
        if build.model:
            yield check_power()


def examine_computer(data: Path, model: str | None = None) -> Iterator[Finding]:
    """The checks that need neither camera nor pins, and so can be made beside a running tray."""
    yield from check_versions(model or pi_model())
    try:
        load_settings(data)
        path = data / SETTINGS_FILE
        yield ok("settings", str(path) if path.exists() else "the defaults")
    except UserError as error:
        yield failure("settings", f"{error} (the checks below use the defaults)")
    yield check_disk(data)
    yield check_games(data)


def _wired_parts(
    build: Build, settings: Settings, operator: Operator | None, parts: ExitStack
) -> Iterator[Finding]:
    try:
        factory = parts.enter_context(closing(build.open_pins()))
    except HardwareError as error:
        yield failure("pins", str(error))
        return
    try:
        display = parts.enter_context(closing(Display(settings.display, settings.pins, factory, build.bus)))
        yield check_display(display, settings, operator)
    except HardwareError as error:
        yield failure("display", str(error))
    edges: Edges = Edges()
    try:
        panel = parts.enter_context(closing(Panel(settings.pins, factory, lambda *edge: edges.put(edge))))
    except HardwareError as error:
        yield failure("pins", str(error))
        return
    yield from check_buttons(panel, settings.pins, edges, operator)
    yield from check_outputs(panel, settings, operator)
    # The camera needs the light, and the power supply is tried at full load.
    panel.set_light(True)
    panel.set_lamps(LAMPS)


def _camera(build: Build, data: Path, settings: Settings, operator: Operator | None) -> Iterator[Finding]:
    source = build.source or (settings.camera.source if build.model else None)
    if source is None:
        yield skipped("camera", "name a webcam with --camera 0")
        return
    if is_phone(source):
        yield check_phone(Pairings(data).count(Role.CAMERA))
        return
    try:
        calibration = load_calibration(data, source)
    except CalibrationError as error:
        calibration = None
        yield failure("calibration", str(error))
    try:
        # Asked before the camera opens, or its first frames would be from before the dice.
        if operator and not operator.confirms("Throw five dice into the tray. Are they there?"):
            yield skipped("camera", "checking it needs dice")
            return
        with build.open_camera(source, settings.camera) as camera:
            camera.lock(from_stored(calibration.exposure) if calibration else None)
            if calibration is None and camera.live:
                expose_for_dice(camera, build.reader, settings.camera)
            yield from check_camera(camera, build.reader, calibration)
    except HardwareError as error:
        yield failure("camera", str(error))
