"""The system's clock: whether it can be believed, and setting it from a phone through systemd-timedated."""

import contextlib
import time
import zoneinfo
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from firmware.admin.dbus import BusError, SystemBus
from firmware.errors import FormError

SERVICE, PATH = "org.freedesktop.timedate1", "/org/freedesktop/timedate1"
EARLIEST, LATEST = 1_735_689_600, 2**32  # from 2025, and within SQLite's and the broker's limits
NETWORK_TIME_OFF = "network-time-is-off"  # a file, for as long as the tray has it off
CLOSE = 60.0  # seconds
WEEK = 7 * 86_400
TRIES = 5


class SystemClock:
    """Its methods block for as long as the system takes to answer."""

    def __init__(self, bus: SystemBus, data: Path) -> None:
        self.trusted = False
        self._bus, self._reminder = bus, data / NETWORK_TIME_OFF

    def poll(self) -> None:
        """A clock that has been right since the start stays so."""
        with contextlib.suppress(BusError, OSError):
            self._resume_network_time()
            self.trusted = self.trusted or self._property("NTPSynchronized") or self._has_battery()

    def set(self, now: float, zone: str) -> None:
        """Network time, where there is any, is better than a phone's."""
        if not EARLIEST <= now <= LATEST:
            raise FormError("This phone's own date is wrong.")
        if zone not in zoneinfo.available_timezones():
            raise FormError(f"The tray does not know the time zone {zone[:60]}.")
        began = time.monotonic()
        try:
            self._call("SetTimezone", "s", zone)
            if not self._property("NTPSynchronized"):
                try:
                    self._pause_network_time()
                    self._set_time(now - began)
                finally:
                    with contextlib.suppress(BusError):  # a jump keeps systemd busy; `poll` tries again
                        self._resume_network_time()
        except (BusError, OSError) as error:
            raise FormError(f"The clock cannot be set: {error}.") from error
        self.trusted = True

    def _set_time(self, at_zero: float) -> None:
        for left in reversed(range(TRIES)):
            try:
                self._call("SetTime", "xb", round(1e6 * (at_zero + time.monotonic())), False)
                return
            except BusError:  # it refuses until network time has quite stopped
                if not left:
                    raise
                time.sleep(0.3)

    def _pause_network_time(self) -> None:
        if self._property("NTP"):
            self._reminder.touch()
            self._call("SetNTP", "b", False)

    def _resume_network_time(self) -> None:
        if self._reminder.exists():
            self._call("SetNTP", "b", True)
            self._reminder.unlink(missing_ok=True)

    def _has_battery(self) -> bool:
        """A clock chip with no battery starts from 1970."""
        chip, system = (self._property(name) / 1e6 for name in ("RTCTimeUSec", "TimeUSec"))
        return chip >= EARLIEST and abs(chip - system) < CLOSE

    def _property(self, name: str) -> Any:
        ((_, value),) = self._bus.call(
            SERVICE, PATH, "org.freedesktop.DBus.Properties.Get", "ss", SERVICE, name
        )
        return value

    def _call(self, method: str, signature: str, *arguments: object) -> None:
        """Each ends with whether it may ask for a password."""
        self._bus.call(SERVICE, PATH, f"{SERVICE}.{method}", f"{signature}b", *arguments, False)


def known_zone(name: str, offsets: object, now: float) -> str:
    """Phones use old names, such as Asia/Calcutta, that a Pi may lack: then one that keeps the same time.

    `offsets` are the phone's minutes ahead of UTC, in each of the next 52 weeks.
    """
    zones = zoneinfo.available_timezones()
    if name in zones or not EARLIEST <= now <= LATEST:
        return name

    def keeps_time(zone: str) -> bool:
        weeks = (datetime.fromtimestamp(now + week * WEEK, zoneinfo.ZoneInfo(zone)) for week in range(52))
        return [(week.utcoffset() or timedelta()) // timedelta(minutes=1) for week in weeks] == offsets

    region = name.partition("/")[0]
    return next(filter(keeps_time, sorted(zone for zone in zones if zone.startswith(f"{region}/"))), name)
