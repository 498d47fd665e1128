"""Installs the project as users do, from a wheel and from git, each in a new venv outside the checkout.

Each must then score a video, serve all that the virtual tray's page loads, and hold the other pages. It
fetches the dependencies, so it is not among the tests: run `python -m tests.end_to_end.installs`. The git
install takes the last commit.
"""

import re
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path
from urllib.parse import urljoin

from games.records import read_record_file
from tests.end_to_end.program import real_videos, serving, video_of

PROJECT = Path(__file__).resolve().parents[2]
SHARED = PROJECT.parent / "shared"
VIRTUAL_PAGE, OTHER_PAGES = "firmware/virtual/page", ("firmware/web/pages", "firmware/devices/page")
LINK = re.compile(r"""(?:src=|href=|\bfrom |\bimport[ (])["'](\.?/[^"']+)""")


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def loaded_by(page):
    """Fetches a page and all that it links to or imports, and gives each file by name."""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    files, addresses = {}, [page]
    for address in addresses:
        content = files[address.rpartition("/")[2] or "index.html"] = direct.open(address).read()
        addresses += {urljoin(address, link) for link in LINK.findall(content.decode())} - set(addresses)
    return files


def check(folder, source, videos):
    venv.create(folder / "venv", with_pip=True)
    subprocess.run(
        [folder / "venv/bin/pip", "install", "-q", "--disable-pip-version-check", source], check=True
    )
    dicetray = folder / "venv/bin/dicetray"
    game = ["play", "first-one-out", "--players", "Red,Blue,Green,Gold", "--data", "data"]
    cameras = [f"--camera={video}" for video in videos]
    subprocess.run([dicetray, *game, "--headless", "--record", "out.dice", *cameras], cwd=folder, check=True)
    assert [move.values for move in read_record_file(folder / "out.dice").moves] == list(videos.values())
    with serving("data", program=[dicetray], cwd=folder) as tray:
        assert loaded_by(tray.url).items() >= files_in(PROJECT / VIRTUAL_PAGE).items()
    (packages,) = folder.glob("venv/lib/python*/site-packages")
    for pages in OTHER_PAGES:
        assert files_in(packages / pages) == files_in(PROJECT / pages)
    print(f"{source}: scored {len(videos)} videos and served the page")


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run(
            [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, PROJECT], check=True
        )
        (wheel,) = folder.glob("*.whl")
        dice = (1, 2, 3, 5, 6)
        videos = real_videos(SHARED) if SHARED.is_dir() else {video_of(folder / "throw.avi", dice): dice}
        check(folder / "wheel", wheel, videos)
        check(folder / "git", f"git+{PROJECT.as_uri()}", videos)


if __name__ == "__main__":
    main()
