import contextlib
import errno
import json
import os
import socket
from dataclasses import asdict, replace
from unittest.mock import Mock

import pytest

from firmware.admin.configuration import Configuration
from firmware.admin.pin import Pin
from firmware.admin.service import AdminService
from firmware.errors import FormError, UserError
from firmware.mqtt.join_code import broker_address, join_code, read_code
from firmware.store.certificate import load_certificate
from firmware.store.settings_file import load_settings
from hardware.settings import Settings, SettingsError, parse_settings
from hardware.settings.schema import ScoreboardSettings, VenueSettings
from tests.firmware.admin.landlord import ON_LOOPBACK
from tests.firmware.sidecar.night import Inbox, Mosquitto, free_port
from tests.firmware.table.pub import Pub
from tests.hardware.test_settings import SAMPLE


@pytest.fixture
def file(tmp_path):
    (tmp_path / "settings.toml").write_text(f"{ON_LOOPBACK}enabled = true\n")
    return tmp_path / "settings.toml"


def opened(file):
    applied = []
    configuration = Configuration(
        file.parent, load_settings(file.parent), lambda old, new: applied.append(new)
    )
    configuration.applied = applied
    return configuration


def refusal_of(file, changes):
    before, configuration = file.read_bytes(), opened(file)
    with pytest.raises(FormError) as refusal:
        configuration.change({"table.keep_clips": False, **changes})
    assert file.read_bytes() == before and not configuration.applied
    return refusal.value


def test_every_setting_but_the_wiring_is_offered_and_no_password(file):
    configuration = opened(file)
    configuration.change(
        {
            "camera.source": "rtsp://127.0.0.1/hunter2",
            "mqtt.broker": "a:hunter2@127.0.0.1",
            "mqtt.password": "hunter2",
        }
    )
    described = configuration.described()
    offered = {section["name"]: {each["name"] for each in section["settings"]} for section in described}
    assert offered == {name: set(values) for name, values in asdict(Settings()).items() if name != "pins"}
    assert "hunter2" not in json.dumps(described) and file.read_text().count("hunter2") == 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_file_of_the_first_release_is_changed_in_one_line(file, encoding):
    file.write_bytes(SAMPLE.replace("\n", "\r\n").encode(encoding))
    configuration = opened(file)
    before = configuration.settings
    configuration.change({"records.night_ends": " 5 "})
    assert configuration.applied == [replace(before, records=replace(before.records, night_ends=5))]
    assert file.read_text("utf-8") == SAMPLE.replace("night_ends = 4", "night_ends = 5")


@pytest.mark.parametrize(
    ("key", "typed"), [("camera.fps", "fast"), ("display.driver", "oled"), ("camera.mains_hz", "55")]
)
def test_the_page_and_the_file_give_the_same_reason(file, key, typed):
    with pytest.raises(SettingsError) as in_the_file:
        parse_settings(f'{key} = "{typed}"')
    refusal = refusal_of(file, {key: typed})
    assert (refusal.field, str(refusal)) == (key, f"{in_the_file.value.reason}.")


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"table.name": "two\nlines"}, "one line"),
        ({"table.name": "x" * 301}, "at most 300"),
        ({"pins.hold": "4"}, "file only"),
        ({"camera.source": "/etc/passwd"}, "a webcam's number"),
        ({"camera.source": "http://•••@127.0.0.1/video"}, "Type it again in full"),
        ({"scoreboard.address": "http://a b"}, "such as http://"),
        ({"scoreboard.host": "192.0.2.1"}, "one of the tray's own addresses"),
        ({"mqtt.broker": "http://127.0.0.1"}, "no broker's address"),
        ({"mqtt.broker": "127.0.0.1", "mqtt.prefix": "#"}, "cannot start a topic"),
        ({"mqtt.broker": "mqtts://127.0.0.1", "mqtt.ca_file": "none.pem"}, "Cannot use none.pem"),
        ({"venue.join": "AAAA-AAAA"}, "not a tray's code"),
    ],
)
def test_a_setting_that_would_not_work_is_refused_beside_its_field(file, changes, reason):
    refusal = refusal_of(file, changes)
    assert refusal.field == list(changes)[-1] and reason in str(refusal)


def test_a_port_in_use_is_refused(file):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use" in str(refusal_of(file, {"scoreboard.port": taken.getsockname()[1]}))


def test_a_disk_that_fails_in_mid_write_leaves_the_old_settings_and_the_menu_still_works(file, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    assert "No space left" in str(refusal_of(file, {"table.name": "Snug"}))
    configuration = opened(file)
    configuration.force_scoreboard(enabled=False)
    assert not configuration.applied[0].scoreboard.enabled


def test_a_file_with_a_mistake_is_left_as_it_is(file):
    configuration = opened(file)
    file.write_text("[table]\nnmae = 'Snug'\n")
    with pytest.raises(UserError, match="line 2: there is no setting nmae"):
        configuration.change({"table.name": "Snug"})
    assert "nmae" in file.read_text()


def test_the_menu_can_forget_an_address_that_shuts_the_owner_out(file, monkeypatch):
    configuration, pub, events = opened(file), Pub(owner=True), Inbox()
    configuration.change({"scoreboard.address": "http://wrong.example"})
    monkeypatch.setattr("firmware.admin.configuration.listen", Mock())  # it would try every network here
    with contextlib.closing(
        AdminService(file.parent, configuration, Mock(owner_url=None), events.put, None)
    ) as admin:
        pub.send(events.wait_for())
        pub.hold_together(3.2)
        pub.select("Owner's page")
        pub.answer("Won't open?")
        pub.select("Forget it")
        admin.follow(pub.step)
        events.wait_for(lambda news: not news.address_is_set)
    assert load_settings(file.parent).scoreboard == ScoreboardSettings(enabled=True, port=0)


@pytest.mark.parametrize(("public", "first"), [(True, "Set a PIN"), (False, "Calibrate")])
def test_on_a_pi_two_buttons_own_nothing_until_a_pin_is_set(file, public, first):
    pub, events = Pub("cargo", owner=True), Inbox()
    with contextlib.closing(
        AdminService(file.parent, opened(file), Mock(), events.put, None, public=public)
    ) as admin:
        pub.send(events.wait_for())
        pub.hold_together(3.2)
        assert pub.items[0] == first and pub.items[-1] == "Shut down" and (len(pub.items) == 2) == public
        Pin(file.parent).set("1234")
        admin.check(0)
        pub.send(events.wait_for(lambda news: news.pin_digits))
        assert pub.items[0] == ("Enter the PIN" if public else first)


def hosting(port=1884, password="any text"):
    return Settings(venue=VenueSettings(host=True, broker_port=port, password=password))


def test_a_code_holds_the_hosts_address_and_password_however_it_is_typed(tmp_path):
    code = join_code(hosting(), tmp_path, "127.1.2.3")
    expected = broker_address(hosting(), tmp_path)._replace(host="127.1.2.3")
    for typed in (
        code,
        code.lower().replace("-", " "),
        code.replace("O", "0").replace("I", "1").replace("-", "–"),
    ):
        assert read_code(typed) == expected
    assert join_code(hosting(), tmp_path, None) is None


@pytest.mark.slow
def test_a_code_that_leads_nowhere_or_is_out_of_date_is_refused(file, tmp_path):
    assert "No tray answers" in str(
        refusal_of(file, {"venue.join": join_code(hosting(free_port()), tmp_path, "127.0.0.1")})
    )
    pem = load_certificate(tmp_path).file
    with Mosquitto(tmp_path, f"allow_anonymous false\ncertfile {pem}\nkeyfile {pem}") as broker:
        assert "no longer good" in str(
            refusal_of(file, {"venue.join": join_code(hosting(broker.port), tmp_path, "127.0.0.1")})
        )
