"""`dicetray` and `dicetray play`, as they are typed."""

import os
import re
import signal
import socket
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

from firmware.cli import main
from firmware.launch import tray as launch
from firmware.runtime import scenes
from firmware.runtime.loop import EventLoop
from firmware.store.database import FILE_NAME
from firmware.store.files import exclusive_use
from firmware.store.games import GameStore
from firmware.store.model import Played, Source, StoredMove
from games.records import read_record_file
from hardware.camera.opencv import VideoWriter
from hardware.pins import mock_pins
from tests.end_to_end.program import real_videos, serving, video_of
from vision.render.tray import SimulatedTray

CARGO = ["play", "cargo", "--players", "Ann,Bob"]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    monkeypatch.setenv("DICETRAY_DATA", "data")
    monkeypatch.chdir(tmp_path)


def moves_in(path):
    return [str(move) for move in read_record_file(Path(path)).moves]


@pytest.mark.parametrize(
    ("words", "cause", "advice"),
    [
        (["play", "skittles", "--players", "Ann"], "skittles", "cargo"),
        (["play", "cargo"], "who plays", "--players Ann,Bob"),
        (["play", "cargo", "--players", "Ann"], "not 1", "2 to 5"),
        ([*CARGO, "--rule", "rerol=none"], "rerol", "reroll"),
        ([*CARGO, "--headless"], "no dice", "--camera"),
        (["--camera", "97"], "webcam 97", "plug it in"),
        ([*CARGO, "--camera", "pi"], "Pi camera", "webcam"),
        ([*CARGO, "--headless", "--camera", "gone.mp4"], "gone.mp4 does not exist", "video file"),
        ([*CARGO, "--headless", "--camera", "notes.mp4"], "not a video", "MP4"),
        ([*CARGO, "--record", "no/such.dice"], "no/such.dice", "--record"),
        ([*CARGO, "--camera", "notes.mp4", "--record", "notes.mp4"], "overwrite", "another file"),
    ],
)
def test_a_slip_gets_one_line_with_cause_and_advice_and_begins_no_game(capfd, words, cause, advice):
    Path("notes.mp4").write_text("Not a video.")
    assert main(words) == 1
    (line,) = capfd.readouterr().err.splitlines()
    assert cause in line and advice in line
    assert not Path("data", FILE_NAME).exists()


def test_a_port_in_use_gets_one_line(capfd):
    with socket.create_server(("127.0.0.1", 0)) as other:
        assert main([*CARGO, "--port", str(other.getsockname()[1])]) == 1
    (line,) = capfd.readouterr().err.splitlines()
    assert "is in use" in line and "--port" in line


def test_a_mistake_in_the_settings_gets_one_line(capfd):
    Path("data").mkdir()
    Path("data/settings.toml").write_text("[camera]\nfsp = 20\n")
    assert main([]) == 1
    (line,) = capfd.readouterr().err.splitlines()
    assert "line 2" in line and "fps" in line


@pytest.mark.slow
def test_headless_play_prints_records_and_stores_the_throws_in_its_videos(capsys):
    throws = [[1, 2, 3, 5, 6], [2, 4, 4]]
    videos = [f"--camera={video_of(Path(f'thröw {at}.avi'), dice)}" for at, dice in enumerate(throws)]
    assert (
        main(["play", "Plus-Minus", "--players", "Zoë", "--headless", "--record", "out.dice", *videos]) == 0
    )
    assert moves_in("out.dice") == ["roll 1 2 3 5 6", "roll 2 4 4"]
    first, second, last = capsys.readouterr().out.splitlines()
    assert "Zoë: roll 1 2 3 5 6" in first and "roll 2 4 4" in second and last.startswith("Unfinished")
    with GameStore(Path("data")) as store:
        assert [move.line for move in store.numbered(1).played.moves] == moves_in("out.dice")


@pytest.mark.slow
@pytest.mark.parametrize(("act", "why"), [("place", "seem to have been set down"), ("snatch", "too soon")])
def test_headless_play_stops_at_a_throw_that_it_cannot_score(capfd, act, why):
    tray = SimulatedTray(1, (768, 432))
    tray.wait(0.3)
    getattr(tray, act)([2, 4, 4])
    with VideoWriter(Path("second.avi"), 15) as video:
        for picture, _ in tray.film(15):
            video.write(picture)
    videos = [
        video_of(Path("first.avi"), [1, 2, 3, 5, 6]),
        "second.avi",
        video_of(Path("third.avi"), [1, 1, 5]),
    ]
    game = ["play", "plus-minus", "--players", "Ann", "--headless", "--record", "out.dice"]
    assert main([*game, *(f"--camera={video}" for video in videos)]) == 1
    assert moves_in("out.dice") == ["roll 1 2 3 5 6"]
    (line,) = capfd.readouterr().err.splitlines()
    assert "Ann's throw in second.avi" in line and why in line


@pytest.mark.slow
def test_headless_play_fails_if_the_game_cannot_be_stored(capfd, monkeypatch):
    def full(*_, **__):
        raise OSError("No space left on device")

    monkeypatch.setattr(GameStore, "save", full)
    video = video_of(Path("a.avi"), [1, 2, 3, 5, 6])
    assert (
        main(
            [
                "play",
                "plus-minus",
                "--players",
                "Ann",
                "--headless",
                "--record",
                "out.dice",
                f"--camera={video}",
            ]
        )
        == 1
    )
    assert moves_in("out.dice") == ["roll 1 2 3 5 6"]
    assert "could not be stored" in capfd.readouterr().err


@pytest.mark.slow
def test_a_die_size_reaches_the_tracker_of_each_video(monkeypatch):
    sizes, tracker = [], scenes.Tracker
    monkeypatch.setattr(
        scenes, "Tracker", lambda reader, layout: sizes.append(layout.die_size) or tracker(reader, layout)
    )
    share = SimulatedTray(seed=1).layout.die_size
    videos = [
        f"--camera={video_of(Path(f'{at}.avi'), dice)}"
        for at, dice in enumerate([[1, 1, 3, 4, 6], [2, 3, 5]])
    ]
    game = ["play", "share-the-wealth", "--players", "Ann,Bob", "--headless", "--record", "out.dice"]
    assert main([*game, *videos, "--die-size", str(share * 1152)]) == 0
    assert sizes == pytest.approx([share, share])
    assert moves_in("out.dice") == ["roll 1 1 3 4 6", "keep 1 1", "roll 2 3 5", "keep 5"]


@pytest.mark.real
@pytest.mark.slow
def test_four_real_videos_are_four_players_rolls(shared):
    thrown = real_videos(shared)
    videos = [f"--camera={video}" for video in thrown]
    game = ["play", "first-one-out", "--players", "Red,Blue,Green,Gold"]
    assert main([*game, "--headless", "--record", "out.dice", *videos]) == 0
    assert [move.values for move in read_record_file(Path("out.dice")).moves] == list(thrown.values())


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_tells_systemd_keeps_a_second_copy_out_and_stops_quietly(capfd, stop):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("notify")
        systemd.settimeout(30)
        environment = os.environ | {"NOTIFY_SOCKET": "notify", "WATCHDOG_USEC": "300000"}
        with serving("data", env=environment, stderr=subprocess.PIPE) as tray:
            assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
            assert main(["--port", "0"]) == 1
            tray.send_signal(stop)
            assert (tray.stderr.read(), tray.wait()) == ("", 0)
    (line,) = capfd.readouterr().err.splitlines()
    assert "already using" in line and "--data" in line
    with exclusive_use(Path("data")):
        pass


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["kills", "--kills", "15"], "none lost or doubled"),
        *(
            (["kills", "--kills", "3", "--games", game], "none lost or doubled")
            for game in ("421", "schocken", "bar-dice", "mexico", "shut-the-box")
        ),
        (["night", "--hours", "0.25", "--power-cuts"], "as played"),
    ],
)
def test_a_short_soak(words, said):
    name, *options = words
    soak = subprocess.run(
        [sys.executable, "-m", f"benchmarks.{name}", *options], capture_output=True, text=True
    )
    assert soak.returncode == 0, soak.stdout + soak.stderr
    assert said in soak.stdout


def test_on_a_pi_it_starts_with_no_camera_no_display_and_bad_settings(monkeypatch, caplog):
    warnings = set()

    def run(tray):
        for _ in range(200):
            tray.turn(0.05)
            warnings.update(tray.session.step.table.faults)
            if "camera" in warnings:
                return

    Path("data").mkdir()
    Path("data/settings.toml").write_text("[camera]\nfsp = 20\n")
    monkeypatch.setattr(launch, "pi_model", lambda: "Raspberry Pi 5 Model B")
    monkeypatch.setattr(launch, "pi_pins", mock_pins)
    for absent in ("picamera2", "spidev"):
        monkeypatch.setitem(sys.modules, absent, None)
    monkeypatch.setattr(EventLoop, "run", run)
    assert main([]) == 0
    assert warnings == {"camera", "settings"}
    assert "without the display" in caplog.text


@pytest.mark.slow
def test_the_scoreboard_follows_the_game_being_played():
    Path("data").mkdir()
    Path("data/settings.toml").write_text('[scoreboard]\nhost = "127.0.0.1"\nport = 0\n')
    with serving("data", "play", "cargo", "--players", "Ann,Zoe", "--scoreboard") as tray:
        url = re.search(r"http://\S+", tray.stdout.readline())[0]
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(url + "api/live", timeout=60) as events:
            assert any(b"Zoe" in line for line in events)


@pytest.mark.slow
def test_a_stored_game_against_the_house_is_carried_on_with_its_thinking_done_elsewhere():
    thrown = StoredMove("roll 1 1 2 3 3 4 4 5 5 6", Source.HOUSE)
    with GameStore(Path("data")) as store:
        store.save("a", Played("crunch-time-qb", ("House", "Ann"), moves=(thrown,), house={0: "shark"}))
        with serving("data", stderr=subprocess.PIPE) as tray:
            assert tray.stderr.readline().startswith("House: ")
        assert len(store) == 1 and store.get("a").played.moves[1].source is Source.HOUSE
