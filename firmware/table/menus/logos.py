"""Asking once what a face with a logo is worth, and forgetting the answers."""

from dataclasses import replace

from firmware.table.effects import ForgetLogos, LearnLogo
from firmware.table.menus.pages import CLOSE, GO_BACK, Confirmation, Item, ListPage, Menu, open_page, request
from firmware.table.state import Action, Command, Dialog, Page, Table
from firmware.table.view import LogoScreen
from vision.scene import Doubt


def _worth(look: bytes, value: int) -> Command:
    """The camera then reports the dice again, and a throw is scored as any other."""
    return CLOSE + request(LearnLogo(look, value))


class OtherWorth(ListPage):
    look: bytes

    def contents(self, table: Table) -> Menu:
        values = [Item(f"It is a {value}", _worth(self.look, value)) for value in range(2, 6)]
        return "What is it worth?", [
            Item("Do not remember it", CLOSE, note="If it is no logo. Fix the die by hand."),
            *values,
        ]


class LogoQuestion(Page):
    look: bytes

    def dialog(self, table: Table) -> Dialog:
        one, six = (Action(f"It is a {value}", _worth(self.look, value)) for value in (1, 6))
        screen = LogoScreen("A new logo", self.look, "What is this face worth? The tray will remember.")
        return Dialog(screen, (one, six, Action("Other", open_page(OtherWorth(self.look)))), doubt=True)


def ask_about_logos(table: Table) -> Table:
    """After a scene. The question stays as it is for as long as a die shows an unknown logo."""
    dice = table.referee.tray.dice
    looks = [known.die.look for known in dice if known.new and known.die.doubt is Doubt.LOGO]
    if table.pages and isinstance(table.pages[0], LogoQuestion):
        return table if looks else replace(table, pages=())
    if table.pages or table.machine.headless or table.asleep or not (looks and looks[0]):
        return table
    return table.opening(LogoQuestion(looks[0]))


_ASKED_AGAIN = "The tray will ask again what each logo on the dice is worth."
FORGET_LOGOS = Item(
    "Forget logos",
    open_page(
        Confirmation("Forget all logos?", "Forget them", GO_BACK + request(ForgetLogos()), _ASKED_AGAIN)
    ),
    note=_ASKED_AGAIN,
)
