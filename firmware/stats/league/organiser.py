"""Runs the night: follows the trays' games and the owner's actions, and says what each tray is to offer."""

import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any

from firmware.stats.game_report import GameReport
from firmware.stats.league.actions import act
from firmware.stats.league.dispatch import Tray, dispatched, offers
from firmware.stats.league.forms import Form
from firmware.stats.league.game_results import unseen_games, with_games
from firmware.stats.league.model import League
from firmware.stats.league.storage import change_league
from firmware.stats.league.summary import league_json
from firmware.store.games import GameStore
from firmware.store.model import Status
from firmware.store.repair import open_games
from firmware.table.events import GameOffer

HERE = "here"  # the id of the organiser's own tray, which needs no broker

Watcher = Callable[[dict[str, Any] | None], None]


class Organiser:
    """For any thread. Nothing is shown or offered before it is committed. Methods raise `StoreError`."""

    def __init__(self, data: Path, table: str, seed: int | None = None) -> None:
        self._watchers: list[Watcher] = []
        self.offers: Mapping[str, GameOffer] = {}
        self._data, self._chance = data, Random(seed)
        self._lock = threading.Lock()
        self._own = Tray(HERE, table, busy=False)
        self._others: Sequence[Tray] = ()
        self._position = "", 0  # the store's identity, and its last change that has been read
        self.league: League | None = None  # as last committed, once it has been read

    @property
    def trays(self) -> list[Tray]:
        return [self._own, *self._others]

    def watch(self, watcher: Watcher) -> None:
        """It is called with each new `league_json`, and at once if there has been one."""
        with self._lock:
            self._watchers.append(watcher)
            if self.league is not None:
                watcher(league_json(self.league))

    def refresh(self, store: GameStore) -> League:
        """Takes in this tray's games, and whatever a command or a restore has changed."""
        return self._change(store, lambda league: league)

    def act(self, form: Form) -> League:
        """Also raises `FormError`."""
        with open_games(self._data) as store:
            return self._change(store, lambda league: act(league, form, self._chance))

    def take_reports(self, reports: Sequence[GameReport], trays: Sequence[Tray]) -> None:
        """From the venue board: games from any tray, and the other trays that are in touch."""
        reports = [report for report in reports if report.fixture]
        if reports or trays != self._others:
            with open_games(self._data) as store:
                self._change(store, lambda league: with_games(league, reports), trays)

    def _change(
        self, store: GameStore, edit: Callable[[League], League], others: Sequence[Tray] | None = None
    ) -> League:
        with self._lock:
            others = self._others if others is None else others
            position = store.identity, store.last_change
            after = self._position[1] if self._position[0] == position[0] else 0
            # Read before the games, or a tray that has just started its table would seem to play another.
            busy = any(game.played.status is Status.PLAYING for game in store.recent(1))
            self._own = self._own._replace(busy=busy)

            def whole_edit(league: League) -> League:
                league = edit(with_games(league, unseen_games(store, league, after)))
                return dispatched(league, [self._own, *others])

            league = change_league(store, whole_edit)
            self._position, self._others = position, others
            if league != self.league:
                self.league, self.offers, shown = league, offers(league), league_json(league)
                for watcher in self._watchers:
                    watcher(shown)
            return league
