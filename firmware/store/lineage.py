"""Tells the games that a tray has now from those that a restore replaced."""

import json
import uuid
from dataclasses import asdict, dataclass
from hashlib import sha256

from firmware.store.games import GameStore

NOTE = "lineage"
VERSION = 1
MOST_REPLACED = 20


@dataclass(frozen=True)
class Lineage:
    restore: str = ""  # the id of the restore that these games came by, if they did
    replaced: tuple[str, ...] = ()  # the histories that this tray has had before

    def history(self, tray: str) -> str:
        """An id for these games on the tray with that identity. Only a restore changes it."""
        return sha256(f"{tray} {self.restore}".encode()).hexdigest()[:16]

    def after_restore(self, tray: str) -> "Lineage":
        return Lineage(uuid.uuid4().hex, (*self.replaced, self.history(tray))[-MOST_REPLACED:])

    def as_note(self) -> dict[str, object]:
        return {"version": VERSION, **asdict(self)}


def lineage_of(store: GameStore) -> Lineage:
    return _from_note(store.note(NOTE))


def lineage_among(notes: dict[str, str]) -> Lineage:
    """`notes` are as they are stored."""
    return _from_note(json.loads(notes.get(NOTE, "null")))


def _from_note(note: object) -> Lineage:
    match note:
        case {"version": 1, "restore": str(restore), "replaced": list(replaced)}:
            return Lineage(restore, tuple(map(str, replaced)))
    return Lineage()
