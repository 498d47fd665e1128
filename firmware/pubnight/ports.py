"""The ports of the scoreboard and the owner's page, held open while pub night's process restarts."""

import contextlib
import socket
from pathlib import Path

from firmware.errors import UserError
from firmware.pubnight.network import listen, moved_to, page_url
from firmware.store.certificate import Certificate, load_certificate

OWNER_PORT = 8443
_CURE = "change [scoreboard] in the settings"


class Ports:
    """Raises `UserError` if the scoreboard's cannot be opened."""

    def __init__(self, host: str, port: int) -> None:
        self.wanted = host, port
        self.certificate: Certificate | None = None  # once the owner's port is open
        self.listeners: list[socket.socket] = [listen(host, port, _CURE)]

    def open_for_owner(self, data: Path) -> None:
        """Any port will do if the usual one is taken, as the display's code and /owner both lead to it."""
        if self.certificate is None:
            certificate, (host, port) = load_certificate(data), self.wanted
            try:
                self.listeners.append(listen(host, port and OWNER_PORT, _CURE))
            except UserError:
                self.listeners.append(listen(host, 0, _CURE))
            self.certificate = certificate

    def url(self, given: str) -> str | None:
        """The scoreboard's, if the tray is on a network. `given` is the address in the settings."""
        with contextlib.suppress(OSError):  # it is being closed
            return page_url(self.listeners[0], given)
        return None

    def owner_url(self, given: str) -> str | None:
        with contextlib.suppress(OSError, ValueError):
            if self.certificate and (url := self.url(given)):
                return f"{moved_to(url, 'https', self.listeners[1].getsockname()[1])}owner"
        return None

    def close(self) -> None:
        for listener in self.listeners:
            listener.close()
