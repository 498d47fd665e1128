"""Sums on handfuls of dice whose order does not matter."""

from collections.abc import Iterable
from functools import lru_cache

from games import Dice, State


def less(dice: Iterable[int], taken: Iterable[int]) -> Dice:
    """What is left, sorted. Any of `taken` that are not there are passed over."""
    left = sorted(dice)
    for die in taken:
        if die in left:
            left.remove(die)
    return tuple(left)


def among(dice: Dice, others: Iterable[int]) -> Dice:
    """Those of the dice that are among the others too."""
    return less(dice, less(dice, others))


def alike(state: State, dice: Iterable[int]) -> Dice:
    """The dice, sorted, with one face standing for all those that the rules cannot tell from it."""
    stands_for = _first_faces(state.game.alike_faces(state.rules))
    return tuple(sorted(stands_for[die] for die in dice))


@lru_cache(maxsize=16)
def _first_faces(groups: tuple[Dice, ...]) -> dict[int, int]:
    return {face: group[0] for group in groups for face in group}
