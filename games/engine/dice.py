"""Handfuls of dice, as tuples of their values."""

from collections.abc import Iterable

Dice = tuple[int, ...]

FACES: Dice = (1, 2, 3, 4, 5, 6)
NUMBERS = ("a", "two", "three", "four", "five", "six")


def without(dice: Dice, taken: Iterable[int]) -> Dice | None:
    """The dice that are left, or None if some of `taken` are not among them."""
    left = list(dice)
    for die in taken:
        if die not in left:
            return None
        left.remove(die)
    return tuple(left)


def spelled(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))


def in_words(dice: Dice) -> str:
    """Up to six alike, the commonest first, as people say them: "Three 4s and a 1"."""
    faces = sorted(set(dice), key=lambda face: (-dice.count(face), face))
    *first, last = (
        f"{NUMBERS[dice.count(face) - 1]} {face}" + "s" * (dice.count(face) > 1) for face in faces
    )
    return (f"{', '.join(first)} and {last}" if first else last).capitalize()


def counted(number: int, one: str = "die", many: str = "dice") -> str:
    return f"{number:,} {one if number == 1 else many}"
