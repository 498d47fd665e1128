"""The real program, worked as its owner works it: by the buttons, the display's QR codes and a phone."""

import asyncio
import contextlib
import json
import os
import threading

import aiohttp
import cv2
import numpy as np

from firmware.table.buttons import LOCKOUT, LONG, OWNER
from firmware.virtual.bridge import DISPLAY
from tests.end_to_end.program import serving
from tests.end_to_end.skipping_clock import SKIPPING_CLOCK
from tests.firmware.sidecar.night import TIMEOUT

# So that no test opens a port to the machine's own network, or takes one that is in use.
ON_LOOPBACK = '# Ours\n[scoreboard]\nhost = "127.0.0.1"  # not the network\nport = 0\n'


class RemoteTray:
    """The virtual tray's buttons and display, through its own socket. It must run on `SKIPPING_CLOCK`."""

    def __init__(self, url):
        self.words, self.buttons, self.display = "", [], None
        self._changed = threading.Condition()
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._listen(url))
        self._thread = threading.Thread(target=self._loop.run_until_complete, args=(self._task,), daemon=True)
        self._thread.start()
        self.until(lambda: self.words)

    async def _listen(self, url):
        with contextlib.suppress(asyncio.CancelledError):
            async with (
                aiohttp.ClientSession() as session,
                session.ws_connect(f"{url}live", origin=url.rstrip("/")) as self._socket,
            ):
                async for message in self._socket:
                    with self._changed:
                        self._take(message.data)
                        self._changed.notify_all()

    def _take(self, data):
        if isinstance(data, bytes):
            self.display = data[1:] if data.startswith(DISPLAY) else self.display
        elif said := json.loads(data).get("words"):
            self.words, self.buttons = said["screen"], said["buttons"]

    def close(self):
        self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join()
        self._loop.close()

    def send(self, **message):
        asyncio.run_coroutine_threadsafe(self._socket.send_json(message), self._loop).result()

    def until(self, wanted):
        with self._changed:
            found = self._changed.wait_for(wanted, 2 * TIMEOUT)
        assert found, f"the display says: {self.words}"
        return found

    def says(self, words):
        self.until(lambda: words in self.words)

    def wait(self, seconds):
        self.send(do="wait", seconds=seconds)

    def hold(self, *buttons, until):
        self.wait(LOCKOUT)  # or it could be taken for a bounce of the last press
        for name in buttons:
            self.send(do="button", name=name, down=True)
        self.wait(OWNER if len(buttons) > 1 else LONG)
        self.says(until)
        for name in buttons:
            self.send(do="button", name=name, down=False)

    def press(self, name, pause=LOCKOUT + 0.1):
        """After a look at the display, as long as a button rests."""
        self.wait(pause)
        before = self.words
        self.send(do="button", name=name, down=True)
        self.send(do="button", name=name, down=False)
        self.until(lambda: self.words != before)

    def choose(self, *labels):
        for label in labels:
            for pause in (LOCKOUT + 0.1, *[0.1] * 14):  # "Next" keeps its meaning, so it does not rest again
                if self.words.partition(". ")[2].startswith(label):
                    break
                self.press("hold", pause)
            self.press("pass")

    def close_menus(self):
        while self.buttons[2] == "Back":
            self.press("end_turn")

    def owners_menu(self, pin=""):
        self.close_menus()
        self.hold("hold", "pass", until="Owner's menu")
        if pin:
            self.choose("Enter the PIN", *pin)
            self.says("Owner's menu. Calibrate")

    def scan(self, wanted):
        """The text of a QR code on the display."""

        def read():
            picture = cv2.imdecode(np.frombuffer(self.display, np.uint8), cv2.IMREAD_GRAYSCALE)
            larger = (cv2.resize(picture, None, fx=zoom, fy=zoom) for zoom in (3, 2, 4))
            scanners = cv2.QRCodeDetector(), cv2.QRCodeDetectorAruco()  # the first misses a rare code
            texts = (scanner.detectAndDecode(each)[0] for each in larger for scanner in scanners)
            return next((text for text in texts if wanted in text), None)

        return self.until(lambda: self.display and read())

    def owners_code(self, pin=""):
        self.owners_menu(pin)
        self.choose("Owner's page")
        return self.scan("/owner#")


@contextlib.contextmanager
def new_tray(data, *words, system=None, settings=ON_LOOPBACK):
    data.mkdir(exist_ok=True)
    if settings and not (data / "settings.toml").exists():
        (data / "settings.toml").write_text(settings)
    environment = {**os.environ, "DICETRAY_SYSTEM_BUS": system.bus.address if system else ""}
    with (
        serving(data, *words, program=SKIPPING_CLOCK, env=environment) as program,
        contextlib.closing(RemoteTray(program.url)) as tray,
    ):
        yield tray
