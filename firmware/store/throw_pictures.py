"""The camera's picture of each throw of the latest game, to settle a dispute.

A throw is known by how many real throws came before it, which a fix, a redo or giving it to the next
player all leave as it is. The dice in a file's name tell it from a throw that was undone.
"""

import hashlib
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from firmware.store.files import write_atomic
from firmware.store.model import Played, Source, ThrowPictures

FOLDER = "throws"
MOST_THROWS = 1000  # of one game; the pictures of the earliest give way
CUT, WHOLE = ".tray.jpg", ".whole.jpg"
REAL = (Source.CAMERA, Source.FIXED, Source.TYPED)


class ThrowKey(NamedTuple):
    game: str
    number: int
    dice: str  # its digits, or nothing for a throw that was typed or fixed, as a fix changes them


def real_throws(played: Played) -> list[int]:
    """The places among the moves of the throws and counts that were made with real dice."""
    return [index for index, move in enumerate(played.moves) if move.source in REAL]


def key_of(played: Played, index: int) -> ThrowKey:
    """Raises ValueError if that move is no real throw."""
    number, (line, source) = real_throws(played).index(index), played.moves[index]
    game = hashlib.sha256(str(played.extra.get("id")).encode()).hexdigest()[:16]
    return ThrowKey(game, number, "".join(filter(str.isdigit, line)) if source is Source.CAMERA else "")


def keep_throw(data: Path, throw: ThrowKey, pictures: ThrowPictures | None) -> None:
    """Drops those of any other game, and of any throw that had this one's place. Raises OSError."""
    folder, name = data / FOLDER / throw.game, f"{throw.number}-{throw.dice}"
    for other in set(folder.parent.glob("*")) - {folder}:
        shutil.rmtree(other, ignore_errors=True)
    for stale in (*folder.glob(f"{throw.number}-*"), *folder.glob(f"{throw.number - MOST_THROWS}-*")):
        # A throw that was held for a box is scored again, when its scene is long gone.
        if pictures is not None or not throw.dice or not stale.name.startswith(f"{name}."):
            stale.unlink()
    if pictures is not None:
        folder.mkdir(parents=True, exist_ok=True)
        tray = WHOLE if pictures.whole else CUT
        for ending, jpeg in ((".dice.jpg", pictures.close_ups), (tray, pictures.tray)):
            write_atomic(folder / f"{name}{ending}", jpeg)


def find_throw(data: Path, throw: ThrowKey) -> ThrowPictures | None:
    if (tray := _tray_file(data, throw, CUT) or _tray_file(data, throw, WHOLE)) is not None:
        with suppress(OSError):
            return ThrowPictures(
                tray.read_bytes(), tray.with_suffix("").with_suffix(".dice.jpg").read_bytes()
            )
    return None


def picture_of(data: Path, played: Played, index: int) -> Path | None:
    """The JPEG of the felt and the rail after this move, if there is one that shows nothing else."""
    return _tray_file(data, key_of(played, index), CUT) if index in real_throws(played) else None


def _tray_file(data: Path, throw: ThrowKey, ending: str) -> Path | None:
    return next((data / FOLDER / throw.game).glob(f"{throw.number}-{throw.dice or '*'}{ending}"), None)
