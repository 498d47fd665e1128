"""Which font draws which characters: Roboto where it can, and the system's fonts for other scripts."""

import subprocess
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

import font_roboto
from PIL import ImageFont

NO_SUCH_CHARACTER = "\U0010ffff"
PROBE_SIZE = 16


class Typeface(NamedTuple):
    path: str
    number: int = 0  # within a collection of fonts


MEDIUM = Typeface(font_roboto.RobotoMedium)
BOLD = Typeface(font_roboto.RobotoBold)


@lru_cache(maxsize=96)
def font(face: Typeface, size: int) -> ImageFont.FreeTypeFont:
    # Roboto's scripts need no shaping, and the basic layout is faster and the same on every machine.
    layout = ImageFont.Layout.BASIC if face in (MEDIUM, BOLD) else None
    return ImageFont.truetype(face.path, size, index=face.number, layout_engine=layout)


def runs(text: str, bold: bool) -> list[tuple[Typeface, str]]:
    """Cuts `text` into stretches that one font can draw. What no font has becomes a question mark."""
    roboto = BOLD if bold else MEDIUM
    if text.isascii() and text.isprintable():
        return [(roboto, text)]
    found: list[tuple[Typeface, str]] = []
    for character in unicodedata.normalize("NFC", text):
        kind = unicodedata.category(character)
        if kind == "Cc":
            character = " "
        last = found[-1][0] if found else roboto
        if kind in ("Cf", "Mn", "Zs") and _has(last, character):
            # Unbroken, so that the words of a right-to-left name keep their order and marks their letters.
            face: Typeface | None = last
        elif kind in ("Cf", "Mn"):
            continue
        elif _has(roboto, character):
            face = roboto
        else:
            face = last if _has(last, character) else _system_face(character)
        if face is None:
            face, character = roboto, "?"
        if found and face == last:
            found[-1] = (face, found[-1][1] + character)
        else:
            found.append((face, character))
    return _spaces_between_runs(found, roboto)


def _spaces_between_runs(found: list[tuple[Typeface, str]], roboto: Typeface) -> list[tuple[Typeface, str]]:
    """A space that ends a right-to-left run would be drawn on its left, so it gets a run of its own."""
    spaced = []
    for face, part in found:
        words = part if face == roboto else part.rstrip(" ")
        spaced.append((face, words))
        if words != part:
            spaced.append((roboto, " "))
    return spaced


@lru_cache(maxsize=4096)
def _has(face: Typeface, character: str) -> bool:
    return _shape(face, character) != _missing_shape(face)


@cache
def _missing_shape(face: Typeface) -> tuple[tuple[int, int], bytes]:
    return _shape(face, NO_SUCH_CHARACTER)


def _shape(face: Typeface, character: str) -> tuple[tuple[int, int], bytes]:
    mask = font(face, PROBE_SIZE).getmask(character)
    return mask.size, bytes(mask) if all(mask.size) else b""


@lru_cache(maxsize=1024)
def _system_face(character: str) -> Typeface | None:
    query = ["fc-match", "--format=%{index} %{file}", f"sans:bold:color=false:charset={ord(character):x}"]
    try:
        answer = subprocess.run(query, capture_output=True, text=True, timeout=2, check=True).stdout
        number, path = answer.split(" ", 1)
        face = Typeface(path, int(number))
        return face if _has(face, character) else None
    except (OSError, ValueError, subprocess.SubprocessError):
        return None
