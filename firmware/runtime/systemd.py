"""Talks to systemd: ready, still alive, stopping, and power off."""

import logging
import math
import os
import socket
import subprocess
from collections.abc import Mapping

log = logging.getLogger(__name__)


class Systemd:
    """Does nothing unless systemd started the program."""

    def __init__(self, environment: Mapping[str, str] = os.environ) -> None:
        address = environment.get("NOTIFY_SOCKET", "")
        self._address = f"\0{address[1:]}" if address.startswith("@") else address
        microseconds = environment.get("WATCHDOG_USEC", "")
        # Thrice a period, so that one slow commit does not miss it.
        self._interval = int(microseconds) / 3e6 if microseconds.isdecimal() else None
        self._last_sign = -math.inf

    def ready(self) -> None:
        self._send("READY=1")

    def stopping(self) -> None:
        self._send("STOPPING=1")

    def alive(self, now: float) -> None:
        """Call this from the game's own loop: it is that loop which the watchdog guards."""
        if self._interval is not None and now - self._last_sign >= self._interval:
            self._last_sign = now
            self._send("WATCHDOG=1")

    def _send(self, message: str) -> None:
        if not self._address:
            return
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as connection:
                connection.setblocking(False)
                connection.sendto(message.encode(), self._address)
        except OSError as error:
            log.warning("Cannot tell systemd %s: %s", message, error)


def power_off() -> None:
    """Shuts the machine down. Raises OSError, with the system's reason, if it may not."""
    try:
        subprocess.run(
            ["systemctl", "--no-ask-password", "poweroff"],
            capture_output=True,
            text=True,
            timeout=20,
            check=True,
        )
    except subprocess.SubprocessError as error:
        raise OSError(str(getattr(error, "stderr", None) or error).strip()) from error
