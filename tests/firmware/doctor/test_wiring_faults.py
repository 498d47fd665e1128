"""A simulated person looks at simulated parts, which are wired rightly but for the fault planted."""

import re
from dataclasses import asdict

import pytest

from firmware.doctor import checklist, console
from firmware.doctor.checklist import Build, examine
from firmware.doctor.finding import Verdict, ok, skipped
from hardware.errors import CameraError, HardwareError
from hardware.pins import mock_pins
from hardware.settings import Pins
from hardware.virtual_lcd import VirtualLcd

LAMPS = ("hold_lamp", "pass_lamp", "end_turn_lamp", "green_lamp", "amber_lamp")
LOOSE = 21  # a pin that nothing uses


class Bench:
    def __init__(self, always_on=False, one_note=False, glass=lambda picture: picture, specks=False, **wires):
        self.factory = mock_pins()
        self.wires = {name.rstrip("_"): gpio for name, gpio in asdict(Pins()).items()} | wires
        self.lcd = VirtualLcd(Pins(display_dc=self.wires["display_dc"]), self.factory)
        self.always_on, self.one_note, self.glass, self.specks = always_on, one_note, glass, specks

    def pin(self, name):
        return self.factory.pin(self.wires[name])

    def tell(self, request):
        pin = self.pin(request[6:-1].lower().replace(" ", "_"))
        pin.drive_low()
        pin.drive_high()

    def confirms(self, question):
        lit = [lamp for lamp in LAMPS if self.pin(lamp).state]
        if lamp := re.match(r"Is the (.* lamp) lit", question):
            return lit == [lamp[1].lower().replace(" ", "_")]
        seen = self.glass(self.lcd.picture())
        answers = {
            "lamps and the light off": not (lit or self.always_on),
            "light over the tray": self.pin("light").state,
            "steady note": self.pin("piezo").state,
            "higher now": self.pin("piezo").frequency == 1320 and not self.one_note,
            "display lit": self.pin("display_backlight").state,
            "three bars": len(seen.getcolors()) == 5,
            "specks": not self.specks,
            "background black": seen.getpixel((2, 2)) == (0, 0, 0),
            "point up": seen.getpixel((160, 60)) == (255, 255, 255),
            "left red": seen.getpixel((60, 170)) == (255, 0, 0),
            "five dice": False,
        }
        (answer,) = (answer for words, answer in answers.items() if words in question)
        return bool(answer)


@pytest.fixture(autouse=True)
def only_the_wiring(monkeypatch):
    monkeypatch.setattr(console, "TIMEOUT", 0)
    monkeypatch.setattr(checklist, "check_reader", lambda _: skipped("reader"))
    monkeypatch.setattr(checklist, "check_power", lambda: skipped("power"))


def examined(bench, data, helped=True, **parts):
    parts = {"open_pins": lambda: bench.factory, "bus": bench.lcd} | parts
    return list(examine(Build("Raspberry Pi 5", None, **parts), data, bench if helped else None))


def failures(findings):
    return {finding.part: finding.detail for finding in findings if finding.verdict is Verdict.FAIL}


@pytest.fixture
def data(tmp_path):
    (tmp_path / "settings.toml").write_text("display.driver = 'st7789'")  # it starts with no pause
    return tmp_path


def test_a_good_build_passes_every_part(data):
    findings = examined(Bench(), data)
    assert failures(findings) == {}
    assert [finding.part for finding in findings if finding.verdict is Verdict.OK] == [
        *(
            "computer",
            "versions",
            "settings",
            "disk",
            "games",
            "display",
            "HOLD button",
            "PASS button",
            "END TURN button",
        ),
        *("HOLD lamp", "PASS lamp", "END TURN lamp", "green lamp", "amber lamp", "light", "piezo"),
    ]


FAULTS = [
    ({"hold": LOOSE}, {"HOLD button": "no press arrived: check its ground wire, and GPIO 5 (header pin 29)"}),
    ({"end_turn": LOOSE}, {"END TURN button": "GPIO 16 (header pin 36), or `end_turn`"}),
    ({"hold": 6, "pass": 5}, {"HOLD button": "arrived as PASS", "PASS button": "belongs on GPIO 6"}),
    ({"hold_lamp": LOOSE}, {"HOLD lamp": "GPIO 17 (header pin 11) to IN1"}),
    ({"pass_lamp": LOOSE}, {"PASS lamp": "GPIO 27 (header pin 13) to IN2"}),
    ({"end_turn_lamp": LOOSE}, {"END TURN lamp": "`end_turn_lamp`"}),
    ({"green_lamp": 26, "amber_lamp": 23}, {"green lamp": "GPIO 23", "amber lamp": "GPIO 26"}),
    ({"always_on": True}, {"lamps": "always on"}),
    ({"light": LOOSE}, {"light": "GPIO 12 (header pin 32) to IN6"}),
    ({"piezo": LOOSE}, {"piezo": "GPIO 13 (header pin 33) to IN7"}),
    ({"one_note": True}, {"piezo": "fit a passive piezo"}),
    ({"display_backlight": LOOSE}, {"display": "LED to GPIO 18 (header pin 12)"}),
    ({"display_dc": LOOSE}, {"display": "DC to GPIO 24 (header pin 18)"}),
    ({"specks": True}, {"display": "`speed_mhz`"}),
    ({"glass": lambda picture: picture.point(lambda level: 255 - level)}, {"display": "`invert`"}),
    ({"glass": lambda picture: picture.rotate(180)}, {"display": "`upside_down`"}),
    (
        {"glass": lambda picture: picture.convert("RGB", (0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0))},
        {"display": "`swap_red_blue`"},
    ),
]


@pytest.mark.parametrize(("fault", "named"), FAULTS, ids=[f"{'+'.join(fault)}" for fault, _ in FAULTS])
def test_names_the_planted_fault_and_no_other(data, fault, named):
    found = failures(examined(Bench(**fault), data))
    assert found.keys() == named.keys()
    for part, words in named.items():
        assert words in found[part]


def test_a_stuck_button_is_found_without_a_person(data):
    bench = Bench()
    bench.pin("pass").drive_high = bench.pin("pass").drive_low

    def no_camera(*_):
        raise CameraError("no Pi camera was found")

    found = failures(examined(bench, data, helped=False, open_camera=no_camera))
    assert found.keys() == {"PASS button", "camera"}
    assert "stuck down" in found["PASS button"]


def test_spi_off_does_not_stop_the_other_checks(data):
    bench = Bench()
    bench.lcd.open = lambda *_: (data / "spidev0.0").open()
    findings = examined(bench, data)
    assert "dtparam=spi=on" in failures(findings)["display"]
    assert ok("piezo") in findings


def test_pins_that_cannot_be_opened(data):
    def refuse():
        raise HardwareError("run as a user in the `gpio` group")

    assert failures(examined(Bench(), data, open_pins=refuse)) == {
        "pins": "run as a user in the `gpio` group"
    }


def test_bad_settings_and_a_damaged_calibration(data):
    (data / "settings.toml").write_text("[pins]\nhold = 6")
    (data / "calibration.json").write_text("[]")
    found = failures(examined(Bench(), data))
    assert found.keys() == {"settings", "calibration"}
    assert "line 2: hold is on GPIO 6" in found["settings"]


def test_a_kit_built_without_lamps_and_piezo_passes_once_the_settings_say_so(data):
    bare = dict.fromkeys((*LAMPS, "piezo"), LOOSE)
    assert all(
        "= false` under [console]" in advice for advice in failures(examined(Bench(**bare), data)).values()
    )
    (data / "settings.toml").write_text(
        "display.driver = 'st7789'\n[console]\nhas_lamps = no\nhas_piezo = no"
    )
    findings = examined(Bench(**bare), data)
    assert failures(findings) == {} and "light" in [finding.part for finding in findings]
    assert not [finding for finding in findings if re.search("lamp|piezo", finding.part)]
