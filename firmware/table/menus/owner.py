"""The owner's menu, and the PIN that guards it. The table never knows the right PIN."""

from dataclasses import field

from firmware.table.effects import ShutDown, TryPin
from firmware.table.events import PinTried
from firmware.table.menus.calibration import CALIBRATE
from firmware.table.menus.logos import FORGET_LOGOS
from firmware.table.menus.pages import BACK, CLOSE, Confirmation, Item, ListPage, Menu, open_page, request
from firmware.table.menus.phones import phone_items
from firmware.table.state import Dialog, Page, Table, Throws, do
from firmware.table.view import TextScreen

LEFT_OPEN = 120.0  # seconds


class ShuttingDown(Page):
    throws = Throws.IGNORED

    def dialog(self, table: Table) -> Dialog:
        text = "The game is saved. Unplug the tray 20 seconds after this screen goes dark."
        return Dialog(TextScreen("Shutting down", text))


_POWER_OFF = CLOSE + open_page(ShuttingDown()) + request(ShutDown())
SHUT_DOWN = Item("Shut down", open_page(Confirmation("Shut down?", "Shut down", _POWER_OFF)))


class OwnersMenu(ListPage):
    radio: bool = False  # as it was opened, since its items must not move

    def contents(self, table: Table) -> Menu:
        calibrate = Item("Calibrate", CALIBRATE, note="Find the felt and the rail again.")
        phones = phone_items(table.owner, self.radio) if table.owner else ()
        return "Owner's menu", [calibrate, *phones, FORGET_LOGOS, SHUT_DOWN]


class LockedMenu(ListPage):
    def contents(self, table: Table) -> Menu:
        if table.owner and table.owner.needs_pin:
            return "Owner's menu", [
                Item("Set a PIN", open_page(NoPin()), note="For all but shutting down."),
                SHUT_DOWN,
            ]
        return "Owner's menu", [
            Item("Enter the PIN", open_page(PinPad()), note="For all but shutting down."),
            SHUT_DOWN,
        ]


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


class NoPin(Page):
    def dialog(self, table: Table) -> Dialog:
        text = (
            "Log in to the tray, and run: dicetray pin\n"
            "Or put its card in a computer, and write 4 to 8 digits in a file called reset-pin."
        )
        return Dialog(TextScreen("No PIN is set", text), (None, None, BACK))


class PinPad(ListPage):
    typed: str = field(default="", repr=False)
    refusal: str = ""

    def is_full(self, table: Table) -> bool:
        return len(self.typed) >= _digits(table)

    def title(self, table: Table) -> str:
        return " ".join(["PIN:", *"•" * len(self.typed), *"_" * (_digits(table) - len(self.typed))])

    def contents(self, table: Table) -> Menu:
        digits = [
            Item(digit, do(type_digit, self.typed + digit), note=self.refusal) for digit in "0123456789"
        ]
        return self.title(table), digits

    def dialog(self, table: Table) -> Dialog:
        if self.is_full(table):
            return Dialog(TextScreen(self.title(table), "Checking…"), (None, None, BACK))
        return super().dialog(table)


def type_digit(table: Table, typed: str) -> Table:
    pad = PinPad(typed)
    return table.showing(pad).emit(TryPin(typed)) if pad.is_full(table) else table.showing(pad)


def _digits(table: Table) -> int:
    return table.owner.pin_digits if table.owner else 0
