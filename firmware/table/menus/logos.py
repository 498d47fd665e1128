"""Asking once what a face with a logo is worth, and forgetting the answers."""

from dataclasses import replace
from itertools import takewhile

from firmware.table.effects import ForgetLogos, LearnLogo
from firmware.table.menus.fairness import DiceTest
from firmware.table.menus.pages import GO_BACK, Confirmation, Item, ListPage, Menu, open_page, request
from firmware.table.state import Action, Command, Dialog, Page, Table, do
from firmware.table.view import LogoScreen


def _worth(descriptor: bytes, value: int | None) -> Command:
    return do(_answer, descriptor, value)


def _answer(table: Table, descriptor: bytes, value: int | None) -> Table:
    """The camera then reports the dice again, and a throw is scored as any other. None is for no logo."""
    table = replace(_without_question(table), referee=table.referee.learns_logo(descriptor, value))
    table = replace(table, logo_answered=True)
    return table if value is None else table.emit(LearnLogo(descriptor, value))


def _without_question(table: Table) -> Table:
    return replace(
        table, pages=tuple(takewhile(lambda page: not isinstance(page, LogoQuestion), table.pages))
    )


class OtherWorth(ListPage):
    descriptor: bytes

    def contents(self, table: Table) -> Menu:
        values = [Item(f"It is a {value}", _worth(self.descriptor, value)) for value in range(2, 6)]
        return "What is it worth?", [
            Item(
                "Do not remember it",
                _worth(self.descriptor, None),
                note="If it is no logo. Fix the die by hand.",
            ),
            *values,
        ]


class LogoQuestion(Page):
    descriptor: bytes

    def dialog(self, table: Table) -> Dialog:
        one, six = (Action(f"It is a {value}", _worth(self.descriptor, value)) for value in (1, 6))
        screen = LogoScreen("A new logo", self.descriptor, "What is this face worth? The tray will remember.")
        return Dialog(screen, (one, six, Action("Other", open_page(OtherWorth(self.descriptor)))), doubt=True)


def ask_about_logos(table: Table) -> Table:
    """The question is open for as long as a die that is yet to count shows an unknown logo."""
    descriptors = _unknown_logos(table)
    if any(isinstance(page, LogoQuestion) for page in table.pages):
        return table if descriptors else _without_question(table)
    covered = table.pages and not isinstance(table.top, DiceTest)
    if covered or table.platform.headless or table.asleep or not descriptors:
        return table
    return table.opening(LogoQuestion(descriptors[0]))


def _unknown_logos(table: Table) -> list[bytes]:
    referee = table.referee
    held_over = (offer for query in referee.held_over if table.playing for offer in query.offers)
    lying = (known for known in referee.tray.dice if (known.new or known.waiting) and not table.logo_answered)
    dice = (*(known for offer in held_over for known in offer.tray.thrown), *lying)
    return [known.logo for known in dice if known.logo]


_ASKED_AGAIN = "The tray will ask again what each logo on the dice is worth."
FORGET_LOGOS = Item(
    "Forget logos",
    open_page(
        Confirmation("Forget all logos?", "Forget them", GO_BACK + request(ForgetLogos()), _ASKED_AGAIN)
    ),
    note=_ASKED_AGAIN,
)
