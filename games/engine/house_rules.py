"""House rules: how a game declares them, and a checked set of their values."""

from __future__ import annotations

import difflib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from games.engine.moves import GameError

OFF = "off"


@dataclass(frozen=True)
class HouseRule:
    name: str
    label: str  # short enough for the display
    help: str
    values: tuple[str, ...]  # those that a menu offers, the default first
    allowed: str  # every value that is allowed, in words
    tidy: Callable[[str], str | None]  # typed text to the value's one spelling; None if it is no value
    sets_length: bool = False  # True if it only decides when the game ends, and not how a turn plays

    @property
    def default(self) -> str:
        return self.values[0]


def word_rule(name: str, label: str, help: str, *words: str, sets_length: bool = False) -> HouseRule:
    def tidy(text: str) -> str | None:
        word = text.lower().replace(",", "") if text[:1].isdigit() else text.lower()
        return word if word in words else None

    return HouseRule(name, label, help, words, f"{', '.join(words[:-1])} or {words[-1]}", tidy, sets_length)


def length_rule(name: str, label: str, help: str, offered: Sequence[int | str], most: int) -> HouseRule:
    """How long a game lasts: a whole number from 1, or `OFF` if that is among those offered."""

    def tidy(text: str) -> str | None:
        if OFF in offered and text.lower() == OFF:
            return OFF
        if not re.fullmatch(r"[0-9]{1,12}|[1-9][0-9]{0,2}([, ][0-9]{3}){1,3}", text):
            return None
        number = int(re.sub("[, ]", "", text))
        return str(number) if 1 <= number <= most else None

    return HouseRule(
        name,
        label,
        help,
        tuple(map(str, offered)),
        f"a whole number from 1 to {most:,}",
        tidy,
        sets_length=True,
    )


def number_rule(name: str, label: str, help: str, offered: Sequence[int], most: int) -> HouseRule:
    """A whole number from 0."""
    from_one = length_rule(name, label, help, offered, most)
    return replace(
        from_one,
        allowed=f"a whole number from 0 to {most:,}",
        tidy=lambda text: "0" if text == "0" else from_one.tidy(text),
        sets_length=False,
    )


def did_you_mean(word: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """A hint to put after a mistyped word, or nothing if no known one is near."""
    near = difflib.get_close_matches(word[:40], list(known), n=1, cutoff=cutoff)
    return f" (did you mean {near[0]}?)" if near else ""


def quoted(text: str) -> str:
    """Someone's own text, made short and harmless enough for a one-line message."""
    return repr(text if len(text) <= 40 else text[:40] + "…")


def read_rule(declared: Sequence[HouseRule], name: str, value: object) -> tuple[str, str]:
    """A typed name and value in their one spelling."""
    by_name = {rule.name: rule for rule in declared}
    rule = by_name.get(re.sub(r"[\s_]+", "-", name.strip().lower()))
    if rule is None:
        hint = did_you_mean(name.lower(), by_name)
        raise GameError(
            f"there is no house rule {quoted(name)}{hint}; this game has {', '.join(by_name) or 'none'}"
        )
    tidied = rule.tidy(str(value).strip())
    if tidied is None:
        raise GameError(f"the house rule {rule.name} must be {rule.allowed}, not {quoted(str(value))}")
    return rule.name, tidied


def split_rules(settings: Iterable[str]) -> dict[str, str]:
    """Read the NAME=VALUE texts of a command line."""
    rules: dict[str, str] = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals:
            raise GameError(f"write a house rule as NAME=VALUE, not {quoted(setting)}")
        rules[name] = value
    return rules


class Rules(Mapping[str, str]):
    """The value of every house rule of one game. Immutable and hashable."""

    def __init__(self, declared: Sequence[HouseRule], given: Mapping[str, object]) -> None:
        self._labels = {rule.name: rule.label for rule in declared}
        self._defaults = {rule.name: rule.default for rule in declared}
        self._values = self._defaults | dict(read_rule(declared, *setting) for setting in given.items())
        self._items = tuple(self._values.items())

    @property
    def changed(self) -> dict[str, str]:
        """The rules that differ from the default, in the order that the game declares them."""
        return {name: value for name, value in self._values.items() if value != self._defaults[name]}

    @property
    def in_words(self) -> str:
        """Those that are changed. Equal words mean equal rules."""
        return ", ".join(f"{self._labels[name]}: {value}" for name, value in self.changed.items())

    def __getitem__(self, name: str) -> str:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __eq__(self, other: object) -> bool:
        # Every cached look-up of a state compares these, and `Mapping` would copy both.
        return self._values == (other._values if isinstance(other, Rules) else other)

    def __hash__(self) -> int:
        return hash(self._items)

    def __repr__(self) -> str:
        return f"Rules({self._values})"
