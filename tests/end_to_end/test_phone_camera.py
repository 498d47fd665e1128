import contextlib
import subprocess

import pytest

from firmware.runtime.camera_feed import CameraFeed, checked_sources
from firmware.table.events import CameraLost
from hardware.settings import CameraSettings
from tests.end_to_end.every_frame import EVERY_FRAME, STREAM_FPS
from tests.firmware.sidecar.night import Inbox
from tests.hardware.phone import Phone, grey
from vision.render.tray import SimulatedTray

pytestmark = pytest.mark.slow

LOGIN = "ann:hunter2"


class Frames(Inbox):
    lit = True
    begin = see = Inbox.put


def test_a_phone_that_goes_away_is_found_again(caplog):
    frames, events = Frames(), Inbox()
    with contextlib.ExitStack() as stack:
        with Phone(grey(40), LOGIN) as phone:
            sources = checked_sources(stack, [phone.address()], CameraSettings())
            stack.enter_context(contextlib.closing(CameraFeed(sources.openers, frames, events.put))).start()
            frames.wait_for(lambda frame: isinstance(frame, tuple))
        assert events.wait_for() == CameraLost("The camera's stream has stopped")
        with Phone(grey(200), LOGIN, phone.port):
            frames.wait_for(lambda frame: isinstance(frame, tuple) and frame.picture.mean() > 150)
    assert "127.0.0.1" in caplog.text and "hunter2" not in caplog.text


def test_a_throw_in_a_stream_is_scored(tmp_path):
    tray = SimulatedTray(seed=1)
    tray.wait(0.5)
    tray.throw([1, 2, 2, 5, 6])
    video = [picture for picture, _ in tray.film(fps=STREAM_FPS)]
    with Phone(login=LOGIN, video=lambda: video.pop(0) if len(video) > 1 else video[0]) as phone:
        words = ["play", "cargo", "--players", "Ann,Bob", "--headless", "--camera", phone.address()]
        with subprocess.Popen(
            [*EVERY_FRAME, *words, "--data", tmp_path],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ) as program:
            try:
                said = program.stdout.readline()
            finally:
                program.terminate()
    assert said.startswith("Ann: roll 1 2 2 5 6")
    assert not any(b"hunter2" in file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
