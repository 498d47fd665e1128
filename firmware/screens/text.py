"""Measures, fits, wraps and rasterises text. Everything is cached: most words stay from screen to screen."""

import unicodedata
from bisect import bisect_right
from functools import lru_cache

from PIL import Image, ImageDraw

from firmware.screens import fonts
from firmware.screens.fonts import BOLD, MEDIUM, PROBE_SIZE, Typeface, font, runs

CAP_HEIGHT = 0.71  # of Roboto, in ems
MARGIN = 2  # round a mask, for glyphs that overhang


def number(value: int) -> str:
    return f"{value:,}".replace("-", "−")


def _pieces(text: str, bold: bool) -> list[tuple[Typeface | None, str]]:
    """Roboto letter by letter, so that new words are pasted from old letters. Other scripts join up.

    An emoji has no typeface.
    """
    pieces: list[tuple[Typeface | None, str]] = []
    for at, stretch in enumerate(fonts.EMOJI.split(text)):
        if at % 2 and fonts.emoji_picture(stretch, PROBE_SIZE) is not None:
            pieces.append((None, stretch))
            continue
        for face, part in runs(_drawable(stretch, bold) if at % 2 else stretch, bold):
            pieces += [(face, piece) for piece in (part if face in (MEDIUM, BOLD) else [part])]
    return pieces


def _drawable(symbol: str, bold: bool) -> str:
    """With no emoji font, a symbol that no other font has is spelt out: "(dog)"."""
    if all(part != "?" for _, part in runs(symbol[0], bold)):
        return symbol[0]
    name = unicodedata.name(symbol[0], "emoji").lower()
    return "(flag)" if name.startswith("regional") else f"({name.removesuffix(' face')})"


@lru_cache(maxsize=8192)
def _advance(face: Typeface | None, piece: str, size: int) -> int:
    if face is None:
        picture = fonts.emoji_picture(piece, size)
        return picture.width if picture else 0
    return round(font(face, size).getlength(piece))


@lru_cache(maxsize=2048)
def _ink(face: Typeface, piece: str, size: int) -> Image.Image:
    """With half an em to spare on each side, and the middle of its capitals half way down."""
    image = Image.new("L", (_advance(face, piece, size) + size, 2 * size))
    origin = size // 2, size + round(size * CAP_HEIGHT / 2)
    ImageDraw.Draw(image).text(origin, piece, fill=255, font=font(face, size), anchor="ls")
    return image


@lru_cache(maxsize=4096)
def measure(text: str, size: int, bold: bool = True) -> int:
    return sum(_advance(face, piece, size) for face, piece in _pieces(text, bold))


@lru_cache(maxsize=768)
def mask(text: str, size: int, bold: bool = True, scale: int = 1) -> Image.Image:
    """The text's coverage, with the middle of its capitals half way down."""
    wanted = (measure(text, size, bold) + 2 * MARGIN) * scale, 2 * size * scale
    size *= scale
    image = Image.new("L", (measure(text, size, bold) + 2 * MARGIN * scale, 2 * size))
    x = MARGIN * scale - size // 2
    for face, piece in _pieces(text, bold):
        if face is not None:
            image.paste(255, (x, 0), _ink(face, piece, size))
        x += _advance(face, piece, size)
    return image.resize(wanted)  # the letters' widths are rounded differently at each scale


@lru_cache(maxsize=768)
def pictures(text: str, size: int, bold: bool = True, scale: int = 1) -> tuple[tuple[int, Image.Image], ...]:
    """The emoji that `mask` leaves gaps for, each with how far along the text it is."""
    found, x = [], 0
    for face, piece in _pieces(text, bold):
        if face is None and (picture := fonts.emoji_picture(piece, size * scale)) is not None:
            found.append((x, picture))
        x += _advance(face, piece, size)
    return tuple(found)


@lru_cache(maxsize=2048)
def fit(text: str, width: int, size: int, smallest: int, bold: bool = True) -> tuple[str, int]:
    """The text and size that fit `width`: shrunk as far as `smallest`, then cut short."""
    while size > smallest and (wide := measure(text, size, bold)) > width:
        size = max(smallest, min(size - 1, size * width // wide + 1))
    if measure(text, size, bold) <= width:
        return text, size
    return text[: _longest_start(text, "…", width, size, bold)].rstrip() + "…", size


def _longest_start(text: str, ending: str, width: int, size: int, bold: bool) -> int:
    """At least one letter."""
    longer = range(2, min(len(text), width) + 1)
    return 1 + bisect_right(longer, width, key=lambda length: measure(text[:length] + ending, size, bold))


@lru_cache(maxsize=512)
def wrap(text: str, width: int, size: int, bold: bool = True) -> tuple[str, ...]:
    """Breaks at spaces and newlines, and within a word only if it is wider than a line."""
    lines = []
    space = measure(" ", size, bold)
    for paragraph in text.split("\n"):
        line, used = "", 0
        for word in paragraph.split():
            wide = measure(word, size, bold)
            if line and used + space + wide <= width:
                line, used = f"{line} {word}", used + space + wide
                continue
            if line:
                lines.append(line)
            while len(word) > 1 and measure(word, size, bold) > width:
                length = _longest_start(word, "", width, size, bold)
                lines.append(word[:length])
                word = word[length:]
            line, used = word, measure(word, size, bold)
        lines.append(line)
    return tuple(lines)


def leading(size: int) -> int:
    return round(size * 1.17)


@lru_cache(maxsize=512)
def fit_lines(
    text: str, width: int, height: int, size: int, smallest: int, bold: bool = True
) -> tuple[tuple[str, ...], int]:
    """The lines and size that fit a box: shrunk as far as `smallest`, then cut short."""
    while size > smallest and len(wrap(text, width, size, bold)) * leading(size) > height:
        size = max(smallest, size - (2 if size > 16 else 1))
    lines, room = wrap(text, width, size, bold), max(1, height // leading(size))
    if len(lines) > room:
        last, _ = fit(" ".join(lines[room - 1 :]), width, size, size, bold)
        lines = (*lines[: room - 1], last)
    return lines, size
