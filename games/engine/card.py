"""A score card, for a game in which each turn fills one box."""

from typing import NamedTuple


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
