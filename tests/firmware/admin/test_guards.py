"""The owner's routes, through the real pub night process, as a phone that should not get in meets them."""

import contextlib
import http.client
import json
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import Mock
from urllib.parse import urlsplit

import pytest

from firmware.admin.api import OwnerApi
from firmware.admin.configuration import Configuration
from firmware.admin.service import AdminService
from firmware.store.backup import write_backup
from firmware.store.backup_file import MOST_BYTES
from firmware.store.certificate import pinned_context
from firmware.store.games import GameStore
from firmware.table.events import Fault, HouseRecords, MotionSeen, OwnerStatus, ScoreboardUrl
from hardware.settings import MqttSettings
from tests.firmware.sidecar.night import TIMEOUT, Inbox, Sidecar, cargo, live, settings

pytestmark = pytest.mark.slow

PIN = "4711"
ACTIONS = [
    *("check", "state", "health", "picture", "report", "settings", "reload", "venue", "clock", "networks"),
    *("join", "hotspot", "pin", "leave", "regulars", "backup", "check-backup", "restore"),
    *("devices", "logos", "forget-logos", "stored-backups", "restore-stored", "league", "renew"),
]
FORM = {"table.name": "Taken", "change": "remove", "name": "Ann", "host": True, "pin": "0000", "old": PIN}


class Tray:
    def __init__(self, stack, data):
        self.data, self.events = data, Inbox()
        with GameStore(data) as store:
            store.save("one", cargo({"Ann": 9, "Bob": 4}))
        chosen = settings(scoreboard=True)
        sidecar = Sidecar(chosen, data, self.events.put, lambda request: self.page.answer(request))
        self.pub = stack.enter_context(contextlib.closing(sidecar)).ports
        self.admin = AdminService(data, Configuration(data, chosen, Mock()), self.pub, self.events.put, None)
        stack.callback(self.admin.close)
        self.admin.pin.set(PIN)
        scenes = SimpleNamespace(last_seen=None, last_scene=None, supervisor=None)
        self.page = OwnerApi(data, self.admin, scenes, sidecar.outbox.restart)

    def send(self, action, body=None, token="", method="POST", **headers):
        """Gives the status and the body."""
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}", **headers}
        body = body if isinstance(body, bytes) else json.dumps({} if body is None else body)
        path = action if action.startswith("/") else f"/api/owner/{action}"
        trusting = pinned_context(self.pub.certificate.fingerprint)
        with contextlib.closing(
            http.client.HTTPSConnection(
                urlsplit(self.pub.owner_url).netloc, timeout=TIMEOUT, context=trusting
            )
        ) as phone:
            phone.request(method, path, body, headers)
            answer = phone.getresponse()
            return answer.status, answer.read().decode(errors="replace")

    def scan(self):
        self.admin.auth.new_key()
        return json.loads(self.send("enter", {"key": self.admin.auth.key})[1])["token"]

    def owner(self):
        token = self.scan()
        assert self.send("admit", {"pin": PIN}, token)[0] == 200
        return token

    def stored(self):
        with GameStore(self.data) as store:
            return [game.played for game in store], (self.data / "settings.toml").exists()


@contextlib.contextmanager
def unharmed(tray):
    before = tray.stored()
    yield tray
    assert tray.stored() == before
    harmless = ScoreboardUrl | HouseRecords | OwnerStatus | MotionSeen
    assert all(isinstance(event, harmless) for event in tray.events.items)


@pytest.fixture
def tray(tmp_path):
    with contextlib.ExitStack() as stack, unharmed(Tray(stack, tmp_path / "data")) as tray:
        yield tray


@pytest.fixture(scope="module")
def shared_tray(tmp_path_factory):
    """For tests that send too few requests to meet the rate limit together."""
    with contextlib.ExitStack() as stack:
        yield Tray(stack, tmp_path_factory.mktemp("data"))


def test_nothing_can_be_done_without_a_code_or_with_a_code_but_no_pin(tray):
    assert set(tray.page._actions) <= set(ACTIONS)
    for token in ("", tray.scan()):
        assert {tray.send(action, FORM, token)[0] for action in ACTIONS} == {401}
    assert tray.send("admit", {"pin": PIN})[0] == tray.send("enter", {"key": ""})[0] == 401
    tray.admin.pin.check(PIN)


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "elsewhere.example", "Origin": "http://elsewhere.example"},
        {"Host": "[oops"},
    ],
    ids=range(5),
)
def test_another_site_is_refused_even_with_the_owners_token(shared_tray, headers):
    with unharmed(shared_tray) as tray:
        token = tray.owner()
        assert tray.send("settings", {"table.name": "Taken"}, token, **headers)[0] == 403
        assert tray.send("/owner", method="GET", **headers)[0] == 403
        assert tray.send("check", token=token)[0] == tray.send("/owner", method="GET")[0] == 200


def test_plain_http_only_leads_to_the_page(tray):
    token = tray.owner()
    with contextlib.closing(http.client.HTTPConnection(urlsplit(tray.pub.url).netloc)) as phone:
        phone.request("GET", "/owner")
        with phone.getresponse() as answer:
            assert (answer.status, answer.headers["Location"]) == (302, tray.pub.owner_url)
            answer.read()
        phone.request("POST", "/api/owner/check", headers={"Authorization": f"Bearer {token}"})
        assert phone.getresponse().status == 404
    assert tray.pub.owner_url.startswith("https://")


def test_a_certificate_that_cannot_be_stored_stops_only_the_owners_page(tmp_path):
    (tmp_path / "tls").touch()
    events = Inbox()
    with contextlib.closing(Sidecar(settings(scoreboard=True), tmp_path, events.put)) as pub:
        assert events.wait_for() == Fault("owner's page", "The owner's page could not start")
        assert live(pub.url, "table")["name"] == "Snug" and pub.ports.owner_url is None


def test_the_owner_cannot_play_and_odd_forms_get_a_message(tray, caplog):
    token = tray.owner()
    for action, form in [
        *((action, {"button": "pass"}) for action in ("throw", "press", "undo", "_answer")),
        ("settings", {"pins.hold": 4}),
        ("settings", {"table.name": ["x"]}),
        ("settings", {"name": "x", "": 1}),
        ("settings", {"version": 2}),
        ("regulars", {"change": "add", "name": 7}),
        ("regulars", {"change": "add", "name": "A\ud800"}),
        ("regulars", {"change": "drop"}),
        ("venue", {"code": "é" * 20}),
        ("clock", {"now": "noon"}),
        ("join", {"name": "The Crown"}),
        ("picture", {}),
        ("restore-stored", {"name": "../games"}),
    ]:
        status, said = tray.send(action, form, token)
        assert status == 422 and "fault" not in said, (action, form, said)
    assert tray.send("settings", [], token)[0] == 400 and not caplog.records


def test_an_upload_that_is_no_whole_backup_replaces_nothing(tray, tmp_path):
    token = tray.owner()
    write_backup(tmp_path / "empty", tmp_path / "backup.zip")
    good = (tmp_path / "backup.zip").read_bytes()
    for upload in (b"", b"PK", good[:-30], good[:300] + bytes(50) + good[350:]):
        assert "not a dicetray backup" in tray.send("restore", upload, token)[1]
    assert "too large" in tray.send("restore", b"", token, **{"Content-Length": str(MOST_BYTES + 1)})[1]
    assert json.loads(tray.send("check-backup", good, token)[1])["games"] == 0


def test_a_certificate_that_cannot_be_read_stops_only_mqtt(tmp_path):
    broken = replace(
        settings(scoreboard=True), mqtt=MqttSettings("mqtts://127.0.0.1", ca_file=str(tmp_path / "no"))
    )
    events = Inbox()
    with GameStore(tmp_path) as store:
        store.save("one", cargo({"Ann": 9, "Bob": 4}))
    with contextlib.closing(Sidecar(broken, tmp_path, events.put, strict=False)) as pub:
        assert events.wait_for() == Fault("mqtt", "Mistake in the MQTT settings")
        assert live(pub.url, "records", lambda records: records["regulars"])["regulars"] == ["Ann", "Bob"]
        pub.outbox.restart(settings(scoreboard=True))
        events.wait_for(lambda event: event == Fault("mqtt"))
