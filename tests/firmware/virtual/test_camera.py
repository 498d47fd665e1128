"""A seeded virtual tray shows the same things however slow the computer is, and however long it waits."""

import itertools
import zlib
from dataclasses import replace
from unittest.mock import Mock

import pytest

from firmware.network import listen
from firmware.table import events, flow
from firmware.virtual import bridge, simulation
from firmware.virtual.simulation import SimulatedCamera, Simulation
from hardware.settings import Pins
from tests.firmware.table.pub import Pub
from vision.render.tray import SimulatedTray
from vision.scene import Scene, Zone
from vision.tracker import Tracker


class Computer:
    """Stands in for the `time` module. Each look at its clock takes the next of `delays`."""

    def __init__(self, monkeypatch, delays=(0,)):
        self.now, self._delays = 1000.0, itertools.cycle(delays)
        for module in (simulation, bridge):
            monkeypatch.setattr(module, "time", self)

    def monotonic(self):
        self.now += next(self._delays)
        return self.now

    def sleep(self, seconds):
        self.now += seconds

    def camera(self, hands):
        hands.asked = Mock(wait=self.sleep)
        return SimulatedCamera(hands)


def seeded_hands(size):
    hands = Simulation(SimulatedTray(seed=4, size=size), 4, lambda *_: None)
    hands.follow(Pub("share-the-wealth").step)
    return hands


@pytest.mark.slow
def test_the_tracker_sees_the_same_under_any_load_and_after_any_wait(monkeypatch, reader):
    def seen(delays, idle_frames):
        """The scenes, and for each frame of movement its interval, pixels and effect."""
        hands = seeded_hands((576, 324))
        camera, tracker = Computer(monkeypatch, delays).camera(hands), Tracker(reader, hands.tray.layout)
        frames, scenes, before = [], [], 0.0

        def look():
            nonlocal before
            picture, time = camera.read()
            if scene := tracker.see(picture, time):
                scenes.append(replace(scene, frame=0, time=0))
            if hands.tray.busy:
                frames.append((time - before, zlib.crc32(picture), tracker.status))
            before = time

        for act in (hands.throw, lambda: hands.move(5, Zone.FELT), hands.throw):
            for _ in range(idle_frames):
                look()
            act()
            while hands.at_work:
                look()
        while hands.lively:
            look()
        return scenes, frames

    scenes, frames = at_once = seen([0], idle_frames=1)
    assert len(scenes) > 2 and len(frames) > 100
    assert seen([0.003, 0.21, 0.04], idle_frames=7) == at_once
    assert seen([0.017], idle_frames=75) == at_once


def test_dice_roll_in_real_time_and_nobody_waits_for_the_still_frames_before_them(monkeypatch):
    computer, hands = Computer(monkeypatch), seeded_hands((192, 108))
    camera, asked_at = computer.camera(hands), computer.now
    hands.throw()
    while not hands.tray.busy:
        first = camera.read()
    assert first.time >= simulation.SETTLED and computer.now - asked_at < 0.1
    began = computer.now
    while hands.tray.busy:
        last = camera.read()
    assert computer.now - began == last.time - first.time > 1


@pytest.mark.parametrize("news", ["scene", "press"])
def test_a_throw_waits_for_a_slow_table_to_answer_what_it_was_told(monkeypatch, news):
    computer, step = Computer(monkeypatch), Pub("share-the-wealth").step
    with listen("127.0.0.1", 0, "") as listener:
        page = bridge.PageBridge(listener, Pins(), SimulatedTray(seed=4, size=(192, 108)), 4)
        hands = page.simulation
        camera = computer.camera(hands)

        def watch(frames):
            for _ in range(frames):
                page.show_frame(camera.read().picture, None)

        def catch_up():
            page.follow(flow.step(step.table, events.Tick(), computer.now))

        page.start(step)
        try:
            watch(40)
            catch_up()
            if news == "scene":
                page.show_frame(camera.read().picture, Scene(()))
            else:
                page._obey("page", {"do": "button", "name": "pass", "down": True})
                page._obey("page", {"do": "button", "name": "pass", "down": False})
            hands.throw()
            watch(40)
            assert hands.throw_is_asked_for and not hands.tray.busy
            catch_up()
            watch(1)
            assert hands.tray.busy
        finally:
            page.close()
