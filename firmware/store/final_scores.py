"""How each finished game ended, kept beside it so that rebuilding the house records need not replay it.

This is only a cache, in a table that older releases leave alone. A row counts only if its digest fits both
its own text and that revision of the game, so damage or any change costs no more than a replay.
"""

import json
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from firmware.store.checksums import checksum_of
from firmware.store.model import Played, Source, StoredGame
from games import GAMES, State

# A correction to the rules that changes how any game ends needs a new table.
TABLE = "final_scores_v1"
SCHEMA = f"CREATE TABLE IF NOT EXISTS {TABLE} (game INTEGER PRIMARY KEY, digest TEXT, scores TEXT)"


class FinalScores(NamedTuple):
    scores: Sequence[int]  # these three are by seat
    places: Sequence[int]
    best_turns: Sequence[int]
    winners: Sequence[int]
    loser: int | None
    gone: Sequence[int]
    corrections: Sequence[str]


def final_scores(end: State, corrections: Sequence[Source]) -> FinalScores:
    turns = [entry for entry in end.sheet if entry.is_turn]
    best_turns = [
        max((turn.points for turn in turns if turn.seat == seat), default=0)
        for seat in range(len(end.players))
    ]
    return FinalScores(
        end.scores, end.places, best_turns, end.winners, end.loser, sorted(end.gone), corrections
    )


def has_fixed_rules(played: Played) -> bool:
    """A pub's own game does not, as its file may be edited or removed."""
    return type(GAMES.get(played.game)).__module__.startswith("games.rules.")


def to_columns(without_moves: StoredGame, scores: FinalScores) -> tuple[str, str]:
    text = json.dumps(scores, separators=(",", ":"))
    return _digest(without_moves, text.encode()), text


def from_columns(without_moves: StoredGame, digest: bytes | None, text: bytes | None) -> FinalScores | None:
    """None unless they are sound, and are of this very game."""
    if text and digest == _digest(without_moves, text).encode():
        return FinalScores(*json.loads(text.decode()))
    return None


def _digest(without_moves: StoredGame, text: bytes) -> str:
    revision, _, digest = checksum_of(without_moves)
    return sha256(f"{revision} {digest} ".encode() + text).hexdigest()[:16]
