"""Tries new settings against the machine, so that none is saved that would fail at the next start."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from firmware.errors import Refusal, UserError
from firmware.mqtt.address import read_address
from firmware.mqtt.join_code import broker_address, read_code
from firmware.mqtt.mosquitto import find_mosquitto
from firmware.network import listen
from hardware.camera import is_stream
from hardware.settings import MqttSettings, Settings


def try_settings(old: Settings, new: Settings, data: Path) -> None:
    """Raises `Refusal`, for the field that is at fault."""
    source = new.camera.source
    if source != old.camera.source and not (is_stream(source) or re.fullmatch("(?i)pi|[0-9]{1,2}", source)):
        reason = 'source must be "pi", a webcam\'s number, or an address that starts with http:// or rtsp://.'
        raise Refusal(reason, "camera.source")
    address = new.scoreboard.address.strip()
    if address and not re.fullmatch(r"(https?://)?[\w.\[\]:-]+(/[\w./~-]*)?", address):
        raise Refusal("address must be such as http://dicetray.local:8080, or empty.", "scoreboard.address")
    if new.mqtt != old.mqtt:
        _try_mqtt(new.mqtt)
    if new.venue != old.venue:
        _try_venue(old, new, data)
    _try_ports(old, new)


@contextlib.contextmanager
def _blaming(field: str) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise Refusal(str(error), getattr(error, "field", None) or field) from error


def _try_mqtt(mqtt: MqttSettings) -> None:
    """A setting at a time, to find which is at fault."""
    tried = MqttSettings(username=mqtt.username)
    for name in ("broker", "prefix", "home_assistant", "password", "ca_file") * bool(mqtt.broker):
        tried = replace(tried, **{name: getattr(mqtt, name)})
        with _blaming(f"mqtt.{name}"):
            read_address(tried)


def _try_venue(old: Settings, new: Settings, data: Path) -> None:
    if new.venue.host:
        with _blaming("venue.host"):
            find_mosquitto()
            broker_address(new, data)
    elif new.venue.join and new.venue.join != old.venue.join:
        from firmware.mqtt.connection import knock  # few trays need paho in this process

        with _blaming("venue.join"):
            knock(read_code(new.venue.join))


def _ports(settings: Settings) -> dict[str, int]:
    venue, board = settings.venue, settings.scoreboard
    hosted = {"venue.port": venue.port, "venue.broker_port": venue.broker_port} if venue.host else {}
    return ({"scoreboard.port": board.port} if board.enabled else {}) | hosted


def _try_ports(old: Settings, new: Settings) -> None:
    held, wanted, host = _ports(old), _ports(new), new.scoreboard.host
    if host != old.scoreboard.host:
        with _blaming("scoreboard.host"):
            listen(host, 0, "give one of the tray's own addresses, or 0.0.0.0").close()
    for field, port in wanted.items():
        if port != held.get(field):
            if list(wanted.values()).count(port) > 1:
                raise Refusal(f"The tray uses port {port} for something else. Choose another.", field)
            with _blaming(field):
                listen(host, 0 if port in held.values() else port, "choose another").close()
