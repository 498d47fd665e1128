"""A person's turn in a game with a card: the hands keep dice, and the buttons pick a box."""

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
from firmware.table.modes.turn import hand_actions, keep_in_view
from firmware.table.play.house_and_coach import advice
from firmware.table.play.moves import make_moves, score, select
from firmware.table.referee.choices import of_kind
from firmware.table.referee.rulings import NO_THROW, NeedsBox
from firmware.table.state import Action, Command, Dialog, Mode, Table, do
from games import Kind, Option


class CardTurn(Mode):
    """The boxes are a ring that HOLD and PASS go round either way, so none is more than half of it away."""

    def dialog(self, table: Table) -> Dialog:
        state, referee = table.state, table.referee
        boxes = of_kind(state, Kind.BOX)
        picked = referee.selection.picked
        at = boxes.index(picked.options[0]) if picked and picked.options[0] in boxes else 0
        box, holding = boxes[at], isinstance(referee.question, NeedsBox)
        problem = f"{state.player}, score a box first. That throw is saved" if holding else problem_of(table)
        pick, worths = _coaching(table, box)
        thrown, keep = ((), None) if holding else (referee.tray.thrown, keep_in_view(table))
        screen = play_screen(
            table,
            problem or pick or state.prompt,
            with_doubted(thrown, referee.tray) if thrown else last_throw(state, keep),
            choice=advised(table, box, box.label, at, len(boxes)),
            doubt=problem is not None,
        )
        onward, back = (
            Action(label, do(select, boxes[(at + step) % len(boxes)], steps=True)) if len(boxes) > 1 else None
            for label, step in (("Next box", 1), ("Box before", -1))
        )
        press = (onward, _typing(table) or back, Action(f"Score {box.gain}", _filling(table, box)))
        doubt = bool(problem or referee.tray.obstacle)
        hold = (keep_picker(table), None, None)
        dialog = Dialog(replace(screen, worths=worths), press, hold, doubt, hand_actions(table))
        return with_quiet_offer(table, dialog)


def _filling(table: Table, box: Option) -> Command:
    """Any throw of the next player's that was held for the box is scored after it."""
    held = table.referee.question
    offers = (offer for offer in (held.offers if held else ()) if offer.moves[0] == box.move)
    return next((do(score, offer) for offer in offers), do(make_moves, (box.move,)))


def _typing(table: Table) -> Action | None:
    unread = table.camera_lost or table.referee.tray.obstacle or table.referee.ruling != NO_THROW
    editor = throw_editor(table) if unread else None
    return None if editor is None else Action("Type throw", open_page(editor))


def _coaching(table: Table, box: Option) -> tuple[str, tuple[tuple[str, str], ...]]:
    """The coach's pick, which may be a keep, and its worth beside the selected box's."""
    if not (hints := advice(table)):
        return "", ()
    best = next(option for option in table.state.options if hints[option.key,].best)
    worths = (("Best ends on", hints[best.key,]), ("This box", hints[box.key,]))
    return f"Coach: {best.label.lower()}", tuple((label, f"{hint.worth:.0f}") for label, hint in worths)
