"""The installed `dicetray`, in a folder of the test's own, with stand-ins for the system's programs."""

import os
import subprocess
from pathlib import Path

import pytest

INSTALL = Path(__file__).parents[2] / "install"
COMMON = """
. "{install}/common.sh"
PREFIX=$PWD DATA=$PWD/data
systemd_is_running() {{ true; }}
"""
STAND_INS = {
    "current/bin/dicetray": 'echo "${RUN_AS:-owner} runs $*"; exit "${STATUS:-0}"',
    "bin/sudo": 'EUID=0 exec env "$@"',
    "bin/setpriv": """user=$2
        while [ "$1" != env ]; do [ "$1" != --ambient-caps ] || user=$user$2; shift; done
        RUN_AS=$user exec "$@" """,
    "bin/runuser": "true",
    "bin/systemctl": '[ "$1" = --quiet ] || echo "$1"',
}


@pytest.fixture
def dicetray(tmp_path):
    """Runs it as the owner, beside a running tray. Returns what was done, in order."""
    for name, script in STAND_INS.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    (tmp_path / "common.sh").write_text(COMMON.format(install=INSTALL))
    command = tmp_path / "dicetray"
    command.write_text((INSTALL / "dicetray").read_text().replace("/opt/dicetray/", "./"))
    command.chmod(0o755)
    (tmp_path / "throws.mp4").touch()

    def run(words, status=0):
        # Bash believes an EUID that it is given.
        environment = {"PATH": f"{tmp_path / 'bin'}:{os.defpath}", "EUID": "1000", "STATUS": str(status)}
        done = subprocess.run(
            [command, *words.split()], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == status, done.stderr
        return done.stdout.splitlines()

    return run


@pytest.mark.parametrize(
    "words",
    [
        "fairness --camera pi",
        "fairness --camera=phone",
        "fairness --one-die --camera 12 --json",
        "watch pi",
        "doctor",
    ],
)
def test_the_tray_is_stopped_while_a_command_has_its_camera(dicetray, words):
    assert dicetray(words) == ["stop", f"dicetray runs {words}", "start"]


def test_the_tray_starts_again_after_a_command_that_fails(dicetray):
    assert dicetray("fairness --camera 0", status=1)[-1] == "start"


@pytest.mark.parametrize(
    "words",
    [
        "fairness",
        "fairness --counts 9 12 8 11 7 23",
        "fairness --camera 2.mp4",
        "fairness --camera http://127.0.0.1:8080/video",
        "games",
    ],
)
def test_the_tray_runs_on_beside_a_command_that_needs_only_its_data(dicetray, words):
    assert dicetray(words) == [f"dicetray runs {words}"]


@pytest.mark.parametrize("words", ["fairness --camera throws.mp4", "fairness --one-die --camera=throws.mp4"])
def test_the_tray_s_user_may_read_a_video_in_the_owner_s_home_folder(dicetray, words):
    assert dicetray(words) == [f"dicetray+dac_read_search runs {words}"]


@pytest.mark.parametrize(
    "words", ["fairness --help", "fairness --data mine", "watch throws.mp4", "odds cargo"]
)
def test_a_command_that_needs_nothing_of_the_tray_runs_as_the_owner(dicetray, words):
    assert dicetray(words) == [f"owner runs {words}"]
