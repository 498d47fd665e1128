"""For booted.sh: does what the owner's page does, as the tray's user and on the machine's real bus."""

import sys
import threading
from pathlib import Path

from firmware.admin.clock import SystemClock
from firmware.admin.configuration import Configuration
from firmware.admin.dbus import SYSTEM_BUS, SystemBus
from firmware.admin.nmcli import Nmcli
from firmware.admin.wifi import Wifi
from firmware.store.settings_file import load_settings

DATA = Path("/var/lib/dicetray")
BUS = SystemBus(SYSTEM_BUS)


def clock(now: str, zone: str) -> None:
    SystemClock(BUS, DATA).set(float(now), zone)


def host() -> None:
    configuration = Configuration(DATA, load_settings(DATA), lambda old, new: None)
    configuration.change({"venue.host": True, "venue.password": "a long text"})


def join(name: str, password: str) -> None:
    """Prints where the tray ends up, and any problem."""
    done = threading.Event()
    wifi = Wifi(Nmcli(BUS), lambda: None if wifi.state.doing else done.set())
    wifi.join(name, password)
    done.wait()
    print(f"{'hotspot' if wifi.state.hotspot else wifi.state.network}: {wifi.state.problem}")


if __name__ == "__main__":
    if "dicetray-check" not in Path("/proc/cmdline").read_text().split():
        sys.exit("This is only for the machine that service.sh boots.")
    {"clock": clock, "host": host, "join": join}[sys.argv[1]](*sys.argv[2:])
