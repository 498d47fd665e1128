"""A person's turn in a game with a card: the hands keep dice, and the buttons pick a box."""

from dataclasses import dataclass, replace

from firmware.table.menus.editors import throw_editor
from firmware.table.menus.pages import Open
from firmware.table.modes.play_screen import advised, last_throw, play_screen, problem_of, with_doubted
from firmware.table.modes.playing import handling, keep_in_view
from firmware.table.modes.set_down import with_quiet_offer
from firmware.table.play.moves import FillBox, MakeMoves, Select
from firmware.table.play.thinking import advice
from firmware.table.referee.choices import of_kind
from firmware.table.referee.rulings import NO_THROW, NeedsBox
from firmware.table.state import Action, Command, Dialog, Mode, Table
from games import Kind, Option


@dataclass(frozen=True)
class Filling(Mode):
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
            choice=advised(table, box.label, (box.label,), at, len(boxes)),
            doubt=problem is not None,
        )
        onward, back = (
            Action(label, Select(boxes[(at + step) % len(boxes)])) if len(boxes) > 1 else None
            for label, step in (("Next box", 1), ("Box before", -1))
        )
        press = (onward, _typing(table) or back, Action(f"Score {box.points}", _filling(table, box)))
        doubt = bool(problem or referee.tray.obstacle)
        dialog = Dialog(replace(screen, worths=worths), press, doubt=doubt, hands=handling(table))
        return with_quiet_offer(table, dialog)


def _filling(table: Table, box: Option) -> Command:
    held = table.referee.question
    offers = (offer for offer in (held.offers if held else ()) if offer.moves[0] == box.move)
    return next(map(FillBox, offers), MakeMoves((box.move,)))


def _typing(table: Table) -> Action | None:
    unread = table.camera_lost or table.referee.tray.obstacle or table.referee.ruling != NO_THROW
    editor = throw_editor(table) if unread else None
    return None if editor is None else Action("Type throw", Open(editor))


def _coaching(table: Table, box: Option) -> tuple[str, tuple[tuple[str, str], ...]]:
    """The coach's pick, which may be a keep and so on no button, and its worth beside the selected box's."""
    hints = advice(table)
    best = next((steps for steps, hint in hints.items() if hint.best), None)
    if best is None:
        return "", ()
    worths = (("Best ends on", best), ("This box", (box.label,)))
    return f"Coach: {best[0].lower()}", tuple((label, f"{hints[steps].worth:.0f}") for label, steps in worths)
