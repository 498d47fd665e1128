"""The installer itself runs only in a throwaway root: see install/checks/."""

import runpy
import shutil
import subprocess
from pathlib import Path

import pytest

from firmware.store.settings_file import load_settings

INSTALL = Path(__file__).parents[2] / "install"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("config", "was_on"),
    [
        ("dtparam=spi=on\n[cm4]\notg_mode=1\n[all]\n", True),
        ("dtparam=i2c_arm=on,spi=on\r\n", True),
        ("[pi5]\n[all]\r\ndtparam=spi=on", True),
        ("#dtparam=spi=on\n[cm5]\ndtoverlay=dwc2", False),
        ("[cm4]\ndtparam=spi=on\n", False),
        ("dtparam=spi=on\ndtparam=spi=off\n", False),
    ],
)
def test_spi_is_switched_on_once(tmp_path, config, was_on):
    path = tmp_path / "config.txt"
    path.write_bytes(config.encode())
    script = '. "$1"; enable_spi "$2"; enable_spi "$2"'
    subprocess.run(["bash", "-ec", script, "bash", INSTALL / "common.sh", path], check=True)
    added = "" if was_on else "\n[all]\n# For the display of dicetray\ndtparam=spi=on\n"
    assert path.read_bytes().decode() == config + added


def test_the_imagers_wifi_is_kept_as_a_keyfile(tmp_path):
    (tmp_path / "run").mkdir()
    for name, kind in (("netplan-wlan0-The Crown", "wifi"), ("netplan-eth0", "ethernet"), ("other", "wifi")):
        (tmp_path / "run" / f"{name}.nmconnection").write_text(f"[connection]\ntype={kind}\n")
    script = '. "$1"; keep_wifi_profiles "$2/absent" "$2/etc"; keep_wifi_profiles "$2/run" "$2/etc"'
    subprocess.run(["bash", "-ec", script, "bash", INSTALL / "common.sh", tmp_path], check=True)
    (kept,) = (tmp_path / "etc").iterdir()
    assert (kept.name, kept.stat().st_mode & 0o777) == ("netplan-wlan0-The Crown.nmconnection", 0o600)


def test_pip_is_never_asked_for_what_apt_provides():
    requirements = runpy.run_path(str(INSTALL / "requirements.py"))
    wanted = {each.split(">=")[0] for each in requirements["wanted"]()}
    assert {"gpiozero", "pillow-heif"} <= wanted
    assert not any(name == "pillow" or name.startswith(("numpy", "opencv")) for name in wanted)
    assert [held.split("==")[0] for held in requirements["held"]()] == ["numpy", "pillow"]


def test_a_copy_made_on_windows_has_no_crlf_in_the_installer(tmp_path):
    if not shutil.which("git"):
        pytest.skip("needs: sudo apt install git")
    shutil.copy(INSTALL.parent / ".gitattributes", tmp_path)
    shutil.copytree(INSTALL, tmp_path / "install", ignore=shutil.ignore_patterns("checks", "__pycache__"))
    for words in ("init -q", "add .", "checkout-index --all --prefix=copy/"):
        subprocess.run(["git", "-c", "core.autocrlf=true", *words.split()], cwd=tmp_path, check=True)
    assert {b"\r" in file.read_bytes() for file in (tmp_path / "copy/install").iterdir()} == {False}


def test_only_a_choice_that_differs_is_written_into_the_settings(tmp_path):
    configure = runpy.run_path(str(INSTALL / "configure.py"))["configure"]
    (file := tmp_path / "settings.toml").write_text("# ours\n")
    assert configure(tmp_path, "", "") == configure(tmp_path, "wired", "pi") == "wired"
    assert file.read_text() == "# ours\n"
    assert configure(tmp_path, "screen", "0") == configure(tmp_path, "", "") == "screen"
    assert load_settings(tmp_path).camera.source == "0"
    file.write_text("rubbish")
    assert configure(tmp_path, "", "") == ""
    with pytest.raises(SystemExit, match="line 1"):
        configure(tmp_path, "wired", "")
