"""The code with which one tray joins another's venue board, and so which broker a tray publishes to."""

import base64
import contextlib
import hashlib
import ipaddress
import re
import struct
import textwrap

from firmware.errors import Refusal
from firmware.pubnight.mqtt.address import Address, read_address
from firmware.pubnight.network import EVERYWHERE
from hardware.settings import MqttSettings, Settings

USERNAME = "dicetray"
_LAYOUT = struct.Struct("!4sH5s")  # the host's IPv4 address, its broker's port, and the secret
_LOOKALIKES = str.maketrans("018", "OIB")  # base 32 has none of these digits


def broker_address(settings: Settings) -> Address | None:
    """None if the tray publishes nothing. Raises `UserError`."""
    venue, host = settings.venue, settings.scoreboard.host
    if venue.host:
        if not venue.password:
            raise Refusal(
                "A tray that hosts the venue board needs a password under [venue].", "venue.password"
            )
        return _address("127.0.0.1" if host in EVERYWHERE else host, venue.broker_port, _secret(settings))
    if venue.join:
        return read_code(venue.join)
    return read_address(settings.mqtt) if settings.mqtt.broker else None


def join_code(settings: Settings, own_address: str | None) -> str | None:
    """For the tray that hosts. None unless it has an IPv4 address."""
    with contextlib.suppress(ValueError):
        host = ipaddress.IPv4Address(own_address or "").packed
        facts = _LAYOUT.pack(host, settings.venue.broker_port, _secret(settings))
        return "-".join(textwrap.wrap(base64.b32encode(facts + _check(facts)).decode().rstrip("="), 4))
    return None


def read_code(typed: str) -> Address:
    letters = re.sub(r"[\W_]", "", typed).upper().translate(_LOOKALIKES)
    with contextlib.suppress(ValueError, struct.error):
        whole = base64.b32decode(f"{letters}====")
        host, port, secret = _LAYOUT.unpack(whole[:-1])
        if whole[-1:] == _check(whole[:-1]) and port:
            return _address(str(ipaddress.IPv4Address(host)), port, secret)
    raise Refusal("That is not a tray's code: look for a slip in its five groups of four.", "venue.join")


def _secret(settings: Settings) -> bytes:
    return hashlib.sha256(settings.venue.password.encode()).digest()[:5]


def _check(facts: bytes) -> bytes:
    return hashlib.sha256(facts).digest()[:1]


def _address(host: str, port: int, secret: bytes) -> Address:
    return Address(host, port, False, USERNAME, secret.hex(), None, MqttSettings.prefix)
