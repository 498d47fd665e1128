"""A camera over a rendered tray, whose picture answers to its exposure as a real one does."""

from dataclasses import replace

import cv2

from hardware.camera import Camera, Exposure, Focus, Frame
from tests.vision.calibration.trays import StillTray
from vision.scene import Reading

RIGHT = Exposure(10_000, 2.0, 1.8, 1.6, 3.0)


class TrayCamera(Camera):
    """Left to itself it over-exposes by `automatic`."""

    def __init__(self, tray=None, automatic=1.0, fps=15):
        self.tray = tray or StillTray()
        self.automatic = replace(RIGHT, microseconds=round(RIGHT.microseconds * automatic))
        self.fps = fps
        self.light = 1.0
        self.locked = None
        self.time = 0.0
        self.spoil = lambda picture: picture

    def read(self):
        self.time += 1 / self.fps
        taken = self.exposure()
        brightness = self.light * taken.microseconds * taken.gain / (RIGHT.microseconds * RIGHT.gain)
        return Frame(
            self.spoil(cv2.convertScaleAbs(self.tray.picture(), alpha=0.85 * brightness ** (1 / 2.2))),
            self.time,
        )

    def exposure(self):
        return self.locked or self.automatic

    def lock(self, exposure):
        self.locked = exposure

    def close(self):
        pass


class FocusingCamera(TrayCamera):
    """Its autofocus fails on the felt, and takes two seconds over dice, if it `can_focus` at all."""

    def __init__(self, tray=None, automatic=1.0, can_focus=True):
        super().__init__(tray, automatic)
        self.can_focus, self._aimed_at, self._aimed = can_focus, 0.0, False

    def focus_on(self, boxes):
        height, width = self.tray.picture().shape[:2]
        places = [(die.x / width, die.y / height) for die in self.tray.dice()]
        on_dice = [any(0 < x - b[0] < b[2] and 0 < y - b[1] < b[3] for x, y in places) for b in boxes]
        self._aimed_at, self._aimed = self.time, bool(boxes) and all(on_dice)

    def focus(self):
        if self.locked and self.locked.dioptres is not None:
            return Focus.FIXED
        if self.time < self._aimed_at + 2:
            return Focus.SCANNING
        return Focus.FOCUSED if self._aimed and self.can_focus else Focus.FAILED

    def exposure(self):
        taken = super().exposure()
        if self.focus() is Focus.FIXED:
            return taken
        return replace(taken, dioptres=RIGHT.dioptres if self.focus() is Focus.FOCUSED else 1.0)


class TrueReader:
    """For tests of the steps rather than of the reading."""

    def __init__(self, camera):
        self.camera = camera

    def read(self, picture, die_size=None):
        return Reading(self.camera.tray.dice())
