"""A person's turn of throws and keeps."""

from dataclasses import replace

from firmware.table.menus.dice_entry import keep_picker, throw_editor
from firmware.table.menus.pages import open_page
from firmware.table.modes.play_screen import (
    advised,
    last_throw,
    play_screen,
    problem_of,
    with_doubted,
    with_quiet_offer,
)
from firmware.table.play.house_and_coach import advice, house_option, house_throws, house_to_move
from firmware.table.play.moves import make_moves, select
from firmware.table.referee.choices import (
    ENDINGS,
    Choice,
    completed,
    ended,
    first_picks,
    no_choice,
    of_kind,
    offered,
    offered_picks,
    routes,
)
from firmware.table.referee.rulings import Query, TooFew
from firmware.table.referee.tray_memory import values
from firmware.table.state import Action, Dialog, Mode, Table, do
from firmware.table.view import HandActions, ShownChoice, ShownDie
from games import Kind, State, counted

MOST_STEPS = 8  # with more keeps than this, picking die by die takes fewer presses
LONGEST_LABEL = 14  # characters on a button


class ThrowingTurn(Mode):
    def dialog(self, table: Table) -> Dialog:
        state, tray = table.state, table.referee.tray
        choice = table.referee.selection.choice(state)
        final = completed(choice)
        ending = None if house_to_move(table) else _ending(state, choice)
        problem = problem_of(table)
        coached, dice = _coached_prompt(table, final, ending), last_throw(state, choice)
        if tray.thrown:
            dice = with_doubted(tray.thrown, tray)
            dice += (ShownDie(None),) * (_throws(table, final) - len(dice))
        screen = play_screen(
            table,
            problem or coached or _prompt(table, final, ending),
            dice,
            preview=_preview(state, choice),
            choice=_shown_choice(table, choice),
            doubt=problem is not None,
            next_step=_next_step(table, final, ending),
            coached=bool(coached),
        )
        end_turn = Action(_ending_label(ending), do(make_moves, ending.moves)) if ending else None
        step, picker = _hold_button(table, choice)
        press = (step, _pass(table, choice, ending, end_turn), end_turn)
        dialog = Dialog(
            screen, press, (picker, None, None), bool(problem or tray.obstacle), hand_actions(table)
        )
        return with_quiet_offer(table, dialog)


def hand_actions(table: Table) -> HandActions:
    """The throw that follows the selected choice, or the dice that one lying there still needs."""
    state, referee = table.state, table.referee
    again = tuple(known.die for known in referee.tray.thrown if known.askew)
    query = referee.ruling.by_the_rules if isinstance(referee.ruling, Query) else None
    if missing := len(again) + (query.missing if isinstance(query, TooFew) else 0):
        return HandActions(missing, again=again)
    if not of_kind(state, Kind.BOX):
        return _after_choice(table, completed(referee.selection.choice(state)))
    kept = referee.tray.rail or keep_in_view(table).held
    if first_picks(state):
        return HandActions(len(state.tray.live) - len(kept), kept)
    return HandActions(0, kept, instead=_next_players(table))


def _after_choice(table: Table, final: Choice) -> HandActions:
    if final.is_stand and not table.referee.selection.picked:  # the hands have yet to say
        return HandActions(instead=_next_players(table))
    throw = 0 if house_throws(table, final.after) else _throws(table, final)
    others = (option.throws for option in of_kind(final.after, Kind.THROW) if option.throws != throw)
    other = next(others, 0) if throw and not house_to_move(table) else 0
    return replace(_throwing(table, final, throw), instead=_throwing(table, final, other) if other else None)


def _throwing(table: Table, final: Choice, count: int) -> HandActions:
    state = final.after
    if count >= state.game.dice:
        return HandActions(count)
    if count and not any(state.tray) and len(of_kind(state, Kind.THROW)) > 1:
        # The dice that are left lying show that fewer were meant.
        return HandActions(count, held=values(table.referee.tray.dice)[: state.game.dice - count])
    return HandActions(count, final.rail, final.held)


def _next_players(table: Table) -> HandActions | None:
    """Their throw, made before this turn has been ended."""
    ways = (route for route in routes(table.state) if not house_throws(table, route.choice.after))
    count = next((route.count for route in ways if route.choice.ends_turn), 0)
    return HandActions(count) if count and not table.referee.question else None


def keep_in_view(table: Table) -> Choice:
    """In a game with a card: the dice that were left lying, were picked, or are on the rail."""
    selection, rail = table.referee.selection, table.referee.tray.rail
    on_rail = (pick for pick in first_picks(table.state) if rail and pick.held == rail)
    return selection.seen or selection.picked_keep or next(on_rail, no_choice(table.state))


def _next_step(table: Table, final: Choice, ending: Choice | None) -> str:
    if final.is_stand:
        return table.state.prompt
    if final.ends_turn or final.after.over:
        return "That ends the turn"
    counts = sorted(option.throws for option in of_kind(final.after, Kind.THROW))
    *fewer, most = [_throws(table, final)] if house_to_move(table) or not counts else counts
    throw = "Throw " + "".join(f"{count} or " for count in fewer) + counted(most)
    return throw if ending is None else f"{throw} or {_ending_verb(ending)}"


def _ending_verb(ending: Choice) -> str:
    last = ending.options[-1]
    return last.move.word if last.kind in ENDINGS else "stop"


def _throws(table: Table, final: Choice) -> int:
    if house_to_move(table) and (option := house_option(table)) is not None:
        return option.throws
    return next((option.throws for option in of_kind(final.after, Kind.THROW)), 0)


def _preview(state: State, choice: Choice) -> State:
    after = choice.after
    if choice.is_stand:  # it changes nothing until the turn has ended
        return state
    if (choice.ends_turn or after.over) and after.last is not None:
        return state._replace(turn=after.last.turn)
    return after


def _prompt(table: Table, final: Choice, ending: Choice | None) -> str:
    if final.ends_turn or final.after.over:
        return _next_step(table, final, ending)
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
    if last.kind not in ENDINGS:
        return "End turn"
    return last.label if len(last.label) <= LONGEST_LABEL else last.move.word.capitalize()


def _position(state: State, choice: Choice) -> int:
    """Where the choice stands among those offered. One that is not stands with the one offered for it."""
    picks, first = offered_picks(state), _first(state, choice)
    return next((at for at, pick in enumerate(picks) if offered(state, (pick, first)) == (pick,)), 0)


def _shown_choice(table: Table, choice: Choice) -> ShownChoice | None:
    if not (picks := offered_picks(table.state)):
        return None
    if choice.is_stand:
        return advised(table, choice.options[0], choice.label, 0, 1)
    return advised(table, choice.options[0], choice.label, _position(table.state, choice), len(picks))


def _coached_prompt(table: Table, final: Choice, ending: Choice | None) -> str:
    """Throwing on against ending the turn."""
    throws = of_kind(final.after, Kind.THROW)
    hints = advice(table)
    if not throws or final.ends_turn:
        return ""
    if ending is None:  # or else one number of dice against another
        each = [(throw.throws, hints.get((*final.keys, throw.key))) for throw in throws]
        return ". ".join(f"{counted(count)}: {hint.worth_text}" for count, hint in each if hint)
    go_on = hints.get((*final.keys, throws[0].key)) or hints.get(final.keys)
    stop = hints.get(ending.keys)
    if go_on is None or stop is None:
        return ""
    # With a choice on the display, the risk stands beside that.
    worth = go_on.worth_text if final.options else go_on.text
    return f"Throw {throws[0].throws}: {worth}. {_ending_verb(ending).capitalize()}: {stop.worth_text}"


def _hold_button(table: Table, choice: Choice) -> tuple[Action | None, Action | None]:
    """What a press and a long press do."""
    picks = offered_picks(table.state)
    picker = keep_picker(table, picks)
    if len(picks) > MOST_STEPS and all(pick.options[0].kind is Kind.KEEP for pick in picks):
        return keep_picker(table, label="Pick dice"), None
    if len(picks) + choice.is_stand < 2:
        return None, picker
    following = picks[0 if choice.is_stand else (_position(table.state, choice) + 1) % len(picks)].options[0]
    label = "Next play" if following.kind is Kind.PLAY else "Next choice"
    return Action(label, do(select, following, steps=True)), picker


def _pass(table: Table, choice: Choice, ending: Choice | None, end_turn: Action | None) -> Action | None:
    if choice.options and choice.options[0].kind is Kind.PLAY:
        return Action("Confirm", do(make_moves, choice.moves[:1]))
    # END TURN banks too, so PASS is free when the camera has failed.
    unread = table.camera_lost or table.referee.tray.obstacle or isinstance(table.referee.ruling, Query)
    if unread and (editor := throw_editor(table)) is not None:
        return Action("Type throw", open_page(editor))
    if end_turn is None or ending is None or ending.options[-1].kind is not Kind.BANK:
        return None
    return end_turn._replace(label="Pass the dice")  # which is to bank
