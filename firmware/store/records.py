"""Stored games as the rules know them."""

from firmware.store.model import CORRECTIONS, Played
from games import Move, find_game
from games.records import Record, write_record


def to_record(played: Played) -> Record:
    """Raises ValueError, here or on replay, if the stored game is garbled."""
    start = find_game(played.game).start(played.players, played.rules)
    return Record(start, [Move.from_text(move.line) for move in played.moves])


def record_text(played: Played) -> str:
    """As a `*.dice` file, in which a comment marks each throw that was typed or fixed."""
    notes = {at: move.source.value for at, move in enumerate(played.moves) if move.source in CORRECTIONS}
    return write_record(to_record(played), notes)
