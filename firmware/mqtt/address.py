"""The MQTT settings, checked without connecting."""

import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from firmware.errors import UserError
from hardware.camera_source import shown_source
from hardware.settings import MqttSettings

PORTS = {"mqtt": 1883, "mqtts": 8883}


class Address(NamedTuple):
    host: str
    port: int
    tls: bool
    username: str
    password: str
    ca_file: str | None
    prefix: str
    discovery: str = MqttSettings.home_assistant  # Home Assistant's prefix; empty for none
    fingerprint: bytes = b""  # of the one certificate to trust, in place of any authority

    def __repr__(self) -> str:
        """Without the password, since it is logged."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{'mqtts' if self.tls else 'mqtt'}://{host}:{self.port}"


def read_address(settings: MqttSettings) -> Address:
    text = settings.broker.strip()
    try:
        url = urlsplit(text if "://" in text else f"mqtt://{text}")
        port = PORTS[url.scheme] if url.port is None else url.port
        host = (url.hostname or "").encode("idna").decode()
        if url.scheme not in PORTS or not port or not re.fullmatch(r"[\w.:%-]+", host):
            raise ValueError
    except (ValueError, KeyError):
        shown = shown_source(text)
        raise UserError(
            f"{shown!r} is no broker's address. Write mqtt://HOST:PORT, or mqtts:// for TLS."
        ) from None
    prefix = _prefix(settings.prefix, MqttSettings.prefix)
    discovery = settings.home_assistant.strip() and _prefix(settings.home_assistant, "homeassistant")
    username, password = (
        unquote(url.username or "") or settings.username,
        unquote(url.password or "") or settings.password,
    )
    if password and not username:
        raise UserError("The MQTT password has no username. Set username under [mqtt] too.")
    tls = url.scheme == "mqtts"
    return Address(
        host, port, tls, username, password, _certificate(settings.ca_file, tls), prefix, discovery
    )


def _prefix(setting: str, example: str) -> str:
    prefix = setting.strip().strip("/")
    if not prefix or re.search(r"[+#]|^\$", prefix) or not prefix.isprintable():
        raise UserError(f"The MQTT prefix {setting!r} cannot start a topic. Use a word such as {example}.")
    return prefix


def _certificate(ca_file: str, tls: bool) -> str | None:
    if not ca_file:
        return None
    if not tls:
        raise UserError("ca_file is set, but the broker's address is not encrypted. Start it with mqtts://.")
    import ssl  # slow to import, and this runs as the tray starts

    path = str(Path(ca_file).expanduser())
    try:
        ssl.create_default_context(cafile=path)
    except OSError as error:
        cause = "it holds no certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise UserError(
            f"Cannot use {path} ({cause}). Set ca_file to the broker's CA certificate, as PEM. "
            "An installed tray cannot read home folders: keep it in the data folder."
        ) from error
    return path
