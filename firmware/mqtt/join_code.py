"""The code with which one tray joins another's venue board, and so which broker a tray publishes to."""

import base64
import contextlib
import hashlib
import ipaddress
import re
import struct
import textwrap
from pathlib import Path

from firmware.errors import FormError
from firmware.mqtt.address import Address, read_address
from firmware.network import EVERYWHERE
from firmware.store.certificate import FINGERPRINT_BYTES, load_certificate
from hardware.settings import MqttSettings, Settings

USERNAME = "dicetray"
# The host's IPv4 address, its broker's port, the secret, and its certificate's fingerprint.
_LAYOUT = struct.Struct(f"!4sH5s{FINGERPRINT_BYTES}s")
_WITHOUT_TLS = 11  # bytes in a code that version 0.2.0 may have stored
_LOOKALIKES = str.maketrans("018", "OIB")  # base 32 has none of these digits


class OutdatedCode(FormError):
    def __init__(self) -> None:
        super().__init__(
            "That code is from before the board was encrypted. Upgrade the tray that hosts it, and type the "
            "new code from its owner's page. No game is lost meanwhile.",
            "venue.join",
        )


def broker_address(settings: Settings, data: Path) -> Address | None:
    """None if the tray publishes nothing. Raises `UserError`."""
    venue, host = settings.venue, settings.scoreboard.host
    if venue.host:
        if not venue.password:
            raise FormError(
                "A tray that hosts the venue board needs a password under [venue].", "venue.password"
            )
        host = "127.0.0.1" if host in EVERYWHERE else host
        return _address(host, venue.broker_port, _secret(settings), load_certificate(data).fingerprint)
    if venue.join:
        return read_code(venue.join)
    return read_address(settings.mqtt) if settings.mqtt.broker else None


def has_joined(settings: Settings) -> bool:
    """Whether the tray is on a board that another hosts, and whose certificate it knows from the code."""
    return bool(settings.venue.join) and not settings.venue.host


def join_code(settings: Settings, data: Path, own_address: str | None) -> str | None:
    """For the tray that hosts. None unless it has an IPv4 address."""
    with contextlib.suppress(ValueError):
        host = ipaddress.IPv4Address(own_address or "").packed
        facts = _LAYOUT.pack(
            host, settings.venue.broker_port, _secret(settings), load_certificate(data).fingerprint
        )
        return "-".join(textwrap.wrap(base64.b32encode(facts + _check(facts)).decode().rstrip("="), 4))
    return None


def read_code(typed: str) -> Address:
    letters = re.sub(r"[\W_]", "", typed).upper().translate(_LOOKALIKES)
    with contextlib.suppress(ValueError, struct.error):
        whole = base64.b32decode(letters + "=" * (-len(letters) % 8))
        if whole[-1:] == _check(facts := whole[:-1]):
            if len(facts) == _WITHOUT_TLS:
                raise OutdatedCode
            host, port, secret, fingerprint = _LAYOUT.unpack(facts)
            if port:
                return _address(str(ipaddress.IPv4Address(host)), port, secret, fingerprint)
    raise FormError("That is not a tray's code: look for a slip in its eight groups of four.", "venue.join")


def _secret(settings: Settings) -> bytes:
    """Not the one that version 0.2.0 made of the same password, which it sent unencrypted."""
    return hashlib.sha256(f"TLS {settings.venue.password}".encode()).digest()[:5]


def _check(facts: bytes) -> bytes:
    return hashlib.sha256(facts).digest()[:1]


def _address(host: str, port: int, secret: bytes, fingerprint: bytes) -> Address:
    return Address(
        host, port, True, USERNAME, secret.hex(), None, MqttSettings.prefix, fingerprint=fingerprint
    )
