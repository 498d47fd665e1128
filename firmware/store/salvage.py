"""Gathers every game that can still be read from a damaged file, and names those that cannot."""

import contextlib
import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count, groupby, takewhile
from typing import Any

from firmware.store.database import IDENTITY, blank, transaction
from firmware.store.games import insert_game
from firmware.store.model import Source, Status, StoredGame
from firmware.store.pages import Cell, cells_by_page, is_cut_off
from firmware.store.records import to_record
from firmware.store.rows import GARBLED, GameRow, from_rows, is_time
from games.engine.dice import counted

_SOURCES = frozenset(source.value for source in Source)


@dataclass(frozen=True)
class Loss:
    kept: int  # games, with those cut short
    lost: tuple[int, ...]  # the games' numbers
    cut_short: tuple[int, ...]  # these lack their later moves
    cut_off: bool  # the file lacked its end, so more may be lost than is known

    def __str__(self) -> str:
        parts = [f"{counted(self.kept, 'game', 'games')} saved."]
        if self.lost:
            parts.append(f"Lost: {_listed(self.lost)}.")
        if self.cut_short:
            parts.append(f"Kept unfinished, without their later moves: {_listed(self.cut_short)}.")
        if self.cut_off:
            parts.append("Whatever was in the missing end of the file is lost.")
        return " ".join(parts if parts[1:] else [*parts, "None is known to be lost."])

    @property
    def brief(self) -> str:
        """For the display."""
        if self.cut_off or not self.kept:
            return "Old games were damaged: some lost"
        harmed = len(self.lost) + len(self.cut_short)
        return f"Old games were damaged: {harmed or 'none'} lost"


def _listed(numbers: Sequence[int]) -> str:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0])]
    spans = (f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"game{'s' * (len(numbers) > 1)} {', '.join(spans)}"


def salvage(image: bytearray) -> tuple[sqlite3.Connection, Loss]:
    """A sound database in memory, in which each game keeps its number."""
    remains = _Remains()
    for cells in cells_by_page(image):
        remains.add(cells)
    games: dict[int, StoredGame] = {}
    cut_short = set()
    for row in remains.rows:
        with contextlib.suppress(*GARBLED):
            game, whole = remains.game(row)
            games[game.number] = game
            cut_short |= set() if whole else {game.number}
    connection = blank()
    with transaction(connection):
        for change, game in enumerate(sorted(games.values(), key=lambda game: game.change), 1):
            insert_game(connection, replace(game, change=change))
        connection.executemany("INSERT OR IGNORE INTO notes VALUES (?, ?)", remains.notes.items())
    cut_off = is_cut_off(image)
    # One mention alone may be the damage itself.
    known = {number for number, times in remains.mentions.items() if times > 1 or cut_off}
    return connection, Loss(len(games), tuple(sorted(known - set(games))), tuple(sorted(cut_short)), cut_off)


class _Remains:
    """Cells sorted by their shape, since the pages that say which table each is in may be gone."""

    def __init__(self) -> None:
        self.rows: list[GameRow] = []
        self.notes: dict[str, str] = {}
        self.mentions = Counter[int]()  # of each game's number
        self._moves: defaultdict[int, dict[int, tuple[int, str, str]]] = defaultdict(dict)
        self._indexed: dict[Any, int] = {}  # a game's number, by its uid and by its change

    def add(self, cells: list[Cell]) -> None:
        keys = {cell.values[:2] for cell in cells}
        for rowid, values in cells:
            match values:
                case (_, *columns) if rowid is not None and len(values) == len(GameRow._fields):
                    self.rows.append(GameRow(rowid, *columns))
                    self.mentions[rowid] += 1
                case (int(number), int(at), str(line), source) if source in _SOURCES:
                    # Of two that claim one place, the true one lies beside its neighbour.
                    if at not in self._moves[number] or {(number, at - 1), (number, at + 1)} & keys:
                        self._moves[number][at] = at, line, source
                    self.mentions[number] += at == 0
                case (str(key), str(value)) if key != IDENTITY and _is_json(value):
                    self.notes[key] = value
                case (key, int(number)):
                    self._indexed[key] = number
                    self.mentions[number] += 1

    def game(self, row: GameRow) -> tuple[StoredGame, bool]:
        """The game as far as its moves run unbroken, and whether that is all of it."""
        indexed = self._indexed.get(row.uid)
        number = indexed if indexed and indexed == self._indexed.get(row.change) else row.number
        times = [time for time in (row.started, row.updated) if is_time(time)] or [0.0]
        # It holds only what was pending between two moves.
        extra = row.extra if _is_json(row.extra) and row.extra[:1] == "{" else "{}"
        found = self._moves[number]
        moves = [found[at] for at in takewhile(found.__contains__, count())]
        game = from_rows(row._replace(number=number, started=times[0], updated=times[-1], extra=extra), moves)
        if _ends(game) if game.over else len(moves) == len(found):
            return game, True
        return replace(game, played=replace(game.played, status=Status.QUIT, extra={})), False


def _ends(game: StoredGame) -> bool:
    try:
        return to_record(game.played).end.over
    except ValueError:  # a later release's game, or a garbled line, which whoever reads it will report
        return True


def _is_json(text: Any) -> bool:
    try:
        json.loads(text)
    except GARBLED:
        return False
    return True
