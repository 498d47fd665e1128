"""Asking once what a face with a logo is worth, and forgetting the answers."""

from dataclasses import dataclass, replace

from firmware.table.effects import ForgetLogos, LearnLogo
from firmware.table.menus.pages import Confirmation, Item, ListPage, Open
from firmware.table.state import Action, Command, Dialog, Page, Table
from firmware.table.view import LogoScreen
from vision.scene import Doubt


@dataclass(frozen=True)
class TellLogo(Command):
    """The camera then reports the dice again, and a throw is scored as any other."""

    look: bytes
    value: int

    def run(self, table: Table) -> Table:
        return table.closed().emit(LearnLogo(self.look, self.value))


@dataclass(frozen=True)
class NotALogo(Command):
    def run(self, table: Table) -> Table:
        return table.closed()


@dataclass(frozen=True)
class OtherWorth(ListPage):
    look: bytes

    def title(self, table: Table) -> str:
        return "What is it worth?"

    def items(self, table: Table) -> list[Item]:
        values = [Item(f"It is a {value}", TellLogo(self.look, value)) for value in range(2, 6)]
        return [
            Item("Do not remember it", NotALogo(), note="If it is no logo. Fix the die by hand."),
            *values,
        ]


@dataclass(frozen=True)
class LogoQuestion(Page):
    look: bytes

    def dialog(self, table: Table) -> Dialog:
        one, six = (Action(f"It is a {value}", TellLogo(self.look, value)) for value in (1, 6))
        screen = LogoScreen("A new logo", self.look, "What is this face worth? The tray will remember.")
        return Dialog(screen, (one, six, Action("Other", Open(OtherWorth(self.look)))), doubt=True)


def ask_about_logos(table: Table) -> Table:
    """After a scene. The question stays as it is for as long as a die shows an unknown logo."""
    dice = table.referee.tray.dice
    looks = [known.die.look for known in dice if known.new and known.die.doubt is Doubt.LOGO]
    if table.pages and isinstance(table.pages[0], LogoQuestion):
        return table if looks else replace(table, pages=())
    if table.pages or table.machine.headless or table.asleep or not (looks and looks[0]):
        return table
    return table.opening(LogoQuestion(looks[0]))


@dataclass(frozen=True)
class ForgetAllLogos(Command):
    def run(self, table: Table) -> Table:
        return table.back().emit(ForgetLogos())


_ASKED_AGAIN = "The tray will ask again what each logo on the dice is worth."
FORGET_LOGOS = Item(
    "Forget logos",
    Open(Confirmation("Forget all logos?", "Forget them", ForgetAllLogos(), _ASKED_AGAIN)),
    note=_ASKED_AGAIN,
)
