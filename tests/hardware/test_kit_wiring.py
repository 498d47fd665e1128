"""The diagram, the pin table, the default settings and the doctor's advice name the same pins."""

from dataclasses import asdict

import yaml

from firmware.doctor.console import DRIVER_CHANNELS
from hardware.kit.design import KIT
from hardware.pins import mock_pins
from hardware.settings import Pins
from tests.hardware.markdown import table_rows

SOURCE = yaml.safe_load((KIT / "wiring.yml").read_text(encoding="utf-8"))
PI = SOURCE["connectors"]["Pi"]
SIGNALS = dict(zip(PI["pins"], PI["pinlabels"], strict=True))
WIRES = {
    (start, here): (end, there)
    for left, _, right in SOURCE["connections"]
    for start, heres in left.items()
    for end, theres in right.items()
    for here, there in zip(heres, theres, strict=True)
}
PIN_TABLE = table_rows(KIT / "wiring.md", "header pin")
DEFAULTS = {name.rstrip("_"): gpio for name, gpio in asdict(Pins()).items()}


def wired_to(gpio):
    (place,) = (place for place, signal in SIGNALS.items() if signal == f"GPIO{gpio}")
    return WIRES["Pi", place]


def test_the_diagram_labels_the_header_as_it_is():
    header = mock_pins().board_info.headers["J8"].pins
    assert {place: header[place].name for place in SIGNALS} == SIGNALS


def test_the_pin_table_is_the_diagram():
    assert {int(place): (signal, end) for place, signal, end, _ in PIN_TABLE} == {
        place: (signal, " ".join(WIRES["Pi", place])) for place, signal in SIGNALS.items()
    }


def test_the_pin_table_is_the_default_settings():
    named = {setting.strip("`"): signal for _, signal, _, setting in PIN_TABLE if setting}
    assert named == {name: f"GPIO{gpio}" for name, gpio in DEFAULTS.items()}


def test_each_setting_reaches_its_own_part():
    for name in ("hold", "pass", "end_turn"):
        switch = f"{name.replace('_', ' ').upper()} switch"
        assert wired_to(DEFAULTS[name]) == (switch, "NO")
        assert WIRES[switch, "COM"] == ("Minus rail", "GND")
    for name, channel in DRIVER_CHANNELS.items():
        setting = f"{name}_lamp" if f"{name}_lamp" in DEFAULTS else name
        assert wired_to(DEFAULTS[setting]) == ("Driver", f"IN{channel}")
        load, lead = WIRES["Driver", f"OUT{channel}"]
        assert (load.lower().replace(" ", "_"), lead) == (setting, "minus")
        assert WIRES[load, "plus"] == ("Plus rail", "5V")
    display = {"DC": Pins().display_dc, "RESET": Pins().display_reset, "LED": Pins().display_backlight}
    for label, gpio in (display | {"MOSI": 10, "SCK": 11, "CS": 8}).items():
        assert wired_to(gpio) == ("Display", label)


def test_the_drivers_table_is_the_diagram_and_its_currents_add_up():
    driver = SOURCE["connectors"]["Driver"]
    legs = dict(zip(driver["pinlabels"], driver["pins"], strict=True))
    rows = table_rows(KIT / "wiring.md", "output")
    assert [(int(row[1]), row[2]) for row in rows] == [
        (legs[row[0]], WIRES["Driver", row[0]][0]) for row in rows
    ]
    assert f"gives {sum(int(row[5]) for row in rows)} mA" in (KIT / "wiring.md").read_text(encoding="utf-8")
