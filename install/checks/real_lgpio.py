"""Drives the panel and the display through the real lgpio, over chip.c. lgpio.sh runs this."""

import os
import queue
import subprocess
import sys
import time
import unittest
from contextlib import closing
from pathlib import Path
from unittest import mock

from pi import StandInPi

from hardware.display import Display
from hardware.panel import Panel
from hardware.pins import pi_model, pi_pins
from hardware.settings import DisplaySettings, Pins

PI, PINS = StandInPi(Path(os.environ["STAND_IN_PI"])), Pins()
STARTS = int(os.environ.get("STARTS", 20))
TIMEOUT = 5.0


def hear_one_press() -> None:
    edges: queue.Queue[tuple[str, bool]] = queue.Queue()
    with closing(pi_pins(PI.folder)) as pins, closing(Panel(PINS, pins, lambda *edge: edges.put(edge))):
        for down in (True, False):
            PI.push(PINS.hold, down)
            assert edges.get(timeout=TIMEOUT) == ("hold", down)


class RealLgpio(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.pins = cls.enterClassContext(closing(pi_pins(PI.folder)))

    def setUp(self):
        self.edges = queue.Queue()

    def panel(self):
        return closing(Panel(PINS, self.pins, lambda *edge: self.edges.put(edge)))

    def test_the_header_is_found_by_its_label(self):
        self.assertEqual((pi_model(), self.pins.chip), ("Raspberry Pi 5 Model B Rev 1.0", 15))

    def test_a_bouncing_button_is_one_press(self):
        with self.panel():
            for down in (True, False, True, False, True):
                PI.push(PINS.end_turn, down)
            self.assertEqual(self.edges.get(timeout=TIMEOUT), ("end_turn", True))
            PI.push(PINS.end_turn, False)
            self.assertEqual(self.edges.get(timeout=TIMEOUT), ("end_turn", False))

    def test_the_piezo_sounds_and_is_always_left_low(self):
        with self.panel() as panel:
            for trial in range(200):
                panel.tone(880 + trial)
                deadline = time.monotonic() + TIMEOUT
                while PI.level(PINS.piezo) != 1:
                    self.assertLess(time.monotonic(), deadline, "it never went high")
                panel.tone(None)
                time.sleep(0.004)  # longer than a wave
                self.assertEqual(PI.level(PINS.piezo), 0, f"after {trial} notes")

    def test_everything_stays_dark_once_the_program_has_ended(self):
        lit = (PINS.light, PINS.hold_lamp, PINS.display_backlight)
        for _ in range(2):  # a display that fails is opened again
            with self.panel() as panel, closing(Display(DisplaySettings(), PINS, self.pins, mock.Mock())):
                panel.set_light(True)
                panel.set_lamps({"hold"})
                self.assertEqual([PI.level(line) for line in lit], [1, 1, 1])
            self.assertEqual([PI.level(line) for line in (*lit, PINS.piezo)], [0, 0, 0, 0])


if __name__ == "__main__":
    if sys.argv[1:] == ["once"]:
        hear_one_press()
        sys.exit()
    PI.make()
    deaf = sum(subprocess.run([sys.executable, __file__, "once"]).returncode != 0 for _ in range(STARTS))
    print(f"The buttons were heard after {STARTS - deaf} of {STARTS} starts", flush=True)
    sys.exit(not unittest.main(verbosity=2, exit=False).result.wasSuccessful() or deaf > 0)
