"""Gathers the games of a damaged file, corrects them from a backup, and names those that are lost."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, groupby, takewhile

from firmware.store.checksums import Checksum, checksum_of
from firmware.store.database import IDENTITY, blank, transaction
from firmware.store.games import GameStore, insert_game
from firmware.store.lineage import lineage_among, lineage_of
from firmware.store.model import DAMAGED, Status, StoredGame, StoredMove
from firmware.store.page_scan import ScannedRows, is_cut_off, scan
from firmware.store.records import to_record
from games import counted


@dataclass(frozen=True)
class Loss:
    kept: int  # games, with those cut short
    lost: tuple[int, ...]  # the games' numbers
    cut_short: tuple[int, ...]  # these lack their later moves
    cut_off: bool  # the file lacked its end, so more may be lost than is known
    altered: tuple[int, ...] = ()  # these fail their checksums
    from_backup: tuple[int, ...] = ()

    def __str__(self) -> str:
        parts = [f"{counted(self.kept, 'game')} saved."]
        if self.lost:
            parts.append(f"Lost: {_listed(self.lost)}.")
        if self.cut_short:
            parts.append(f"Kept unfinished, without their later moves: {_listed(self.cut_short)}.")
        if self.altered:
            parts.append(f"Kept out of the records, as their scores may be wrong: {_listed(self.altered)}.")
        if self.cut_off:
            parts.append("Whatever was in the missing end of the file, and in no backup, is lost.")
        if not parts[1:]:
            parts.append("None is known to be lost.")
        if self.from_backup:
            parts.append(f"Repaired from the daily backup: {_listed(self.from_backup)}.")
        return " ".join(parts)

    @property
    def brief(self) -> str:
        """For the display."""
        if self.cut_off or not self.kept:
            return "Old games were damaged: some lost"
        harmed = len(self.lost) + len(self.cut_short) + len(self.altered)
        return f"Old games were damaged: {harmed or 'none'} lost"


def _listed(numbers: Sequence[int]) -> str:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0])]
    spans = (f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"game{'s' * (len(numbers) > 1)} {', '.join(spans)}"


def salvage(image: bytearray, backups: Iterable[GameStore] = ()) -> tuple[sqlite3.Connection, Loss]:
    """A sound database in memory, in which each game keeps its number. `backups` come newest first."""
    remains = ScannedRows(scan(image))
    found, notes = remains.games(), remains.notes
    # One from before a restore would bring back what that undid.
    has_notes, lineage = IDENTITY in notes, lineage_among(notes)
    backup = next((each for each in backups if not has_notes or lineage_of(each) == lineage), None)
    saved = {game.number: game for game in backup or ()}
    games: dict[int, StoredGame] = {}
    cut_short, altered, from_backup = list[int](), list[int](), list[int]()
    for number in sorted({*found, *saved}):
        row, moves, checksum = found.get(number), remains.moves[number], remains.checksums.get(number)
        game = row and _with_moves(row, moves)
        if game and _is_whole(game, moves, checksum):
            games[number] = game
        elif number in saved and (repaired := _repaired(row, moves, checksum, saved[number])):
            games[number] = repaired
            from_backup.append(number)
        elif game := game or (_with_moves(saved[number], moves) if number in saved else None):
            lacks_moves = row is None or checksum is None or len(game.played.moves) < checksum.moves
            played = replace(game.played, status=Status.QUIT, extra={} if lacks_moves else DAMAGED)
            games[number] = replace(game, played=played)
            (cut_short if lacks_moves else altered).append(number)
    if backup is not None and not has_notes:
        notes = backup.stored_notes() | notes
    cut_off = is_cut_off(image)
    # One mention alone may be the damage itself.
    known = {number for number, mentions in remains.mentions.items() if len(mentions) > 1 or cut_off}
    lost = tuple(sorted(known - set(games)))
    loss = Loss(len(games), lost, tuple(cut_short), cut_off, tuple(altered), tuple(from_backup))
    return _database(games.values(), notes), loss


def _database(games: Iterable[StoredGame], notes: Mapping[str, str]) -> sqlite3.Connection:
    connection = blank()
    with transaction(connection):
        for change, game in enumerate(sorted(games, key=lambda game: game.change), 1):
            insert_game(connection, replace(game, change=change))
        connection.executemany("INSERT OR IGNORE INTO notes VALUES (?, ?)", notes.items())
    return connection


def _with_moves(game: StoredGame, moves: Mapping[int, StoredMove], most: int | None = None) -> StoredGame:
    """As far as they run unbroken."""
    unbroken = tuple(moves[at] for at in takewhile(moves.__contains__, count()))
    return replace(game, played=replace(game.played, moves=unbroken[:most]))


def _is_whole(game: StoredGame, moves: Mapping[int, StoredMove], checksum: Checksum | None) -> bool:
    if checksum and checksum.revision == game.revision:
        return checksum == checksum_of(game)
    return _ends(game) if game.over else len(game.played.moves) == len(moves)


def _repaired(
    row: StoredGame | None, moves: Mapping[int, StoredMove], checksum: Checksum | None, saved: StoredGame
) -> StoredGame | None:
    """The game as its checksum has it. Failing that, as it was backed up, unless it has been played on."""
    revision = max(each.revision for each in (row, checksum, saved) if each)
    for game in _blends(row, moves, saved, checksum and checksum.moves):
        if checksum and checksum_of(game).digest == checksum.digest:
            return replace(game, revision=revision)
    if (row is None or row.uid == saved.uid) and (saved.over or revision == saved.revision):
        # A higher revision, so that boards take it even if it has been renamed since.
        return replace(saved, revision=revision + (revision != saved.revision))
    return None


def _blends(
    row: StoredGame | None, moves: Mapping[int, StoredMove], saved: StoredGame, length: int | None
) -> Iterator[StoredGame]:
    """The game may have been renamed or played on since the backup, so its parts are tried in turn."""
    older = dict(enumerate(saved.played.moves))
    for facts in filter(None, (row, saved)):
        yield _with_moves(facts, {**older, **moves}, length)
        yield _with_moves(facts, {**moves, **older}, length)


def _ends(game: StoredGame) -> bool:
    try:
        return to_record(game.played).end.over
    except ValueError:  # a later release's game, or a garbled line, which whoever reads it will report
        return True
