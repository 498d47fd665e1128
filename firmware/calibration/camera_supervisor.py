"""Looks after the camera while the tray runs: calibrates it, holds its exposure, and notices a knock."""

from collections import deque
from collections.abc import Callable, Generator
from dataclasses import replace
from pathlib import Path

from firmware.calibration.exposure import from_stored, scaled
from firmware.calibration.wizard import DiceReader, Input, Shown, Wizard
from firmware.store.calibration_file import load_calibration, save_calibration
from firmware.table.effects import Calibrate
from firmware.table.events import CalibrationShown, Fault
from firmware.table.view import TextScreen
from hardware.camera import Camera, Exposure, Frame
from hardware.settings import CameraSettings
from vision.calibration import Calibration, CalibrationError, Monitor
from vision.layout import Layout

KNOCKED = "The camera has moved: calibrate again."
_WAITING = CalibrationShown(TextScreen("Calibrate", "Waiting for the camera."))
_FOLLOWING_RANGE = 8.0  # times brighter or darker than at calibration


class CameraSupervisor:
    """`command` may be called from any thread, and the other methods from the camera's.

    A stored calibration counts only if it was made with `settings.source`.
    """

    def __init__(
        self,
        data: Path,
        settings: CameraSettings,
        reader: DiceReader,
        post: Callable[[CalibrationShown | Fault], object],
    ) -> None:
        self._data = data
        self._settings = settings
        self._reader = reader
        self._post = post
        self._commands: deque[Calibrate] = deque()
        self._camera: Camera | None = None
        self._steps: Generator[Shown, Input, Calibration] | None = None
        self._calibration: Calibration | None = None
        self._monitor: Monitor | None = None
        self._exposure: Exposure | None = None
        self._brightening = 1.0
        self._knocked = False
        try:
            self._adopt(load_calibration(data, settings.source))
        except CalibrationError as error:
            post(Fault("calibration", str(error)))

    @property
    def calibrated(self) -> bool:
        return self._calibration is not None

    @property
    def layout(self) -> Layout:
        return self._calibration.layout if self._calibration else Layout()

    def command(self, command: Calibrate) -> None:
        if command is Calibrate.START:
            self._post(_WAITING)
        self._commands.append(command)

    def attach(self, camera: Camera) -> None:
        """Call it each time that the camera is opened."""
        self._camera = camera
        self._lock()
        if self._steps:
            self._commands.appendleft(Calibrate.START)

    def see(self, frame: Frame, lit: bool = True) -> bool:
        """True while calibrating, when a call may take as long as reading a photo twice."""
        answer = None
        while self._commands:
            answer = self._commands.popleft()
            if answer is Calibrate.START and self._camera:
                self._steps = Wizard(self._camera, self._reader, self._settings).steps()
                self._show(next(self._steps))
            elif answer is Calibrate.CANCEL:
                self._steps = None
                self._lock()
        if self._steps:
            try:
                self._show(self._steps.send(Input(frame, answer)))
            except StopIteration as finished:
                self._finish(replace(finished.value, source=self._settings.source))
            return True
        if lit:
            self._check_tray(frame)
        return False

    def _show(self, shown: Shown) -> None:
        if shown and Calibrate.CANCEL not in self._commands:
            self._post(shown)

    def _finish(self, calibration: Calibration) -> None:
        self._steps = None
        self._adopt(calibration)
        self._set_knocked(False)
        try:
            save_calibration(self._data, calibration)
            self._post(Fault("calibration"))
        except OSError as error:
            self._post(Fault("calibration", f"Calibration not saved: {error.strerror}."))
        self._post(CalibrationShown(None))

    def _adopt(self, calibration: Calibration | None) -> None:
        self._calibration, self._brightening = calibration, 1.0
        if calibration:
            self._monitor, self._exposure = Monitor(calibration), from_stored(calibration.exposure)

    def _lock(self) -> None:
        if self._camera:
            self._camera.lock(self._exposure and scaled(self._exposure, self._brightening, self._settings))

    def _check_tray(self, frame: Frame) -> None:
        look = self._monitor.see(frame.picture, frame.time) if self._monitor else None
        if look is None:
            return
        self._set_knocked(look.knocked)
        brightening = min(max(self._brightening * look.brighten, 1 / _FOLLOWING_RANGE), _FOLLOWING_RANGE)
        if self._exposure and brightening != self._brightening:
            self._brightening = brightening
            self._lock()

    def _set_knocked(self, knocked: bool) -> None:
        if knocked != self._knocked:
            self._knocked = knocked
            self._post(Fault("knocked", KNOCKED if knocked else None))
