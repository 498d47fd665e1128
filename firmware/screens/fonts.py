"""Which font draws which characters: Roboto where it can, and the system's for other scripts and emoji."""

import re
import subprocess
import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

import font_roboto
from PIL import Image, ImageDraw, ImageFont

NO_SUCH_CHARACTER = "\U0010ffff"
PROBE_SIZE = 16
_PICTURES = "[\U0001f000-\U0001faff\u231a-\u23ff\u2600-\u27bf\u2b1b-\u2b55]"
_SYMBOL = f"[\u2190-\u2bff\u3030\u303d\u3297\u3299]\ufe0f|{_PICTURES}"  # some ask to be drawn as one
_ONE = f"(?:{_SYMBOL})[\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"  # with its skin tone or region
# A flag is two letters, and a family or a profession is several symbols joined.
EMOJI = re.compile(f"([\U0001f1e6-\U0001f1ff]{{2}}|{_ONE}(?:\u200d{_ONE})*)")

_BITMAP_SIZES = (109, 160)  # such a font opens only at the size of its bitmaps: Noto's, and Apple's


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
    with suppress(OSError, ValueError):
        pattern = f"sans:bold:color=false:charset={ord(character):x}"
        number, path = _fontconfig(pattern, "%{index} %{file}").split(" ", 1)
        if _has(face := Typeface(path, int(number)), character):
            return face
    return None


def _fontconfig(pattern: str, fields: str) -> str:
    """Those fields of the font that matches best, or nothing."""
    with suppress(OSError, subprocess.SubprocessError):
        query = ["fc-match", f"--format={fields}", pattern]
        return subprocess.run(query, capture_output=True, text=True, timeout=2, check=True).stdout
    return ""


@lru_cache(maxsize=128)
def emoji_picture(emoji: str, size: int) -> Image.Image | None:
    """As tall as text of this size, or None if no font has it."""
    if (font := _emoji_font()) is None:
        return None
    _, _, width, height = font.getbbox(emoji)
    drawn = Image.new("RGBA", (max(1, int(width)), max(1, int(height))))
    ImageDraw.Draw(drawn).text((0, 0), emoji, font=font, embedded_color=True)
    if drawn.getbbox() is None:
        return None
    return drawn.resize((max(1, round(drawn.width * size / drawn.height)), size), Image.Resampling.LANCZOS)


@cache
def _emoji_font() -> ImageFont.FreeTypeFont | None:
    colour, _, path = _fontconfig("emoji:color=true", "%{color} %{file}").partition(" ")
    for size in _BITMAP_SIZES if colour == "True" else ():
        with suppress(OSError):
            return ImageFont.truetype(path, size)
    return None
