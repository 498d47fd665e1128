"""A game as it is stored. Plain values, so that any module or process can hold them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

DAMAGED = {"damaged": True}  # the `extra` of such a game
FIXTURE = "fixture"  # the key in a game's `extra` for the id of the league table that it was started for


class Source(StrEnum):
    """Where a move came from."""

    CAMERA = "camera"  # dice as the camera read them
    FIXED = "fixed"  # dice that the camera read and a player corrected
    TYPED = "typed"  # dice entered with the buttons
    HOUSE = "house"  # the house's own dice, or its choice
    BUTTON = "button"  # any move without dice to read: a choice, the clock, a player leaving


CORRECTIONS = Source.TYPED, Source.FIXED


class Status(StrEnum):
    PLAYING = "playing"
    OVER = "over"
    QUIT = "quit"


class StoredMove(NamedTuple):
    line: str  # as in a record: "roll 1 3 1 4 4"
    source: Source


class ThrowPictures(NamedTuple):
    """What the camera saw of a throw, as JPEG files."""

    tray: bytes
    close_ups: bytes = b""  # a square of each thrown die, side by side, the lowest reading first
    whole: bool = False  # `tray` is all that the camera saw, as it was not known where the felt is


@dataclass(frozen=True)
class Played:
    """All that is needed to carry a game on."""

    game: str
    players: tuple[str, ...]
    rules: Mapping[str, str] = field(default_factory=dict)
    moves: tuple[StoredMove, ...] = ()
    status: Status = Status.PLAYING
    coached: bool = False
    house: Mapping[int, str] = field(default_factory=dict)  # level by seat, counted from 0
    seconds_left: float | None = None
    extra: Mapping[str, Any] = field(default_factory=dict)  # JSON that the table flow writes

    @property
    def damaged(self) -> bool:
        """Whether it failed its checksum with no backup to correct it, so that its scores may be wrong."""
        return self.extra == DAMAGED

    @property
    def corrections(self) -> tuple[Source, ...]:
        """The ways in which any dice were entered or changed with the buttons."""
        sources = {move.source for move in self.moves}
        return tuple(source for source in CORRECTIONS if source in sources)

    @property
    def typed(self) -> bool:
        """Whether there was either."""
        return bool(self.corrections)


@dataclass(frozen=True)
class StoredGame:
    number: int  # counts this tray's games; orders them, as a Pi's clock cannot be trusted to
    uid: str  # unique among all trays
    revision: int  # rises with every change to this game
    change: int  # rises with every change to any game in the store
    started: float  # Unix time
    updated: float  # Unix time of the last change made at the table
    played: Played

    @property
    def over(self) -> bool:
        return self.played.status is Status.OVER


def joined_names(before: Sequence[str], ours: Sequence[str], theirs: Sequence[str]) -> tuple[str, ...]:
    """Two sets of changes to a game's seats, a seat at a time. Where they clash, ours stand."""
    if not len(before) == len(ours) == len(theirs):
        return tuple(ours)
    joined = tuple(other if own == old else own for old, own, other in zip(before, ours, theirs, strict=True))
    return joined if len({name.casefold() for name in joined}) == len(joined) else tuple(ours)
