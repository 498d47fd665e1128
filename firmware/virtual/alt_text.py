"""The display in words, for screen readers."""

from collections.abc import Iterator

from firmware.screens.headlines import choice_wordings
from firmware.table import view
from firmware.table.seat_names import titled
from games import State

_MARKS = {view.Mark.DOUBT: " in doubt", view.Mark.CURSOR: " selected"}


def in_words(display: view.DisplayContent) -> str:
    parts = filter(None, (display.warning, *_parts(display.screen)))
    return " ".join(part + "." * (part[-1] not in ".?!…") for part in parts)


def _parts(screen: view.Screen) -> Iterator[str]:
    match screen:
        case view.PlayScreen(state=state):
            yield from (_dice(screen.dice), screen.outcome, screen.prompt)
            if screen.choice:
                yield from (next(choice_wordings(screen)), screen.choice.advice)
            yield screen.preview.status
            yield titled(state.player, screen.levels[state.seat] if screen.levels else None)
            yield _scores(state)
        case view.WinnerScreen(state=state):
            yield from (_dice(screen.dice), screen.outcome)
            if state.loser is None:
                yield from (f"{state.players[seat]} wins" for seat in state.winners)
            else:
                yield f"{state.players[state.loser]} loses, and buys the round"
            yield from (f"Rated {state.rating}" if state.rating else "", _scores(state))
        case view.ThrowScreen():
            yield from (
                _dice(screen.dice),
                screen.problem or f"Total {sum(die.value or 0 for die in screen.dice)}",
            )
        case view.SheetScreen():
            yield from ("Score sheet", _scores(screen.state))
        case view.MenuScreen():
            item = screen.items[screen.selected]
            yield from (
                screen.title,
                f"{item.label} {item.value}".strip() + ", unavailable" * (not item.enabled),
            )
            yield screen.note
        case view.DiceScreen() | view.PastThrowScreen():
            yield from (screen.title, _dice(screen.dice), screen.text)
        case _:
            yield from (screen.title, screen.text)


def _dice(dice: tuple[view.ShownDie, ...]) -> str:
    said = [
        f"{die.value or 'one'}{_MARKS.get(die.mark, '')}" for die in dice if die.value or die.mark in _MARKS
    ]
    return f"Dice: {', '.join(said)}" if said else ""


def _scores(state: State) -> str:
    scores = (f"{name} {score}" for name, score in zip(state.players, state.scores, strict=True))
    standings = map(state.standing, range(len(state.players)))
    return ", ".join(
        f"{score} ({each.words})" if each else score for score, each in zip(scores, standings, strict=True)
    )
