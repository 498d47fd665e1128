"""The tray's own hotspot, and joining a network. A join that fails always leads back to the hotspot.

NetworkManager holds all the state. A profile is used after a power cut only once it has been seen to work.
"""

import contextlib
import logging
import re
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace

from firmware.admin.dbus import BusError
from firmware.admin.nmcli import SECURITY, WIFI, Network, Nmcli, Profile, Sections
from firmware.errors import FormError
from firmware.table.events import Hotspot

log = logging.getLogger(__name__)

HOTSPOT, JOINED = "dicetray hotspot", "dicetray network"  # the profiles' names
HOTSPOT_PRIORITY, JOINED_PRIORITY = 900, 800
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
LONGEST_NAME = 32  # bytes
PARTING = 1.5  # seconds for the page to get its answer, before the network that carries it goes
WPA3_ADVICE = "it offers WPA3, which can fail on a Pi even with the right password. Try WPA2 alone"


@dataclass(frozen=True)
class WifiState:
    radio: bool = False
    hotspot: Hotspot | None = None  # while it is on
    network: str | None = None  # that it has joined
    doing: str = ""
    problem: str = ""  # with the last thing that it did


class Wifi:
    """Changes take up to a minute, one at a time, on a thread. `on_change` follows each new `state`."""

    def __init__(self, nmcli: Nmcli, on_change: Callable[[], None]) -> None:
        self.state = WifiState()
        self._nmcli, self._on_change = nmcli, on_change
        self._changing = threading.Lock()
        self._publishing = threading.Lock()
        self._retries = 0

    def poll(self) -> None:
        """Blocks while it asks NetworkManager how things stand."""
        with self._publishing:
            self._set(self._seen())

    def reconnect(self) -> None:
        """Tries the next known network, if the tray is on none. Call it about once a minute.

        NetworkManager takes a dropped handshake for a wrong password, and never tries that profile again.
        """
        with self._publishing, contextlib.suppress(BusError):
            if self.state.doing:
                return
            self._set(self._seen())
            profiles = self._nmcli.profiles()
            known = sorted(
                (each for each in profiles if each.priority is not None),
                key=lambda each: -(each.priority or 0),
            )
            if any(each.active for each in profiles):
                self._retries = 0
            elif known and self._nmcli.radio_is_ready():
                profile = known[self._retries % len(known)]
                self._retries += 1
                self._nmcli.up(profile.uuid, wait=0)

    def networks(self) -> list[Network]:
        try:
            own = self.state.hotspot and self.state.hotspot.name
            return [each for each in self._nmcli.networks() if each.name != own]
        except BusError:
            return []

    def switch_hotspot(self, on: bool, pause: float = 0.0) -> None:
        if on:
            self._begin("Starting the hotspot", self._start_hotspot, pause)
        else:
            self._begin("Stopping the hotspot", self._stop_hotspot, pause)

    def join(self, name: str, password: str, pause: float = PARTING) -> None:
        """With no password, the network is an open one."""
        if not name or not _is_text(name) or len(name.encode()) > LONGEST_NAME:
            raise FormError(
                f"A network's name has 1 to {LONGEST_NAME} characters, or fewer with accents.", "name"
            )
        fits = _is_text(password) and 8 <= len(password.encode()) <= 63
        if password and not (fits or re.fullmatch("[0-9A-Fa-f]{64}", password)):
            raise FormError(
                "A Wi-Fi password has 8 to 63 characters. Leave it empty if there is none.", "password"
            )
        security = self._security_of(name) or ""
        if "802.1X" in security or "WEP" in security:
            raise FormError("The tray cannot join a network with user names, or with WEP.", "name")
        if "WPA" in security and not password:
            raise FormError("That network needs a password.", "password")
        self._begin(f"Joining {name}", lambda: self._join(name, password), pause)

    def _security_of(self, name: str) -> str | None:
        """None if the scan does not show it."""
        return next((each.security for each in self.networks() if each.name == name), None)

    def _begin(self, doing: str, change: Callable[[], None], pause: float) -> None:
        if not self._changing.acquire(blocking=False):
            raise FormError("The Wi-Fi is still changing. Try again in a minute.")
        with self._publishing:
            self._set(replace(self.state, doing=doing, problem=""))
        timer = threading.Timer(pause, self._finish, (change,))
        timer.daemon = True
        timer.start()

    def _finish(self, change: Callable[[], None]) -> None:
        problem = ""
        try:
            change()
        except BusError as error:
            log.warning("A change of Wi-Fi failed. The owner's page says why.")  # the log holds no names
            problem = f"{error}."
        finally:
            with self._publishing:
                state = replace(self._seen(), doing="", problem=problem)
                self._changing.release()
                self._set(state)

    def _set(self, state: WifiState) -> None:
        if state != self.state:
            self.state = state
            self._on_change()

    def _seen(self) -> WifiState:
        nmcli, state = self._nmcli, replace(self.state, hotspot=None, network=None)
        try:
            state = replace(state, radio=nmcli.has_radio())
            for profile in (each for each in nmcli.profiles() if each.active):
                name = nmcli.value(profile.uuid, "802-11-wireless.ssid")
                if profile.name == HOTSPOT:
                    password = nmcli.value(profile.uuid, "802-11-wireless-security.psk")
                    return replace(state, hotspot=Hotspot(name, password))
                state = replace(state, network=name)
        except BusError:
            pass  # no NetworkManager, or not yet
        return state

    def _named(self, name: str) -> list[Profile]:
        return [each for each in self._nmcli.profiles() if each.name == name]

    def _start_hotspot(self) -> None:
        """The profile is kept from one time to the next, so that phones remember it."""
        self._nmcli.radio_on()
        known = self._named(HOTSPOT)
        profile = known[0].uuid if known else self._nmcli.add(HOTSPOT, _new_hotspot())
        self._nmcli.up(profile)
        self._nmcli.prefer(profile, HOTSPOT_PRIORITY)

    def _stop_hotspot(self) -> None:
        for profile in self._named(HOTSPOT):
            self._nmcli.prefer(profile.uuid, None)
            if profile.active:
                self._nmcli.down(profile.uuid)

    def _join(self, name: str, password: str) -> None:
        nmcli, earlier = self._nmcli, self._named(JOINED)
        nmcli.radio_on()
        security = self._security_of(name)
        profile = nmcli.add(JOINED, _client(name, password, security))
        try:
            nmcli.up(profile)
        except BusError as error:
            with contextlib.suppress(BusError):
                nmcli.delete(profile)
            self._start_hotspot()
            advice = WPA3_ADVICE if "WPA3" in (security or "") else "check its name and password"
            raise BusError(f"Could not join {name}: {advice} ({error})") from None
        nmcli.prefer(profile, JOINED_PRIORITY)
        self._stop_hotspot()
        for each in earlier:
            nmcli.delete(each.uuid)


def _is_text(typed: str) -> bool:
    return not re.search("[\0-\x1f\x7f\ud800-\udfff]", typed)


def _client(name: str, password: str, security: str | None) -> Sections:
    key = {SECURITY: {"key-mgmt": "sae" if security == "WPA3" else "wpa-psk", "psk": password}}
    return {
        WIFI: {"ssid": name.encode(), "mode": "infrastructure", "hidden": security is None},
        "ipv4": {"method": "auto"},
        **(key if password else {}),
    }


def _new_hotspot() -> Sections:
    def letters(count: int) -> str:
        return "".join(secrets.choice(LETTERS) for _ in range(count))

    return {
        WIFI: {"ssid": f"dicetray-{letters(4)}".encode(), "mode": "ap", "band": "bg"},
        "ipv4": {"method": "shared"},
        "ipv6": {"method": "ignore"},
        # Plain WPA2, which every phone and every Pi's radio has.
        SECURITY: {
            "key-mgmt": "wpa-psk",
            "proto": ["rsn"],
            "pairwise": ["ccmp"],
            "group": ["ccmp"],
            "pmf": 1,  # disabled
            "psk": letters(10),
        },
    }
