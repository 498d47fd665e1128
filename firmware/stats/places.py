"""Who came where. A place is the number of players who came ahead, so those who tie share one."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from games.records import Record


def places_by(keys: Sequence[Any]) -> tuple[int, ...]:
    """The lowest key comes first."""
    in_order = sorted(keys)
    return tuple(bisect_left(in_order, key) for key in keys)


def finishing_places(record: Record) -> tuple[int, ...]:
    """By seat. A game with one loser ranks the others too: by how soon they went out, then by score."""
    end = record.end
    if end.loser is None:
        return end.places
    last_round = {
        before.seat: before.round for before, after in pairwise(record.states()) if before.gone == after.gone
    }
    sign = 1 if end.game.lowest_wins else -1
    return places_by(
        [
            (1,)
            if seat in end.gone
            else (0, seat == end.loser, last_round.get(seat, end.round), sign * score)
            for seat, score in enumerate(end.scores)
        ]
    )
