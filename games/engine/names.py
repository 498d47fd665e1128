"""Players' names: any text that a record can hold and give back unchanged."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from games.engine.house_rules import quoted
from games.engine.moves import GameError

LONGEST_NAME = 100
INVISIBLE = re.compile("[\ufeff\u200b\x1a]")  # stray marks, and the end-of-file sign of DOS


@lru_cache(maxsize=1024)
def tidy_name(text: str) -> str:
    """The name with single spaces and composed accents. Refuses one that a record could not hold."""
    name = unicodedata.normalize("NFC", " ".join(INVISIBLE.sub("", text).split()))
    if not name:
        raise GameError("a player's name cannot be empty")
    if len(name) > LONGEST_NAME:
        raise GameError(f"the name {quoted(name)} is too long: use at most {LONGEST_NAME} characters")
    if any(letter in ",#" or unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise GameError(f"the name {quoted(name)} cannot have a comma, a # or a control character")
    return name


def tidy_names(texts: Iterable[str]) -> tuple[str, ...]:
    names: dict[str, str] = {}
    for name in map(tidy_name, texts):
        if name.casefold() in names:
            raise GameError(f"two players are called {name}: give each a different name")
        names[name.casefold()] = name
    return tuple(names.values())
