"""`dicetray watch` on a camera."""

import contextlib
import itertools
import json
import subprocess

import pytest

from firmware.cli import main
from firmware.launch import standalone_camera
from hardware.camera import Camera, Frame
from hardware.errors import CameraError, CameraPaused
from hardware.pins import mock_pins
from hardware.settings import Pins
from tests.end_to_end.every_frame import EVERY_FRAME
from tests.firmware.devices.paired import Device, jpeg_of, on_loopback, printed_link
from vision.render.tray import SimulatedTray


@pytest.fixture(scope="module")
def throw():
    tray = SimulatedTray(1, (576, 324))
    tray.wait(0.5)
    tray.throw([1, 2, 4])
    return [Frame(picture, 500 + time) for picture, time in tray.film(15)]


class Scripted(Camera):
    def __init__(self, frames, ending):
        self._frames, self._ending = iter(frames), ending

    def read(self):
        if (frame := next(self._frames, None)) is None:
            raise self._ending
        return frame

    def close(self):
        pass


@pytest.mark.slow
def test_a_pause_is_waited_out_and_a_failure_ends_it(throw, tmp_path, monkeypatch, capsys):
    later = [frame._replace(time=frame.time + 100) for frame in throw]
    cameras = [Scripted(throw, CameraPaused("asleep")), Scripted(later, CameraError("unplugged"))]
    monkeypatch.setattr(standalone_camera.TerminalDevices, "open_camera", lambda *_: cameras.pop(0))
    assert main(["watch", "0", "--json", "--data", str(tmp_path)]) == 1
    first, second, failure = map(json.loads, capsys.readouterr().out.splitlines())
    assert first["dice"] == second["dice"] == [1, 2, 4] and first["time"] < 5
    assert (second["frame"] - first["frame"], second["time"] - first["time"]) == (
        len(throw),
        pytest.approx(100),
    )
    assert failure == {"file": "0", "error": "unplugged"}


@pytest.mark.slow
def test_the_test_of_the_dice_takes_a_phone_and_waits_out_its_pause(throw, tmp_path, monkeypatch, capsys):
    cameras = [Scripted(throw, CameraPaused("asleep")), Scripted(throw, KeyboardInterrupt())]
    monkeypatch.setattr(standalone_camera.TerminalDevices, "open_camera", lambda *_: cameras.pop(0))
    assert main(["fairness", "--camera", "phone", "--json", "--data", str(tmp_path)]) == 0
    assert [face["count"] for face in json.loads(capsys.readouterr().out)["faces"]] == [2, 2, 0, 2, 0, 0]


@pytest.mark.slow
def test_the_test_of_the_dice_has_the_kits_light_on(throw, tmp_path, monkeypatch):
    pins, lit = mock_pins(), []

    def open_camera(*_):
        lit.append(pins.pin(Pins().light).state)
        return Scripted(throw[:1], KeyboardInterrupt())

    monkeypatch.setattr(standalone_camera, "pi_model", lambda: "Raspberry Pi 5")
    monkeypatch.setattr(standalone_camera, "pi_pins", lambda: pins)
    monkeypatch.setattr(standalone_camera.TerminalDevices, "open_camera", open_camera)
    assert main(["fairness", "--camera", "pi", "--data", str(tmp_path)]) == 0
    assert lit == [True]


@pytest.mark.parametrize(
    ("words", "said"), [(["99"], "cannot open webcam 99"), (["pi", "a.mp4"], "Camera pi never ends")]
)
def test_a_camera_is_not_taken_for_a_file(words, said, tmp_path, capsys):
    assert main(["watch", *words, "--data", str(tmp_path)]) == 1
    assert said in capsys.readouterr().err


@pytest.mark.slow
def test_a_phones_throw_is_printed_into_a_pipe_as_it_lands(throw, tmp_path):
    on_loopback(tmp_path)
    command = [*EVERY_FRAME, "watch", "phone", "--json", "--data", tmp_path]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as program:
        try:
            with contextlib.closing(Device(printed_link(program.stderr))) as phone:
                assert phone.pair() == 200
                frames = [jpeg_of(frame.picture) for frame in throw]
                video = itertools.chain(frames[:1] * 15, frames, itertools.repeat(frames[-1], 600))
                assert any(answer.get("marks") for answer in phone.film(video, 15))
            assert json.loads(program.stdout.readline())["dice"] == [1, 2, 4]
        finally:
            program.kill()
