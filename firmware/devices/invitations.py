"""The QR codes in the terminal that pair a phone or a tablet."""

import io
import math
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TextIO

import segno

from firmware.devices.hub import NO_TABLET, Devices
from firmware.errors import UserError
from firmware.network import front_page, host_of, reachable_host
from firmware.store.certificate import load_certificate
from firmware.store.pairings import CODE_LIFE, Pairings, Role
from hardware.camera import Camera, is_phone
from hardware.pins import pi_model
from hardware.settings import CameraSettings, Settings

_WHITE_ON_BLACK = "\033[97;40m{}\033[0m"


class Invitation(NamedTuple):
    role: Role
    page: str
    code: str
    fingerprint: str

    @property
    def url(self) -> str:
        """With the code in the fragment, so that it is in no request's address."""
        return f"{self.page}#{self.code}"

    def write_to(self, out: TextIO) -> None:
        qr = io.StringIO()
        segno.make_qr(self.url, error="l").terminal(qr, border=2, compact=True)
        # Some phones read no code that a light terminal has inverted.
        style = _WHITE_ON_BLACK if out.isatty() and sys.platform != "win32" else "{}"
        print("", *map(style.format, qr.getvalue().splitlines()), sep="\n", file=out)
        print(
            f"To make a {self.role.device} the {self.role}, put it on this network and scan this, or open",
            f"  {self.url}",
            f"The code works once, within {CODE_LIFE / 60:.0f} minutes.",
            "The browser warns that the connection is not private, as the tray signs its own certificate.",
            f"Choose to go on. The certificate's SHA-256 starts {self.fingerprint}.",
            sep="\n",
            file=out,
            flush=True,
        )


def invite(data: Path, settings: Settings, role: Role) -> Invitation:
    """With a new code. Raises `UserError`."""
    board = settings.scoreboard
    host = host_of(board.address.strip()) or reachable_host(board.host)
    if host is None:
        raise UserError(f"This computer is on no network. Join the one that the {role.device} is on.")
    fingerprint = load_certificate(data).fingerprint.hex(" ").upper()
    page = f"{front_page('https', host, settings.console.port)}{role}"
    return Invitation(role, page, Pairings(data).new_code(role), fingerprint)


def check_wanted(settings: Settings, role: Role) -> None:
    """An installed tray goes by its settings, so a device that they have no use for would wait in vain."""
    if pi_model() and role is Role.CONSOLE and settings.console.kind == "wired":
        raise UserError(NO_TABLET)
    if pi_model() and role is Role.CAMERA and not is_phone(settings.camera.source):
        raise UserError('This tray uses another camera. For a phone, set source = "phone" under [camera].')


class Invitations:
    """Prints one for each role at the first `check`, and another whenever it runs out with none paired."""

    def __init__(self, devices: Devices, roles: Sequence[Role], out: TextIO) -> None:
        """Raises `UserError`."""
        self._devices, self._roles, self._out = devices, roles, out
        self._check_at = -math.inf
        if roles:
            devices.listen()
        self._due = [invite(devices.data, devices.settings, role) for role in roles]

    def check(self, now: float) -> None:
        if now < self._check_at:
            return
        self._check_at, devices = now + 1, self._devices
        for role in self._roles:
            if not (devices.pairings.count(role) or devices.pairings.code(role)):
                try:
                    self._due.append(invite(devices.data, devices.settings, role))
                except UserError:
                    self._check_at = now + 10  # the network may come back
        while self._due:
            self._due.pop(0).write_to(self._out)


class TerminalDevices(Devices):
    """For a command with no display. Opening the phone prints its code, and waits until it sends."""

    def __init__(self, data: Path, settings: Settings) -> None:
        super().__init__(data, settings)
        self._invitations: Invitations | None = None

    def open_camera(self, source: str, settings: CameraSettings) -> Camera:
        camera = super().open_camera(source, settings)
        if is_phone(source):
            self._invitations = self._invitations or Invitations(self, [Role.CAMERA], sys.stderr)
            last = self.frames.latest
            self._invitations.check(time.monotonic())
            while self.frames.next_after(last, 1.0) is None:
                self._invitations.check(time.monotonic())
        return camera
