"""The names that seats have, and the rules for giving them better ones."""

import re
import unicodedata
from collections.abc import Container, Sequence

from games import GameError, tidy_name

LONGEST_NAME = 24
# These would turn round the text that follows a name.
DIRECTION_CONTROLS = frozenset(map(chr, (*range(0x202A, 0x202F), *range(0x2066, 0x206A))))


class NameRefused(GameError):
    def __init__(self, reason: str, seat: int | None = None) -> None:
        super().__init__(reason)
        self.seat = seat


def guest_name(seat: int) -> str:
    return f"Player {seat + 1}"


def free_guest_name(players: Sequence[str], seat: int) -> str:
    """One that no other seat has. A guest keeps their number when the start moves round."""
    taken = {name.casefold() for other, name in enumerate(players) if other != seat}
    guests = [guest_name(each) for each in (seat, *range(len(players)))]
    names = (players[seat], *guests)
    return next(name for name in names if name in guests and name.casefold() not in taken)


def house_name(seat: int) -> str:
    return f"House {seat + 1}"


def is_guest(name: str) -> bool:
    """Whether this is a seat's own name rather than a person's, and so earns no wins or rating."""
    return re.fullmatch(r"(player|house) \d", name, re.IGNORECASE) is not None


def titled(name: str, level: str | None) -> str:
    """With its level, if the seat is the house's."""
    return f"{name} ({level.capitalize()})" if level else name


def typed_name(text: str) -> str:
    """Tidied, and empty if there is nothing in it to see. Raises `GameError`."""
    name = unicodedata.normalize(
        "NFC", " ".join("".join(c for c in text if c not in DIRECTION_CONTROLS).split())
    )
    if len(name) > LONGEST_NAME:
        raise GameError(f"a name can have at most {LONGEST_NAME} characters")
    return tidy_name(name) if any(unicodedata.category(c)[0] in "LNPS" for c in name) else ""


def with_typed_names(
    players: Sequence[str],
    house: Container[int],
    typed: Sequence[str | None],
    seen: Sequence[str | None] = (),
) -> tuple[str, ...]:
    """Changes the seats that were typed in, all or none. An empty name makes a guest. Raises `NameRefused`.

    `seen` has what each seat was called when its typing began: nobody replaces a name that they never saw.
    """
    if len(typed) != len(players) or len(seen) not in (0, len(players)):
        raise NameRefused(f"this game has {len(players)} seats")
    names = list(players)
    changes = {seat: text for seat, text in enumerate(typed) if text is not None and seat not in house}
    for seat, text in changes.items():
        try:
            names[seat] = typed_name(text)
        except GameError as error:
            raise NameRefused(str(error), seat) from None
        if seen and seen[seat] is not None and players[seat] not in (seen[seat], names[seat]):
            raise NameRefused(
                f"this seat has just been named {players[seat]}: send again to change that", seat
            )
    for seat in changes:
        names[seat] = names[seat] or free_guest_name(names, seat)
        if [name.casefold() for name in names].count(names[seat].casefold()) > 1:
            raise NameRefused(f"two players are called {names[seat]}: give each a different name", seat)
    return tuple(names)


def reseated(players: Sequence[str], old: str, new: str | None) -> tuple[str, ...]:
    """With no `new` name, or where `new` played in the same game, the seat becomes a guest's."""
    folded = [player.casefold() for player in players]
    if old.casefold() not in folded:
        return tuple(players)
    seat = folded.index(old.casefold())
    del folded[seat]
    choices = [*([new] if new else []), guest_name(seat), *map(guest_name, range(len(players)))]
    name = next(name for name in choices if name.casefold() not in folded)
    return (*players[:seat], name, *players[seat + 1 :])
