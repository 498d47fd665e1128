"""The settings in use, and changes to them: checked, tried against the machine, written, and applied."""

import contextlib
import re
import threading
from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from firmware.errors import FormError, UserError
from firmware.mqtt.address import read_address
from firmware.mqtt.join_code import broker_address, read_code
from firmware.mqtt.mosquitto import find_mosquitto
from firmware.network import listen
from firmware.store.files import write_atomic
from firmware.store.settings_file import SETTINGS_FILE, load_settings, settings_text
from hardware.camera import is_stream, shown_source
from hardware.camera_source import HIDDEN
from hardware.settings import MqttSettings, Settings, SettingsError, parse_settings, settings_template
from hardware.settings.editing import edited
from hardware.settings.parser import checked_value

WIRING = "pins"
LONGEST_TEXT = 300


class Configuration:
    """`apply` is called with the old settings and the new. May be used from several threads."""

    def __init__(self, data: Path, settings: Settings, apply: Callable[[Settings, Settings], None]) -> None:
        self.settings, self._data, self._apply = settings, data, apply
        self._lock = threading.RLock()

    def described(self) -> list[dict[str, Any]]:
        """For the page, with no password."""
        sections = ((each.name, getattr(self.settings, each.name)) for each in fields(Settings))
        return [
            {"name": name, "note": values.__doc__, "settings": list(_described(values))}
            for name, values in sections
            if name != WIRING
        ]

    def change(self, typed: Mapping[str, object]) -> None:
        """All or none. The keys are such as "table.name", and so is the field of a `FormError`."""
        changes = {tuple(key.split(".")): _checked(key, value) for key, value in typed.items()}
        with self._lock:
            load_settings(self._data)  # a mistake that is there already is reported with its line
            text = edited(settings_text(self._data) or settings_template(), changes)
            try:
                settings = parse_settings(text)
            except SettingsError as error:
                raise FormError(f"That {error.reason}.") from error
            if "scoreboard.enabled" not in typed:
                settings = _with_scoreboard(settings, enabled=self.settings.scoreboard.enabled)
            try_settings(self.settings, settings, self._data)
            try:
                write_atomic(self._data / SETTINGS_FILE, text.encode())
            except OSError as error:
                raise FormError(f"The settings cannot be saved: {error.strerror}.") from error
            self._adopt(settings)

    def force_scoreboard(self, **scoreboard: Any) -> None:
        """For the owner's menu. If the file cannot be changed, this holds until the next start."""
        with self._lock:
            try:
                self.change({f"scoreboard.{name}": value for name, value in scoreboard.items()})
            except UserError:
                self._adopt(_with_scoreboard(self.settings, **scoreboard))

    def reload(self) -> None:
        """After a restore. Until the next start, the page stays where the owner has it open."""
        with self._lock:
            loaded, board = load_settings(self._data), self.settings.scoreboard
            self._adopt(_with_scoreboard(loaded, enabled=board.enabled, host=board.host, port=board.port))

    def _adopt(self, settings: Settings) -> None:
        old, self.settings = self.settings, settings
        self._apply(old, settings)


def _with_scoreboard(settings: Settings, **changes: Any) -> Settings:
    return replace(settings, scoreboard=replace(settings.scoreboard, **changes))


def _described(values: Any) -> Iterator[dict[str, Any]]:
    for setting in fields(values):
        value, allowed = getattr(values, setting.name), setting.metadata["allowed"]
        if isinstance(value, str):
            value = (
                HIDDEN * bool(value) if setting.metadata["secret"] else _without_password(setting.name, value)
            )
        choices = [] if isinstance(allowed, range) else list(allowed)
        yield {"name": setting.name, "value": value, "note": setting.metadata["note"], "choices": choices}


def _without_password(name: str, value: str) -> str:
    """The dots show that there is more, which saving the field as it stands would lose."""
    if name not in ("source", "broker") or shown_source(value) == value.removesuffix("/"):
        return value
    return f"{shown_source(value)}/{HIDDEN}"


def _checked(key: str, value: object) -> object:
    section, _, name = key.partition(".")
    if section == WIRING:
        raise FormError("The wiring is changed in the file only.", key)
    if isinstance(value, str):
        if len(value) > LONGEST_TEXT or re.search("[\0-\x1f\ud800-\udfff]", value):
            raise FormError(f"{name} must be one line of at most {LONGEST_TEXT} characters.", key)
        if HIDDEN in value:
            raise FormError(f"Type it again in full: {HIDDEN} stands for what is not shown.", key)
    try:
        return checked_value(section, name, value)
    except SettingsError as error:
        raise FormError(f"{error.reason}.", key) from error


def try_settings(old: Settings, new: Settings, data: Path) -> None:
    """So that none is saved that would fail at the next start. Raises `FormError`, for the field at fault."""
    source = new.camera.source
    if source != old.camera.source and not (
        is_stream(source) or re.fullmatch("(?i)pi|phone|[0-9]{1,2}", source)
    ):
        reason = 'source must be "pi", "phone", a webcam\'s number, or an http:// or rtsp:// address.'
        raise FormError(reason, "camera.source")
    address = new.scoreboard.address.strip()
    if address and not re.fullmatch(r"(https?://)?[\w.\[\]:-]+(/[\w./~-]*)?", address):
        raise FormError("address must be such as http://dicetray.local:8080, or empty.", "scoreboard.address")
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
        raise FormError(str(error), getattr(error, "field", None) or field) from error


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
        from firmware.mqtt.connection import try_connecting  # few trays need paho in this process

        with _blaming("venue.join"):
            try_connecting(read_code(new.venue.join))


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
                raise FormError(f"The tray uses port {port} for something else. Choose another.", field)
            with _blaming(field):
                listen(host, 0 if port in held.values() else port, "choose another").close()
