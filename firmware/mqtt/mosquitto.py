"""A Mosquitto of the tray's own, which speaks TLS, asks for a password and ends when its parent does."""

import logging
import os
import shutil
import subprocess
import threading
from collections import deque
from pathlib import Path

from firmware.errors import UserError
from firmware.mqtt.address import Address
from firmware.mqtt.protocol import LARGEST_MESSAGE
from firmware.store.certificate import load_certificate
from firmware.workers import start_thread

log = logging.getLogger(__name__)

FOLDER = "broker"
RESTART = 5.0  # seconds
# The shell's input ends however the parent dies, so no broker is left behind to hold the port.
TETHER = '"$0" -c "$1" >/dev/null & exec 2>&-; read -r _; kill -KILL $!; wait'


def find_mosquitto() -> str:
    program = shutil.which("mosquitto") or shutil.which("mosquitto", path="/usr/sbin:/usr/local/sbin")
    if not (program and shutil.which("mosquitto_passwd") and os.name == "posix"):
        raise UserError(
            "This computer cannot host the board, as it has no Mosquitto: sudo apt install mosquitto."
        )
    return program


class HostedBroker:
    """It stores nothing: each tray's games are its own outbox."""

    def __init__(self, data: Path, host: str, login: Address) -> None:
        """Raises `UserError` or `OSError`."""
        self._program, folder = find_mosquitto(), (data / FOLDER).absolute()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        passwords, self._config = folder / "passwords", folder / "mosquitto.conf"
        passwords.touch(0o600)
        passwords.write_text(f"{login.username}:{login.password}\n")
        if subprocess.run(["mosquitto_passwd", "-U", passwords], capture_output=True).returncode:
            raise UserError(f"Mosquitto cannot use {passwords}.")
        certificate = load_certificate(data).file
        self._config.write_text(
            f"listener {login.port} {host}\npassword_file {passwords}\nallow_anonymous false\n"
            f"certfile {certificate}\nkeyfile {certificate}\n"
            f"max_packet_size {2 * LARGEST_MESSAGE}\nmax_connections 300\nlog_type error\n"
            "user root\n"  # stay whoever started it: this counts only for root
        )
        self._closing = threading.Event()
        self._lock = threading.Lock()
        self._shell = self._start()
        self._thread = start_thread("mosquitto", self._keep_running)

    def close(self) -> None:
        with self._lock:
            self._closing.set()
            self._let_go()
        self._thread.join()

    def _start(self) -> subprocess.Popen[bytes]:
        words = ["sh", "-c", TETHER, self._program, str(self._config)]
        return subprocess.Popen(words, stdin=subprocess.PIPE, stderr=subprocess.PIPE)

    def _let_go(self) -> None:
        assert self._shell.stdin is not None
        self._shell.stdin.close()
        self._shell.wait()

    def _keep_running(self) -> None:
        while True:
            assert self._shell.stderr is not None
            with self._shell.stderr as said:
                last = b"".join(deque(said, maxlen=1))
            if not self._closing.is_set():
                log.warning(
                    "The venue's broker stopped, and will start again. %s", last.decode(errors="replace")
                )
            self._closing.wait(RESTART)
            with self._lock:
                self._let_go()
                if self._closing.is_set():
                    return
                self._shell = self._start()
