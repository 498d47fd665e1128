"""The score sheet, and behind it each throw with the camera's picture, to settle a dispute."""

from dataclasses import replace

from firmware.store.model import Source, ThrowPictures
from firmware.store.throw_pictures import key_of, real_throws
from firmware.table.effects import FindThrow
from firmware.table.events import ThrowFound
from firmware.table.history import corrected_throws
from firmware.table.menus.dice_entry import scored_throw_editor
from firmware.table.menus.pages import BACK, open_page, show
from firmware.table.state import Action, Dialog, Page, Table, do
from firmware.table.view import PastThrowScreen, SheetScreen, ShownDie
from games import Kind

CORRECTED = {Source.TYPED: "Typed with the buttons", Source.FIXED: "A die was fixed"}


class ScoreSheet(Page):
    page: int = 0

    def dialog(self, table: Table) -> Dialog:
        state, throws = table.state, real_throws(table.match.played)
        label = "Earlier" if state.game.card(state, 0) is None else "Next card" * (len(state.players) > 1)
        screen = SheetScreen(
            state.game, state, self.page, frozenset(turn for _, turn in corrected_throws(table.match))
        )
        onward = Action(label, show(ScoreSheet(self.page + 1)))
        return Dialog(screen, (onward, Action("Throws", do(open_throws)) if throws else None, BACK))


class PastThrow(Page):
    index: int  # among the moves
    found: bool = False  # the store has answered
    pictures: ThrowPictures | None = None

    def dialog(self, table: Table) -> Dialog:
        match, throws = table.match, real_throws(table.match.played)
        at, before, source = throws.index(self.index), match.states[self.index], match.source(self.index)
        whose = "The count" if match.kind(self.index) is Kind.SHOW else before.player
        text = CORRECTED.get(source, "Read by the camera")
        screen = PastThrowScreen(
            f"{whose}, {before.game.round_name.lower()} {before.round}",
            f"{at + 1} of {len(throws)}",
            tuple(map(ShownDie, match.move(self.index).values)),
            f"{text}.\nThere is no picture." if self.found and self.pictures is None else text,
            source in CORRECTED,
            self.pictures,
        )
        earlier, later = (
            Action(label, do(turn_to_throw, throws[to], steps=True)) if 0 <= to < len(throws) else None
            for label, to in (("Earlier", at - 1), ("Later", at + 1))
        )
        thrown = match.kind(self.index) is Kind.THROW
        fix = Action("Fix a die", open_page(scored_throw_editor(table, self.index))) if thrown else None
        hold = (
            earlier and earlier._replace(label="", repeats=True),
            later and later._replace(repeats=True),
            None,
        )
        return Dialog(screen, (earlier, fix, BACK), hold)


def open_throws(table: Table) -> Table:
    latest = real_throws(table.match.played)[-1]
    return turn_to_throw(table.opening(PastThrow(latest)), latest)


def turn_to_throw(table: Table, index: int) -> Table:
    return table.showing(PastThrow(index)).emit(FindThrow(key_of(table.match.played, index)))


def on_throw_found(table: Table, answer: ThrowFound) -> Table:
    page = table.top
    if not isinstance(page, PastThrow) or key_of(table.match.played, page.index) != answer.throw:
        return table
    return table.showing(replace(page, found=True, pictures=answer.pictures))
