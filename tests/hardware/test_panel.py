import struct
import sys
from types import SimpleNamespace

import pytest

from hardware.errors import HardwareError
from hardware.panel import LAMPS, Panel
from hardware.pins import HEADER_PLACES, mock_pins, pi_model, pi_pins
from hardware.settings import Pins


@pytest.fixture
def rig():
    factory, events = mock_pins(), []
    panel = Panel(Pins(), factory, lambda *event: events.append(event))
    yield SimpleNamespace(pin=factory.pin, factory=factory, events=events, panel=panel)
    panel.close()


@pytest.mark.parametrize(("button", "gpio"), [("hold", 5), ("pass", 6), ("end_turn", 16)])
def test_a_button_to_ground_reports_both_edges(rig, button, gpio):
    rig.pin(gpio).drive_low()
    assert rig.panel.is_pressed(button)
    rig.pin(gpio).drive_high()
    assert rig.events == [(button, True), (button, False)]


def test_each_lamp_has_its_own_pin(rig):
    gpios = (17, 27, 22, 23, 26)
    for lamp, gpio in zip(LAMPS, gpios, strict=True):
        rig.panel.set_lamps({lamp})
        assert [each for each in (*gpios, 12) if rig.pin(each).state] == [gpio]
    rig.panel.set_light(True)
    assert rig.pin(12).state


@pytest.mark.parametrize(("asked", "played"), [(2000, 2000), (120, 120), (20, 110), (20_000, 7040)])
def test_the_piezo_plays_within_its_range_and_stops(rig, asked, played):
    rig.panel.tone(asked)
    assert (rig.pin(13).frequency, rig.pin(13).state) == (pytest.approx(played), 0.5)
    rig.panel.tone(None)
    assert not rig.pin(13).state


def test_a_failing_listener_does_not_end_the_buttons(caplog):
    factory = mock_pins()
    panel = Panel(Pins(), factory, lambda *_: 1 / 0)
    factory.pin(5).drive_low()
    panel.close()
    assert "a press of hold was lost" in caplog.text


def test_a_pin_in_use_is_named_and_closing_frees_it(rig):
    with pytest.raises(HardwareError, match=r"GPIO 17 \(header pin 11\).*systemctl stop"):
        Panel(Pins(), rig.factory, print)
    rig.panel.set_light(True)
    rig.panel.close()
    assert not rig.pin(12).state
    Panel(Pins(), rig.factory, print).close()


def test_mock_pins_keep_no_history(rig):
    for count in range(100):
        rig.panel.set_light(count % 2 == 0)
    assert len(rig.pin(12).states) <= 2


def test_header_places_agree_with_gpiozero():
    board = mock_pins().board_info
    assert {gpio: next(board.find_pin(gpio))[1].number for gpio in range(2, 28)} == HEADER_PLACES


def test_knows_a_pi_by_its_device_tree(tmp_path):
    assert pi_model(tmp_path) is None
    (tmp_path / "proc/device-tree").mkdir(parents=True)
    (tmp_path / "proc/device-tree/model").write_text("Raspberry Pi 5 Model B Rev 1.0\0")
    assert pi_model(tmp_path) == "Raspberry Pi 5 Model B Rev 1.0"


def test_finds_the_headers_chip_by_its_label_and_has_lgpio_open_no_other(tmp_path, monkeypatch):
    def ioctl(device, _request, _blank):
        return struct.pack("32s32sI", b"gpiochip", device.read(), 54)

    monkeypatch.setattr("fcntl.ioctl", ioctl)
    monkeypatch.setitem(sys.modules, "lgpio", SimpleNamespace(error=LookupError))
    monkeypatch.setitem(sys.modules, "hardware.gpio_header", SimpleNamespace(HeaderPins=lambda chip: chip))
    (tmp_path / "gpiochip0").write_text("gpio-brcmstb@107d508500")
    (tmp_path / "gpiochip4").mkdir()
    with pytest.raises(HardwareError, match="`gpio` group"):
        pi_pins(tmp_path)
    (tmp_path / "gpiochip15").write_text("pinctrl-rp1")
    assert pi_pins(tmp_path) == 15
