"""NetworkManager's Wi-Fi profiles, through `nmcli`. Names and passwords are only ever whole arguments."""

import uuid
from collections.abc import Mapping
from typing import NamedTuple

from firmware.owner.bus import SystemBus

CONNECTING = 45  # seconds


class Profile(NamedTuple):
    uuid: str
    active: bool
    name: str


class Network(NamedTuple):
    name: str
    signal: int
    security: str  # as nmcli words it: "WPA1 WPA2", or nothing


class Nmcli:
    """Each method may raise `BusError`."""

    def __init__(self, bus: SystemBus) -> None:
        self._bus = bus

    def has_radio(self) -> bool:
        return "wifi" in self._run("--fields", "TYPE", "device").split()

    def radio_on(self) -> None:
        self._run("radio", "wifi", "on")

    def networks(self) -> list[Network]:
        """Those in range at the last scan, the strongest first."""
        listed = self._run("--fields", "SSID-HEX,SIGNAL,SECURITY", "device", "wifi", "list")
        rows = (line.split(":") for line in listed.splitlines())
        found = [
            Network(bytes.fromhex(name).decode(errors="replace"), int(signal), security)
            for name, signal, security in rows
            if name.strip("0")
        ]
        strongest = {each.name: each for each in sorted(found, key=lambda each: each.signal)}
        return sorted(strongest.values(), key=lambda each: -each.signal)

    def profiles(self) -> list[Profile]:
        listed = self._run("--fields", "TYPE,UUID,ACTIVE,NAME", "connection", "show")
        rows = (line.split(":", 3) for line in listed.split("\n") if line.startswith("802-11-wireless:"))
        return [Profile(key, active == "yes", name) for _, key, active, name in rows]

    def value(self, profile: str, setting: str) -> str:
        words = ("--show-secrets", "--get-values", setting, "connection", "show", "uuid", profile)
        return self._bus.run("nmcli", "--escape", "no", *words).removesuffix("\n")

    def add(self, name: str, values: Mapping[str, str]) -> str:
        """A profile that the system will not use by itself. Returns its uuid."""
        key = str(uuid.uuid4())
        own = {"connection.id": name, "connection.uuid": key, "connection.autoconnect": "no"}
        self._run("connection", "add", "type", "wifi", *_words({**own, **values}))
        return key

    def prefer(self, profile: str, priority: int | None) -> None:
        """After a start, the system uses the highest priority that it can. None is never."""
        values = {
            "connection.autoconnect": "no" if priority is None else "yes",
            "connection.autoconnect-priority": str(priority or 0),
            "connection.autoconnect-retries": "0",  # for ever
        }
        self._run("connection", "modify", "uuid", profile, *_words(values))

    def up(self, profile: str) -> None:
        self._run("--wait", str(CONNECTING), "connection", "up", "uuid", profile)

    def down(self, profile: str) -> None:
        self._run("connection", "down", "uuid", profile)

    def delete(self, profile: str) -> None:
        self._run("connection", "delete", "uuid", profile)

    def _run(self, *words: str) -> str:
        return self._bus.run("nmcli", "--terse", "--escape", "no", *words, patience=CONNECTING + 10)


def _words(values: Mapping[str, str]) -> list[str]:
    return [word for pair in values.items() for word in pair]
