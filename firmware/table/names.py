"""The names that seats have until someone gives them better ones."""

import re

LONGEST_NAME = 24


def guest_name(seat: int) -> str:
    return f"Player {seat + 1}"


def house_name(seat: int) -> str:
    return f"House {seat + 1}"


def is_guest(name: str) -> bool:
    """Whether this is a seat's own name rather than a person's, and so earns no wins or rating."""
    return re.fullmatch(r"(player|house) \d", name, re.IGNORECASE) is not None
