"""Whether a video file is all there, by the lengths that its container gives for its parts.

Durations cannot tell: they count the sound, and some writers leave them out or make them up.
"""

from collections.abc import Callable
from pathlib import Path

_HEADER = 16  # bytes that hold any part's name and length
_MATROSKA = b"\x1a\x45\xdf\xa3"
_MP4_STARTS = b"ftyp", b"moov", b"mdat", b"wide", b"free"
_UNKNOWN = 0, 0xFFFFFFFF  # what a writer that cannot seek puts for a length


def is_cut_short(path: Path) -> bool:
    """False for a container that gives no lengths, such as an MPEG stream."""
    size, at = path.stat().st_size, 0
    with path.open("rb") as file:
        step = _stepper(file.read(_HEADER))
        while step and at < size:
            file.seek(at)
            if not (length := step(file.read(_HEADER).ljust(_HEADER, b"\0"))):
                return False
            at += length
    return at > size


def _stepper(start: bytes) -> Callable[[bytes], int] | None:
    """A function from a part's first bytes to how far on the next part is, or to 0 if that is not known."""
    if start.startswith(_MATROSKA):
        return _matroska_step
    if start.startswith(b"RIFF"):
        return _avi_step
    return _mp4_step if start[4:8] in _MP4_STARTS else None


def _avi_step(header: bytes) -> int:
    length = int.from_bytes(header[4:8], "little")
    return 8 + length if header.startswith(b"RIFF") and length not in _UNKNOWN else 0


def _mp4_step(header: bytes) -> int:
    if header[4:8] not in (*_MP4_STARTS, b"moof"):  # phones append data of their own
        return 0
    length = int.from_bytes(header[:4])
    return int.from_bytes(header[8:]) if length == 1 else length


def _matroska_step(header: bytes) -> int:
    """The name and the length each tell their own width, by their leading zeros."""
    name = 9 - header[0].bit_length()
    width = 9 - header[name].bit_length()
    if name > 4 or width > 8:
        return 0
    endless = (1 << 7 * width) - 1
    length = int.from_bytes(header[name : name + width]) & endless
    # A part of no stated length, as in a live recording, is stepped into.
    return name + width + (0 if length == endless else length)
