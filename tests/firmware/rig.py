"""A tray on mock pins: the real loop, flow, store and drivers, with no threads and a clock that jumps."""

import itertools
from contextlib import ExitStack
from dataclasses import replace
from unittest.mock import Mock

from firmware.runtime.assembly import assemble
from firmware.runtime.effects import Executors
from firmware.runtime.loop import EventLoop, EventQueue
from firmware.runtime.parts import Parts
from firmware.runtime.session import StartOptions
from firmware.screens import draw
from firmware.store.model import Played
from firmware.store.records import to_record
from firmware.table.view import MenuScreen
from firmware.virtual.buttons import Wires
from firmware.virtual.simulation import SimulatedCamera, Simulation
from hardware.camera import Frame
from hardware.settings import Settings
from vision.layout import Layout
from vision.render.tray import SimulatedTray

AT_ONCE = Executors(paint=lambda job: job(), later=lambda job: job(), solve=lambda job, answer: answer(job()))


def new_game(game, *players, **rules):
    return Played(game, players or ("Ann", "Bob"), {name: str(value) for name, value in rules.items()})


class Rig:
    """Has no camera: `send` it scenes."""

    layout = Layout()
    settings = Settings()
    watchers = ()

    def __init__(self, data, game=None, first_seed=1, **opening):
        self.data = data
        self.now = 0.0
        self.tones = []
        self.shut_down = Mock()
        self._opening = opening
        self._seeds = itertools.count(first_seed)  # as on a real tray, each start has another
        self.plug_in(game)

    def plug_in(self, game=None):
        settings = self.settings
        self.wires = Wires(settings.pins)
        self._stack = ExitStack()
        self._queue = EventQueue(lambda: self.now)
        parts = Parts(settings, self.wires.factory, self.wires.lcd, "test", self.shut_down, self.layout)
        opening = StartOptions(game, seed=next(self._seeds), **self._opening)
        parts = replace(parts, on_pins=self._pins_changed, on_picture=lambda: self.on_picture())
        parts = replace(parts, on_frame=lambda picture, scene: self.on_frame(picture))
        self.parts = assemble(self._stack, self.data, parts, opening, self._queue, self.executors)
        self.tray = EventLoop(self.parts, self.watchers)
        self.settle()

    def executors(self, stack):
        return AT_ONCE

    def close(self):
        self._stack.close()

    def restart(self):
        self.close()
        self.plug_in()

    @property
    def view(self):
        return self.tray.session.step.view

    @property
    def screen(self):
        return self.view.display.screen

    @property
    def played(self):
        return self.tray.session.step.played

    @property
    def lines(self):
        return [move.line for move in self.played.moves]

    @property
    def record(self):
        return to_record(self.played)

    @property
    def state(self):
        return self.record.end

    @property
    def display_is_true(self):
        """Whether the bytes sent to the display add up to the view."""
        return self.wires.lcd.picture().tobytes() == draw(self.view).tobytes()

    def settle(self):
        return self.tray.settle()

    def send(self, event):
        self._queue.post(event)
        self.settle()

    def wait(self, seconds):
        end = self.now + seconds
        while self.now < end:
            self.now = min(end, self.now + self.settle() + 1e-9)
        self.settle()

    def press(self, button, seconds=0.1):
        self.wires.press(button, True)
        self.wait(seconds)
        self.wires.press(button, False)
        self.wait(0.45)

    def owners_menu(self):
        self.wires.press("hold", True)
        self.press("pass", 3.2)
        self.wires.press("hold", False)
        self.wait(0.5)

    def menu(self, *labels):
        """Opens the menu and chooses the items that start with these words, one after another."""
        self.press("end_turn", 1.0)
        self.choose(*labels)

    def choose(self, *labels):
        for label in labels:
            assert isinstance(self.screen, MenuScreen), self.screen
            at = [item.label.startswith(label) for item in self.screen.items].index(True)
            while self.screen.selected != at:
                self.press("hold")
            self.press("pass")

    def on_output(self):
        """After each change to the lamps, the piezo or the display."""

    def on_picture(self):
        self.on_output()

    def on_frame(self, picture):
        pass

    def _pins_changed(self):
        self.on_output()
        if self.wires.hertz:
            self.tones.append(self.wires.hertz)


class CameraRig(Rig):
    """Sees a rendered tray through the real tracker and reader. The page's own hands move the dice."""

    FRAME = 1 / 15
    knows_the_layout = True

    def __init__(self, data, game=None, seed=1, **opening):
        self.felt = SimulatedTray(seed=seed)
        self.layout = self.felt.layout if self.knows_the_layout else Layout()
        self.page = {}
        self.hands = Simulation(self.felt, seed, self.page.__setitem__)
        self.watchers = [self.hands.follow]
        super().__init__(data, game, **opening)

    def plug_in(self, game=None):
        super().plug_in(game)
        self.tray.scenes.begin(SimulatedCamera(self.hands))
        self.wait(1.0)

    def wait(self, seconds):
        for _ in range(max(1, round(seconds / self.FRAME))):
            super().wait(self.FRAME)
            self.tray.scenes.see(Frame(self.hands.advance(self.FRAME), self.now))
        self.settle()

    def watch(self):
        """Until the hands have done all that they were asked, and the tray has had a look."""
        self.wait(self.FRAME)
        while self.hands.at_work:
            self.wait(self.FRAME)
        self.wait(0.7)

    def throw(self):
        """As the page's Throw does. Returns the true values of the dice that arrived on the felt."""
        before = {die.id for die in self.felt.dice}
        self.hands.throw()
        self.watch()
        return sorted(die.value for die in self.felt.dice if die.id not in before and die.zone == "felt")
