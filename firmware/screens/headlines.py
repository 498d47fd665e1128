"""The two lines that can be read from the other chair: what was just scored, and what to do next.

They are never made smaller to fit. Each has several wordings, and the fullest that fits is used.
"""

import re
from collections.abc import Iterable, Iterator

from firmware.screens import text
from firmware.table.view import PlayScreen
from games import Entry, State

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
        return with_name(f"{{}} {_result(state, entry)}", state.players[entry.seat], width)
    if screen.choice and not (state.last and state.last.ended_turn):
        return fullest(choice_wordings(screen), width)
    # What happened matters more than who did it, whom the top bar names.
    who = max(
        (f"{name}: " for name in state.players if screen.outcome.startswith(f"{name}: ")), key=len, default=""
    )
    outcome = screen.outcome.removeprefix(who)
    words = fullest((each for clause in _clauses(outcome) for each in (who + clause, clause)), width)
    name = max((name for name in state.players if name in outcome), key=len, default=None)
    if name is None or (text.measure(words, LARGE) <= width and not name.startswith(words)):
        return words
    pattern = fullest(_clauses(outcome.replace(name, "{}", 1)), width - SHORTEST_NAME)
    return with_name(pattern, name, width)


def _result(state: State, entry: Entry) -> str:
    if not entry.is_turn:
        return "loses a die" if entry.total else "is out"
    return (
        f"scored {text.number(entry.points)}" if entry.points or state.game.lowest_wins else "scored nothing"
    )


def choice_wordings(screen: PlayScreen) -> Iterator[str]:
    assert screen.choice is not None
    label, option = screen.choice.label, screen.choice.option
    if (option.gain > 0 or option.move.name) and text.number(option.gain) not in label.split():
        yield f"{label} for {text.number(option.gain)}"
    yield from _clauses(label)


def _clauses(sentence: str) -> Iterator[str]:
    """The whole, and then less and less of it."""
    yield sentence
    for cut in reversed(list(re.finditer(r"[,:.] |(?<=!) | \(| for | and ", sentence))):
        yield sentence[: cut.start()]


def next_step(screen: PlayScreen, width: int) -> str:
    wordings = [screen.prompt, screen.next_step, *_clauses(screen.next_step or screen.prompt)]
    name = screen.state.player
    if screen.thrower is None or screen.prompt.startswith(f"{name} "):  # the house's prompts have its name
        return fullest(wordings, width)
    patterns = [f"{{}}: {words[:1].lower()}{words[1:]}" for words in wordings if words]
    whole = fullest((pattern.replace("{}", name) for pattern in patterns), width)
    return whole if text.measure(whole, LARGE) <= width else with_name(patterns[-1], name, width)
