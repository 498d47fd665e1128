"""`dicetray`, whose table's clock jumps ahead when its page sends {"do": "wait", "seconds": …}.

The message keeps its place among the presses, so a pause is never too short, and costs no real time.
"""

import sys
import time
from functools import partial
from types import SimpleNamespace
from unittest.mock import patch

SKIPPING_CLOCK = (sys.executable, "-m", "tests.end_to_end.skipping_clock")


class Clock:
    skipped = 0.0

    def __call__(self):
        return time.monotonic() + self.skipped


def run():
    # Here, since the sidecar imports this module again and needs none of them.
    from firmware.cli import main
    from firmware.launch import tray
    from firmware.runtime.loop import EventLoop, EventQueue
    from firmware.virtual import bridge

    clock = Clock()

    class Bridge(bridge.PageBridge):
        def _obey(self, page, message):
            match message:
                case {"do": "wait", "seconds": seconds}:
                    clock.skipped += seconds
                case _:
                    super()._obey(page, message)

    def event_loop(parts, watchers, pollers):
        """The pollers keep real time, or a jump would look like a camera that hangs."""
        return EventLoop(parts, watchers, [lambda _, poll=poll: poll(time.monotonic()) for poll in pollers])

    with (
        patch.multiple(tray, EventQueue=partial(EventQueue, clock), EventLoop=event_loop),
        patch.multiple(bridge, PageBridge=Bridge, time=SimpleNamespace(monotonic=clock)),
    ):
        return main()


if __name__ == "__main__":
    sys.exit(run())
