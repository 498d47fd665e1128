"""Real pictures with no dice in them, and type faces, from Debian's openly licensed packages."""

import shutil
import subprocess
import tempfile
import zipfile
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from vision.arrays import Array
from vision.render.grounds import log_uniform

# Each package, the folder that its files go to, and which files they are.
_PACKAGES = {
    "ufoai-textures": ("textures", "**/textures/**/*.jpg"),
    "opencv-doc": ("photos", "**/*.jpg"),
    "mate-backgrounds": ("photos", "**/nature/*.jpg"),
    "lomiri-wallpapers-16.04": ("photos", "**/*.jpg"),
    "plasma-workspace-wallpapers": ("photos", "**/images/2560x1600.jpg"),
    "tuxpaint-stamps-default": ("cutouts", "**/stamps/**/*.png"),
    "fonts-dejavu-core": ("fonts", "**/*.ttf"),
}
_SIDES = {"textures": (128, 512), "photos": (200, 900), "cutouts": (40, 200)}  # least and most kept
# Stars, suits, chess men, crosses and flowers, without the dice faces and dots among them.
_SYMBOLS = [
    chr(code)
    for first, last in [(0x2600, 0x2608), (0x260E, 0x2671), (0x2690, 0x269C), (0x2722, 0x274B)]
    for code in range(first, last + 1)
]


def fetch(folder: Path) -> None:
    """Download the packages with apt, without installing them. Does nothing where that has been done."""
    for package, (kind, pattern) in _PACKAGES.items():
        done = folder / f"{package}.done"
        if done.exists():
            continue
        (folder / kind).mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as scratch:
            for number, path in enumerate(sorted(_unpacked(package, Path(scratch)).glob(pattern))):
                _keep(path, kind, folder / kind / f"{package}-{number:04}{path.suffix}")
        done.touch()


def _unpacked(package: str, scratch: Path) -> Path:
    subprocess.run(["apt-get", "download", "-qq", package], cwd=scratch, check=True)
    subprocess.run(["dpkg-deb", "-x", next(scratch.glob("*.deb")), scratch], check=True)
    for archive in list(scratch.glob("**/*.pk3")):
        with zipfile.ZipFile(archive) as files:
            files.extractall(scratch)
    return scratch


def _keep(source: Path, kind: str, target: Path) -> None:
    if kind == "fonts":
        shutil.copy(source, target.with_name(source.name))
        return
    picture = cv2.imread(str(source), cv2.IMREAD_UNCHANGED if kind == "cutouts" else cv2.IMREAD_COLOR)
    least, most = _SIDES[kind]
    if picture is None or min(picture.shape[:2]) < least:
        return
    if kind == "cutouts" and (picture.shape[2:] != (4,) or picture.dtype != np.uint8):
        return
    shrink = min(1, most / max(picture.shape))
    cv2.imwrite(str(target), cv2.resize(picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA))


class Materials:
    def __init__(self, folder: Path) -> None:
        self._files = {kind: sorted((folder / kind).iterdir()) for kind, _ in _PACKAGES.values()}
        self._symbol_font = folder / "fonts" / "DejaVuSans.ttf"

    def picture(self, rng: Generator, side: int, textures: float = 0.5) -> Array:
        """A square from a photo or, with the chance `textures`, from a wall, floor or other surface."""
        whole = cv2.imread(str(self._any(rng, "textures" if rng.random() < textures else "photos")))
        shorter = min(whole.shape[:2])
        span = int(shorter * log_uniform(rng, min(0.5 * side / shorter, 0.5), 1))
        top, left = (rng.integers(length - span + 1) for length in whole.shape[:2])
        part = whole[top : top + span, left : left + span]
        part = cv2.resize(
            part, (side, side), interpolation=cv2.INTER_AREA if span > side else cv2.INTER_CUBIC
        )
        mix = np.eye(3)[rng.permutation(3)] if rng.random() < 0.3 else np.eye(3)
        return cv2.transform(np.rot90(part, int(rng.integers(4))).copy(), mix * rng.uniform(0.8, 1.5))

    def cutout(self, rng: Generator) -> Array:
        """An animal, a tool, a coin, a sign or the like, as BGRA."""
        return cv2.imread(str(self._any(rng, "cutouts")), cv2.IMREAD_UNCHANGED)

    def lettering(self, rng: Generator, text: str) -> Array:
        """A mask just big enough for the text."""
        return _set(self._any(rng, "fonts"), text)

    def symbol(self, rng: Generator) -> Array:
        return _set(self._symbol_font, str(rng.choice(_SYMBOLS)))

    def _any(self, rng: Generator, kind: str) -> Path:
        return self._files[kind][rng.integers(len(self._files[kind]))]


@cache
def _font(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(path), 64)


def _set(font: Path, text: str) -> Array:
    left, top, right, bottom = map(int, _font(font).getbbox(text))
    page = Image.new("L", (right - left + 2, bottom - top + 2))
    ImageDraw.Draw(page).text((1 - left, 1 - top), text, 255, _font(font))
    return np.array(page)
