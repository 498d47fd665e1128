"""Rendered video, and a tracker watching it."""

import cv2
import numpy as np
import pytest

from vision.layout import Layout
from vision.reader import Reader
from vision.render.tray import SimulatedTray
from vision.scene import Arrival
from vision.tracker import Tracker


def known_failure(reason, *values, always=True, **options):
    """A case that the tracker gets wrong, as docs/accuracy.md says. Once it passes, the mark must go."""
    return pytest.param(*values, marks=pytest.mark.xfail(reason=reason, strict=always), **options)


class Watched:
    """A tray with a tracker watching it."""

    def __init__(self, reader, seed=1, fps=15, calibrated=True, spoil=None, size=(768, 432), **tray):
        self.tray = SimulatedTray(seed, size, **tray)
        self.tracker = Tracker(reader, self.tray.layout if calibrated else Layout())
        self.fps, self.spoil = fps, spoil or (lambda picture, time: picture)
        self.first = self.scenes()

    def scenes(self, rest=0.8):
        seen = (self.tracker.see(self.spoil(*frame), frame[1]) for frame in self.tray.film(self.fps, rest))
        return [scene for scene in seen if scene]

    def lay(self, values):
        self.tray.throw(values)
        (scene,) = self.scenes()
        assert having(scene, Arrival.THROWN) == sorted(values)
        return scene

    def ids(self, *values):
        return [die.id for die in self.tray.dice if die.value in values]


def having(scene, arrival, zone=None):
    return sorted(die.value for die in scene.dice if die.arrival is arrival and zone in (None, die.zone))


def throws(scenes):
    return [having(scene, Arrival.THROWN) for scene in scenes if scene.thrown and scene.sure]


def assert_nothing_thrown(scenes):
    assert not [
        die for scene in scenes for die in scene.dice if die.arrival in (Arrival.THROWN, Arrival.UNKNOWN)
    ]
    assert not any(scene.missed_throw for scene in scenes)


def noisy(picture, time):
    cv2.setRNGSeed(round(time * 1000))
    grain = cv2.randn(np.empty(picture.shape, np.int16).reshape(len(picture), -1), 0, 9)
    return cv2.add(picture, grain.reshape(picture.shape), dtype=cv2.CV_8U)


class Overlooking(Reader):
    """A reader that cannot see dice of one value."""

    def __init__(self, value):
        super().__init__()
        self.value = value

    def faces_in(self, *where):
        return [face for face in super().faces_in(*where) if face.values.argmax() + 1 != self.value]
