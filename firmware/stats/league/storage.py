"""Keeps the league as notes beside the games, so that it is committed, backed up and salvaged with them."""

import logging
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Literal

import msgspec
from msgspec import Struct

from firmware.stats.league.model import League, LeagueNight, Season
from firmware.stats.places import places_by
from firmware.store.games import LEAGUE_NOTES, GameStore

log = logging.getLogger(__name__)

SEASONS, NIGHT = f"{LEAGUE_NOTES}seasons", f"{LEAGUE_NOTES}night "


class Note(Struct, frozen=True, omit_defaults=True):
    version: Literal[1]
    night: LeagueNight | None = None
    seasons: tuple[Season, ...] = ()


def read_league(store: GameStore) -> League:
    return _league(store.stored_notes(LEAGUE_NOTES))


def change_league(store: GameStore, edit: Callable[[League], League]) -> League:
    """One commit, or none if nothing changes. `edit` runs again if another program wrote meanwhile."""
    while True:
        texts = store.stored_notes(LEAGUE_NOTES)
        before = _league(texts)
        after = edit(before)
        old, new = _notes(before), _notes(after)
        changes = {
            key: msgspec.json.encode(new[key]).decode() if key in new else None
            for key in old.keys() | new.keys()
            if old.get(key) != new.get(key)
        }
        if not changes or store.swap_notes(LEAGUE_NOTES, texts, changes):
            return after


def _notes(league: League) -> dict[str, Note]:
    nights = {f"{NIGHT}{night.number}": Note(1, night) for night in league.nights}
    return nights | {SEASONS: Note(1, seasons=league.seasons)}


def _league(texts: Mapping[str, str]) -> League:
    """A note that cannot be read is left as it is, and its number is not used again."""
    notes = [note for key, text in texts.items() if (note := _decoded(key, text))]
    nights = sorted((note.night for note in notes if note.night), key=lambda night: night.number)
    numbers = [int(number) for key in texts if (number := key.removeprefix(NIGHT)).isdecimal()]
    seasons = tuple(season for note in notes for season in note.seasons)
    return League(tuple(nights), seasons, max(numbers, default=0) + 1)


@lru_cache(maxsize=1024)
def _decoded(key: str, text: str) -> Note | None:
    try:
        note = msgspec.json.decode(text, type=Note)
        if note.night and not _is_sound(note.night):
            raise ValueError("its results do not fit its tables")
    except ValueError as error:
        log.warning("The %s is left out, as it cannot be read: %s", key, error)
        return None
    return note


def _is_sound(night: LeagueNight) -> bool:
    for each in night.listed():
        players, places, game = each.fixture.players, each.fixture.places, each.fixture.game
        if places and (len(places) != len(players) or places != places_by(places)):
            return False
        if game and len(game.scores) != len(players):
            return False
    return len(night.plan.scale) > 1 and night.plan.rounds > 0 and night.plan.seats > 1
