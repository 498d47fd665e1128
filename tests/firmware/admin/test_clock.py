from contextlib import closing
from datetime import datetime, timedelta
from unittest.mock import Mock
from zoneinfo import ZoneInfo

import pytest

from firmware.admin.clock import NETWORK_TIME_OFF, SystemClock, known_zone
from firmware.admin.configuration import Configuration
from firmware.admin.dbus import BusError
from firmware.admin.service import AdminService
from firmware.errors import FormError
from hardware.settings import Settings
from tests.firmware.admin.system import mock_system

pytestmark = pytest.mark.slow

NOW = 1_800_000_000


@pytest.mark.parametrize(
    ("state", "trusted"),
    [({}, False), ({"chip": 75}, False), ({"synchronised": True}, True), ({"chip": 1_790_000_001}, True)],
)
def test_a_clock_is_trusted_with_network_time_or_a_battery(tmp_path, state, trusted):
    with mock_system(**state) as system:
        clock = SystemClock(system.bus, tmp_path)
        clock.poll()
    assert clock.trusted is trusted


def test_a_phone_sets_the_time_and_the_zone_and_network_time_stays_on(tmp_path):
    with mock_system() as system:
        clock = SystemClock(system.bus, tmp_path)
        for now, zone in [(0, "Europe/London"), (float("nan"), "UTC"), (NOW, "../etc/passwd")]:
            with pytest.raises(FormError):
                clock.set(now, zone)
        assert system.clock("Timezone") == "Etc/UTC" and not clock.trusted
        clock.set(NOW, "Europe/London")
        assert int(system.clock("TimeUSec")) / 1e6 == pytest.approx(NOW, abs=30)
        assert (system.clock("Timezone"), system.clock("NTP"), clock.trusted) == (
            "Europe/London",
            "true",
            True,
        )


def test_network_time_comes_back_after_a_power_cut_in_the_middle(tmp_path):
    with mock_system() as system:
        SystemClock(system.bus, tmp_path)._pause_network_time()
        assert system.clock("NTP") == "false"
        SystemClock(system.bus, tmp_path).poll()
        assert system.clock("NTP") == "true" and not (tmp_path / NETWORK_TIME_OFF).exists()


def test_a_clock_that_was_set_counts_though_network_time_is_slow_to_come_back(tmp_path):
    with mock_system() as system:

        def busy(*words):
            if words[2].endswith("SetNTP") and words[4]:
                raise BusError("timedate1 gave no answer")
            return system.bus.call(*words)

        bus = Mock(run=system.bus.run, call=busy)
        with closing(
            AdminService(tmp_path, Configuration(tmp_path, Settings(), Mock()), Mock(), Mock(), bus)
        ) as admin:
            admin.system_clock.set(NOW, "UTC")
            assert admin.system_clock.trusted and system.clock("NTP") == "false"
            bus.call = system.bus.call
            admin._poll_system()
            assert system.clock("NTP") == "true"


def test_a_zone_that_the_tray_knows_by_another_name_is_found_by_its_time():
    found = ZoneInfo(known_zone("Asia/Old_Calcutta", [330] * 52, NOW))
    assert datetime.fromtimestamp(NOW, found).utcoffset() == timedelta(minutes=330)
    assert known_zone("Europe/London", None, NOW) == "Europe/London"
    assert known_zone("Asia/Nowhere", [1] * 52, NOW) == "Asia/Nowhere"
