"""The owner's PIN, a digit at a time. The table never knows the right one."""

from dataclasses import dataclass, field

from firmware.table.effects import TryPin
from firmware.table.menus.pages import BACK, Item, ListPage
from firmware.table.state import Command, Dialog, Page, Table
from firmware.table.view import TextScreen


@dataclass(frozen=True)
class NoPin(Page):
    def dialog(self, table: Table) -> Dialog:
        text = (
            "Log in to the tray, and run: dicetray pin\n"
            "Or put its card in a computer, and write 4 to 8 digits in a file called reset-pin."
        )
        return Dialog(TextScreen("No PIN is set", text), (None, None, BACK))


@dataclass(frozen=True)
class PinPad(ListPage):
    typed: str = field(default="", repr=False)
    refusal: str = ""

    def is_full(self, table: Table) -> bool:
        return len(self.typed) >= _digits(table)

    def title(self, table: Table) -> str:
        return " ".join(["PIN:", *"•" * len(self.typed), *"_" * (_digits(table) - len(self.typed))])

    def items(self, table: Table) -> list[Item]:
        return [Item(digit, TypeDigit(self.typed + digit), note=self.refusal) for digit in "0123456789"]

    def dialog(self, table: Table) -> Dialog:
        if self.is_full(table):
            return Dialog(TextScreen(self.title(table), "Checking…"), (None, None, BACK))
        return super().dialog(table)


@dataclass(frozen=True)
class TypeDigit(Command):
    typed: str = field(repr=False)  # so far

    def run(self, table: Table) -> Table:
        pad = PinPad(self.typed)
        return table.showing(pad).emit(TryPin(self.typed)) if pad.is_full(table) else table.showing(pad)


def _digits(table: Table) -> int:
    return table.owner.pin_digits if table.owner else 0
