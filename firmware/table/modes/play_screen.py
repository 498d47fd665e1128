"""The play screen and its rows of dice, which several modes show."""

import math
from collections.abc import Iterable
from dataclasses import replace

from firmware.table.bags import less
from firmware.table.history import Match
from firmware.table.play.house_and_coach import advice, is_slow_to_answer
from firmware.table.play.moves import accept
from firmware.table.play.scenes import quiet_offer
from firmware.table.referee.choices import Choice, no_choice, of_kind
from firmware.table.referee.keep_evidence import forbidden
from firmware.table.referee.rulings import Query
from firmware.table.referee.tray_memory import KnownDie, TrayMemory
from firmware.table.seat_names import is_guest
from firmware.table.state import Action, Dialog, Table, do
from firmware.table.view import Mark, PlayScreen, ScreenTone, ShownChoice, ShownDie
from games import Dice, Entry, Kind, Option, State, Tone

TONES = {Tone.PLAIN: ScreenTone.PLAIN, Tone.GOOD: ScreenTone.GOOD, Tone.BUST: ScreenTone.BAD}
SET_DOWN = "Set down. If they were thrown, count them"


def play_screen(
    table: Table,
    prompt: str,
    dice: tuple[ShownDie, ...] = (),
    *,
    preview: State | None = None,
    choice: ShownChoice | None = None,
    doubt: bool = False,
    next_step: str = "",
    coached: bool = False,
) -> PlayScreen:
    state, played = table.state, table.match.played
    unnamed = any(is_guest(name) for seat, name in enumerate(state.players) if seat not in played.house)
    return PlayScreen(
        game=state.game,
        state=state,
        preview=state if preview is None else preview,
        dice=dice,
        prompt=prompt,
        outcome=table.game.notice or outcome(table.match),
        tone=ScreenTone.DOUBT if doubt else TONES[state.last.tone] if state.last else ScreenTone.PLAIN,
        last_turn="" if table.game.notice else _last_turn(state),
        choice=choice,
        seconds_left=None if table.game.clock is None else math.ceil(table.game.clock),
        url=table.url if unnamed and not played.moves else None,
        entry=_entry(table.match),
        next_step=next_step,
        coached=coached and not doubt,
        levels=tuple(played.house.get(seat, "").capitalize() for seat in range(len(state.players))),
        thrower=_last_thrower(table) if dice else None,
        unscored=bool(table.referee.tray.thrown),
    )


def _entry(match: Match) -> Entry | None:
    last, entry = match.state.last, match.state.last_entry
    if last is None or entry is None or match.kind(len(match) - 1) is None:
        return None
    ends_turn = (entry.is_turn and entry.seat == last.seat) or match.kind(len(match) - 1) is Kind.SHOW
    return entry if ends_turn and entry is not match.states[-2].last_entry else None


def _last_thrower(table: Table) -> int | None:
    """Whose dice are on show, if their turn has ended and the next has not begun."""
    state = table.state
    if state.last_throw is None or state.last_throw.seat == state.seat or table.referee.tray.thrown:
        return None
    return state.last_throw.seat


def outcome(match: Match) -> str:
    """What the last move did, and whose it was if the turn has passed. A count is nobody's."""
    state = match.state
    if state.last is None:
        return ""
    name, text = state.players[state.last.seat], state.last.text
    passed = state.last.ended_turn and len(state.players) > 1 and match.kind(len(match) - 1) is not Kind.SHOW
    return f"{name}: {text}" if passed and name not in text else text


def _last_turn(state: State) -> str:
    entry = state.last_entry
    if entry is None:
        return ""
    name = state.players[entry.seat]
    return f"{name} scored {entry.points:,}" if entry.points and entry.is_turn else f"{name}: {entry.note}"


def marked(dice: Iterable[int], *, kept: Dice = (), held: Dice = (), out: Dice = ()) -> tuple[ShownDie, ...]:
    marks = [
        (die, mark) for mark, some in ((Mark.KEPT, kept), (Mark.HELD, held), (Mark.OUT, out)) for die in some
    ]
    row = []
    for die in sorted(dice):
        mark = next((mark for value, mark in marks if value == die), Mark.PLAIN)
        if mark is not Mark.PLAIN:
            marks.remove((die, mark))
        row.append(ShownDie(die, mark))
    return tuple(row)


def last_throw(state: State, choice: Choice | None = None) -> tuple[ShownDie, ...]:
    """The dice that wait for a choice, or else those of the last throw, marked with where they go."""
    throw, last = state.last_throw, state.last
    if throw is None or last is None:
        return ()
    if live := state.tray.live:
        won = throw.aside if last is throw else ()
        choice = choice or no_choice(state)
        out = tuple(die for option in choice.options for die in option.removed)
        live = choice.options[0].after_turning(live) if choice.options else live
        return marked(live + won, kept=won + choice.aside, held=choice.held, out=out)
    later = last.aside if last is not throw else ()
    # With any that were held through it.
    dice = throw.move.values + less(later or throw.aside, throw.move.values)
    return marked(dice, kept=throw.aside + later, held=state.tray.held, out=throw.removed)


def advised(table: Table, option: Option, label: str, index: int, count: int) -> ShownChoice:
    """The selected choice, with what the coach says of it."""
    if hint := advice(table).get((option.key,)):
        return ShownChoice(option, label, index, count, "Best: " * hint.best + hint.text, hint.best)
    return ShownChoice(option, label, index, count, "coach is thinking" if is_slow_to_answer(table) else "")


def as_read(dice: Iterable[KnownDie]) -> tuple[ShownDie, ...]:
    in_order = sorted(dice, key=lambda known: known.value)
    return tuple(ShownDie(known.value, Mark.DOUBT if known.die.doubt else Mark.PLAIN) for known in in_order)


def with_doubted(thrown: Iterable[KnownDie], tray: TrayMemory) -> tuple[ShownDie, ...]:
    """These dice, any other that the camera doubts, and a blank for each place that may be one."""
    by_id = {known.die.id: known for known in thrown}
    doubted = (known for known in tray.dice if known.die.doubt and known.die.id not in by_id)
    return as_read([*by_id.values(), *doubted]) + (ShownDie(None, Mark.DOUBT),) * tray.unexplained


def problem_of(table: Table) -> str | None:
    ruling, rail = table.referee.ruling, table.referee.tray.rail
    if isinstance(ruling, Query):
        return f"{ruling.title}. {ruling.text}"
    if table.referee.tray.blind:
        return table.referee.tray.problem
    if of_kind(table.state, Kind.BOX):  # a box takes any dice, so all five may go on the rail
        return None
    return forbidden(table.state, rail) if less(rail, table.state.tray.rail) else None


def with_quiet_offer(table: Table, dialog: Dialog) -> Dialog:
    """Dice that were set down and fit the throw that is due are shown, with a button to count them.

    It never takes PASS or END TURN, which players press as they set dice down for the next.
    """
    if (offer := quiet_offer(table)) is None:
        return dialog
    assert isinstance(dialog.screen, PlayScreen)
    screen = replace(dialog.screen, dice=as_read(offer.tray.thrown), thrower=None, unscored=True)
    screen = replace(screen, prompt=SET_DOWN, next_step=SET_DOWN, coached=False)
    return dialog._replace(screen=screen, press=(Action("Count these", do(accept, offer)), *dialog.press[1:]))
