import errno
from contextlib import closing, contextmanager

import numpy as np
import pytest
from PIL import Image

from hardware.display import SIZE, Display
from hardware.errors import HardwareError
from hardware.pins import mock_pins
from hardware.settings import DisplaySettings, Pins
from hardware.virtual_lcd import VirtualLcd

NOISE = Image.fromarray(np.random.default_rng(1).integers(0, 256, (240, 320, 3), dtype=np.uint8))
both_drivers = pytest.mark.parametrize("driver", ["ili9341", "st7789"])


@contextmanager
def wired(kind=VirtualLcd, **settings):
    factory = mock_pins()
    lcd = kind(Pins(), factory)
    with closing(Display(DisplaySettings(**settings), Pins(), factory, lcd)) as display:
        yield display, lcd, factory


@both_drivers
def test_the_bytes_sent_are_the_picture_and_then_only_what_changed(driver):
    with wired(driver=driver) as (display, lcd, factory):
        display.show(NOISE)
        assert lcd.picture().tobytes() == NOISE.tobytes()
        assert lcd.is_on
        assert factory.pin(18).state
        assert lcd.max_speed_hz == 32_000_000

        before = lcd.bytes_received
        display.show(NOISE)
        assert lcd.bytes_received == before

        changed = NOISE.copy()
        changed.paste("red", (300, 230, 320, 240))
        display.show(changed)
        assert lcd.picture().tobytes() == changed.tobytes()
        assert lcd.bytes_received - before == 20 * 10 * 3 + 11
    assert not lcd.is_on


def test_settings_turn_the_picture_and_swap_its_colours():
    options = {"upside_down": True, "swap_red_blue": True, "backlight_active_low": True}
    with wired(driver="st7789", **options) as (display, lcd, factory):
        display.show(NOISE)
        assert np.array_equal(lcd.picture(), np.asarray(NOISE)[::-1, ::-1, ::-1])
        assert not factory.pin(18).state


class FlakyLcd(VirtualLcd):
    writes_left = -1

    def writebytes(self, data):
        self.writes_left -= 1
        if self.writes_left == 0:
            raise OSError(errno.EIO, "Input/output error")
        super().writebytes(data)


def test_a_picture_cut_off_half_way_is_repaired_by_the_next():
    with wired(FlakyLcd, driver="st7789") as (display, lcd, _):
        lcd.writes_left = 40
        with pytest.raises(HardwareError, match="check its wires"):
            display.show(NOISE)
        display.show(Image.new("RGB", SIZE))
        assert lcd.picture().getbbox() is None


@pytest.mark.parametrize(
    ("code", "advice"), [(errno.ENOENT, "dtparam=spi=on"), (errno.EACCES, "`spi` group")]
)
def test_a_bus_that_will_not_open_gives_advice_and_frees_the_pins(code, advice):
    class Absent(VirtualLcd):
        def open(self, port, device):
            raise OSError(code, "no")

    factory = mock_pins()
    with pytest.raises(HardwareError, match=advice):
        Display(DisplaySettings(), Pins(), factory, Absent(Pins(), factory))
    Display(DisplaySettings(driver="st7789"), Pins(), factory, VirtualLcd(Pins(), factory)).close()


class LoggedLcd(VirtualLcd):
    def __init__(self, *wires):
        super().__init__(*wires)
        self.set_up = []

    def writebytes(self, data):
        super().writebytes(data)
        if self._command not in (0x2A, 0x2B, 0x2C):
            self.set_up.append((self._data_pin.state, list(data)))


@both_drivers
def test_a_refresh_repeats_all_of_the_setting_up_and_the_picture_with_no_reset(driver):
    with wired(LoggedLcd, driver=driver, invert=True) as (display, lcd, factory):
        display.show(NOISE)
        first, lcd.set_up = lcd.set_up, []
        lcd.lose_power()
        factory.pin(25).clear_states()
        display.refresh()
        assert lcd.set_up == first and len(first) > 20
        assert lcd.is_on and lcd.picture().tobytes() == NOISE.tobytes()
        assert [change.state for change in factory.pin(25).states] == [True]
