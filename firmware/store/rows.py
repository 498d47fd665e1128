"""A stored game as rows of the database, and back."""

import json
from collections import namedtuple
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from firmware.store.model import Played, Source, Status, StoredGame, StoredMove

# What sound pages raise when they hold garbled rows.
GARBLED = (ValueError, TypeError, AttributeError)
_LAST_TIME = 3e10  # Unix time; every system can still write it as a date


# As the disk gives it, which may be anything.
GameRow = namedtuple(
    "GameRow",
    "number uid revision change started updated game players rules status coached house seconds_left extra",
)


def to_row(stored: StoredGame) -> GameRow:
    played = stored.played
    return GameRow(
        *(stored.number, stored.uid, stored.revision, stored.change, stored.started, stored.updated),
        played.game,
        json.dumps(played.players),
        json.dumps(dict(played.rules)),
        played.status.value,
        played.coached,
        json.dumps(dict(played.house)),
        played.seconds_left,
        json.dumps(dict(played.extra)),
    )


def from_rows(row: GameRow, moves: Sequence[tuple[Any, Any, Any]]) -> StoredGame:
    """`moves` are each a position, a line and a source. Raises one of `GARBLED`."""
    played = Played(
        game=row.game,
        players=tuple(json.loads(row.players)),
        rules=dict(json.loads(row.rules)),
        moves=tuple([_move(line, source) for _, line, source in moves]),
        status=Status(row.status),
        coached=bool(row.coached),
        house={int(seat): level for seat, level in json.loads(row.house).items()},
        seconds_left=row.seconds_left and float(row.seconds_left),
        extra=json.loads(row.extra),
    )
    texts = (row.uid, row.game, *played.players)
    if not all(type(text) is str for text in texts) or {type(row.revision), type(row.change)} != {int}:
        raise TypeError(f"game {row.number} has a value of the wrong kind")
    if not (is_time(row.started) and is_time(row.updated)):
        raise ValueError(f"game {row.number} has no date")
    if [position for position, _, _ in moves] != list(range(len(moves))):
        raise ValueError(f"game {row.number} lacks a move")
    return StoredGame(*row[:6], played)


@lru_cache(maxsize=4096)
def _move(line: Any, source: Any) -> StoredMove:
    if type(line) is not str:
        raise TypeError("a move is not text")
    return StoredMove(line, Source(source))


def is_time(value: object) -> bool:
    return isinstance(value, int | float) and 0 <= value < _LAST_TIME
