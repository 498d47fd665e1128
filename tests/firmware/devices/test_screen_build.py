"""A Pi with no wired parts."""

import sys

import pytest

from firmware.cli import main
from firmware.doctor import checklist
from firmware.doctor.checklist import Build, examine
from firmware.doctor.console import BROWSER_AT_BOOT
from firmware.doctor.finding import Verdict, skipped
from firmware.launch import tray as launch
from firmware.runtime.loop import EventLoop
from firmware.store.pairings import Pairings, Role
from tests.firmware.devices.paired import on_loopback


@pytest.fixture
def screen_build(tmp_path):
    on_loopback(tmp_path)
    with (tmp_path / "settings.toml").open("a") as settings:
        settings.write('kind = "screen"\n[camera]\nsource = "phone"\n')
    return tmp_path


def no_pins():
    raise AssertionError("the pins were opened")


@pytest.mark.slow
def test_the_screen_build_uses_no_pins_and_logs_no_code_and_still_needs_a_pin(
    screen_build, monkeypatch, capsys
):
    tables = []

    def run(loop):
        while not loop.session.step.table.faults:
            loop.turn(0.05)
        tables.append(loop.session.step.table)

    monkeypatch.setattr(launch, "pi_model", lambda: "Raspberry Pi 5 Model B")
    monkeypatch.setattr(launch, "pi_pins", no_pins)
    monkeypatch.setattr(launch, "system_bus", lambda _: None)
    monkeypatch.setitem(sys.modules, "spidev", None)
    monkeypatch.setattr(EventLoop, "run", run)
    assert main(["--data", str(screen_build), "--port", "0"]) == 0
    assert tables[0].faults == {"camera": "Waiting for the phone"} and tables[0].owner.needs_pin
    printed = capsys.readouterr().out
    assert "/console" in printed and "#" not in printed


def test_the_doctor_checks_only_what_the_screen_build_has(screen_build, monkeypatch):
    monkeypatch.setattr(checklist, "check_reader", lambda _: skipped("reader"))
    monkeypatch.setattr(checklist, "check_power", lambda: skipped("power"))

    def failures():
        build = Build("Raspberry Pi 5", None, open_pins=no_pins, root=screen_build)
        return {
            each.part: each.detail
            for each in examine(build, screen_build, None)
            if each.verdict is Verdict.FAIL
        }

    assert "pair tablet" in failures()["console"] and "pair phone" in failures()["camera"]
    pairings = Pairings(screen_build)
    pairings.pair(Role.CAMERA, pairings.new_code(Role.CAMERA))
    (output := screen_build / "sys/class/drm/card1-HDMI-A-1").mkdir(parents=True)
    (output / "status").write_text("connected\n")
    assert list(failures()) == ["console"] and "--screen" in failures()["console"]
    (screen_build / BROWSER_AT_BOOT).parent.mkdir(parents=True)
    (screen_build / BROWSER_AT_BOOT).symlink_to("unit")
    assert failures() == {}
