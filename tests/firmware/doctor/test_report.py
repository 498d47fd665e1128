import json
import logging
import zipfile
from pathlib import Path

import numpy as np
import pytest

from firmware.cli import main
from firmware.doctor import bug_report
from firmware.log import MOVES, log_to_file
from firmware.store.clips import save_correction
from tests.firmware.store.history import fill

CALIBRATION = Path(__file__).parents[2] / "vision/calibration/samples/calibration-v1.json"
SETTINGS = """[table]
name = "The Snug"
[mqtt]
broker = "mqtt://landlord:hunter2@cellar.example"
username = "barstaff"
password = "s3cret word"
"""


def reported(data, *options):
    assert main(["report", str(data / "report.zip"), "--data", str(data), *options]) == 0
    with zipfile.ZipFile(data / "report.zip") as archive:
        return {name: archive.read(name).decode(errors="replace") for name in archive.namelist()}


def test_a_report_has_what_a_bug_needs_and_nothing_private(tmp_path):
    fill(tmp_path, 3)
    (tmp_path / "settings.toml").write_text(SETTINGS)
    save_correction(tmp_path, np.zeros((9, 9, 3), np.uint8), [1], [2], cut=True)
    with log_to_file(tmp_path, "tray"):
        logging.getLogger(MOVES).warning("Since Removed: roll 1 2 3")
        logging.getLogger("firmware").warning("It is not ZOË's turn at The Snug, says cellar.example")
    held = reported(tmp_path)
    assert "numpy" in held["versions.txt"] and "3 stored" in held["doctor.txt"]
    assert "It is not (hidden)'s turn" in held["log/tray.log"]
    assert "camera.fps = 30" in held["settings.txt"] and "corrections/0001-read-1-was-2.tray.jpg" in held
    for private in ("zoë", "snug", "landlord", "hunter2", "cellar", "barstaff", "s3cret", "removed"):
        assert private not in "".join(held.values()).lower()


@pytest.mark.parametrize("line", ['pasword = "s3cret"', 'password = "s3cret', "s3cret = 1", "s3cret"])
def test_a_mistake_in_the_settings_gives_no_password_away(tmp_path, line):
    (tmp_path / "settings.toml").write_text(f"[mqtt]\n{line}\n")
    held = reported(tmp_path)
    assert "line 2" in held["doctor.txt"] and "s3cret" not in "".join(held.values())


def test_addresses_in_an_old_log_and_an_old_calibration_are_cut_short(tmp_path):
    address = "http://•••@10.0.0.7:81/videostream.cgi?loginuse=ann&loginpas=hunter2"
    (tmp_path / "log").mkdir()
    (tmp_path / "log" / "tray.log.1").write_text(f"No camera: {address} sends no picture\n", "utf-8")
    (tmp_path / "calibration.json").write_text(CALIBRATION.read_text().replace('"pi"', json.dumps(address)))
    held = reported(tmp_path)
    assert "No camera: http://10.0.0.7:81" in held["log/tray.log.1"]
    assert json.loads(held["calibration.json"])["source"] == "" and "hunter2" not in "".join(held.values())


def add_clips(data, labels):
    (data / "clips").mkdir()
    for label in labels:
        (data / "clips" / label["file"]).write_bytes(bytes(100))
    (data / "clips" / "labels.jsonl").write_text("".join(f"{json.dumps(label)}\n" for label in labels))


def pictures(held):
    return {name.partition("/")[2] for name in held if name.endswith((".avi", ".jpg"))}


def test_only_the_newest_clips_go_in_with_their_labels(tmp_path, monkeypatch):
    monkeypatch.setattr(bug_report, "MOST_PICTURE_BYTES", 150)
    add_clips(tmp_path, [{"file": "0001.avi", "cut": True}, newest := {"file": "0002.avi", "cut": True}])
    held = reported(tmp_path)
    assert (pictures(held), json.loads(held["clips/labels.jsonl"])) == ({"0002.avi"}, newest)


def test_what_may_show_more_than_the_tray_goes_in_only_when_asked_for(tmp_path, capsys):
    add_clips(tmp_path, [{"file": "0001.avi"}, {"file": "0002.avi", "cut": True}])
    for cut in (False, True):
        save_correction(tmp_path, np.zeros((9, 9, 3), np.uint8), [1], [2], cut=cut)
    safe = {"0002.avi", "0002-read-1-was-2.tray.jpg"}
    assert pictures(reported(tmp_path)) == safe and "Left out: 2" in capsys.readouterr().out
    assert pictures(reported(tmp_path, "--uncut")) == {*safe, "0001.avi", "0001-read-1-was-2.jpg"}
