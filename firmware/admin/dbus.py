"""The D-Bus on which the system is asked to change its Wi-Fi or its clock."""

import os
import subprocess
from dataclasses import dataclass
from typing import Any

SYSTEM_BUS = "unix:path=/run/dbus/system_bus_socket"
TIMEOUT = 20.0  # seconds


class BusError(Exception):
    """With the system's own reason, and never the command, which may hold a network's name."""


@dataclass(frozen=True)
class SystemBus:
    address: str

    def run(self, *words: str, timeout: float = TIMEOUT) -> str:
        """The output of a program that talks to the bus."""
        environment = {**os.environ, "DBUS_SYSTEM_BUS_ADDRESS": self.address, "LC_ALL": "C.UTF-8"}
        try:
            done = subprocess.run(
                [word.encode() for word in words],
                env=environment,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=timeout,
            )
        except subprocess.TimeoutExpired:
            raise BusError(f"{words[0]} gave no answer") from None
        except OSError as error:
            raise BusError(f"{words[0]} cannot be run: {error.strerror}") from None
        if done.returncode:
            said = done.stderr.decode(errors="replace").splitlines()
            reason = next((line for line in said if line.startswith("Error")), f"{words[0]} failed")
            raise BusError(reason.removeprefix("Error").lstrip(": ").rstrip("."))
        return done.stdout.decode(errors="replace")

    def call(self, service: str, path: str, method: str, signature: str, *arguments: object) -> Any:
        """`method` starts with its interface. Unlike a program's arguments, these are private."""
        from jeepney import DBusAddress, DBusErrorResponse, new_method_call  # only Linux has a bus
        from jeepney.io.blocking import open_dbus_connection
        from jeepney.wrappers import unwrap_msg

        interface, _, name = method.rpartition(".")
        message = new_method_call(DBusAddress(path, service, interface), name, signature, arguments)
        try:
            with open_dbus_connection(self.address) as connection:
                return unwrap_msg(connection.send_and_get_reply(message, timeout=TIMEOUT))
        except DBusErrorResponse as error:
            raise BusError(str(error.data[0] if error.data else error.name).rstrip(".")) from None
        except (OSError, ValueError) as error:
            raise BusError(f"{service} gave no answer") from error


def system_bus(on_a_pi: bool) -> SystemBus | None:
    """Any other computer's network and clock are its user's own business, unless they name a bus."""
    address = os.environ.get("DICETRAY_SYSTEM_BUS", SYSTEM_BUS if on_a_pi else "")
    return SystemBus(address) if address else None
