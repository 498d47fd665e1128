"""A template for python3-dbusmock: timedated, refusing as the real one does. It sets no real clock."""

import dbus

BUS_NAME = MAIN_IFACE = "org.freedesktop.timedate1"
MAIN_OBJ, SYSTEM_BUS = "/org/freedesktop/timedate1", True

SET_TIME = f"""
if self.Get("{MAIN_IFACE}", "NTP"):
    raise dbus.exceptions.DBusException("Automatic time synchronization is enabled")
self.Set("{MAIN_IFACE}", "TimeUSec", dbus.UInt64(args[0]))
"""


def load(mock, parameters):
    mock.AddMethods(
        MAIN_IFACE,
        [
            ("SetTime", "xbb", "", SET_TIME),
            ("SetTimezone", "sb", "", f'self.Set("{MAIN_IFACE}", "Timezone", args[0])'),
            ("SetNTP", "bb", "", f'self.Set("{MAIN_IFACE}", "NTP", args[0])'),
        ],
    )
    properties = {
        "Timezone": "Etc/UTC",
        "NTP": True,
        "NTPSynchronized": parameters.get("synchronised", False),
    }
    times = {"TimeUSec": 1_790_000_000, "RTCTimeUSec": parameters.get("chip", 0)}
    mock.AddProperties(MAIN_IFACE, properties | {name: dbus.UInt64(10**6 * at) for name, at in times.items()})
