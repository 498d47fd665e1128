"""The pages that every menu is made of, and the commands that move among them."""

import textwrap
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import field, replace
from typing import NamedTuple

from firmware.table.effects import Effect
from firmware.table.state import Action, Command, Dialog, Page, Table, do
from firmware.table.view import MenuItem, MenuScreen, TextScreen
from games import Game, Rules

PAGE_CHARACTERS = 230
GO_BACK, CLOSE = do(Table.back), do(Table.closed)


BACK = Action("Back", GO_BACK)


def open_page(page: Page) -> Command:
    return do(Table.opening, page)


def show(page: Page) -> Command:
    """Another state of the page on top: the next item, die or sheet of it."""
    return do(Table.showing, page, steps=True)


def request(effect: Effect) -> Command:
    return do(Table.emit, effect)


class Item(NamedTuple):
    label: str
    command: Command | None  # None while it cannot be chosen
    value: str = ""
    note: str = ""
    verb: str = "Choose"  # the label of PASS


Menu = tuple[str, Sequence[Item]]  # its title and its items


class ListPage(Page):
    """A list whose items are made afresh from the table, so that they always show its present state.

    They keep their places while it is open: one that does not apply is disabled, and a new one comes last.
    """

    selected: int = field(default=0, kw_only=True)

    @abstractmethod
    def contents(self, table: Table) -> Menu: ...

    def way_back(self) -> Command:
        return GO_BACK

    def dialog(self, table: Table) -> Dialog:
        title, items = self.contents(table)
        at = min(self.selected, len(items) - 1)
        item = items[at]
        shown = tuple(MenuItem(each.label, each.value, each.command is not None) for each in items)
        down = Action("Next", show(replace(self, selected=(at + 1) % len(items))))
        choose = None if item.command is None else Action(item.verb, item.command)
        press = (down if len(items) > 1 else None, choose, Action("Back", self.way_back()))
        scroll = down._replace(label="", repeats=True)
        return Dialog(MenuScreen(title, shown, at, item.note), press, (scroll, None, None))


class Confirmation(ListPage):
    """No comes first, so that a careless press does no harm."""

    question: str
    yes: str
    command: Command
    note: str = ""

    def contents(self, table: Table) -> Menu:
        return self.question, [
            Item("No", GO_BACK, note=self.note),
            Item(self.yes, self.command, note=self.note),
        ]


class TextPage(Page):
    title: str
    paragraphs: tuple[str, ...]
    page: int = 0

    def dialog(self, table: Table) -> Dialog:
        pages = _paged(self.paragraphs)
        screen = TextScreen(self.title, pages[self.page], self.page, len(pages))
        before = Action("Previous", show(replace(self, page=self.page - 1))) if self.page else None
        more = Action("Next", show(replace(self, page=self.page + 1)))
        return Dialog(screen, (before, more if self.page + 1 < len(pages) else Action("Done", GO_BACK), BACK))


def _paged(paragraphs: Iterable[str]) -> list[str]:
    pages: list[str] = []
    for part in (part for paragraph in paragraphs for part in textwrap.wrap(paragraph, PAGE_CHARACTERS)):
        # A new paragraph wastes about half a line.
        if pages and len(pages[-1]) + len(part) + 25 * (pages[-1].count("\n") + 1) <= PAGE_CHARACTERS:
            pages[-1] += "\n" + part
        else:
            pages.append(part)
    return pages


def how_to_play(game: Game, rules: Rules) -> TextPage:
    changed = rules.in_words
    paragraphs = (*game.how_to_play, changed and f"House rules here. {changed}.", game.credit)
    return TextPage(game.full_name, tuple(filter(None, paragraphs)))
