"""The owner's menu, and calibration on the three buttons."""

from dataclasses import dataclass

from firmware.table.effects import Calibrate, ShutDown
from firmware.table.events import CalibrationShown
from firmware.table.pages import BACK, Item, Menu, confirmation, opens
from firmware.table.state import Action, Face, Page, Table, Throws
from firmware.table.view import TextScreen


@dataclass(frozen=True)
class Calibrating(Page):
    throws = Throws.IGNORED
    when_closed = Calibrate.CANCEL

    shown: CalibrationShown | None = None

    def face(self, table: Table) -> Face:
        cancel = BACK._replace(label="Cancel")
        if self.shown is None or self.shown.screen is None:
            return Face(TextScreen("Calibrate", "Looking at the tray…"), (None, None, cancel))
        skip = Action(self.shown.skip, lambda table: table.emit(Calibrate.SKIP))
        confirm = Action(self.shown.confirm, lambda table: table.emit(Calibrate.CONFIRM))
        return Face(self.shown.screen, (skip, confirm, cancel))


def on_calibration(table: Table, shown: CalibrationShown) -> Table:
    if not table.pages or not isinstance(table.pages[-1], Calibrating):
        return table
    if shown.screen is None:
        return table.but(pages=())
    return table.showing(Calibrating(shown))


def start_calibration(table: Table) -> Table:
    return table.closed().opening(Calibrating()).emit(Calibrate.START)


class CalibrationOffer(Page):
    """At the first start."""

    throws = Throws.WAIT

    def face(self, table: Table) -> Face:
        text = (
            "Show the camera where the felt and the rail are. It takes under a minute.\n"
            "To do it later, hold HOLD and PASS together for 3 seconds."
        )
        now = Action("Calibrate", lambda table: start_calibration(table.preferring(calibration_offered=True)))
        later = Action("Later", lambda table: table.back().preferring(calibration_offered=True))
        return Face(TextScreen("Welcome", text), (None, now, later))


class ShuttingDown(Page):
    throws = Throws.IGNORED

    def face(self, table: Table) -> Face:
        text = "The game is saved. Unplug the tray once the Pi's green light has stopped flashing."
        return Face(TextScreen("Shutting down", text))


def _shut_down(table: Table) -> Table:
    return table.closed().opening(ShuttingDown()).emit(ShutDown())


def open_owners_menu(table: Table) -> Table:
    items = [
        Item("Calibrate", start_calibration, note="Find the felt and the rail again."),
        Item("Shut down", opens(confirmation("Shut down?", "Shut down", _shut_down))),
    ]
    return table.closed().opening(Menu("Owner's menu", lambda _: items))
