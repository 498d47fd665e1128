"""The two lines that can be read from the other chair: what was just scored, and what to do next.

They are never made smaller to fit. Each has several wordings, and the fullest that fits is used.
"""

import re
from collections.abc import Iterable, Iterator

from firmware.screens import text
from firmware.table.view import PlayScreen

LARGE = 24  # pixels
SHORTEST_NAME = 50  # the least room that a name is cut to


def fullest(wordings: Iterable[str], width: int) -> str:
    """The first that fits, or else the last."""
    words = ""
    for words in filter(None, wordings):
        if text.measure(words, LARGE) <= width:
            break
    return words


def by_sentence(words: str, width: int) -> str:
    """With each sentence on a new line, if that takes no more lines."""
    broken = words.replace(". ", ".\n")
    return broken if len(text.wrap(broken, width, LARGE)) <= len(text.wrap(words, width, LARGE)) else words


def with_name(pattern: str, name: str, width: int) -> str:
    """The pattern with the name in its braces. The name is cut short, and never the rest."""
    room = width - text.measure(pattern.replace("{}", ""), LARGE)
    return pattern.replace("{}", text.fit(name, room, LARGE, LARGE)[0])


def scored(screen: PlayScreen, width: int) -> str:
    state, entry = screen.state, screen.entry
    if entry is not None:
        result = f"scored {text.number(entry.points)}" if entry.points else "scored nothing"
        return with_name(
            f"{{}} {result if entry.is_turn else 'loses a die'}", state.players[entry.seat], width
        )
    if screen.choice and not (state.last and state.last.ended_turn):
        return fullest(choice_wordings(screen), width)
    words = fullest(_clauses(screen.outcome), width)
    name = max((name for name in state.players if words.startswith(name)), key=len, default=None)
    if name is None or text.measure(words, LARGE) <= width:
        return words
    patterns = _clauses("{}" + screen.outcome.removeprefix(name))
    return with_name(fullest(patterns, width - SHORTEST_NAME), name, width)


def choice_wordings(screen: PlayScreen) -> Iterator[str]:
    assert screen.choice is not None
    label, option = screen.choice.label, screen.choice.option
    if (option.points > 0 or option.move.name) and text.number(option.points) not in label.split():
        yield f"{label} for {text.number(option.points)}"
    yield from _clauses(label)


def _clauses(sentence: str) -> Iterator[str]:
    """The whole, and then less and less of it."""
    yield sentence
    for cut in reversed(list(re.finditer(r"[,:.] | \(| for | and ", sentence))):
        yield sentence[: cut.start()]


def next_step(screen: PlayScreen, width: int) -> str:
    wordings = [screen.prompt, screen.next_step, *_clauses(screen.next_step or screen.prompt)]
    name = screen.state.player
    if screen.thrower is None:
        return fullest(wordings, width)
    if screen.prompt.startswith(f"{name} "):  # the house's turn
        return fullest(wordings, width)
    patterns = [f"{{}}: {words[:1].lower()}{words[1:]}" for words in wordings if words]
    whole = fullest((pattern.replace("{}", name) for pattern in patterns), width)
    return whole if text.measure(whole, LARGE) <= width else with_name(patterns[-1], name, width)
