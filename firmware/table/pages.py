"""The pages that every menu is made of: lists, and text."""

import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from firmware.table.state import Action, Face, Page, Table
from firmware.table.view import MenuItem, MenuScreen, SheetScreen, TextScreen

PAGE_CHARACTERS = 230
BACK = Action("Back", Table.back)

Deed = Callable[[Table], Table]


class Item(NamedTuple):
    label: str
    do: Deed
    value: str = ""
    note: str = ""
    verb: str = "Choose"  # the label of PASS


@dataclass(frozen=True)
class Menu(Page):
    """A list whose items are made afresh from the table, so that they always show its present state."""

    title: str
    items: Callable[[Table], Sequence[Item]]
    selected: int | str = 0  # a position, or a label to stay with while items come and go
    two_way: bool = False  # END TURN steps up the list, which then needs an item that leads out

    def face(self, table: Table) -> Face:
        items = self.items(table)
        at = self._position(items)
        item = items[at]
        screen = MenuScreen(
            self.title, tuple(MenuItem(each.label, each.value) for each in items), at, item.note
        )
        down = Action("Next", opens_instead(replace(self, selected=(at + 1) % len(items))))
        up = Action("Previous", opens_instead(replace(self, selected=(at - 1) % len(items))))

        def choose(table: Table) -> Table:
            return item.do(table.showing(replace(self, selected=item.label)))

        press = (down if len(items) > 1 else None, Action(item.verb, choose), up if self.two_way else BACK)
        return Face(screen, press, (down._replace(label="", repeats=True), None, None))

    def _position(self, items: Sequence[Item]) -> int:
        if isinstance(self.selected, int):
            return min(self.selected, len(items) - 1)
        return next((at for at, item in enumerate(items) if item.label == self.selected), 0)


@dataclass(frozen=True)
class Text(Page):
    title: str
    paragraphs: tuple[str, ...]
    page: int = 0

    def face(self, table: Table) -> Face:
        pages = _paged(self.paragraphs)
        screen = TextScreen(self.title, pages[self.page], self.page, len(pages))
        more = Action("Next", opens_instead(replace(self, page=self.page + 1)))
        if self.page + 1 < len(pages):
            return Face(screen, (more, more, BACK))
        return Face(screen, (None, Action("Done", Table.back), BACK))


def _paged(paragraphs: Iterable[str]) -> list[str]:
    pages: list[str] = []
    for part in (part for paragraph in paragraphs for part in textwrap.wrap(paragraph, PAGE_CHARACTERS)):
        # A new paragraph wastes about half a line.
        if pages and len(pages[-1]) + len(part) + 25 * (pages[-1].count("\n") + 1) <= PAGE_CHARACTERS:
            pages[-1] += "\n" + part
        else:
            pages.append(part)
    return pages


@dataclass(frozen=True)
class Sheet(Page):
    page: int = 0

    def face(self, table: Table) -> Face:
        earlier = Action("Earlier", opens_instead(Sheet(self.page + 1)))
        return Face(SheetScreen(table.state.game, table.state, self.page), (earlier, None, BACK))


class Phones(Page):
    def face(self, table: Table) -> Face:
        text = (
            "Scan this to follow the scores, and to name the players."
            if table.url
            else "The scoreboard is off."
        )
        return Face(TextScreen("Phones", text, url=table.url), (None, None, BACK))


def opens(page: Page) -> Deed:
    return lambda table: table.opening(page)


def opens_instead(page: Page) -> Deed:
    return lambda table: table.showing(page)


def confirmation(question: str, yes: str, do: Deed, note: str = "") -> Menu:
    """No comes first, so that a double press does no harm."""
    return Menu(question, lambda _: [Item("No", Table.back, note=note), Item(yes, do, note=note)])
