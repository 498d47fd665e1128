"""The table tests' pub, with the whole running tray behind it in place of the bare flow."""

from firmware.table.events import ButtonDown, ButtonUp, Tick
from hardware.panel import BUTTONS
from tests.firmware.rig import Rig
from tests.firmware.table.pub import Pub


class WiredPub(Pub):
    """Buttons go in by the mock pins, moves go to the store, and pictures go out by the display's driver."""

    rig_type = Rig

    def __init__(self, data, game=None, players=2, **options):
        self._data = data
        super().__init__(game, players, **options)

    def _boot(self, played):
        self.rig = self.rig_type(self._data, played, self._options["seed"])
        self.now = self.rig.now
        self.restart_camera()

    @property
    def step(self):
        return self.rig.tray.session.step

    def send(self, event, after=0.0):
        self.rig.wait(after)
        if isinstance(event, ButtonDown | ButtonUp):
            self.rig.wires.press(BUTTONS[event.button], isinstance(event, ButtonDown))
            self.rig.settle()
        elif not isinstance(event, Tick):  # the loop makes its own
            self.rig.send(event)
        self.now = self.rig.now

    def pull_plug(self):
        self.rig.restart()
        self.restart_camera()
