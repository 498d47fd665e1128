"""Dice as tuples of their values, and how dice and numbers are put in words."""

from collections.abc import Iterable, Sequence

Dice = tuple[int, ...]

FACES: Dice = (1, 2, 3, 4, 5, 6)
EACH_FACE = tuple((face,) for face in FACES)  # in a group of its own
NUMBERS = ("a", "two", "three", "four", "five", "six")


def without(dice: Dice, taken: Iterable[int]) -> Dice | None:
    """The dice that are left, or None if some of `taken` are not among them."""
    left = list(dice)
    for die in taken:
        if die not in left:
            return None
        left.remove(die)
    return tuple(left)


def added(scores: tuple[int, ...], seat: int, points: int) -> tuple[int, ...]:
    return (*scores[:seat], scores[seat] + points, *scores[seat + 1 :])


def spelled(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))


def in_words(dice: Dice) -> str:
    """Up to six alike, the commonest first, as people say them: "Three 4s and a 1"."""
    faces = sorted(set(dice), key=lambda face: (-dice.count(face), face))
    parts = [f"{NUMBERS[dice.count(face) - 1]} {face}" + "s" * (dice.count(face) > 1) for face in faces]
    return listed(parts).capitalize()


def listed(words: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    return f"{', '.join(words[:-1])} and {words[-1]}" if words[1:] else "".join(words)


def counted(number: int, one: str = "die") -> str:
    """Such as "1 die" or "3 more throws"."""
    return f"{number:,} {one if number == 1 else f'{one}s'.replace('dies', 'dice')}"
