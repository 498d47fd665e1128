"""Switching releases, in a folder of the test's own and with a shell function in place of systemd."""

import subprocess
from pathlib import Path

import pytest

INSTALL = Path(__file__).parents[2] / "install"
SCRIPT = """
. "$1/common.sh"; . "$1/releases.sh"
PREFIX=$PWD COMMAND=$PWD/command UNIT=$PWD/unit POLKIT_RULE=$PWD/rule SETTLING_SECONDS=0
systemd_is_running() { true; }
journalctl() { echo "the log"; }
sync() { true; }
systemctl() {
    case "$(cat "$UNIT") $*" in
    "failing restart"* | "dying --quiet is-active"*) false ;;
    "looping show"*) echo >>starts && wc -l <starts ;;
    esac
}
trap remove_older_releases EXIT
switch_to "$PWD/$2"
"""


def install(folder, name):
    system = folder / f"release-{name}/system"
    system.mkdir(parents=True)
    for file in ("dicetray", "dicetray.service", "dicetray.rules", "common.sh"):
        (system / file).write_text(name)
    words = ["bash", "-euc", SCRIPT, "install.sh", INSTALL, f"release-{name}"]
    return subprocess.run(words, cwd=folder, capture_output=True, text=True)


def in_charge(folder):
    files = ("command", "unit", "rule", "common.sh", "current/system/dicetray")
    (name,) = {(folder / file).read_text() for file in files}
    return name


def releases(folder):
    return {path.name.removeprefix("release-") for path in folder.glob("release-*")}


def test_an_upgrade_keeps_the_release_before_it_and_no_older_one(tmp_path):
    assert [install(tmp_path, name).returncode for name in ("first", "second", "third")] == [0, 0, 0]
    assert in_charge(tmp_path) == "third" and releases(tmp_path) == {"second", "third"}
    assert (tmp_path / "previous").readlink().name == "release-second"


@pytest.mark.parametrize("bad", ["failing", "dying", "looping"])
def test_an_upgrade_that_does_not_stay_up_leaves_everything_as_it_was(tmp_path, bad):
    install(tmp_path, "first")
    install(tmp_path, "second")
    done = install(tmp_path, bad)
    assert done.returncode == 1 and "the log" in done.stderr and "the old one is back and" in done.stderr
    assert in_charge(tmp_path) == "second" and releases(tmp_path) == {"first", "second"}
    assert (tmp_path / "previous").readlink().name == "release-first"


def test_a_first_install_that_does_not_start_is_left_for_the_doctor(tmp_path):
    done = install(tmp_path, "failing")
    assert done.returncode == 1 and "dicetray doctor" in done.stderr
    assert in_charge(tmp_path) == "failing"
