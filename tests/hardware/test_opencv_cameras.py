import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from hardware.camera import VideoFile, open_camera
from hardware.errors import CameraError
from hardware.settings import CameraSettings

# Made with FFmpeg, from its test card and silence.
SAMPLES = Path(__file__).with_name("samples")


def write_video(path, frames=10, codec="MJPG"):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), 20, (64, 48))
    for index in range(frames):
        writer.write(np.full((48, 64, 3), (200, 100, 4 * index), np.uint8))
    writer.release()
    return path


@pytest.mark.parametrize(("name", "codec"), [("a.avi", "MJPG"), ("dés 1:2 %d.mp4", "mp4v")])
def test_a_file_gives_each_frame_with_its_time(tmp_path, monkeypatch, caplog, name, codec):
    write_video(tmp_path / f"video{name[-4:]}", codec=codec).rename(tmp_path / name)
    monkeypatch.chdir(tmp_path)
    with open_camera(name) as video:
        assert (video.live, video.fps, video.frame_count) == (False, 20, 10)
        frames = list(video)
        assert video.read() is None
    assert [frame.time for frame in frames] == pytest.approx([index / 20 for index in range(10)])
    assert frames[-1].picture[20, 20].tolist() == pytest.approx([200, 100, 36], abs=8)
    assert not caplog.text


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("gone.mp4", None, "does not exist"),
        ("empty.mp4", b"", "is empty"),
        ("junk.mp4", b"\0\0\0\x18ftypmp42" + bytes(500), "is not a video"),
        ("notes.txt", b"roll 1 2 3\n" * 500, "is not a video"),
        ("dice.JPG", b"\xff\xd8", "use `dicetray read`"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, name, content, message):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(CameraError, match=f"{name} .*{message}"):
        open_camera(str(tmp_path / name))


def test_a_video_cut_short_plays_what_it_has_and_says_so(tmp_path, caplog):
    path = write_video(tmp_path / "cut.avi", frames=60)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert 5 < len(list(open_camera(str(path)))) < 40
    assert "cut.avi is cut short" in caplog.text


@pytest.mark.parametrize("name", ["long-sound.mkv", "piped.mkv", "streamable.mp4"])
def test_a_whole_video_is_told_from_one_cut_short(tmp_path, name):
    assert len(list(VideoFile(SAMPLES / name, strict=True))) == 20
    (tmp_path / name).write_bytes((SAMPLES / name).read_bytes()[:-200])
    with VideoFile(tmp_path / name, strict=True) as video:
        assert video.read() is not None
        with pytest.raises(CameraError, match=f"{name} is cut short"):
            list(video)


@pytest.mark.parametrize("name", ["song.mp3", "song.m4a"])
def test_a_song_with_a_cover_is_not_a_video(name):
    with pytest.raises(CameraError, match=f"{name} is not a video"):
        VideoFile(SAMPLES / name)


@pytest.mark.slow
def test_decoders_print_nothing(tmp_path):
    (tmp_path / "junk.mp4").write_bytes(b"\0\0\0\x18ftypmp42" + bytes(500))
    program = (
        "import contextlib, sys, hardware.camera as c, hardware.errors as e\n"
        "for source in sys.argv[1:]:\n"
        "    with contextlib.suppress(e.CameraError): c.open_camera(source)"
    )
    done = subprocess.run([sys.executable, "-c", program, tmp_path / "junk.mp4", "97"], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


@pytest.mark.parametrize("number", ["97", "200", "9" * 30])
def test_a_missing_webcam_gives_advice(number):
    with pytest.raises(CameraError, match=f"cannot open webcam {number}: plug it in"):
        open_camera(number)


def test_a_webcam_rides_out_one_spoilt_frame_but_not_two(monkeypatch):
    picture = np.arange(12, dtype=np.uint8).reshape(2, 2, 3)

    class Capture:
        frames = iter([(False, None), (True, picture), (False, None), (False, None)])
        open = set = release = lambda *_: True

        def read(self):
            return next(self.frames)

    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    with open_camera("0", CameraSettings(upside_down=True)) as webcam:
        assert np.array_equal(webcam.read().picture, picture[::-1, ::-1])
        with pytest.raises(CameraError, match="webcam 0 sends no picture"):
            webcam.read()


@pytest.mark.parametrize(
    ("platform", "backend", "said"),
    [("darwin", cv2.CAP_ANY, "System Settings"), ("win32", cv2.CAP_DSHOW, "Let desktop apps")],
)
def test_other_systems_get_their_quick_back_end_and_their_permission_explained(
    monkeypatch, platform, backend, said
):
    capture = Mock(**{"open.return_value": False})
    monkeypatch.setattr(cv2, "VideoCapture", lambda: capture)
    monkeypatch.setattr(sys, "platform", platform)
    with pytest.raises(CameraError, match=said):
        open_camera("0")
    capture.open.assert_called_once_with(0, backend)


def test_ffmpeg_stays_quiet_in_a_program_that_wrote_a_video_before_it_opened_one(tmp_path):
    program = (
        "import contextlib, cv2; from hardware.camera import VideoFile\n"
        "cv2.VideoWriter('a.avi', cv2.VideoWriter.fourcc(*'MJPG'), 15, (64, 48)).release()\n"
        "with contextlib.suppress(Exception): VideoFile('notes.mp4')"
    )
    (tmp_path / "notes.mp4").write_text("Not a video.")
    environment = {name: value for name, value in os.environ.items() if "LOG" not in name}
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, env=environment, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
