import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.camera import open_camera, shown_source, stream
from hardware.errors import CameraError
from hardware.settings import CameraSettings
from tests.hardware.phone import Phone, grey

LOGIN = "ann:hunter2"
PROJECT = Path(__file__).resolve().parents[2]


def after_sending(phone, frames):
    while phone.sent.acquire(blocking=False):
        pass
    for _ in range(frames):
        assert phone.sent.acquire(timeout=30)


@pytest.mark.parametrize("scheme", ["http", "rtsp", "HTTP"])
def test_a_reader_that_falls_behind_gets_the_newest_frame(scheme):
    with Phone(grey(40), LOGIN) as phone, open_camera(phone.address(scheme)) as camera:
        first = camera.read()
        assert camera.live and first.picture.mean() == pytest.approx(40, abs=15)
        after_sending(phone, 10)
        phone.picture = grey(200)
        after_sending(phone, 20)
        second = camera.read()
        assert second.picture.mean() == pytest.approx(200, abs=15) and second.time > first.time


def test_a_large_picture_is_shrunk_and_can_be_turned():
    picture = grey(0, (1920, 1080))
    picture[:540] = 250
    with Phone(picture) as phone, open_camera(phone.address(), CameraSettings(upside_down=True)) as camera:
        seen = camera.read().picture
    assert seen.shape == (720, 1280, 3) and seen[0, 0, 0] < 20 < 230 < seen[-1, 0, 0]


def test_a_stream_that_freezes_is_an_error_with_no_password_in_it(monkeypatch):
    with Phone(grey(40), LOGIN) as phone, open_camera(phone.address()) as camera:
        camera.read()
        monkeypatch.setattr(stream, "SILENCE", 0.2)
        phone.frozen = True
        with pytest.raises(
            CameraError, match=r"has stopped: http://•••@127.0.0.1:\d+/video sends no picture"
        ):
            list(camera)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (("hunter2", "hunter3"), "with any password"),
        (("video", ""), "the address of its video"),
        (("video", "photo.jpg"), "is one picture"),
        (("http", "htp"), "start it with http://"),
        (("http://", ""), "start it with http://"),
    ],
)
def test_a_wrong_address_is_explained_without_its_password(change, reason, capfd):
    with (
        Phone(grey(40), LOGIN) as phone,
        pytest.raises(CameraError, match=reason) as error,
        open_camera(phone.address().replace(*change)) as camera,
    ):
        list(camera)
    assert "hunter" not in "".join([str(error.value), *capfd.readouterr()])


@given(st.text(max_size=12))
def test_no_password_is_shown_whatever_is_in_it(password):
    assert shown_source(f"rtsp://ann:{password}@127.0.0.1/live") == "rtsp://•••@127.0.0.1/live"


def test_a_password_in_the_query_is_hidden_and_other_names_are_left_alone():
    assert (
        shown_source("http://127.0.0.1/v?user=a&pwd=b&size=2") == "http://127.0.0.1/v?user=a&pwd=•••&size=2"
    )
    for name in ("pi", "0", "films/ann@home.mp4", r"C:\films\ann@home.mp4", "http://127.0.0.1:8080/video"):
        assert shown_source(name) == name


def test_ffmpeg_adds_nothing_to_the_explanation(tmp_path):
    """In a process of its own, as FFmpeg's log level is fixed by whatever uses it first."""
    environment = {name: value for name, value in os.environ.items() if "LOG" not in name}
    with Phone(grey(40), LOGIN) as phone:
        words = ["play", "cargo", "--players", "Ann,Bob", "--headless", "--data", tmp_path, "--camera"]
        command = [sys.executable, "-m", "firmware", *words, phone.address().replace("video", "")]
        done = subprocess.run(command, env=environment, cwd=PROJECT, capture_output=True, text=True)
    (line,) = (done.stdout + done.stderr).splitlines()
    assert done.returncode == 1 and "the address of its video" in line and "hunter" not in line
