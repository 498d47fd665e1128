"""Calibration on the three buttons."""

from dataclasses import replace

from firmware.table.effects import Calibrate
from firmware.table.events import CalibrationShown
from firmware.table.menus.pages import BACK, CLOSE, open_page, request
from firmware.table.state import Action, Dialog, Page, Table, Throws, do
from firmware.table.view import TextScreen


class Calibrating(Page):
    throws = Throws.IGNORED
    when_closed = Calibrate.CANCEL

    shown: CalibrationShown | None = None

    def dialog(self, table: Table) -> Dialog:
        cancel = BACK._replace(label="Cancel")
        if self.shown is None or self.shown.screen is None:
            return Dialog(TextScreen("Calibrate", "Looking at the tray…"), (None, None, cancel))
        skip = Action(self.shown.skip, request(Calibrate.SKIP))
        confirm = Action(self.shown.confirm, request(Calibrate.CONFIRM))
        return Dialog(self.shown.screen, (skip, confirm, cancel))


def on_calibration(table: Table, shown: CalibrationShown) -> Table:
    if not isinstance(table.top, Calibrating):
        return table
    return replace(table, pages=()) if shown.screen is None else table.showing(Calibrating(shown))


CALIBRATE = CLOSE + open_page(Calibrating()) + request(Calibrate.START)


def answer_calibration_offer(table: Table, now: bool) -> Table:
    table = replace(table.closed(), preferences=replace(table.preferences, calibration_offered=True))
    return CALIBRATE.run(table) if now else table


class CalibrationOffer(Page):
    """At the first start."""

    throws = Throws.WAIT

    def dialog(self, table: Table) -> Dialog:
        text = (
            "Show the camera where the felt and the rail are. It takes under a minute.\n"
            "To do it later, hold HOLD and PASS together for 3 seconds."
        )
        now = Action("Calibrate", do(answer_calibration_offer, True))
        later = Action("Later", do(answer_calibration_offer, False))
        return Dialog(TextScreen("Welcome", text), (None, now, later))
