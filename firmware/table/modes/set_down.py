"""Dice that were set down and fit the throw that is due are shown, with a button to count them."""

from dataclasses import replace

from firmware.table.modes.play_screen import as_read
from firmware.table.play.moves import Accept
from firmware.table.play.scenes import quiet_offer
from firmware.table.state import Action, Dialog, Table
from firmware.table.view import PlayScreen

_PROMPT = "Set down. If they were thrown, count them"


def with_quiet_offer(table: Table, dialog: Dialog) -> Dialog:
    """It never takes PASS or END TURN, which players press as they set dice down for the next."""
    if (offer := quiet_offer(table)) is None:
        return dialog
    assert isinstance(dialog.screen, PlayScreen)
    dice = as_read(offer.tray.thrown)
    screen = replace(
        dialog.screen,
        dice=dice,
        prompt=_PROMPT,
        next_step=_PROMPT,
        coached=False,
        thrower=None,
        unscored=True,
    )
    return dialog._replace(screen=screen, press=(Action("Count these", Accept(offer)), *dialog.press[1:]))
