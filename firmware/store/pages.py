"""Reads an SQLite file a page at a time, without SQLite, which gives up a whole table for one bad page.

The layout is that of https://www.sqlite.org/fileformat2.html. Python's sqlite3 lacks the recovery extension.
"""

import contextlib
import os
import struct
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

PAGE = 4096  # bytes; `database` makes every file so
_INDEX_BRANCH, _INDEX_LEAF, _TABLE_LEAF = 2, 10, 13
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}

_left_open: dict[tuple[int, int], int] = {}  # descriptors, by device and inode
_reading = threading.Lock()


class Cell(NamedTuple):
    rowid: int | None  # None in an index, and in a table without row ids
    values: tuple[Any, ...]  # text that is not UTF-8 is bytes


def committed_bytes(path: Path) -> bytearray:
    """The file with its write-ahead log applied."""
    try:
        log = Path(f"{path}-wal").read_bytes()  # first: a checkpoint meanwhile only repeats it
    except FileNotFoundError:
        log = b""
    image = bytearray(_read_keeping_locks(path))
    for number, page in _committed_pages(log):
        end = number * len(page)
        image += bytes(max(0, end - len(image)))
        image[end - len(page) : end] = page
    return image


def _read_keeping_locks(path: Path) -> bytes:
    """On POSIX, closing a file ends all this process's locks on it, and SQLite would never know.

    Another process could then delete the log from under a running tray. So the file is left open.
    """
    if os.name != "posix":
        return path.read_bytes()
    status = path.stat()
    with _reading:
        if (key := (status.st_dev, status.st_ino)) not in _left_open:
            _left_open[key] = os.open(path, os.O_RDONLY)
        with open(_left_open[key], "rb", closefd=False) as file:
            file.seek(0)
            return file.read()


def _committed_pages(log: bytes) -> Iterator[tuple[int, bytes]]:
    if len(log) < 32:
        return
    size, order = _number(log, 8), ">" if log[3] & 1 else "<"
    sums, waiting = _checksum(log[:24], order, (0, 0)), []
    if sums != struct.unpack_from(">2I", log, 24):
        return
    for at in range(32, len(log) - size - 23, size + 24):
        page = log[at + 24 : at + 24 + size]
        sums = _checksum(log[at : at + 8] + page, order, sums)
        if sums != struct.unpack_from(">2I", log, at + 16):
            return
        waiting.append((_number(log, at), page))
        if _number(log, at + 4):  # the last page of a commit
            yield from waiting
            waiting = []


def _checksum(content: bytes, order: str, sums: tuple[int, int]) -> tuple[int, int]:
    first, second = sums
    for even, odd in struct.iter_unpack(f"{order}2I", content):
        first = (first + even + second) & 0xFFFFFFFF
        second = (second + odd + first) & 0xFFFFFFFF
    return first, second


def is_cut_off(image: bytearray) -> bool:
    return len(image) < max(2, _number(image, 28)) * PAGE or len(image) % PAGE != 0


def cells_by_page(image: bytearray) -> Iterator[list[Cell]]:
    """Every row and index entry that can be read, whatever has become of the pages that lead to it."""
    free = _free_pages(image)
    for number in range(2, len(image) // PAGE + 1):
        page = _page(image, number)
        if number in free or page[0] not in (_INDEX_BRANCH, _INDEX_LEAF, _TABLE_LEAF):
            continue
        pointers, cells = 12 if page[0] == _INDEX_BRANCH else 8, []
        count = min(_number(page, 3, 2), (PAGE - pointers) // 2)
        for at in struct.unpack_from(f">{count}H", page, pointers):
            with contextlib.suppress(ValueError, IndexError, struct.error):
                cells.append(_cell(image, page, at))
        yield cells


def _free_pages(image: bytearray) -> set[int]:
    """They may still hold moves that were undone. A list that does not add up is not believed."""
    free: set[int] = set()
    trunk = _number(image, 32)
    while trunk not in free and (page := _page(image, trunk)):
        leaves = min(_number(page, 4), PAGE // 4)
        free |= {trunk, *(_number(page, 8 + 4 * leaf) for leaf in range(leaves))}
        trunk = _number(page, 0)
    return free if len(free) == _number(image, 36) else set()


def _cell(image: bytearray, page: bytes, at: int) -> Cell:
    size, at = _varint(page, at + 4 * (page[0] == _INDEX_BRANCH))
    rowid, most = None, (PAGE - 12) * 64 // 255 - 23
    if page[0] == _TABLE_LEAF:
        (rowid, at), most = _varint(page, at), PAGE - 35
    if size <= most:
        return Cell(rowid, _record(page[at : at + size]))
    least = (PAGE - 12) * 32 // 255 - 23
    here = least + (size - least) % (PAGE - 4)
    here = here if here <= most else least
    payload, following, seen = page[at : at + here], _number(page, at + here), set()
    while following not in seen and (more := _page(image, following)):
        seen.add(following)
        payload, following = payload + more[4:], _number(more, 0)
    return Cell(rowid, _record(payload[:size]))


def _record(payload: bytes) -> tuple[Any, ...]:
    """Values past the end of a short payload come out short: the last column may be all that is lost."""
    header, at = _varint(payload, 0)
    values: list[Any] = []
    start = header
    while at < header:
        kind, at = _varint(payload, at)
        if kind in _CONSTANTS:
            value, size = _CONSTANTS[kind], 0
        elif kind in _INTEGER_BYTES:
            size = _INTEGER_BYTES[kind]
            value = int.from_bytes(payload[start : start + size], signed=True)
        elif kind == 7:
            (value,), size = struct.unpack_from(">d", payload, start), 8
        else:
            size = max(0, kind - 12) // 2
            value = _text(payload[start : start + size])
        values.append(value)
        start += size
    return tuple(values)


def _text(content: bytes) -> Any:
    try:
        return content.decode()
    except UnicodeDecodeError:
        return content


def _varint(content: bytes, at: int) -> tuple[int, int]:
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | content[end] & 0x7F
        if content[end] < 0x80:
            return value, end + 1
    raise ValueError("no number of ours is so large")


def _page(image: bytearray, number: int) -> bytes:
    return bytes(image[(number - 1) * PAGE : number * PAGE]) if number > 0 else b""


def _number(content: bytes | bytearray, at: int, size: int = 4) -> int:
    return int.from_bytes(content[at : at + size])
