"""From the table to what is shown: the dialog on top, the lamps and the warnings."""

from firmware.table.buttons import stand_in
from firmware.table.effects import Cue
from firmware.table.events import Button
from firmware.table.modes.current import open_menu
from firmware.table.modes.game_setup import Choosing
from firmware.table.modes.idle import LIGHT_ON
from firmware.table.play.scenes import awaits_throw
from firmware.table.referee.rulings import NO_THROW
from firmware.table.state import Action, Dialog, Signal, Table, Throws, do
from firmware.table.view import ButtonLabel, DisplayContent, PlayScreen, View

SIGNAL_SECONDS = {Cue.THROW: 1.0, Cue.BUST: 2.0, Cue.WIN: 4.0, Cue.DOUBT: 0.0}
BLINK = 0.25
LASTING_PROBLEM = 3.0  # seconds


def dialog_of(table: Table) -> Dialog:
    dialog = table.top.dialog(table)
    if not table.display_lit:  # a press counts for the screen that the player saw, and there is none
        return dialog._replace(press=(LIGHT_ON, LIGHT_ON, LIGHT_ON), hold=(None, None, None))
    menu = Action("" if table.pages or isinstance(table.mode, Choosing) else "Menu", do(open_menu))
    # An action with no label does nothing, so that a button which is dark never surprises.
    first, second, third = (action if action and action.label else None for action in dialog.press)
    # A throw closes a menu or waits for it, so the hands are as free as they were.
    covered = table.pages and all(page.throws is not Throws.IGNORED for page in table.pages)
    hands = table.mode.dialog(table).hands if covered else dialog.hands
    return dialog._replace(press=(first, second, third), hold=(*dialog.hold[:2], menu), hands=hands)


def signalling(table: Table) -> Signal | None:
    signal = table.signal
    return signal if signal is not None and table.now - signal.since < SIGNAL_SECONDS[signal.cue] else None


def view_of(table: Table, dialog: Dialog) -> View:
    labels = tuple(
        ButtonLabel(press.label if press else "", hold.label if hold else "")
        for press, hold in zip(dialog.press, dialog.hold, strict=True)
    )
    green, amber = _lamps(table, doubt=dialog.doubt)
    display = DisplayContent(dialog.screen, labels, _warning(table, dialog))
    return View(display, green, amber, table.lit, dialog.hands, table.display_lit)


def _lamps(table: Table, *, doubt: bool) -> tuple[bool, bool]:
    """Green and amber."""
    if (signal := signalling(table)) is None:
        return False, doubt
    blink = int((table.now - signal.since) / BLINK) % 2 == 0
    if signal.cue is Cue.WIN:
        return blink, doubt or not blink
    return signal.cue is Cue.THROW and not doubt, doubt or (signal.cue is Cue.BUST and blink)


def _warning(table: Table, dialog: Dialog) -> str:
    """Several warnings are shown in rotation."""
    warnings, referee = list(table.faults.values()), table.referee
    said = isinstance(dialog.screen, PlayScreen) and dialog.screen.prompt == referee.tray.problem
    if referee.tray.problem and referee.ruling == NO_THROW and not said and _worth_a_warning(table):
        warnings.append(referee.tray.problem)
    if (stuck := table.contacts.stuck) is not None:
        warnings.append(f"{_printed(stuck)} is stuck: hold {_printed(stand_in(stuck))} instead")
    return warnings[int(table.now / 3) % len(warnings)] if warnings else ""


def _printed(button: Button) -> str:
    return button.name.replace("_", " ")


def _worth_a_warning(table: Table) -> bool:
    """With no throw to ask about, a warning is the only sign of a problem. A passing hand is none."""
    tray = table.referee.tray
    if tray.blind:
        return table.lit
    return awaits_throw(table) and (
        tray.unexplained > 0 or table.now - table.referee.still_since >= LASTING_PROBLEM
    )
