"""Someone at the buttons, going through calibration."""

from firmware.calibration.camera_supervisor import CameraSupervisor
from firmware.table.effects import Calibrate
from firmware.table.events import CalibrationShown
from hardware.settings import CameraSettings
from tests.firmware.calibration.lens import TrayCamera, TrueReader


class Owner:
    def __init__(self, data, camera=None, reader=None, source="pi"):
        self.camera = camera or TrayCamera()
        self.camera.fps = 5
        self.events = []
        reader = reader or TrueReader(self.camera)
        self.supervisor = CameraSupervisor(data, CameraSettings(source=source), reader, self.events.append)
        self.supervisor.attach(self.camera)

    @property
    def shown(self):
        return [event for event in self.events if isinstance(event, CalibrationShown)][-1]

    def wait(self, seconds, lit=True):
        return [
            self.supervisor.see(self.camera.read(), lit) for _ in range(round(seconds * self.camera.fps))
        ][-1]

    def press(self, command):
        self.supervisor.command(command)
        while self.wait(0.2) and not self.shown.confirm:
            assert self.camera.time < 200

    def calibrate(self):
        self.press(Calibrate.START)
        self.camera.tray.scatter()
        self.press(Calibrate.CONFIRM)
        self.camera.tray.to_rail()
        self.press(Calibrate.CONFIRM)
        review = self.shown
        self.press(Calibrate.CONFIRM)
        return review
