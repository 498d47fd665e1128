"""Checks each assignment against the schema, and builds the settings."""

import difflib
import re
from collections.abc import Iterable
from dataclasses import Field, fields, replace
from typing import Any

from hardware.camera_source import without_addresses
from hardware.settings.lexer import SettingLine, SettingsError, read_entries
from hardware.settings.schema import SPI_PINS, VERSION, Pins, Settings, typed_name

_DEFAULTS = Settings()
_SCHEMA = {
    section.name: {typed_name(each.name): each for each in fields(getattr(_DEFAULTS, section.name))}
    for section in fields(Settings)
}
_TRUTHS = {"true": True, "yes": True, "on": True, "1": True}
_TRUTHS |= {"false": False, "no": False, "off": False, "0": False}
_WHOLE_NUMBER = re.compile(r"(?:gpio|bcm)?\s*([0-9]+)(?:\.0+)?\s*(?:m?hz)?", re.IGNORECASE)


def parse_settings(text: str) -> Settings:
    """Whatever the text leaves out keeps its default. Raises SettingsError at the first fault."""
    entries = list(read_entries(text))
    # First, since a later release's file may hold names that this one would call mistyped.
    for entry in entries:
        if entry.path == ("version",):
            _check_version(entry)
    values: dict[str, dict[str, Any]] = {section: {} for section in _SCHEMA}
    lines: dict[tuple[str, ...], int] = {}
    for entry in entries:
        if entry.value is None:
            _check_heading(entry)
        elif entry.path != ("version",):
            setting = _find(entry)
            if entry.path in lines:
                reason = f"{entry.path[1]} is already set on line {lines[entry.path]}; take one out"
                raise SettingsError(entry.line, reason)
            lines[entry.path] = entry.line
            values[entry.path[0]][setting.name] = _convert(entry, setting)
    settings = Settings(**{name: replace(getattr(_DEFAULTS, name), **values[name]) for name in values})
    _check_pins(settings.pins, lines)
    return settings


def checked_value(section: str, name: str, typed: object) -> object:
    """What a line that gave the setting this value would set it to. Raises SettingsError."""
    entry = SettingLine(1, (section, name), typed, quoted=isinstance(typed, str))
    return _convert(entry, _find(entry))


def _check_version(entry: SettingLine) -> None:
    version = _whole_number(entry.value)
    if not version:
        raise SettingsError(entry.line, f"version must be {VERSION}")
    if version > VERSION:
        reason = f"these settings are version {version} and this dicetray reads {VERSION}; upgrade dicetray"
        raise SettingsError(entry.line, reason)


def _nearest(name: str, names: Iterable[str]) -> str:
    return difflib.get_close_matches(name, list(names), n=1, cutoff=0)[0]


def _check_heading(entry: SettingLine) -> None:
    name = ".".join(entry.path)
    if name not in _SCHEMA:
        raise SettingsError(
            entry.line, f"there is no section [{name}]; did you mean [{_nearest(name, _SCHEMA)}]?"
        )


def _find(entry: SettingLine) -> Field[Any]:
    section, name = ".".join(entry.path[:-1]), entry.path[-1]
    here = _SCHEMA.get(section, {})
    if name in here:
        return here[name]
    nearest = _nearest(name, [*here, *(other for names in _SCHEMA.values() for other in names), "version"])
    homes = " or ".join(f"[{home}]" for home, names in _SCHEMA.items() if nearest in names)
    place = f"under {homes}" if homes else "at the top of the file"
    if nearest == name:
        raise SettingsError(entry.line, f"{name} belongs {place}")
    suggestion = nearest if nearest in here else f"{nearest}, {place}"
    raise SettingsError(entry.line, f"there is no setting {name}; did you mean {suggestion}?")


def _whole_number(value: object) -> int | None:
    match = _WHOLE_NUMBER.fullmatch(str(value).strip())
    return int(match[1]) if match else None


def _convert(entry: SettingLine, setting: Field[Any]) -> object:
    name, allowed = entry.path[1], setting.metadata["allowed"]
    if setting.metadata["secret"] and not entry.quoted:
        # Without quotes, a # or a leading zero would be dropped unseen.
        raise SettingsError(entry.line, f"put the {name} in quotes")
    value: object
    if setting.type is bool:
        value, wanted = _TRUTHS.get(str(entry.value).strip().lower()), "true or false"
    elif setting.type is int:
        value, wanted = _whole_number(entry.value), "a whole number"
    else:
        value = str(entry.value) if type(entry.value) in (str, int) else None
        wanted = "text in quotes"
        if value is not None and allowed:
            value = str(value).strip().lower()
    if isinstance(allowed, range):
        wanted = f"a whole number from {allowed[0]} to {allowed[-1]}"
    elif allowed:
        wanted = "one of " + ", ".join(map(str, allowed))
    if value is None or (allowed and value not in allowed):
        raise SettingsError(
            entry.line, f"{name} must be {wanted}, not {without_addresses(repr(entry.value))}"
        )
    return value


def _check_pins(pins: Pins, lines: dict[tuple[str, ...], int]) -> None:
    users = {pin: f"the SPI bus ({role})" for pin, role in SPI_PINS.items()}
    # Defaults first and then by line, so that the line blamed is the one that made the clash.
    for name in sorted(_SCHEMA["pins"], key=lambda name: lines.get(("pins", name), 0)):
        pin, line = getattr(pins, _SCHEMA["pins"][name].name), lines.get(("pins", name), 0)
        if pin in users:
            raise SettingsError(
                line, f"{name} is on GPIO {pin}, which {users[pin]} uses; give each its own pin"
            )
        users[pin] = f"{name} (line {line})" if line else f"{name} (by default)"
