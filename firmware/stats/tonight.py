"""Which games are tonight's: by the clock, or by the players' word where the clock cannot be believed."""

import time
from datetime import datetime, timedelta
from typing import NamedTuple

from firmware.store.games import SET_BACK, GameStore

NOTE = "tonight"
VERSION = 1


class Night(NamedTuple):
    """In Unix time. A game dated after it ends was stored by a clock that was ahead."""

    began: float
    ends: float


def night_at(now: float, night_ends: int) -> Night:
    """From when the local clock last showed the hour `night_ends`."""
    local = datetime.fromtimestamp(now)
    start = local.replace(hour=night_ends, minute=0, second=0, microsecond=0)
    start -= timedelta(days=start > local)
    # After a power cut the store may date a game a little ahead, to keep the games in order.
    return Night(start.timestamp(), (start + timedelta(days=1)).timestamp() + SET_BACK)


def tonight(store: GameStore, night_ends: int) -> Night:
    night, began = night_at(time.time(), night_ends), declared_night(store)
    return night if began is None or began >= night.ends else night._replace(began=began)


def declared_night(store: GameStore) -> float | None:
    note = store.note(NOTE)
    return float(note["began"]) if isinstance(note, dict) and note.get("version") == VERSION else None


def declare_night(store: GameStore, began: float | None) -> None:
    """None leaves it to the clock again."""
    if began != declared_night(store):
        store.set_note(NOTE, None if began is None else {"version": VERSION, "began": began})
