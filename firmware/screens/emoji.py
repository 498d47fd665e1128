"""Emoji, which are pictures in colour and not outlines: they come from the system's emoji font."""

import re
import subprocess
from contextlib import suppress
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont

_PICTURES = "[\U0001f000-\U0001faff\u231a-\u23ff\u2600-\u27bf\u2b1b-\u2b55]"
_SYMBOL = f"[\u2190-\u2bff\u3030\u303d\u3297\u3299]\ufe0f|{_PICTURES}"  # some ask to be drawn as one
_ONE = f"(?:{_SYMBOL})[\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"  # with its skin tone or region
# A flag is two letters, and a family or a profession is several symbols joined.
EMOJI = re.compile(f"([\U0001f1e6-\U0001f1ff]{{2}}|{_ONE}(?:\u200d{_ONE})*)")

_BITMAP_SIZES = (109, 160)  # such a font opens only at the size of its bitmaps: Noto's, and Apple's


@lru_cache(maxsize=128)
def picture(emoji: str, size: int) -> Image.Image | None:
    """As tall as text of this size, or None if no font has it."""
    if (font := _font()) is None:
        return None
    _, _, width, height = font.getbbox(emoji)
    drawn = Image.new("RGBA", (max(1, int(width)), max(1, int(height))))
    ImageDraw.Draw(drawn).text((0, 0), emoji, font=font, embedded_color=True)
    if drawn.getbbox() is None:
        return None
    return drawn.resize((max(1, round(drawn.width * size / drawn.height)), size), Image.Resampling.LANCZOS)


@cache
def _font() -> ImageFont.FreeTypeFont | None:
    try:
        query = ["fc-match", "--format=%{color} %{file}", "emoji:color=true"]
        colour, path = subprocess.run(
            query, capture_output=True, text=True, timeout=2, check=True
        ).stdout.split(" ", 1)
    except (OSError, ValueError, subprocess.SubprocessError):
        return None
    for size in _BITMAP_SIZES if colour == "True" else ():
        with suppress(OSError):
            return ImageFont.truetype(path, size)
    return None
