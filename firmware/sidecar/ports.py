"""The ports of the scoreboard and the owner's page, which the tray holds open while its sidecar restarts."""

import contextlib
import logging
import socket
from collections.abc import Callable
from pathlib import Path

from firmware.errors import UserError
from firmware.mqtt.join_code import OutdatedCode, broker_address
from firmware.network import listen, moved_to, page_url
from firmware.store.certificate import Certificate, load_certificate
from firmware.table.events import Fault, Post, ScoreboardUrl
from hardware.settings import ScoreboardSettings, Settings

log = logging.getLogger(__name__)

OWNER_PORT = 8443
_ADVICE = "change [scoreboard] in the settings"


class Ports:
    def __init__(self, data: Path, post: Post) -> None:
        self.listeners: list[socket.socket] = []  # the scoreboard's, then the owner's, if they are open
        self.certificate: Certificate | None = None  # while the owner's is
        self._data, self._post = data, post
        self._board = ScoreboardSettings()
        self._faults: dict[str, str] = {}

    @property
    def url(self) -> str | None:
        """The scoreboard's address, if it is on and the tray is on a network."""
        with contextlib.suppress(OSError, IndexError):  # it is closed
            return page_url(self.listeners[0], self._board.address)
        return None

    @property
    def owner_url(self) -> str | None:
        with contextlib.suppress(OSError, IndexError, ValueError):
            return self.url and f"{moved_to(self.url, 'https', self.listeners[1].getsockname()[1])}owner"
        return None

    def open(self, settings: Settings, *, strict: bool = False) -> None:
        """A port in use or a bad broker address raises `UserError` if `strict`. Else the display warns."""
        self._attempt(
            "mqtt", "Mistake in the MQTT settings", lambda: broker_address(settings, self._data), strict
        )
        self._attempt("scoreboard", "The scoreboard could not start", lambda: self._listen(settings), strict)
        self._attempt("owner's page", "The owner's page could not start", self._listen_for_owner, False)

    def close(self) -> None:
        listeners, self.listeners, self.certificate = self.listeners, [], None
        for listener in listeners:
            listener.close()

    def _attempt(self, key: str, warning: str, attempt: Callable[[], object], strict: bool) -> None:
        try:
            attempt()
        except UserError as error:
            if isinstance(error, OutdatedCode):  # an upgrade must not stop the tray
                warning = "Venue board: join with its new code"
            elif strict:
                raise
            if self._faults.get(key) != str(error):
                log.warning("%s. %s", warning, error)
                self._post(Fault(key, warning))
            self._faults[key] = str(error)
        else:
            if self._faults.pop(key, None):
                self._post(Fault(key))

    def _listen(self, settings: Settings) -> None:
        old, new = self._board, settings.scoreboard
        self._board = new
        if self.listeners and (old.enabled, old.host, old.port) != (new.enabled, new.host, new.port):
            self.close()
            self._post(ScoreboardUrl(None))
        if new.enabled and not self.listeners:
            self.listeners = [listen(new.host, new.port, _ADVICE)]

    def _listen_for_owner(self) -> None:
        """Any port will do if the usual one is taken, as the display's code and /owner both lead to it."""
        if len(self.listeners) == 1:
            certificate, board = load_certificate(self._data), self._board
            try:
                self.listeners.append(listen(board.host, board.port and OWNER_PORT, _ADVICE))
            except UserError:
                self.listeners.append(listen(board.host, 0, _ADVICE))
            self.certificate = certificate
