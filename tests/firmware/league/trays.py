"""Trays for a dice night, worked by their buttons: the whole program, or a quick one with scripted dice."""

import contextlib
import os
import queue
import random
import re
import signal
import time
from types import SimpleNamespace
from unittest.mock import Mock

from firmware.admin.api import OwnerApi
from firmware.admin.configuration import Configuration
from firmware.admin.service import AdminService
from firmware.runtime.session import Session, StartOptions
from firmware.store.games import GameStore
from firmware.store.settings_file import load_settings
from firmware.table.events import Button, Tick
from firmware.virtual.alt_text import in_words
from hardware.panel import BUTTONS
from tests.end_to_end.program import serving
from tests.end_to_end.skipping_clock import SKIPPING_CLOCK
from tests.firmware.admin.landlord import RemoteTray
from tests.firmware.sidecar.night import TIMEOUT, Sidecar
from tests.firmware.table.mashing import WithoutOdds, faces


class ScriptedTray(WithoutOdds):
    """The real table, store, sidecar and owner's page, with no camera and a clock that jumps."""

    display = None

    def __init__(self, data, seed):
        self.data, self._chance = data, random.Random(seed)
        self._stack = contextlib.ExitStack()
        super().__init__()

    def _boot(self, _):
        settings, self._events = load_settings(self.data), queue.SimpleQueue()
        self.sidecar = Sidecar(settings, self.data, self._events.put, lambda request: api.answer(request))
        self._stack.callback(self.sidecar.close)
        configuration = Configuration(self.data, settings, Mock())
        self._admin = AdminService(self.data, configuration, self.sidecar.ports, self._events.put, None)
        self._stack.callback(self._admin.close)
        scenes = SimpleNamespace(last_seen=None, last_scene=None, supervisor=None)
        api = OwnerApi(self.data, self._admin, scenes, self.sidecar.outbox.restart)
        self._session = Session(self.data, StartOptions(), self.now, self.sidecar.show)
        self._stack.callback(self._session.close)
        self.step = self._session.step
        self.restart_camera()

    def send(self, event, after=0.0):
        self.now += after
        self._session.handle(event, self.now)
        self.step = self._session.step
        self.sidecar.outbox.follow(self.step)

    def close(self):
        self._stack.close()

    def kill(self):
        """The sidecar, which runs the night and the broker, gets no time to finish anything."""
        self.sidecar.outbox.stopping.set()
        self.sidecar.supervisor._closing = True
        self.sidecar.process.kill()
        self.close()

    def switch_on(self):
        self._boot(None)

    @property
    def words(self):
        return in_words(self.view.display)

    @property
    def buttons(self):
        return self.labels

    def until(self, wanted):
        """Lets the table have what the sidecar sends."""
        while not wanted():
            self.send(self._events.get(timeout=TIMEOUT))

    def push(self, label):
        self.until(lambda: label in self.labels)
        self.press(Button(self.labels.index(label)))
        self.send(Tick(), 0.5)

    def throw_dice(self):
        hands = self.view.hands
        self.clear(seen=False)
        self.place(*hands.rail, *hands.held)
        self.throw(*faces(self._chance, hands.throw))

    def from_the_menu(self, label):
        self.menu(label)

    def owners_code(self, pin=""):
        self._admin.auth.new_key()
        return f"{self.sidecar.ports.owner_url}#{self._admin.auth.key}"


class WholeTray:
    """`dicetray` in a process of its own, reading rendered dice through the real tracker."""

    def __init__(self, data, seed):
        self.data, self._seed = data, seed
        self._stack = contextlib.ExitStack()
        self.switch_on()

    def switch_on(self):
        program = serving(self.data, "--seed", self._seed, program=SKIPPING_CLOCK, process_group=0)
        self._program = self._stack.enter_context(program)
        self._remote = self._stack.enter_context(contextlib.closing(RemoteTray(self._program.url)))

    def __getattr__(self, name):
        return getattr(self._remote, name)

    def close(self):
        self._stack.close()

    def kill(self):
        os.killpg(self._program.pid, signal.SIGKILL)
        self.close()

    def push(self, label):
        self.until(lambda: label in self.buttons)
        self.press(BUTTONS[self.buttons.index(label)])

    def throw_dice(self):
        before = self.words
        self.send(do="throw")
        self.until(lambda: self.words != before)
        time.sleep(0.5)  # a player reads the display before the next throw

    def from_the_menu(self, label):
        self.hold("end_turn", until="Menu")
        self.choose(label)

    def owners_code(self, pin=""):
        url = self._remote.owners_code(pin)
        self.close_menus()
        return url


def latest_game(tray):
    with GameStore(tray.data) as store:
        return store.recent(1)[0]


def take_a_step(tray):
    """In Cargo: stops on the first cargo, and counts any throw that the tray asks about."""
    if re.fullmatch(r"Score \d+", tray.buttons[2]):
        tray.push(tray.buttons[2])
    elif "?" in tray.words and tray.buttons[1]:
        tray.push(tray.buttons[1])
    else:
        tray.throw_dice()


def play_out(tray):
    while not latest_game(tray).over:
        take_a_step(tray)
