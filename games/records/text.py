"""Decodes a text file as any common editor saves it."""

import math
import re

from charset_normalizer import from_bytes

from games.engine.moves import GameError
from games.engine.names import INVISIBLE

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decode_text(data: bytes) -> str:
    """With plain line ends. Raises `GameError` for what is not text."""
    # A name can be any text, so no reading is refused for looking odd, and valid UTF-8 is always taken.
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    best = min(readings, key=lambda reading: reading.encoding != "utf_8" or b"\0" in data, default=None)
    if best is None or "\0" in (text := str(best)):
        raise GameError("the file is not plain text, or is cut short: save it as UTF-8 text")
    if text.startswith("{\\rtf"):
        raise GameError("the file is rich text: save it as plain text")
    return re.sub(r"\r{1,2}\n|\r", "\n", INVISIBLE.sub("", text))
