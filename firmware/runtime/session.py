"""The table flow joined to the store: nothing comes out of here until it has been committed."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from secrets import randbits

from firmware.store.game_writer import GameWriter
from firmware.store.model import Played, StoredGame
from firmware.table import flow
from firmware.table.effects import Effect
from firmware.table.events import Event, Fault, PreferencesFound, SeatsNamed
from firmware.table.preferences import PREFERENCES, read_preferences

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class StartOptions:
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
    """`step` is the latest state of the table. Use it from one thread, under `exclusive_use`."""

    def __init__(
        self, data: Path, opening: StartOptions, now: float, on_commit: Callable[[StoredGame | None], None]
    ) -> None:
        self.writer, self._on_commit = GameWriter(data), on_commit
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
                recent=self.writer.recently_played(),
            )

        preferences = self.writer.note(PREFERENCES)
        try:
            self.step = start(opening.game or self.writer.resume(), preferences)
        except Exception as error:  # whatever is wrong with what was stored, the tray must start
            log.warning("The last game cannot be carried on, and is left as it is stored: %r", error)
            self.step = start(opening.game, preferences)
        self._game_id = game_id(self.step)
        self._preferences = read_preferences(preferences).as_json()  # as last seen
        self.opening_effects = self._commit(now)
        on_commit(self.writer.latest)

    def handle(self, event: Event, now: float) -> list[Effect]:
        self.step = flow.step(self.step.table, event, now)
        return self._commit(now)

    def close(self) -> None:
        self.writer.close()

    def _keep_preferences(self, now: float) -> None:
        """Nothing is written over what could not be read: once it can be, the two are joined."""
        changed = self.step.preferences != self._preferences
        if not self.writer.has_read(PREFERENCES) and (changed or self.writer.warning is None):
            stored = self.writer.note(PREFERENCES)
            if self.writer.has_read(PREFERENCES):
                found = flow.step(self.step.table, PreferencesFound(stored), now)
                self.step, changed = replace(found, effects=self.step.effects + found.effects), True
        self._preferences = self.step.preferences
        if changed and self.writer.has_read(PREFERENCES):
            self.writer.keep_note(PREFERENCES, self._preferences)

    def _commit(self, now: float) -> list[Effect]:
        step = self.step
        self.writer.poll()
        if game_id(step) != self._game_id:
            self._game_id = game_id(step)
            self.writer.begin()
        if step.played is not None and self.writer.keep(step.played):
            stored, seated = self.writer.stored, self.writer.seated
            if stored and seated and stored.played.players != seated:  # a command has renamed a player
                named = flow.step(step.table, SeatsNamed(stored.played.players, seated), now)
                self.step = replace(named, effects=step.effects + named.effects)
                self.writer.keep(named.table.match.played)
            self._on_commit(self.writer.latest)
        self._keep_preferences(now)
        if self.writer.warning == self._warning:
            return list(self.step.effects)
        self._warning = self.writer.warning
        return [*self.step.effects, *self.handle(Fault("store", self._warning), now)]
