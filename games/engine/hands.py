"""Hands that are ranked rather than added up, and the table that lists them."""

from collections.abc import Iterable, Mapping
from itertools import combinations_with_replacement
from typing import NamedTuple

from games.engine.dice import FACES, Dice


class Hand(NamedTuple):
    rank: int  # from 0 for the worst
    name: str
    worth: int = 1  # in chips, where a game has them


HandTable = Mapping[Dice, Hand]  # by the sorted dice


def digits(dice: Iterable[int]) -> str:
    """High to low, as hands are called: "421"."""
    return "".join(map(str, sorted(dice, reverse=True)))


def every_hand(dice: int) -> tuple[Dice, ...]:
    return tuple(combinations_with_replacement(FACES, dice))


def hand_table(dice: int, *named: tuple[str, str, int]) -> HandTable:
    """`named` has the digits, name and worth of each special hand, best first.

    The others rank below them as they read from high to low, and are worth 1.
    """
    by_digits = {digits(hand): hand for hand in every_hand(dice)}
    special = {digits(map(int, text)): (name, worth) for text, name, worth in reversed(named)}
    if len(special) < len(named) or not special.keys() <= by_digits.keys():
        raise ValueError(f"each named hand is {dice} digits from 1 to 6, and is listed once")
    plain = {text: (text, 1) for text in sorted(by_digits) if text not in special}
    return {by_digits[text]: Hand(rank, *hand) for rank, (text, hand) in enumerate((plain | special).items())}
