"""The table flow joined to the store: nothing comes out of here until it has been committed."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from secrets import randbits

from firmware.store.keeper import Keeper
from firmware.store.model import Played, StoredGame
from firmware.table import flow
from firmware.table.effects import Effect
from firmware.table.events import Event, PreferencesFound, SeatsNamed, Trouble
from firmware.table.preferences import read_preferences

log = logging.getLogger(__name__)

PREFERENCES = "preferences"


@dataclass(frozen=True)
class Opening:
    """How the table starts."""

    game: Played | None = None  # to go straight into; else the last one is carried on
    headless: bool = False
    offer_calibration: bool = False
    calibrate: bool = False
    seed: int = field(default_factory=lambda: randbits(128))  # of the house's dice


def game_id(step: flow.Step) -> object:
    """Differs from one game to the next."""
    return step.played and step.played.extra.get("id")


class Session:
    """`step` is the latest state of the table. Use it from one thread, under the data folder's `sole_use`."""

    def __init__(
        self, data: Path, opening: Opening, now: float, on_commit: Callable[[StoredGame | None], None]
    ) -> None:
        self.keeper, self._on_commit = Keeper(data), on_commit
        self._warning: str | None = None

        def start(played: Played | None, preferences: object) -> flow.Step:
            return flow.start(
                now,
                seed=opening.seed,
                preferences=preferences,
                played=played,
                headless=opening.headless,
                offer_calibration=opening.offer_calibration,
                calibrate=opening.calibrate,
                owner=True,
                odds_folder=data / "odds",
                recent=self.keeper.recently_played(),
            )

        preferences = self._stored_preferences()
        try:
            self.step = start(opening.game or self.keeper.resume(), preferences)
        except Exception as error:  # whatever is wrong with what was stored, the tray must start
            log.warning("The last game cannot be carried on, and is left as it is stored: %r", error)
            self.step = start(opening.game, preferences)
        self._game_id = game_id(self.step)
        self._preferences = read_preferences(preferences).as_json()  # as last seen
        self.opening_effects = self._commit(now)
        on_commit(self.keeper.latest)

    def handle(self, event: Event, now: float) -> list[Effect]:
        self.step = flow.step(self.step.table, event, now)
        return self._commit(now)

    def close(self) -> None:
        self.keeper.close()

    def _stored_preferences(self) -> object:
        try:
            return self.keeper.note(PREFERENCES)
        except ValueError as error:
            log.warning("The stored preferences make no sense, and are replaced: %r", error)
            self.keeper.keep_note(PREFERENCES, {})
            return None

    def _keep_preferences(self, now: float) -> None:
        """Nothing is written over what could not be read: once it can be, the two are joined."""
        changed = self.step.preferences != self._preferences
        if not self.keeper.has_read(PREFERENCES) and (changed or self.keeper.warning is None):
            stored = self._stored_preferences()
            if self.keeper.has_read(PREFERENCES):
                found = flow.step(self.step.table, PreferencesFound(stored), now)
                self.step, changed = replace(found, effects=self.step.effects + found.effects), True
        self._preferences = self.step.preferences
        if changed and self.keeper.has_read(PREFERENCES):
            self.keeper.keep_note(PREFERENCES, self._preferences)

    def _commit(self, now: float) -> list[Effect]:
        step = self.step
        self.keeper.tend()
        if game_id(step) != self._game_id:
            self._game_id = game_id(step)
            self.keeper.begin()
        if step.played is not None and self.keeper.keep(step.played):
            stored, seated = self.keeper.stored, self.keeper.seated
            if stored and seated and stored.played.players != seated:  # a command has renamed a player
                named = flow.step(step.table, SeatsNamed(stored.played.players, seated), now)
                self.step = replace(named, effects=step.effects + named.effects)
                self.keeper.keep(named.table.match.played)
            self._on_commit(self.keeper.latest)
        self._keep_preferences(now)
        if self.keeper.warning == self._warning:
            return list(self.step.effects)
        self._warning = self.keeper.warning
        return [*self.step.effects, *self.handle(Trouble("store", self._warning), now)]
