import shutil
import subprocess
from types import SimpleNamespace

import cv2
import pytest

from firmware.cli import main
from firmware.doctor import system
from firmware.doctor.finding import Verdict


@pytest.mark.parametrize(
    ("answer", "verdict", "words"),
    [
        ("throttled=0x0\n", Verdict.OK, "no under-voltage"),
        ("throttled=0x50005\n", Verdict.FAIL, "official supply"),
        ("throttled=0x50000\n", Verdict.FAIL, "under-voltage since boot"),
        ("throttled=0x80000\n", Verdict.WARN, "cool"),
        ("Can't open device file: /dev/vcio\n", Verdict.WARN, "`video` group"),
    ],
)
def test_power(monkeypatch, answer, verdict, words):
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: SimpleNamespace(stdout=answer))
    finding = system.check_power()
    assert finding.verdict is verdict
    assert words in finding.detail


def test_an_old_library(monkeypatch):
    real = system.metadata.version
    monkeypatch.setattr(cv2, "__version__", "4.10.0")
    monkeypatch.setattr(
        system.metadata, "version", lambda name: "2.0.1" if name == "gpiozero" else real(name)
    )
    (failure,) = (each for each in system.check_versions(None) if each.verdict is Verdict.FAIL)
    assert failure.detail.startswith("gpiozero is 2.0.1, and needs 2.0.1.post3")


def test_a_full_disk_and_one_that_cannot_be_written(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    assert "cannot write in" in system.check_disk(tmp_path / "file/data").detail
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5_000_000))
    assert str(system.check_disk(tmp_path)).startswith("FAIL  disk             only 5 MB free")


def test_the_command_fails_when_a_part_does(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("firmware.commands.doctor.pi_model", lambda: None)
    assert main(["doctor", "--no-questions", "--data", str(tmp_path), "--camera", "97"]) == 1
    printed = capsys.readouterr().out
    assert "FAIL  camera           cannot open webcam 97" in printed
    assert "1 to fix" in printed
