"""Stored games as the rules know them."""

from firmware.store.model import Played
from games import Move, find_game
from games.records import Record


def to_record(played: Played) -> Record:
    """Raises ValueError, here or on replay, if the stored game is garbled."""
    start = find_game(played.game).start(played.players, played.rules)
    return Record(start, [Move.from_text(move.line) for move in played.moves])
