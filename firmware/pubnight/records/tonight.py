"""When tonight began: by the clock, or by the players' word where the clock cannot be believed."""

import time

from firmware.pubnight.records.summary import night_began
from firmware.store.games import GameStore

NOTE = "tonight"
VERSION = 1


def tonight_began(store: GameStore, night_ends: int) -> float:
    began = declared_night(store)
    return night_began(time.time(), night_ends) if began is None else began


def declared_night(store: GameStore) -> float | None:
    note = store.note(NOTE)
    return float(note["began"]) if isinstance(note, dict) and note.get("version") == VERSION else None


def declare_night(store: GameStore, began: float | None) -> None:
    """None leaves it to the clock again."""
    if began != declared_night(store):
        store.set_note(NOTE, None if began is None else {"version": VERSION, "began": began})
