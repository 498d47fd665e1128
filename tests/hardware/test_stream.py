import contextlib
import os
import re
import ssl
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware.cli import main
from hardware.camera import open_camera, shown_source, stream
from hardware.camera.stream_diagnosis import explain
from hardware.camera_source import without_addresses
from hardware.errors import CameraError
from hardware.settings import CameraSettings
from tests.firmware.sidecar.night import free_port
from tests.hardware.phone import Phone, grey
from tests.needs import need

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
        with pytest.raises(CameraError, match=r"has stopped: http://127.0.0.1:\d+ sends no picture"):
            list(camera)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (("hunter2", "hunter3"), "refuses the password"),
        ((f"{LOGIN}@", ""), "wants a password"),
        ((f"http://{LOGIN}@", "rtsp://"), "wants a password"),
        (("http://ann:hunter2", "rtsp://ann:hunter3"), "refuses the password"),
        (("video", ""), "is a web page: .* the address of its video"),
        (("video", "missing"), "no video at that path"),
        (("/video", "0000/video"), "mistyped"),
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


@pytest.mark.parametrize("scheme", ["http", "rtsp"])
def test_a_stream_that_is_not_there_is_told_apart(scheme):
    with pytest.raises(CameraError, match=r"not there: nothing answers at \w+://127.0.0.1:\d+\. "):
        open_camera(f"{scheme}://{LOGIN}@127.0.0.1:{free_port()}/video")


@given(st.sampled_from([b"", b"HTTP/1.1 ", b"RTSP/1.0 40"]), st.binary(max_size=40), st.booleans())
def test_whatever_a_camera_answers_is_explained_in_one_line_of_our_own(start, rest, has_login):
    assert re.fullmatch(r"[ -~]*NAME[ -~]*", explain(start + rest, "NAME", has_login=has_login))


PLACES = [
    "rtsp://ann:{}@10.0.0.7:554/live",
    "http://10.0.0.7:554/videostream.cgi?loginuse=ann&loginpas={}",
    "http://10.0.0.7:554/?u=ann&p={}",
    "rtsp://10.0.0.7:554/user=ann_password={}_channel=1",
    "rtsps://10.0.0.7:554/{}",
    "rtsp:/10.0.0.7:554/{}",
    "10.0.0.7:554/{}",
    "ann:{}@10.0.0.7:554",
]


@given(st.sampled_from(PLACES), st.text("@/:?#&= .'x1", max_size=4), st.text("@/:?#&= .'x1", max_size=4))
def test_only_scheme_host_and_port_are_shown_wherever_the_password_is(place, before, after):
    address = place.format(f"{before}hunter2{after}")
    assert re.fullmatch(r"(\w+://)?(10\.0\.0\.7:554|•••|rtsp)", shown_source(address))


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("password", ["hunter2", "my hunter2", "1/hunter2", "a@hunter2"])
def test_an_address_is_cut_out_of_a_line_of_text(place, password):
    cleaned = without_addresses(f"No camera: {place.format(password)} sends no picture\nNext line")
    assert "hunter2" not in cleaned and cleaned.startswith("No camera: ") and cleaned.endswith("\nNext line")


def test_other_names_and_text_are_left_alone():
    for name in (
        "pi",
        "0",
        "videos/ann@home.mp4",
        r"C:\videos\ann@home.mp4",
        "C:/a.mp4",
        "http://127.0.0.1:8080",
    ):
        assert shown_source(name) == name
    text = (
        'Start it with http:// or rtsp://. Waiting for mqtt://bar:1883 (refused).\n  File "/opt/a.py", line 3'
    )
    assert without_addresses(text) == text


@pytest.mark.parametrize("words", [[], ["watch"], ["watch", "--json"], ["read"], ["replay"], ["games"]])
def test_an_address_in_the_wrong_place_is_not_echoed(words, capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("DICETRAY_DATA", str(tmp_path))
    with contextlib.suppress(SystemExit):
        main([*words, "rtsp://127.0.0.1:9/live?p=hunter2"])
    said = "".join(capsys.readouterr())
    assert "127.0.0.1" in said and "hunter2" not in said


def test_a_phone_that_is_turned_is_noticed_and_not_squashed():
    with Phone(grey(40)) as phone:
        with open_camera(phone.address()) as camera:
            camera.read()
            phone.picture = grey(200, (240, 320))
            with pytest.raises(CameraError, match="changed size"):
                while camera.read().picture.mean() < 100:
                    pass
        with open_camera(phone.address()) as camera:
            assert camera.read().picture.shape == (320, 240, 3)


def test_a_certificate_that_the_app_signed_itself_is_named_as_the_cause(tmp_path):
    need("openssl")
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=phone"
    files = [tmp_path / "certificate.pem", tmp_path / "key.pem"]
    subprocess.run([*request.split(), "-out", files[0], "-keyout", files[1]], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(*files)
    with Phone(grey(40), tls=tls) as phone, pytest.raises(CameraError, match="certificate is not trusted"):
        open_camera(phone.address("https"))


def test_ffmpeg_adds_nothing_to_the_explanation(tmp_path):
    """In a process of its own, as FFmpeg's log level is fixed by whatever uses it first."""
    environment = {name: value for name, value in os.environ.items() if "LOG" not in name}
    with Phone(grey(40), LOGIN) as phone:
        words = ["play", "cargo", "--players", "Ann,Bob", "--headless", "--data", tmp_path, "--camera"]
        command = [sys.executable, "-m", "firmware", *words, phone.address().replace("video", "")]
        done = subprocess.run(command, env=environment, cwd=PROJECT, capture_output=True, text=True)
    (line,) = (done.stdout + done.stderr).splitlines()
    assert done.returncode == 1 and "the address of its video" in line and "hunter" not in line
