"""A private D-Bus with a mock NetworkManager and timedated on it, for the real `nmcli` and `dbus-send`."""

import contextlib
import json
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from firmware.admin.dbus import SystemBus

HERE = Path(__file__).parent
DEBIANS_PYTHON = "/usr/bin/python3"
NETWORKS = {"The Crown": "barrel and bung", "Open house": ""}
CONFIG = """<busconfig><listen>unix:path={folder}/bus</listen>
<policy context="default"><allow user="*"/><allow own="*"/><allow send_destination="*"/>
<allow receive_sender="*"/></policy></busconfig>"""


class MockSystem:
    def __init__(self, folder):
        self.bus, self._record = SystemBus(f"unix:path={folder}/bus"), folder / "profiles"

    @property
    def history(self):
        """The Wi-Fi profiles after each change: all that a power cut could have left."""
        return [json.loads(line) for line in self._record.read_text().splitlines()]

    @property
    def profiles(self):
        return self.history[-1]

    def clock(self, name):
        call = ["org.freedesktop.DBus.Properties.Get", "string:org.freedesktop.timedate1", f"string:{name}"]
        target = ["--dest=org.freedesktop.timedate1", "/org/freedesktop/timedate1"]
        return self.bus.run("dbus-send", "--system", "--print-reply=literal", *target, *call).split()[-1]


@contextlib.contextmanager
def mock_system(networks=NETWORKS, radio_off=False, **clock):
    has_mock = Path("/usr/lib/python3/dist-packages/dbusmock").is_dir()
    if not (has_mock and all(map(shutil.which, ("nmcli", "dbus-daemon", "dbus-send")))):
        pytest.skip("needs: sudo apt install dbus network-manager python3-dbusmock")
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))  # a socket's path must be short
        system = MockSystem(folder)

        def start(*words):
            environment = {"DBUS_SYSTEM_BUS_ADDRESS": system.bus.address, "PYTHONDONTWRITEBYTECODE": "1"}
            process = stack.enter_context(subprocess.Popen(words, stdout=subprocess.PIPE, env=environment))
            stack.callback(process.kill)
            return process

        (folder / "bus.conf").write_text(CONFIG.format(folder=folder))
        daemon = start(shutil.which("dbus-daemon"), f"--config-file={folder}/bus.conf", "--print-address")
        assert daemon.stdout.readline()
        version = system.bus.run("nmcli", "--version").split()[-1]
        radio = {"networks": networks, "record": str(folder / "profiles"), "version": version}
        radio["radio_off"] = radio_off
        for template, name, parameters in (
            ("radio", "NetworkManager", radio),
            ("timedate", "timedate1", clock),
        ):
            words = ["--template", HERE / f"{template}.py", "--parameters", json.dumps(parameters)]
            mock = start(DEBIANS_PYTHON, "-m", "dbusmock", "--system", "--logfile", "/dev/null", *words)
            ask = ["--dest=org.freedesktop.DBus", "/", "org.freedesktop.DBus.ListNames"]
            while f"org.freedesktop.{name}" not in system.bus.run(
                "dbus-send", "--system", "--print-reply", *ask
            ):
                assert mock.poll() is None, f"the mock {name} did not start"
        yield system
