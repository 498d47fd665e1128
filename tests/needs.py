"""The system's programs and fonts that some tests need. `python -m tests.needs` fetches those that it can.

It needs no root and installs nothing: Debian's packages are only unpacked, into the virtual environment.
"""

import ctypes
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest

TOOLS = Path(sys.prefix) / "tools"
REASON = "needs: sudo apt install "
_NODE = Path(sysconfig.get_path("platlib")) / "playwright/driver/node"  # it wants the system's libatomic
_PROGRAMS = {
    "chromium": ("usr/lib/chromium/chromium", "--version"),
    "fc-match": ("usr/bin/fc-match", "--version"),
    "mosquitto": ("usr/sbin/mosquitto", "-h"),
    "mosquitto_passwd": ("usr/bin/mosquitto_passwd", "-h"),
    "openssl": ("usr/bin/openssl", "version"),
    "playwright-node": (_NODE, "--version"),
}
_CANNOT_RUN = (126, 127)


class Need(NamedTuple):
    packages: str
    is_met: Callable[[], bool]


def _programs(*names):
    return lambda: all(map(shutil.which, names))


def _has_browser():
    if not shutil.which("chromium"):
        return False
    node = shutil.which("playwright-node") or shutil.which(_NODE)
    return not node or subprocess.run([node, "--version"], capture_output=True).returncode == 0


def _has_fonts():
    from PIL import features  # not before FriBiDi is loaded

    def family(name):
        return subprocess.run(["fc-match", "-f", "%{family}", name], capture_output=True, text=True).stdout

    names = ("Noto Sans Arabic", "Noto Sans CJK JP", "Noto Color Emoji")
    return features.check("raqm") and shutil.which("fc-match") and all(name in family(name) for name in names)


def browser_data():
    """The file of MDN's table of which browser has what, if there is one."""
    files = (
        root / "usr/share/nodejs/@mdn/browser-compat-data/data.json" for root in (Path("/"), TOOLS / "root")
    )
    return next(filter(Path.exists, files), None)


NEEDS = {
    "browser data": Need("node-mdn-browser-compat-data", browser_data),
    "chromium": Need("chromium libatomic1", _has_browser),
    "fonts": Need("fontconfig fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core libfribidi0", _has_fonts),
    "mosquitto": Need("mosquitto", _programs("mosquitto", "mosquitto_passwd")),
    "openssl": Need("openssl", _programs("openssl")),
}


@cache
def _is_met(name):
    return NEEDS[name].is_met()


def need(name):
    """Skips the test that calls it, unless the machine has this."""
    if not _is_met(name):
        pytest.skip(REASON + NEEDS[name].packages)


def use_what_was_fetched():
    os.environ["PATH"] = os.pathsep.join([os.environ["PATH"], "/usr/sbin", str(TOOLS / "bin")])
    for library in TOOLS.glob("root/usr/lib/*/libfribidi.so.0"):  # Pillow joins letters and emoji with it
        ctypes.CDLL(str(library))
    if node := shutil.which("playwright-node"):
        os.environ["PLAYWRIGHT_NODEJS_PATH"] = node
    if (TOOLS / "fonts.conf").exists():
        os.environ["FONTCONFIG_FILE"] = str(TOOLS / "fonts.conf")


def advice(reasons):
    """The lines that end a run in which tests were skipped for these reasons."""
    wanting = [reason.partition(REASON)[2] for reason in reasons if REASON in reason]
    if wanting:
        packages = " ".join(sorted({package for each in wanting for package in each.split()}))
        yield f"{len(wanting)} skipped for want of system packages. Get them: sudo apt install {packages}"
    if unshared := sum("../shared" in reason for reason in reasons):
        yield f"{unshared} skipped for want of other people's photos and videos, which we cannot pass on."


def _unpack(packages):
    """With all that they depend on and the system lacks."""
    with tempfile.TemporaryDirectory() as scratch:
        for folder in ("lists", "archives"):
            (Path(scratch) / folder / "partial").mkdir(parents=True)
        options = [f"Dir::State::Lists={scratch}/lists", f"Dir::Cache={scratch}", "Debug::NoLocking=1"]
        options.append("APT::Sandbox::User=root")  # as root, its own user could not write here
        apt = ["apt-get", "-qq", *(f"-o{option}" for option in options)]
        subprocess.run([*apt, "update"], check=True)
        subprocess.run([*apt, "install", "--download-only", "--no-install-recommends", *packages], check=True)
        TOOLS.mkdir(exist_ok=True)
        for package in Path(scratch).glob("archives/*.deb"):
            subprocess.run(["dpkg-deb", "--extract", package, TOOLS / "root"], check=True)


def _make_usable():
    root, machine = TOOLS / "root", sysconfig.get_config_var("MULTIARCH")
    libraries = ":".join(
        f"{root}/{top}/{machine}/{under}" for top in ("usr/lib", "lib") for under in ("", "pulseaudio")
    )
    (TOOLS / "bin").mkdir(exist_ok=True)
    for name, (path, trial) in _PROGRAMS.items():
        wrapper = TOOLS / "bin" / name
        wrapper.write_text(f'#!/bin/sh\nLD_LIBRARY_PATH="{libraries}" exec "{root / path}" "$@"\n')
        wrapper.chmod(0o755)
        if subprocess.run([wrapper, trial], capture_output=True).returncode in _CANNOT_RUN:
            wrapper.unlink()
    rules = (
        "/etc/fonts/conf.d"
        if Path("/etc/fonts/conf.d").is_dir()
        else f"{root}/usr/share/fontconfig/conf.avail"
    )
    # Debian's own choices, since other hinting makes a page's text wider.
    chosen = ("10-hinting-slight.conf", "10-scale-bitmap-fonts.conf", "[456]*.conf")
    included = sorted(path for pattern in chosen for path in Path(rules).glob(pattern))
    (TOOLS / "fonts.conf").write_text(
        f"<fontconfig><dir>/usr/share/fonts</dir><dir>{root}/usr/share/fonts</dir><cachedir>{TOOLS}/cache</cachedir>"
        + "".join(f"<include>{path}</include>" for path in included)
        + "</fontconfig>"
    )


def main():
    use_what_was_fetched()
    packages = [package for each in NEEDS.values() if not each.is_met() for package in each.packages.split()]
    if packages and shutil.which("apt-get"):
        print(f"Fetching {', '.join(packages)} for the tests, into {TOOLS}", flush=True)
        try:
            _unpack(packages)
            _make_usable()
        except (OSError, subprocess.CalledProcessError) as error:
            print(f"That failed, so their tests will be skipped: {error}", file=sys.stderr)


if __name__ == "__main__":
    main()
