"""The names that seats have until someone gives them better ones."""

import re
from collections.abc import Sequence

LONGEST_NAME = 24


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
