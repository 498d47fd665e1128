"""The rows of a damaged file, sorted by their shape, since the pages that name their tables may be gone."""

import contextlib
import json
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from firmware.store.checksums import Checksum
from firmware.store.model import Source, StoredGame, StoredMove
from firmware.store.rows import GARBLED, GameRow, from_rows, is_time
from firmware.store.scan import Row

_SOURCES = {source.value: source for source in Source}


class Remains:
    def __init__(self, runs: Iterable[list[Row]]) -> None:
        self.notes: dict[str, str] = {}
        self.checksums: dict[int, Checksum] = {}
        self.moves: defaultdict[int, dict[int, StoredMove]] = defaultdict(dict)  # by game and position
        self.mentions: defaultdict[int, set[object]] = defaultdict(set)  # of each game's number
        self._rows: list[GameRow] = []
        self._indexed: dict[Any, int] = {}  # a game's number, by its uid and by its change
        for rows in runs:
            self._add(rows)

    def games(self) -> dict[int, StoredGame]:
        """Each game whose own row can be read, without its moves."""
        games = {}
        for row in self._rows:
            indexed = self._indexed.get(row.uid)
            number = indexed if indexed and indexed == self._indexed.get(row.change) else row.number
            times = [time for time in (row.started, row.updated) if is_time(time)] or [0.0]
            # It holds only what was pending between two moves.
            extra = row.extra if _is_json(row.extra) and row.extra[:1] == "{" else "{}"
            row = row._replace(number=number, started=times[0], updated=times[-1], extra=extra)
            with contextlib.suppress(*GARBLED):
                games[number] = from_rows(row, ())
        return games

    def _add(self, rows: list[Row]) -> None:
        for place, row in enumerate(rows):
            match row:
                case (int(number), int(at), str(line), source) if source in _SOURCES:
                    self._add_move(number, at, StoredMove(line, _SOURCES[source]), rows, place)
                case (str(key), str(value), None, None) if _is_json(value):
                    self.notes[key] = value
                case (key, int(number), None, None):
                    self._indexed[key] = number
                    self.mentions[number].add(key)
                case (int(number), int(revision), int(moves), str(digest), None, *_):
                    self.checksums[number] = Checksum(revision, moves, digest)
                    self.mentions[number].add(Checksum)
                case _ if len(row) == len(GameRow._fields):
                    self._rows.append(GameRow(*row))
                    self.mentions[row[0]].add(GameRow)

    def _add_move(self, number: int, at: int, move: StoredMove, rows: list[Row], place: int) -> None:
        if self.moves[number].setdefault(at, move) != move:
            # Of two that claim one position, the true one lies beside its neighbour.
            beside = {row[:2] for row in rows[max(0, place - 1) : place + 2]}
            if beside & {(number, at - 1), (number, at + 1)}:
                self.moves[number][at] = move
        if at == 0:
            self.mentions[number].add(StoredMove)


def _is_json(text: Any) -> bool:
    try:
        json.loads(text)
    except GARBLED:
        return False
    return True
