import subprocess
from contextlib import closing
from unittest.mock import Mock

import pytest

from firmware.admin.configuration import Configuration
from firmware.admin.dbus import SystemBus
from firmware.admin.nmcli import Nmcli
from firmware.admin.service import AdminService
from firmware.admin.wifi import Wifi
from firmware.errors import FormError
from hardware.settings import Settings
from tests.firmware.admin.system import NETWORKS, mock_system
from tests.firmware.sidecar.night import TIMEOUT, Inbox

pytestmark = pytest.mark.slow

AWKWARD = {
    "--help": "--ask -- -s",
    ' Bob\'s "bar": \\ $(id) ': " ;`id`, \\ ☃ ",
    "0x4142": "12345678",
    "wifi-sec.psk": "connection.id",
}


class Owner:
    def __init__(self, system):
        self.states = Inbox()
        self.wifi = Wifi(Nmcli(system.bus), lambda: self.states.put(self.wifi.state))

    def done(self):
        self.states.wait_for(lambda state: state.doing)
        return self.states.wait_for(lambda state: not state.doing)

    def hotspot(self, on=True):
        self.wifi.switch_hotspot(on)
        return self.done()

    def join(self, name, password):
        self.wifi.join(name, password, pause=0)
        return self.done()


@pytest.fixture
def system():
    with mock_system(NETWORKS | AWKWARD) as system:
        yield system


def after_a_power_cut(profiles):
    usable = [profile for profile in profiles if profile["autoconnect"]]
    return max(usable, key=lambda profile: profile["priority"])["ssid"] if usable else None


def test_the_hotspot_has_a_password_and_keeps_it_across_a_stop_and_a_restart(system):
    owner = Owner(system)
    hotspot = owner.hotspot().hotspot
    (profile,) = system.profiles
    assert (profile["mode"], profile["ipv4"], profile["active"]) == ("ap", "shared", True)
    assert (profile["ssid"], profile["password"]) == hotspot and len(hotspot.password) == 10
    restarted = Owner(system).wifi
    restarted.poll()
    assert restarted.state.hotspot == hotspot and restarted.state.radio
    assert owner.hotspot(False).hotspot is None and after_a_power_cut(system.profiles) is None
    assert owner.hotspot().hotspot == hotspot


def test_a_failed_join_goes_back_to_the_hotspot_and_a_power_cut_leaves_the_old_or_the_new(system, caplog):
    owner = Owner(system)
    hotspot = owner.hotspot().hotspot
    began = len(system.history) - 1
    failed = owner.join("The Crown", "not the password")
    assert failed.hotspot == hotspot and "Could not join The Crown" in failed.problem
    assert len(system.profiles) == 1 and "Crown" not in caplog.text
    assert {after_a_power_cut(profiles) for profiles in system.history[began:]} == {hotspot.name}
    joined = owner.join("The Crown", NETWORKS["The Crown"])
    assert (joined.network, joined.hotspot, joined.problem) == ("The Crown", None, "")
    assert owner.join("Open house", "").network == "Open house"
    nights = [after_a_power_cut(profiles) for profiles in system.history[began:]]
    assert list(dict.fromkeys(nights)) == [hotspot.name, "The Crown", "Open house"]
    assert [profile["ssid"] for profile in system.profiles] == [hotspot.name, "Open house"]


def test_a_failed_join_starts_a_hotspot_that_was_never_on(system):
    assert Owner(system).join("Nowhere", "").hotspot is not None


def test_no_password_is_among_any_programs_arguments(system, monkeypatch):
    commands, run = [], subprocess.run
    monkeypatch.setattr(subprocess, "run", lambda words, **rest: commands.append(words) or run(words, **rest))
    owner = Owner(system)
    hotspot = owner.hotspot().hotspot
    assert owner.join("The Crown", NETWORKS["The Crown"]).network == "The Crown"
    assert commands and hotspot.password not in str(commands) and NETWORKS["The Crown"] not in str(commands)


def test_a_network_that_dropped_is_tried_again_each_minute(system, tmp_path):
    owner, nmcli = Owner(system), Nmcli(system.bus)
    owner.hotspot()
    owner.join("The Crown", NETWORKS["The Crown"])
    nmcli.down(next(each.uuid for each in nmcli.profiles() if each.active))
    configuration = Configuration(tmp_path, Settings(), Mock())
    with closing(AdminService(tmp_path, configuration, Mock(), Mock(), system.bus, lambda: 0.0)) as admin:
        admin.check(60)
        admin._system_worker.close(TIMEOUT)
    assert [each["ssid"] for each in system.profiles if each["active"]] == ["The Crown"]
    changes = len(system.history)
    owner.wifi.reconnect()
    assert len(system.history) == changes


@pytest.mark.parametrize("joining", [True, False])
def test_a_radio_that_is_off_is_turned_on_and_waited_for(joining):
    with mock_system(radio_off=True) as system:
        state = Owner(system).join("Open house", "") if joining else Owner(system).hotspot()
    assert state.problem == "" and (state.network if joining else state.hotspot)


def test_a_failure_on_wpa3_is_not_blamed_on_the_password():
    with mock_system({"Now with WPA3": "any password"}) as system:
        problem = Owner(system).join("Now with WPA3", "another password").problem
    assert "even with the right password" in problem and "check its name" not in problem


def test_names_and_passwords_stay_text(system):
    owner = Owner(system)
    assert [network.name for network in owner.wifi.networks()] == [*NETWORKS, *AWKWARD]
    for name, password in AWKWARD.items():
        assert owner.join(name, password).network == name
        assert [(each["ssid"], each["password"]) for each in system.profiles] == [(name, password)]


def test_bad_input_names_its_field_and_changes_nothing(system):
    wifi = Owner(system).wifi
    for name, password, field in [
        ("", "", "name"),
        ("é" * 17, "", "name"),
        ("a\0b", "", "name"),
        ("The Crown", "short", "password"),
        ("The Crown", "", "password"),
        ("The Crown", "two\nlines here", "password"),
        ("The Crown", "\ud800" * 9, "password"),
    ]:
        with pytest.raises(FormError) as refusal:
            wifi.join(name, password)
        assert refusal.value.field == field
    assert system.history == [[]]


def test_with_no_network_manager_it_says_why(tmp_path):
    owner = Owner(type("Absent", (), {"bus": SystemBus(f"unix:path={tmp_path}/none")}))
    state = owner.hotspot()
    assert state.problem and not state.radio and state.hotspot is None
