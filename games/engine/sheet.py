"""The score sheet, and the score card of a game in which each turn fills one box."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple


class Entry(NamedTuple):
    seat: int
    round: int
    points: int
    total: int  # the player's score after it
    note: str  # "Bust: no 1 or 5", "Touchdown"
    is_turn: bool = True  # False for a share, a penalty or a lost die: none of those is a best turn


class Sheet:
    """An immutable list of entries that shares its past, so that a long game stays linear."""

    __slots__ = ("_earlier", "_hash", "latest")

    def __init__(self, latest: Entry | None = None, earlier: Sheet | None = None) -> None:
        self.latest = latest
        self._earlier = earlier
        self._hash: int = hash((latest, earlier._hash)) if earlier else 0

    def add(self, entry: Entry) -> Sheet:
        return Sheet(entry, self)

    def newest_first(self) -> Iterator[Entry]:
        sheet: Sheet | None = self
        while sheet and sheet.latest:
            yield sheet.latest
            sheet = sheet._earlier

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sheet) or self._hash != other._hash:
            return False
        return self is other or list(self.newest_first()) == list(other.newest_first())

    def __reduce__(self) -> tuple[object, ...]:
        # Flat, as pickle would otherwise recurse once for each entry.
        return _sheet_of, (list(self.newest_first()),)

    def __repr__(self) -> str:
        return f"Sheet(latest={self.latest})"


def _sheet_of(newest_first: list[Entry]) -> Sheet:
    return reduce(Sheet.add, reversed(newest_first), Sheet())


class CardBox(NamedTuple):
    name: str  # as it is written in a move
    label: str
    points: int | None = None  # None while it is open
    note: str = ""  # how far this player has come towards it, or what its points are made of


class Card(NamedTuple):
    """One player's. A line that is no box, such as a bonus, has no name."""

    columns: tuple[tuple[CardBox, ...], ...]

    @property
    def boxes(self) -> tuple[CardBox, ...]:
        return tuple(box for column in self.columns for box in column)
