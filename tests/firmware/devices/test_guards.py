"""What the HTTPS server lets a paired phone, a paired tablet and a stranger do."""

import contextlib
import http.client
import io
import socket
import time

import pytest

from firmware.devices import console
from firmware.devices.camera import FRAMES_A_SECOND, LARGEST_FRAME
from firmware.devices.hub import Devices
from firmware.devices.invitations import Invitations, invite
from firmware.devices.pairing import TRIES_A_MINUTE
from firmware.network import RateLimiter, listen
from firmware.store.pairings import Role
from firmware.store.settings_file import load_settings
from firmware.table.events import Fault
from hardware.errors import CameraError
from tests.firmware.devices.paired import Device, jpeg_of, on_loopback
from tests.hardware.phone import grey

JPEG = jpeg_of(grey(40))


class Tray:
    def __init__(self, stack, data):
        self._stack, self.data, self.port = stack, data, on_loopback(data)
        self.presses, self.posted = [], []
        self.console = console.ConsoleRoutes(lambda _, name, down: self.presses.append((name, down)))
        self.settings = load_settings(data)
        self.devices = Devices(data, self.settings, self.console, self.posted.append)
        stack.callback(self.devices.close)

    def use_the_phone(self):
        return self.devices.open_camera("phone", self.settings.camera)

    def visitor(self, role):
        """With a good code in its address, which it has not used yet."""
        url = invite(self.data, self.settings, role).url
        self.devices.listen()
        return self._stack.enter_context(contextlib.closing(Device(url)))

    def paired(self, role):
        device = self.visitor(role)
        assert device.pair() == 200
        return device

    def is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


@pytest.fixture
def tray(tmp_path, monkeypatch):
    for module in ("camera", "pairing"):  # their clocks stand still, however slow the machine
        monkeypatch.setattr(
            f"firmware.devices.{module}.RateLimiter", lambda *limits: RateLimiter(*limits, int)
        )
    with contextlib.ExitStack() as stack:
        yield Tray(stack, tmp_path)


def test_no_port_is_open_until_a_device_is_invited(tray):
    tray.devices.check(0)
    assert not tray.is_listening()
    invite(tray.data, tray.settings, Role.CONSOLE)
    tray.devices.check(1)
    assert tray.is_listening()


def test_a_busy_port_is_a_warning_that_clears(tray):
    invite(tray.data, tray.settings, Role.CONSOLE)
    with listen("127.0.0.1", tray.port, ""):
        tray.devices.check(0)
        tray.devices.check(1)
    tray.devices.check(2)
    assert tray.posted == [Fault("tablet", "The tablet's page could not start"), Fault("tablet")]


def test_a_stranger_can_neither_send_nor_press_nor_watch(tray):
    tray.use_the_phone()
    stranger = tray.visitor(Role.CONSOLE)
    assert stranger.pair("ABCD2345") == 403
    for stranger.cookie in ("", f"__Host-console-{tray.port}=x; __Host-camera-{tray.port}=x"):
        with stranger.listen() as stream:
            assert (stranger.send(JPEG, 0)[0], stranger.hold("hold"), stream.status) == (401, 401, 401)
    assert (tray.devices.frames.latest, tray.presses) == (None, [])


def test_a_phone_cannot_press_nor_a_tablet_send(tray):
    tray.use_the_phone()
    phone, tablet = tray.paired(Role.CAMERA), tray.paired(Role.CONSOLE)
    assert (phone.send(JPEG, 0)[0], tablet.hold()) == (200, 200)
    phone.cookie = phone.cookie.replace("camera", "console")
    tablet.cookie = tablet.cookie.replace("console", "camera")
    assert (phone.hold("pass"), tablet.send(JPEG, 1)[0]) == (401, 401)


@pytest.mark.parametrize("header", [{"Host": "tray.example"}, {"Origin": "https://tray.example"}])
def test_another_site_cannot_use_a_paired_browser(tray, header):
    tray.use_the_phone()
    assert tray.paired(Role.CAMERA).send(JPEG, 0, **header)[0] == 403
    assert tray.paired(Role.CONSOLE).hold("hold", **header) == 403
    assert (tray.devices.frames.latest, tray.presses) == (None, [])


def test_guessing_is_stopped(tray):
    guesser = tray.visitor(Role.CAMERA)
    assert [guesser.pair("WRONG") for _ in range(TRIES_A_MINUTE)] == [403] * TRIES_A_MINUTE
    assert guesser.pair() == 429


def test_an_unpaired_tablet_loses_its_stream_and_its_buttons(tray):
    tablet = tray.paired(Role.CONSOLE)
    tray.devices.check(0)
    tray.console.publish("lamps", ["green"])
    with tablet.listen() as stream:
        assert stream.readline() == b"event: lamps\n"
        tray.devices.pairings.unpair(Role.CONSOLE)
        tray.console.publish("lamps", ["amber"])
        with pytest.raises((http.client.IncompleteRead, ConnectionError)) as ending:
            stream.read()
    assert b"amber" not in getattr(ending.value, "partial", b"")
    assert tablet.hold("hold") == 401


def test_a_tablet_that_goes_silent_lets_go(tray):
    tablet = tray.paired(Role.CONSOLE)
    began = time.monotonic()
    assert [tablet.hold("hold"), tablet.hold("hold", "pass"), tablet.hold("pass")] == [200] * 3
    assert (tablet.hold("throw"), tablet.hold([])) == (400, 400)
    tray.console.check(began + console.LEASE)
    assert tray.presses == [("hold", True), ("pass", True), ("hold", False)]
    tray.console.check(time.monotonic() + console.LEASE + 0.01)
    assert tray.presses[3:] == [("pass", False)]


def test_bad_frames_are_refused_with_the_cause(tray):
    tray.use_the_phone()
    phone = tray.paired(Role.CAMERA)
    assert phone.send(jpeg_of(grey(40, (1928, 16))), 0) == (
        413,
        {"error": "A frame may be at most 1920 pixels a side."},
    )
    assert [phone.send(body, 0)[0] for body in (b"", b"GIF89a", JPEG[:30])] == [400] * 3
    assert phone.send(JPEG, float("nan"))[0] == phone.post("/api/frames", JPEG)[0] == 400
    # Refused by its header: the rest is never sent.
    assert phone.send(b"", 0, **{"Content-Length": LARGEST_FRAME + 1})[0] == 413
    assert tray.devices.frames.latest is None


def test_frames_past_the_rate_are_refused(tray):
    tray.use_the_phone()
    phone = tray.paired(Role.CAMERA)
    assert [phone.send(JPEG, at)[0] for at in range(FRAMES_A_SECOND + 1)] == [200] * FRAMES_A_SECOND + [429]


def test_a_phone_is_told_that_the_tray_uses_another_camera(tray):
    tray.use_the_phone()
    with pytest.raises(CameraError):
        tray.devices.open_camera("absent.mp4", tray.settings.camera)
    assert tray.paired(Role.CAMERA).send(JPEG, 0) == (409, {"error": "The tray is using another camera."})


def test_a_code_that_runs_out_is_replaced_until_one_is_used(tray):
    printed = io.StringIO()
    invitations = Invitations(tray.devices, [Role.CAMERA], printed)
    for now in range(3):
        invitations.check(now)
    tray.devices.pairings.unpair(Role.CAMERA)
    invitations.check(3)
    assert printed.getvalue().count("/camera#") == 2
    assert tray.devices.pairings.code(Role.CAMERA) in printed.getvalue()
    tray.paired(Role.CAMERA)
    invitations.check(4)
    assert printed.getvalue().count("/camera#") == 2
