"""The running tray: start-up, memory, idle processor time, and the time from a button to its picture.

Needs Linux, for /proc. Name some of start, page, camera and buttons to run only those.
"""

import asyncio
import contextlib
import os
import queue
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import aiohttp
import numpy as np

from firmware.runtime.assembly import background_executors
from firmware.runtime.camera_feed import CameraFeed
from firmware.store.games import GameStore
from firmware.store.model import Played, Source, Status, StoredMove
from firmware.table.events import ButtonUp
from games import GAMES
from hardware.camera import Camera, Frame
from hardware.display import SIZE
from tests.end_to_end.program import serving
from tests.firmware.rig import Rig, new_game
from tests.firmware.table.players import Players
from tests.firmware.table.pub import END_TURN, HOLD
from tests.firmware.wired_pub import WiredPub
from vision.render.tray import SimulatedTray

FROZEN = ("play", "frozen", "--players", "Ann,Bob", "--seed", 1)
IDLE_SECONDS = 10


def processor_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def share_of_a_core(pid):
    before = processor_seconds(pid)
    time.sleep(IDLE_SECONDS)
    return (processor_seconds(pid) - before) / IDLE_SECONDS


async def visit(url, throws=0):
    """Until the page has both its pictures, and then has watched so many throws. Returns their frame rate."""
    async with aiohttp.ClientSession() as client, client.ws_connect(url + "live") as link:
        canvases, gaps = set(), []
        while len(canvases) < 2:
            if isinstance(data := (await link.receive()).data, bytes):
                canvases.add(data[0])
        for _ in range(throws):
            await link.send_json({"do": "throw"})
            times = []
            with contextlib.suppress(TimeoutError):
                while True:
                    if (await link.receive(timeout=1.5)).data[0] == 0:
                        times.append(time.perf_counter())
            gaps += list(np.diff(times))
        return 1 / statistics.mean(gaps) if gaps else None


def start_up(data):
    began = time.perf_counter()
    with serving(data) as tray:
        asyncio.run(visit(tray.url))
        return time.perf_counter() - began


def imports_alone():
    began = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import aiohttp.web, cv2, gpiozero, PIL.Image"], check=True)
    return time.perf_counter() - began


def measure_start_up(folder):
    lines = ("roll 1 2 3 5 6", "roll 2 3 4", "roll 1 4", "roll 3")
    moves = tuple(StoredMove(line, Source.CAMERA) for line in lines)
    with GameStore(folder / "full") as store:
        store.add_all([(Played("plus-minus", ("Ann",), {"rounds": "1"}, moves, Status.OVER), 0.0)] * 100_000)
    runs = [(imports_alone(), start_up(folder / "empty"), start_up(folder / "full")) for _ in range(5)]
    imports, empty, full = np.median(runs, axis=0)
    print(
        f"start to both pictures on the page: {empty:.2f} s, {empty / imports:.1f}x importing the libraries"
    )
    print(f"with 100,000 stored games: {full:.2f} s, {full / empty:.2f}x")


def measure_the_page(folder):
    with serving(folder / "page", *FROZEN, stderr=subprocess.DEVNULL) as tray:
        print(f"pictures a second during 8 throws: {asyncio.run(visit(tray.url, throws=8)):.0f}")
        status = dict(line.split(":") for line in Path(f"/proc/{tray.pid}/status").read_text().splitlines())
        print(f"peak memory: {int(status['VmHWM'].split()[0]) / 1024:.0f} MB")
        print(f"virtual tray, mid-game and untouched: {share_of_a_core(tray.pid):.1%} of a core")


class StillCamera(Camera):
    """Five dice at rest, 30 times a second, with a sensor's noise."""

    def __init__(self):
        tray = SimulatedTray(seed=1)
        tray.throw(5)
        *_, (picture, _) = tray.film()
        noise = np.random.default_rng(1).normal(0, 2, (7, *picture.shape))
        self.layout, self._pictures, self._count = (
            tray.layout,
            (picture + noise).clip(0, 255).astype(np.uint8),
            0,
        )

    def read(self):
        time.sleep(-time.monotonic() % (1 / 30))
        self._count += 1
        return Frame(self._pictures[self._count % len(self._pictures)], time.monotonic())

    def close(self):
        pass


def measure_a_real_camera(folder):
    camera = StillCamera()

    class RealTime(ThreadedRig):
        layout = camera.layout
        now = property(lambda _: time.monotonic(), lambda *_: None)

    def watch(name, tray):
        with (
            closing(tray.inbox),
            closing(CameraFeed([lambda: camera], tray.scenes, tray.inbox.post)) as feed,
        ):
            feed.start()
            time.sleep(3)
            print(f"30 frames a second, {name}: {share_of_a_core(os.getpid()):.1%} of a core")

    for name, game in (("mid-game and untouched", new_game("frozen")), ("light off", None)):
        with closing(RealTime(folder / name, game)) as rig:
            tray = rig.tray
            if game is None:
                asleep = replace(tray.session.step.table, asleep=True)
                tray.session.step = replace(tray.session.step, table=asleep)
            watcher = threading.Thread(target=watch, args=(name, tray))
            watcher.start()
            tray.run()  # on the thread that opened the store
            watcher.join()


class ThreadedRig(Rig):
    def executors(self, stack):
        return background_executors(stack)


def clocks():
    return np.array([time.perf_counter(), time.process_time()])


class TimedPub(WiredPub):
    """Times each release of a button that changes the picture, to the last byte sent to the display."""

    rig_type = ThreadedRig

    def __init__(self, data, game, samples):
        self._samples, self._committing, self._painted = samples, np.zeros(2), queue.Queue()
        super().__init__(data, game, players=4)
        writer, keep = self.rig.tray.session.writer, self.rig.tray.session.writer.keep
        self.rig.on_picture = lambda: self._painted.put(clocks())

        def timed_keep(played):
            began = clocks()
            changed = keep(played)
            self._committing += clocks() - began
            return changed

        writer.keep = timed_keep
        time.sleep(0.5)  # the display is still being started, and no person presses so soon

    def send(self, event, after=0.0):
        if not isinstance(event, ButtonUp):
            return super().send(event, after)
        self.rig.wait(after)
        with contextlib.suppress(queue.Empty):
            while True:  # let earlier pictures finish
                self._painted.get(timeout=0.03)
        shown, sent, self._committing = self.view.display, self.rig.wires.lcd.bytes_received, np.zeros(2)
        began = clocks()
        super().send(event)
        if self.view.display != shown:
            taken = self._painted.get(timeout=10) - began - self._committing
            self._samples.append((*taken, self._committing[0], self.rig.wires.lcd.bytes_received - sent))
        return None


def measure_buttons(folder):
    samples = []
    for game in GAMES:
        pub = TimedPub(folder / game, game, samples)
        with closing(pub.rig):
            players = Players(pub, 1)
            for deed in range(40):
                if not players.state.over:
                    players.act()
                if deed % 10 == 0:
                    pub.menu()
                    pub.press(*[HOLD] * 8, END_TURN)
    wall, used, committing, sent = np.array(samples).T
    for name, seconds in (("button to picture, commit aside", wall), ("its processor time", used)):
        median, worst = 1000 * np.percentile(seconds, [50, 99])
        print(f"{name}: median {median:.1f} ms, 99th percentile {worst:.1f} ms, of {len(samples)} presses")
    print(f"a commit: median {1000 * np.median(committing[committing > 3e-4]):.1f} ms")
    print(f"sent to the display: median {np.median(sent) / (3 * SIZE[0] * SIZE[1]):.0%} of a whole picture")


PARTS = {
    "start": measure_start_up,
    "page": measure_the_page,
    "camera": measure_a_real_camera,
    "buttons": measure_buttons,
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or PARTS:
            PARTS[name](Path(folder))
