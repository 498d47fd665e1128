import logging
import zipfile

import numpy as np
import pytest

from firmware.cli import main
from firmware.doctor import report
from firmware.setup.log import MOVES, keep_log
from firmware.store.corrections import keep_correction
from tests.firmware.store.history import fill

SETTINGS = """[table]
name = "The Snug"
[mqtt]
broker = "mqtt://landlord:hunter2@cellar.example"
username = "barstaff"
password = "s3cret word"
"""


def reported(data):
    assert main(["report", str(data / "report.zip"), "--data", str(data)]) == 0
    with zipfile.ZipFile(data / "report.zip") as archive:
        return {name: archive.read(name).decode(errors="replace") for name in archive.namelist()}


def test_a_report_has_what_a_bug_needs_and_nothing_private(tmp_path):
    fill(tmp_path, 3)
    (tmp_path / "settings.toml").write_text(SETTINGS)
    keep_correction(tmp_path, np.zeros((9, 9, 3), np.uint8), [1], [2])
    with keep_log(tmp_path, "tray"):
        logging.getLogger(MOVES).warning("Since Removed: roll 1 2 3")
        logging.getLogger("firmware").warning("It is not ZOË's turn at The Snug, says cellar.example")
    held = reported(tmp_path)
    assert "numpy" in held["versions.txt"] and "3 stored" in held["doctor.txt"]
    assert "It is not (hidden)'s turn" in held["log/tray.log"]
    assert "camera.fps = 30" in held["settings.txt"] and "corrections/0001-read-1-was-2.jpg" in held
    for private in ("zoë", "snug", "landlord", "hunter2", "cellar", "barstaff", "s3cret", "removed"):
        assert private not in "".join(held.values()).lower()


@pytest.mark.parametrize("line", ['pasword = "s3cret"', 'password = "s3cret', "s3cret = 1", "s3cret"])
def test_a_mistake_in_the_settings_gives_no_password_away(tmp_path, line):
    (tmp_path / "settings.toml").write_text(f"[mqtt]\n{line}\n")
    held = reported(tmp_path)
    assert "line 2" in held["doctor.txt"] and "s3cret" not in "".join(held.values())


def test_only_the_newest_clips_go_in_with_their_labels(tmp_path, monkeypatch):
    monkeypatch.setattr(report, "MOST_FILM", 250)
    (tmp_path / "clips").mkdir()
    for name in ("0001.avi", "0002.avi", "labels.jsonl"):
        (tmp_path / "clips" / name).write_bytes(bytes(100))
    assert {name for name in reported(tmp_path) if "clips" in name} == {
        "clips/0002.avi",
        "clips/labels.jsonl",
    }
