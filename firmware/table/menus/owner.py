"""The owner's menu, and calibration on the three buttons."""

from dataclasses import dataclass, replace

from firmware.table.effects import Calibrate, ShutDown
from firmware.table.events import CalibrationShown, PinTried
from firmware.table.menus.logos import FORGET_LOGOS
from firmware.table.menus.pages import BACK, Confirmation, Item, ListPage, Open, Request
from firmware.table.menus.phones import phone_items
from firmware.table.menus.pin import NoPin, PinPad
from firmware.table.state import Action, Command, Dialog, Page, Table, Throws
from firmware.table.view import TextScreen

LEFT_OPEN = 120.0  # seconds


@dataclass(frozen=True)
class Calibrating(Page):
    throws = Throws.IGNORED
    when_closed = Calibrate.CANCEL

    shown: CalibrationShown | None = None

    def dialog(self, table: Table) -> Dialog:
        cancel = BACK._replace(label="Cancel")
        if self.shown is None or self.shown.screen is None:
            return Dialog(TextScreen("Calibrate", "Looking at the tray…"), (None, None, cancel))
        skip = Action(self.shown.skip, Request(Calibrate.SKIP))
        confirm = Action(self.shown.confirm, Request(Calibrate.CONFIRM))
        return Dialog(self.shown.screen, (skip, confirm, cancel))


def on_calibration(table: Table, shown: CalibrationShown) -> Table:
    if not isinstance(table.top, Calibrating):
        return table
    return replace(table, pages=()) if shown.screen is None else table.showing(Calibrating(shown))


@dataclass(frozen=True)
class StartCalibration(Command):
    def run(self, table: Table) -> Table:
        return table.closed().opening(Calibrating()).emit(Calibrate.START)


@dataclass(frozen=True)
class AnswerCalibrationOffer(Command):
    now: bool

    def run(self, table: Table) -> Table:
        table = replace(table.closed(), preferences=replace(table.preferences, calibration_offered=True))
        return StartCalibration().run(table) if self.now else table


@dataclass(frozen=True)
class CalibrationOffer(Page):
    """At the first start."""

    throws = Throws.WAIT

    def dialog(self, table: Table) -> Dialog:
        text = (
            "Show the camera where the felt and the rail are. It takes under a minute.\n"
            "To do it later, hold HOLD and PASS together for 3 seconds."
        )
        now = Action("Calibrate", AnswerCalibrationOffer(now=True))
        later = Action("Later", AnswerCalibrationOffer(now=False))
        return Dialog(TextScreen("Welcome", text), (None, now, later))


@dataclass(frozen=True)
class ShuttingDown(Page):
    throws = Throws.IGNORED

    def dialog(self, table: Table) -> Dialog:
        text = "The game is saved. Unplug the tray 20 seconds after this screen goes dark."
        return Dialog(TextScreen("Shutting down", text))


@dataclass(frozen=True)
class PowerOff(Command):
    def run(self, table: Table) -> Table:
        return table.closed().opening(ShuttingDown()).emit(ShutDown())


SHUT_DOWN = Item("Shut down", Open(Confirmation("Shut down?", "Shut down", PowerOff())))


@dataclass(frozen=True)
class OwnersMenu(ListPage):
    radio: bool = False  # as it was opened, since its items must not move

    def title(self, table: Table) -> str:
        return "Owner's menu"

    def items(self, table: Table) -> list[Item]:
        calibrate = Item("Calibrate", StartCalibration(), note="Find the felt and the rail again.")
        phones = phone_items(table.owner, self.radio) if table.owner else ()
        return [calibrate, *phones, FORGET_LOGOS, SHUT_DOWN]


@dataclass(frozen=True)
class LockedMenu(ListPage):
    def title(self, table: Table) -> str:
        return "Owner's menu"

    def items(self, table: Table) -> list[Item]:
        if table.owner and table.owner.needs_pin:
            return [Item("Set a PIN", Open(NoPin()), note="For all but shutting down."), SHUT_DOWN]
        return [Item("Enter the PIN", Open(PinPad()), note="For all but shutting down."), SHUT_DOWN]


def owners_menu(table: Table) -> Page:
    locked = table.owner and (table.owner.pin_digits or table.owner.needs_pin)
    return LockedMenu() if locked else _unlocked(table)


def _unlocked(table: Table) -> OwnersMenu:
    return OwnersMenu(table.owner is not None and table.owner.radio)


def on_pin_tried(table: Table, tried: PinTried) -> Table:
    if not (isinstance(table.top, PinPad) and table.top.is_full(table)):
        return table
    if tried.refusal is not None:
        return table.showing(PinPad(refusal=tried.refusal))
    return table.closed().opening(_unlocked(table))


def relock(table: Table) -> Table:
    """An owner who is called away does not leave the menu open to all."""
    guarded = table.owner and table.owner.pin_digits and table.now - table.active_at >= LEFT_OPEN
    unlocked = guarded and any(isinstance(page, OwnersMenu | PinPad) for page in table.pages)
    return table.closed() if unlocked else table
