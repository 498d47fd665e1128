"""Each game's checksum.

It is in a table of its own, which older releases leave alone. It holds for one revision, and they raise the
revision with every change, so what they write is not taken for damage.
"""

import json
from hashlib import sha256
from typing import NamedTuple

from firmware.store.model import StoredGame

TABLE = "checksums_v1"
SCHEMA = f"""CREATE TABLE IF NOT EXISTS {TABLE} (
    game INTEGER PRIMARY KEY, revision INTEGER NOT NULL, moves INTEGER NOT NULL, digest TEXT NOT NULL
)"""


class Checksum(NamedTuple):
    revision: int
    moves: int  # how many
    digest: str


def checksum_of(game: StoredGame) -> Checksum:
    """Of all that the game's result and date rest on. What is pending between two moves is left out."""
    played = game.played
    facts = (
        *(game.uid, float(game.started), float(game.updated), played.game, played.players),
        *(dict(played.rules), played.status, bool(played.coached), dict(played.house), played.moves),
    )
    return Checksum(game.revision, len(played.moves), sha256(json.dumps(facts).encode()).hexdigest()[:16])


def contradicts(stored: Checksum | None, game: StoredGame) -> bool:
    return stored is not None and stored.revision == game.revision and stored != checksum_of(game)
