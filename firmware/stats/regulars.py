"""The regulars, and the owner's changes to them, for the command line and the owner's page alike."""

import difflib
import time
from collections.abc import Iterable
from pathlib import Path

from firmware.errors import FormError
from firmware.stats.league.renaming import renamed
from firmware.stats.league.storage import change_league
from firmware.stats.summary import Regular, regulars
from firmware.stats.sync import current_results
from firmware.store.games import GameStore
from firmware.store.repair import open_games
from firmware.table.seat_names import is_guest, reseated, typed_name
from games import GameError, counted, tidy_name

ADDED = "added regulars"  # a note in the store: when each was added, by name
VERSION = 1


def added_regulars(store: GameStore) -> dict[str, float]:
    note = store.note(ADDED)
    return dict(note["added"]) if isinstance(note, dict) and note.get("version") == VERSION else {}


def with_added(played: list[Regular], added: dict[str, float]) -> list[Regular]:
    """The most recent first."""
    known = {regular.name.casefold() for regular in played}
    new = [Regular(name, 0, 0, when) for name, when in added.items() if name.casefold() not in known]
    return sorted([*played, *new], key=lambda regular: -regular.last)


class Regulars:
    """A refusal's `field` is "name" or "other"."""

    def __init__(self, data: Path, table: str) -> None:
        self._data, self._table = data, table

    def all(self) -> list[Regular]:
        with current_results(self._data, self._table) as results, open_games(self._data) as store:
            return with_added(regulars(results), added_regulars(store))

    def add_missing(self, names: Iterable[str]) -> None:
        """Adds those who have not been added, so that a player who only plays on paper can be renamed too."""
        with open_games(self._data) as store:
            added = added_regulars(store)
            known = {*map(str.casefold, added)}
            if new := {name: time.time() for name in names if name.casefold() not in known}:
                store.set_note(ADDED, {"version": VERSION, "added": added | new})

    def change(self, how: str, name: str, other: str = "") -> str:
        """`how` is add, rename, merge or remove. Returns what was done, in words."""
        if how not in ("add", "rename", "merge", "remove"):
            raise FormError("A regular can be added, renamed, merged or removed.")
        old = _checked(name, "name", new=how == "add")
        new = _checked(other, "other", new=how == "rename") if how in ("rename", "merge") else None
        with open_games(self._data) as store:
            added = added_regulars(store)
            found = store.games_of(old, new or old)
            known = {each for each in found if found[each] or each.casefold() in map(str.casefold, added)}
            self._refuse_unless_sound(how, old, new, known)
            if how != "add":
                change_league(store, lambda league: renamed(league, old, new))
            store.change_players(found[old], lambda players: reseated(players, old, new))
            kept = {each: when for each, when in added.items() if each.casefold() != old.casefold()}
            if how == "add" or (how == "rename" and kept != added):
                kept[new or old] = time.time()
            if kept != added:
                store.set_note(ADDED, {"version": VERSION, "added": kept})
        if how == "add":
            return f"{old} is a regular."
        both = set(found[old]) & set(found[new]) if how == "merge" and new else set()
        return _in_words(old, new, len(found[old]) - len(both), len(both))

    def _refuse_unless_sound(self, how: str, old: str, new: str | None, known: set[str]) -> None:
        same = new is not None and new.casefold() == old.casefold()
        if how == "add" and old in known:
            raise FormError(f"There is already a player called {old}.", "name")
        for field, name in (("name", old), ("other", new))[: {"add": 0, "merge": 2}.get(how, 1)]:
            if name and name not in known:
                near = difflib.get_close_matches(name, [each.name for each in self.all()], n=1)
                hint = f" Did you mean {near[0]}?" if near else ""
                raise FormError(f"There is no player called {name}.{hint}", field)
        if how == "merge" and same:
            raise FormError(f"{old} cannot be merged with {new}: name two different players.", "other")
        if how == "rename" and new in known and not same:
            raise FormError(f"There is already a player called {new}. To make them one, merge them.", "other")


def _checked(text: str, field: str, *, new: bool) -> str:
    """A name that is stored already may be longer than a new one."""
    try:
        name = tidy_name(typed_name(text) if new else text)
    except GameError as error:
        raise FormError.of(error, field) from error
    if is_guest(name):
        raise FormError(f"{name} is a seat's own name, not a player's.", field)
    return name


def _in_words(old: str, new: str | None, moved: int, to_guests: int) -> str:
    games = counted(moved, "game")
    said = f"{old} is now {new} in {games}." if new else f"{old} is removed from {games}."
    if to_guests:
        said += f" In {counted(to_guests, 'game')} that both played, {old}'s seat is now a guest's."
    return said
