"""A live camera for a command that runs no tray: set as the tray would set it, and lit by the kit's light."""

from collections.abc import Generator
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from firmware.calibration.exposure import from_stored
from firmware.devices.invitations import TerminalDevices
from firmware.errors import UserError
from firmware.store.calibration_file import load_calibration
from firmware.store.settings_file import load_settings
from hardware.camera import Frame, Picture
from hardware.errors import CameraPaused
from hardware.panel import Panel
from hardware.pins import pi_model, pi_pins
from hardware.settings import CameraSettings
from vision.calibration import CalibrationError
from vision.layout import Layout
from vision.reader import Reader
from vision.scene import Scene
from vision.tracker import Tracker


class StandaloneCamera:
    """Closing `stack` releases it. With no `source`, it is the one in the settings."""

    def __init__(self, stack: ExitStack, data: Path, source: str | None) -> None:
        self._stack, self._settings = stack, load_settings(data)
        self.source = source or self._settings.camera.source
        if source is None and self.source == CameraSettings.source and not pi_model():
            raise UserError("Say which camera to use, as in --camera 0 or --camera phone.")
        self._devices = stack.enter_context(closing(TerminalDevices(data, self._settings)))
        try:
            self.calibration = load_calibration(data, self.source)
        except CalibrationError as error:
            raise UserError(str(error)) from error
        self.layout = self.calibration.layout if self.calibration else Layout()

    def watch(
        self, reader: Reader, die_size: float | None
    ) -> Generator[tuple[Frame, Tracker, Scene | None], None, None]:
        """Times count from the first frame, and frames from 0. A phone that pauses is waited for."""
        self._light_the_tray()
        began, frames = None, 0
        while True:
            tracker, earlier = None, frames
            with self._devices.open_camera(self.source, self._settings.camera) as camera:
                camera.lock(from_stored(self.calibration.exposure) if self.calibration else None)
                try:
                    for picture, time in camera:
                        began = time if began is None else began
                        tracker = tracker or Tracker(reader, self._sized(picture, die_size))
                        scene, frames = tracker.see(picture, time - began), frames + 1
                        self._devices.show_frame(picture, scene)
                        numbered = scene and replace(scene, frame=earlier + scene.frame)
                        yield Frame(picture, time - began), tracker, numbered
                except CameraPaused:
                    continue
            return

    def _sized(self, picture: Picture, die_size: float | None) -> Layout:
        return replace(self.layout, die_size=die_size / picture.shape[1]) if die_size else self.layout

    def _light_the_tray(self) -> None:
        settings = self._settings
        if pi_model() and settings.console.kind == "wired" and self.source == settings.camera.source:
            pins = self._stack.enter_context(closing(pi_pins()))
            self._stack.enter_context(closing(Panel(settings.pins, pins, lambda *_: None))).set_light(True)
