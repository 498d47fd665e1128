"""`dicetray pair` and `dicetray sample`."""

import json
import zipfile
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from benchmarks.labelled import labelled
from benchmarks.videos import Tally, Told, frames_of, scenes_of, sure_throws
from firmware.cli import main
from firmware.devices import invitations
from firmware.store.calibration_file import save_calibration
from firmware.store.pairings import Pairings, Role
from tests.end_to_end.program import video_of
from tests.firmware.devices.paired import on_loopback
from vision.calibration import Calibration
from vision.render.tray import SimulatedTray

CALIBRATION = Path(__file__).parents[2] / "vision/calibration/samples/calibration-v1.json"
BLOCKS = {"█": (255, 255), "▀": (255, 0), "▄": (0, 255), " ": (0, 0)}


def scanned(text):
    """As a phone reads a terminal with light letters."""
    rows = [
        [BLOCKS[each] for each in line]
        for line in text.splitlines()
        if "█" in line and not line.strip("".join(BLOCKS))
    ]
    modules = np.array(rows, np.uint8).transpose(0, 2, 1).reshape(2 * len(rows), -1)
    picture = np.pad(np.kron(modules[:-1], np.ones((6, 6), np.uint8)), 12, constant_values=255)
    scanners = cv2.QRCodeDetector(), cv2.QRCodeDetectorAruco()
    return max(scanner.detectAndDecode(picture)[0] for scanner in scanners)


def test_pair_prints_a_code_that_scans_and_forget_unpairs(tmp_path, capsys):
    port, pairings = on_loopback(tmp_path), Pairings(tmp_path)
    assert main(["pair", "tablet", "--data", str(tmp_path)]) == 0
    page, code = scanned(capsys.readouterr().out).split("#")
    assert page == f"https://127.0.0.1:{port}/console"
    token = pairings.pair(Role.CONSOLE, code)
    assert main(["pair", "tablet", "--forget", "--data", str(tmp_path)]) == 0
    assert capsys.readouterr().out == "Unpaired 1 tablet.\n" and not pairings.admits(Role.CONSOLE, token)


@pytest.mark.parametrize(
    ("device", "setting"), [("tablet", 'kind = "screen"'), ("phone", 'source = "phone"')]
)
def test_the_wired_kit_says_which_setting_a_device_needs(tmp_path, capsys, monkeypatch, device, setting):
    monkeypatch.setattr(invitations, "pi_model", lambda: "Raspberry Pi 5")
    assert main(["pair", device, "--data", str(tmp_path)]) == 1
    assert setting in capsys.readouterr().err


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    return str(video_of(tmp_path_factory.mktemp("video") / "throw.avi", [2, 3, 6]))


def sample(folder, video, *words):
    return main(
        ["sample", str(folder / "throws.zip"), "--camera", video, "--data", str(folder / "data"), *words]
    )


def unpacked(folder):
    with zipfile.ZipFile(folder / "throws.zip") as archive:
        archive.extractall(folder / "sample")
    ((path, label),) = labelled([folder / "sample"])
    return list(frames_of(path)), label


def test_the_whole_picture_is_kept_only_after_saying_so(tmp_path, capsys, monkeypatch):
    assert sample(tmp_path, "0") == 1
    assert "the whole picture is kept" in capsys.readouterr().err
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda _: "n")
    assert sample(tmp_path, "0") == 1
    assert "the whole picture is kept" in capsys.readouterr().out and not (tmp_path / "throws.zip").exists()


def test_a_folder_that_is_not_there_is_refused_before_the_recording(tmp_path, capsys):
    assert sample(tmp_path / "absent", "0", "--uncut") == 1
    assert "Cannot write in" in capsys.readouterr().err


@pytest.mark.slow
def test_a_sample_is_cut_to_the_tray_and_the_benchmark_scores_it(tmp_path, video, reader, capsys):
    stored = Calibration.from_json(CALIBRATION.read_bytes())
    middle = ((0.2, 0.0), (0.85, 0.0), (0.85, 0.56), (0.2, 0.56))
    layout = replace(SimulatedTray(seed=1).layout, felt=middle, rail=None)
    save_calibration(tmp_path / "data", replace(stored, layout=layout, source=video))
    assert sample(tmp_path, video) == 0
    assert "2 3 6" in capsys.readouterr().out
    frames, label = unpacked(tmp_path)
    assert (label["version"], label["cut"], label["frames"]) == (1, True, len(frames))
    assert max(picture.shape[0] / picture.shape[1] for picture, _ in frames) > 0.7  # the camera's is 0.56
    tally = Tally()
    tally.add("sample", label, sure_throws(scenes_of(frames, reader, label["die_size"])))
    assert str(tally).startswith("1 of 1 right, 0 invented") and label["throws"][0]["dice"] == [2, 3, 6]


@pytest.mark.slow
def test_a_sample_ends_on_time(tmp_path, video):
    assert sample(tmp_path, video, "--uncut", "--seconds", "1") == 0
    frames, label = unpacked(tmp_path)
    assert (len(frames), frames[0][0].shape, label["cut"]) == (15, (576, 1024, 3), False)


def test_a_version_1_label_is_scored():
    label = json.loads(Path(__file__).with_name("samples").joinpath("sample-version-1.jsonl").read_text())
    tally = Tally()
    tally.add("sample", label, [Told(each["frame"], each["dice"]) for each in label["readings"]])
    assert str(tally).startswith("1 of 1 right, 0 invented")
