"""Keeps a tray's results database in step with its stored games."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tqdm import tqdm

from firmware.stats.game_report import GameReport, report_of
from firmware.stats.results import ResultsDatabase
from firmware.store.database import store_errors
from firmware.store.final_scores import FinalScores
from firmware.store.games import GameStore
from firmware.store.model import Status, StoredGame
from firmware.store.repair import open_games
from games import GAMES, UnknownGame

log = logging.getLogger(__name__)

FILE_NAME = "records.sqlite"
BATCH = 500  # games in one commit
COMMAND_BATCH = 4000  # a command has nothing else to do, and each commit rewrites most of the indexes


def sync_batch(store: GameStore, results: ResultsDatabase, table: str, batch: int = BATCH) -> int:
    """Enters the next batch of changed games. Returns how many it read: `batch` if more may follow."""
    cursor = results.note("cursor", 0)
    # Another file, or an older copy of this one: nothing that was derived can be trusted.
    replaced = results.note("store") != store.identity or (cursor and not store.changed_since(cursor - 1, 1))
    missing = results.note("missing", [])  # the ids of games that were left out for want of their rules
    lacks_guests = not results.note("guests")  # the first release left them out
    if replaced or lacks_guests or not GAMES.keys().isdisjoint(missing):
        results.clear({"store": store.identity, "guests": True})
        cursor, missing = 0, []
    changed = store.scores_since(cursor, batch)
    if results.note("store") != store.identity:  # that very read met damage, and the games were salvaged
        return batch
    if not changed:
        return 0
    last, _ = changed[-1]
    finished = [(game, scores) for game, scores in changed if game.over or results.counts(game.uid)]
    # The game in play alone is no news, and so a throw costs the card no second write.
    if finished or len(changed) > 1 or last.played.status is Status.QUIT:
        reports = filter(None, [readable_report(game, table, scores) for game, scores in finished])
        missing = sorted({*missing, *(game.played.game for game, _ in finished)} - GAMES.keys())
        results.add(reports, {"cursor": last.change, "missing": missing})
    return len(changed)


def readable_report(game: StoredGame, table: str, scores: FinalScores | None = None) -> GameReport | None:
    try:
        return report_of(game, table, scores)
    except UnknownGame:
        log.warning("Game %s is left out until the game %s is installed.", game.number, game.played.game)
        return None
    except ValueError as error:
        log.warning("Game %s is left out, as it cannot be replayed: %s", game.number, error)
        return None


@contextmanager
def current_results(data: Path, table: str) -> Iterator[ResultsDatabase]:
    """For a command: the results database, up to date, whether or not the tray is running."""
    with open_games(data) as store, ResultsDatabase(data / FILE_NAME) as results, store_errors(results.path):
        try:
            results.check()
            _catch_up(store, results, table)
        except sqlite3.Error as error:  # it is damaged, or its disk is full: the games can fill another
            results.recover(error)
            _catch_up(store, results, table)
        yield results


def _catch_up(store: GameStore, results: ResultsDatabase, table: str) -> None:
    with tqdm(desc="Reading games", unit=" games", disable=None, delay=1, leave=False) as progress:
        while sync_batch(store, results, table, COMMAND_BATCH) == COMMAND_BATCH:
            progress.update(COMMAND_BATCH)
    results.update_ratings()
