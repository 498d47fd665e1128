"""Keeps a tray's ledger in step with its stored games."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tqdm import tqdm

from firmware.stats.game_report import GameReport, report_of
from firmware.stats.results import Ledger
from firmware.store.database import worded_errors
from firmware.store.games import GameStore
from firmware.store.model import Status, StoredGame
from firmware.store.reading import open_games

log = logging.getLogger(__name__)

FILE_NAME = "records.sqlite"
BATCH = 200


def take_in(store: GameStore, ledger: Ledger, table: str) -> int:
    """Enters the next batch of changed games. Returns how many it read: `BATCH` if more may follow."""
    cursor = ledger.note("cursor", 0)
    # Another file, or an older copy of this one: nothing that was derived can be trusted.
    replaced = ledger.note("store") != store.identity or (cursor and not store.changed_since(cursor - 1, 1))
    if replaced or not ledger.note("guests"):  # the first release left them out
        ledger.clear({"store": store.identity, "guests": True})
        cursor = 0
    changed = store.changed_since(cursor, BATCH)
    if ledger.note("store") != store.identity:  # that very read met damage, and the games were salvaged
        return BATCH
    results = [game for game in changed if game.over or ledger.counts(game.uid)]
    # The game in play alone is no news, and so a throw costs the card no second write.
    if results or len(changed) > 1 or (changed and changed[0].played.status is Status.QUIT):
        reports = [report for game in results if (report := readable_report(game, table))]
        ledger.add(reports, {"cursor": changed[-1].change})
    return len(changed)


def readable_report(game: StoredGame, table: str) -> GameReport | None:
    try:
        return report_of(game, table)
    except ValueError as error:
        log.warning("Game %s is left out, as it cannot be replayed: %s", game.number, error)
        return None


@contextmanager
def current_ledger(data: Path, table: str) -> Iterator[Ledger]:
    """For a command: the ledger, up to date, whether or not the tray is running."""
    with open_games(data) as store, Ledger(data / FILE_NAME) as ledger, worded_errors(ledger.path):
        try:
            ledger.check()
            _catch_up(store, ledger, table)
        except sqlite3.Error as error:  # it is damaged, or its disk is full: the games can fill another
            ledger.recover(error)
            _catch_up(store, ledger, table)
        yield ledger


def _catch_up(store: GameStore, ledger: Ledger, table: str) -> None:
    with tqdm(desc="Reading games", unit=" games", disable=None, delay=1, leave=False) as progress:
        while take_in(store, ledger, table) == BATCH:
            progress.update(BATCH)
    ledger.settle()
