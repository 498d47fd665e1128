"""NetworkManager's Wi-Fi profiles, through `nmcli`. A new one goes over D-Bus, as it holds a password."""

import time
import uuid
from collections.abc import Mapping
from typing import NamedTuple

from firmware.admin.dbus import BusError, SystemBus

CONNECTING, WAKING = 45, 20  # seconds
SERVICE = "org.freedesktop.NetworkManager"
WIFI, SECURITY = "802-11-wireless", "802-11-wireless-security"

Sections = Mapping[str, Mapping[str, object]]  # of a profile, by NetworkManager's names
_SIGNATURES = {str: "s", bool: "b", int: "i", bytes: "ay", list: "as"}


class Profile(NamedTuple):
    uuid: str
    active: bool
    priority: int | None  # None if the system never uses it by itself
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
        return bool(self._radio_states())

    def radio_is_ready(self) -> bool:
        return bool(self._radio_states() - {"unavailable", "unmanaged"})

    def radio_on(self) -> None:
        """Raspberry Pi OS comes with it off, and it is unavailable for some seconds after this."""
        self._run("radio", "wifi", "on")
        deadline = time.monotonic() + WAKING
        while not self.radio_is_ready():
            if time.monotonic() > deadline:
                raise BusError("The Wi-Fi radio does not come on")
            time.sleep(0.5)

    def _radio_states(self) -> set[str]:
        rows = (line.partition(":") for line in self._run("--fields", "TYPE,STATE", "device").splitlines())
        return {state for kind, _, state in rows if kind == "wifi"}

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
        listed = self._run(
            "--fields", "TYPE,UUID,ACTIVE,AUTOCONNECT,AUTOCONNECT-PRIORITY,NAME", "connection", "show"
        )
        rows = (line.split(":", 5) for line in listed.split("\n") if line.startswith(f"{WIFI}:"))
        return [
            Profile(key, active == "yes", int(priority) if automatic == "yes" else None, name)
            for _, key, active, automatic, priority, name in rows
        ]

    def value(self, profile: str, setting: str) -> str:
        words = ("--show-secrets", "--get-values", setting, "connection", "show", "uuid", profile)
        return self._bus.run("nmcli", "--escape", "no", *words).removesuffix("\n")

    def add(self, name: str, sections: Sections) -> str:
        """A profile that the system will not use by itself. Returns its uuid."""
        key = str(uuid.uuid4())
        own = {"connection": {"id": name, "uuid": key, "type": WIFI, "autoconnect": False}}
        profile = {
            section: {setting: (_SIGNATURES[type(value)], value) for setting, value in values.items()}
            for section, values in {**own, **sections}.items()
        }
        path = "/org/freedesktop/NetworkManager/Settings"
        self._bus.call(SERVICE, path, f"{SERVICE}.Settings.AddConnection", "a{sa{sv}}", profile)
        return key

    def prefer(self, profile: str, priority: int | None) -> None:
        """After a start, the system uses the highest priority that it can. None is never."""
        values = {
            "connection.autoconnect": "no" if priority is None else "yes",
            "connection.autoconnect-priority": str(priority or 0),
            "connection.autoconnect-retries": "0",  # for ever
        }
        self._run(
            "connection", "modify", "uuid", profile, *(word for pair in values.items() for word in pair)
        )

    def up(self, profile: str, wait: int = CONNECTING) -> None:
        self._run("--wait", str(wait), "connection", "up", "uuid", profile)

    def down(self, profile: str) -> None:
        self._run("connection", "down", "uuid", profile)

    def delete(self, profile: str) -> None:
        self._run("connection", "delete", "uuid", profile)

    def _run(self, *words: str) -> str:
        return self._bus.run("nmcli", "--terse", "--escape", "no", *words, timeout=CONNECTING + 10)
