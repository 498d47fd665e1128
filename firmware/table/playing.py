"""The play screen, and what the buttons do in a turn of throws and keeps."""

import math
from collections.abc import Iterable

from firmware.table.bags import less
from firmware.table.choices import ENDINGS, Choice, completed, ended, no_choice, of_kind, offered_picks
from firmware.table.evidence import Selection, forbidden
from firmware.table.history import Match
from firmware.table.mending import type_throw
from firmware.table.names import is_guest
from firmware.table.pages import opens
from firmware.table.questions import doubted, shown
from firmware.table.scoring import choose, house_throws
from firmware.table.state import Action, Face, Table
from firmware.table.thinking import advice, house_option, house_to_move
from firmware.table.view import Hands, Mark, PlayScreen, ShownChoice, ShownDie, Tone
from games import Kind, State
from games import Tone as Mood
from games.coach import Hint
from games.engine.dice import Dice, counted

TONES = {Mood.PLAIN: Tone.PLAIN, Mood.GOOD: Tone.GOOD, Mood.BUST: Tone.BAD}


def play_screen(
    table: Table,
    prompt: str,
    dice: tuple[ShownDie, ...] = (),
    *,
    preview: State | None = None,
    choice: ShownChoice | None = None,
    doubt: bool = False,
) -> PlayScreen:
    state, played = table.state, table.game.played
    unnamed = any(is_guest(name) for seat, name in enumerate(state.players) if seat not in played.house)
    return PlayScreen(
        game=state.game,
        state=state,
        preview=state if preview is None else preview,
        dice=dice,
        prompt=prompt,
        outcome=outcome(table.game),
        tone=Tone.DOUBT if doubt else TONES[state.last.tone] if state.last else Tone.PLAIN,
        last_turn=_last_turn(state),
        choice=choice,
        seconds_left=None if table.clock is None else math.ceil(table.clock),
        url=table.url if unnamed and not played.moves else None,
    )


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
        return marked(live + won, kept=won + choice.aside, held=choice.held, out=out)
    later = last.aside if last is not throw else ()
    return marked(throw.move.values, kept=throw.aside + later, held=state.tray.held, out=throw.removed)


def turn_face(table: Table) -> Face:
    state = table.state
    choice = table.moment.selection.choice(state)
    final = completed(choice)
    ending = None if house_to_move(table) else _ending(state, choice)
    problem = _problem(table)
    dice = last_throw(state, choice)
    if thrown := table.sight.thrown:
        dice = shown(thrown + doubted(table.sight, but={lying.die.id for lying in thrown}))
        dice += (ShownDie(None),) * (_throws(table, final) - len(dice))
    screen = play_screen(
        table,
        problem or _coached_prompt(table, final, ending) or _prompt(table, final, ending),
        dice,
        preview=_preview(state, choice),
        choice=_shown_choice(table, choice),
        doubt=problem is not None,
    )
    end_turn = Action(_ending_label(ending), lambda table: choose(table, ending.moves)) if ending else None
    press = (_next_pick(state, choice), _pass(table, choice, ending, end_turn), end_turn)
    throw = 0 if house_throws(table, final.after) else _throws(table, final)
    hands = Hands(throw, () if throw >= state.game.dice else final.rail, final.held)
    return Face(screen, press, doubt=problem is not None, hands=hands)


def _throws(table: Table, final: Choice) -> int:
    if house_to_move(table) and (option := house_option(table)) is not None:
        return option.throws
    return next((option.throws for option in of_kind(final.after, Kind.THROW)), 0)


def _preview(state: State, choice: Choice) -> State:
    after = choice.after
    if (choice.ends_turn or after.over) and after.last is not None:
        return state._replace(turn=after.last.turn)
    return after


def _problem(table: Table) -> str | None:
    if (verdict := table.moment.verdict) is not None:
        return f"{verdict.title}. {verdict.text}"
    reason = forbidden(table.state, table.sight.rail)
    return reason if less(table.sight.rail, table.state.tray.rail) else None


def _prompt(table: Table, final: Choice, ending: Choice | None) -> str:
    if final.ends_turn or final.after.over:
        return "That ends the turn"
    if house_to_move(table):
        return f"Throw {counted(_throws(table, final))} for the house"
    prompt = final.after.prompt
    if ending is not None and ending.options[-1].kind in ENDINGS and not of_kind(final.after, *ENDINGS):
        label = ending.options[-1].label
        return f"{prompt}, or {label[0].lower()}{label[1:]}"
    return prompt


def _first(state: State, choice: Choice) -> Choice:
    """The first step of the choice: all that a button can confirm."""
    return no_choice(state).then(choice.options[0]) if len(choice.options) > 1 else choice


def _ending(state: State, choice: Choice) -> Choice | None:
    return ended(no_choice(state)) or (ended(_first(state, choice)) if choice.options else None)


def _ending_label(ending: Choice) -> str:
    last = ending.options[-1]
    return last.label if last.kind in ENDINGS else "End turn"


def _position(picks: tuple[Choice, ...], choice: Choice) -> int:
    """Where the choice stands among the picks: a lower keep that is seen stands with the higher."""
    same = (at for at, pick in enumerate(picks) if choice.starts_with(pick))
    as_many = (at for at, pick in enumerate(picks) if len(pick.aside) == len(choice.aside))
    return next(same, next(as_many, 0))


def _shown_choice(table: Table, choice: Choice) -> ShownChoice | None:
    picks = offered_picks(table.state)
    if not picks:
        return None
    hint = advice(table).get(choice.labels[:1])
    return advised(choice.label, _position(picks, choice), len(picks), hint)


def advised(label: str, index: int, count: int, hint: Hint | None) -> ShownChoice:
    return (
        ShownChoice(label, index, count, hint.text, hint.best) if hint else ShownChoice(label, index, count)
    )


def _coached_prompt(table: Table, final: Choice, ending: Choice | None) -> str:
    """Throwing on against ending the turn."""
    throws = of_kind(final.after, Kind.THROW)
    if ending is None or not throws:
        return ""
    hints = advice(table)
    go_on = hints.get((*final.labels, throws[0].label)) or hints.get(final.labels)
    stop = hints.get(ending.labels)
    if go_on is None or stop is None:
        return ""
    # With a choice on the display, the risk stands beside that.
    worth = go_on.worth_text if final.options else go_on.text
    return f"Throw {throws[0].throws}: {worth}. {ending.options[-1].label.split()[0]}: {stop.worth_text}"


def _next_pick(state: State, choice: Choice) -> Action | None:
    picks = offered_picks(state)
    if len(picks) < 2:
        return None
    following = picks[(_position(picks, choice) + 1) % len(picks)]
    label = "Next play" if following.options[0].kind is Kind.PLAY else "Next choice"
    return Action(label, lambda table: table.meanwhile(selection=Selection(following, by_button=True)))


def _pass(table: Table, choice: Choice, ending: Choice | None, end_turn: Action | None) -> Action | None:
    if choice.options and choice.options[0].kind is Kind.PLAY:
        return Action("Confirm", lambda table: choose(table, choice.moves[:1]))
    # END TURN banks too, so PASS is free when the camera has failed.
    if (table.camera_lost or table.moment.verdict) and (editor := type_throw(table)) is not None:
        return Action("Type throw", opens(editor))
    return end_turn if ending is not None and ending.options[-1].kind is Kind.BANK else None
