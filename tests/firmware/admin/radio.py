"""A template for python3-dbusmock: its own NetworkManager, with a radio and networks that check passwords.

It runs in Debian's Python. `networks` has each one's name and password, and `record` names a file to
which the profiles are written after each change. With `radio_off` it starts as Raspberry Pi OS does.
"""

import itertools
import json
from pathlib import Path

import dbus
import dbusmock
from dbusmock.templates import networkmanager as nm
from gi.repository import GLib

BUS_NAME, MAIN_OBJ, SYSTEM_BUS, IS_OBJECT_MANAGER = nm.BUS_NAME, nm.MAIN_OBJ, True, True
WIFI, SECURITY = "802-11-wireless", "802-11-wireless-security"
ACTIVATED, DEACTIVATED, UNAVAILABLE, DISCONNECTED, WPA2, SAE = 2, 4, 20, 30, 0x188, 0x400


class Radio:
    def __init__(self, mock, parameters):
        self.mock, self.networks, self.record = mock, parameters["networks"], Path(parameters["record"])
        self.profiles, self.active, self.numbers = {}, None, itertools.count(1)
        self.device = nm.AddWiFiDevice(mock, "1", "wlan0", DISCONNECTED)
        device = dbusmock.get_object(self.device)
        device.AddProperty(nm.WIRELESS_DEVICE_IFACE, "LastScan", dbus.Int64(2**50))
        device.AddProperty(nm.DEVICE_IFACE, "Real", True)
        dbusmock.get_object(nm.MANAGER_OBJ).AddProperty(
            nm.MANAGER_IFACE, "AllDevices", dbus.Array([self.device], signature="o")
        )
        for at, (name, password) in enumerate(self.networks.items()):
            address, security = f"02:00:00:00:00:{at:02}", WPA2 if password else 0
            point = nm.AddAccessPoint(
                mock, self.device, str(at), name, address, 2, 2437, 54000, 90 - at, security
            )
            if "WPA3" in name:
                dbusmock.get_object(point).Set(nm.ACCESS_POINT_IFACE, "RsnFlags", dbus.UInt32(WPA2 | SAE))
        self.ready = not parameters["radio_off"]
        if not self.ready:
            dbusmock.get_object(nm.MANAGER_OBJ).Set(nm.MANAGER_IFACE, "WirelessEnabled", False)
            self.set_state(UNAVAILABLE)
            GLib.timeout_add(50, self.wait_to_be_switched_on)
        for path, interface, *method in (
            (nm.SETTINGS_OBJ, nm.SETTINGS_IFACE, "AddConnection", "a{sa{sv}}", "o", "add(args[0])"),
            (
                nm.SETTINGS_OBJ,
                nm.SETTINGS_IFACE,
                "AddConnection2",
                "a{sa{sv}}ua{sv}",
                "oa{sv}",
                "add(args[0]), {}",
            ),
            (nm.MANAGER_OBJ, nm.MANAGER_IFACE, "ActivateConnection", "ooo", "o", "up(args[0])"),
            (nm.MANAGER_OBJ, nm.MANAGER_IFACE, "DeactivateConnection", "o", "", "down()"),
        ):
            self.answer(path, interface, *method)
        self.write()

    def set_state(self, state):
        self.ready = state != UNAVAILABLE
        device = dbusmock.get_object(self.device)
        device.Set(nm.DEVICE_IFACE, "State", dbus.UInt32(state))
        device.Set(nm.DEVICE_IFACE, "StateReason", dbus.Struct((dbus.UInt32(state), dbus.UInt32(0))))

    def wait_to_be_switched_on(self):
        if on := dbusmock.get_object(nm.MANAGER_OBJ).Get(nm.MANAGER_IFACE, "WirelessEnabled"):
            GLib.timeout_add(700, self.set_state, DISCONNECTED)
        return not on

    def answer(self, path, interface, name, takes, gives, code):
        target = dbusmock.get_object(path)
        target.radio = self
        target.AddMethod(interface, name, takes, gives, f"ret = self.radio.{code}")

    def add(self, settings):
        path = f"{nm.SETTINGS_OBJ}/{next(self.numbers)}"
        self.mock.AddObject(path, nm.CSETTINGS_IFACE, {"Unsaved": False}, [])
        for method in (
            ("GetSettings", "", "a{sa{sv}}", "profiles[self.path]"),
            ("GetSecrets", "s", "a{sa{sv}}", "secrets(self.path, args[0])"),
            ("Update", "a{sa{sv}}", "", "update(self.path, args[0]) or None"),
            ("Update2", "a{sa{sv}}ua{sv}", "a{sv}", "update(self.path, args[0])"),
            ("Delete", "", "", "delete(self.path)"),
        ):
            self.answer(path, nm.CSETTINGS_IFACE, *method)
        self.update(path, settings)
        self.mock.object_manager_emit_added(path)
        self.list_profiles()
        return path

    def secrets(self, path, setting):
        return {setting: {key: value for key, value in self.profiles[path][setting].items() if key == "psk"}}

    def update(self, path, settings):
        self.profiles[path] = dbusmock.get_object(path).settings = settings
        self.write()
        return {}

    def delete(self, path):
        if self.active and self.active[0] == path:
            self.down()
        del self.profiles[path]
        self.list_profiles()
        self.mock.object_manager_emit_removed(path)
        self.mock.RemoveObject(path)

    def list_profiles(self):
        paths = dbus.Array(self.profiles, signature="o")
        dbusmock.get_object(nm.SETTINGS_OBJ).Set(nm.SETTINGS_IFACE, "Connections", paths)
        dbusmock.get_object(self.device).Set(nm.DEVICE_IFACE, "AvailableConnections", paths)
        self.write()

    def up(self, path):
        """As a real radio does, it leaves one network before it tries the next."""
        if not self.ready:
            raise dbus.exceptions.DBusException("No suitable device found", name=f"{nm.MANAGER_IFACE}.Failed")
        self.down()
        profile = self.plain(path)
        if profile["mode"] != "ap" and self.networks.get(profile["ssid"]) != profile["password"]:
            raise dbus.exceptions.DBusException("Secrets were required", name=f"{nm.MANAGER_IFACE}.Failed")
        name = str(next(self.numbers))
        self.active = path, nm.AddActiveConnection(self.mock, [self.device], path, "/", name, ACTIVATED)
        self.write()
        return self.active[1]

    def down(self):
        if self.active:
            active = dbusmock.get_object(self.active[1])
            active.Set(nm.ACTIVE_CONNECTION_IFACE, "State", dbus.UInt32(DEACTIVATED))
            active.EmitSignal(nm.ACTIVE_CONNECTION_IFACE, "StateChanged", "uu", [DEACTIVATED, 2])
            nm.RemoveActiveConnection(self.mock, self.device, self.active[1])
        self.active = None
        self.write()

    def plain(self, path):
        settings = self.profiles[path]
        return {
            "ssid": bytes(settings[WIFI]["ssid"]).decode(),
            "mode": settings[WIFI].get("mode", "infrastructure"),
            "password": settings.get(SECURITY, {}).get("psk", ""),
            "ipv4": settings["ipv4"]["method"],
            "autoconnect": bool(settings["connection"].get("autoconnect", True)),
            "priority": int(settings["connection"].get("autoconnect-priority", 0)),
            "active": bool(self.active) and self.active[0] == path,
        }

    def write(self):
        with self.record.open("a") as file:
            print(json.dumps([self.plain(path) for path in self.profiles]), file=file)


def load(mock, parameters):
    nm.load(mock, {"Version": parameters["version"]})
    for method in (nm.SetProperty, nm.SetDeviceActive, nm.SetDeviceDisconnected):
        setattr(type(mock), method.__name__, method)  # as dbusmock does for a template that it loads itself
    # Without this, each `nmcli connection up` spends 3 seconds trying to register for passwords.
    agents = [("RegisterWithCapabilities", "su", "", ""), ("Unregister", "", "", "")]
    mock.AddObject(f"{nm.MANAGER_OBJ}/AgentManager", f"{nm.MANAGER_IFACE}.AgentManager", {}, agents)
    mock.radio = Radio(mock, parameters)
