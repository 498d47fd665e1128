"""From the bytes of a typed file to its lines."""

import codecs
import re

from games.engine.moves import GameError
from games.engine.names import INVISIBLE

LARGEST_FILE = 16 * 2**20

# UTF-32 comes first, as its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


def lines_of(data: bytes) -> list[str]:
    if len(data) > LARGEST_FILE:
        raise GameError(f"the file is too large for a record: the limit is {LARGEST_FILE // 2**20} MiB")
    return typed_text(data).split("\n")


def typed_text(data: bytes) -> str:
    """The text of a file as any common editor saves it, with plain line ends. Refuses what is not text."""
    text = _decoded(data)
    if text is None or "\0" in text:
        raise GameError("the file is not plain text, or is cut short: save it as UTF-8 text")
    if text.startswith("{\\rtf"):
        raise GameError("the file is rich text: save it as plain text")
    return re.sub(r"\r{1,2}\n|\r", "\n", INVISIBLE.sub("", text))


def _decoded(data: bytes) -> str | None:
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not encodings and 0 in data[:2]:  # UTF-16 with no mark: a file starts with an ASCII character
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in encodings or ("utf-8", "cp1252"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None
