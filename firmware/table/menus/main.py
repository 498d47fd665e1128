"""The menu that a long press on END TURN opens, at any moment."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from firmware.store.model import Status
from firmware.table.menus.dice_entry import last_throw_editor, throw_editor
from firmware.table.menus.fairness import FairnessMenu
from firmware.table.menus.pages import Confirmation, Item, ListPage, Menu, how_to_play, open_page
from firmware.table.menus.phones import Phones
from firmware.table.menus.players import PlayersMenu
from firmware.table.menus.score_sheet import ScoreSheet
from firmware.table.menus.settings import SettingsMenu
from firmware.table.play.corrections import can_redo, give_throw_to_next, next_thrower, redo, undo, undo_note
from firmware.table.play.seating import quit_game, resume
from firmware.table.referee.choices import routes
from firmware.table.state import Table, do
from games.engine.dice import spelled


@dataclass(frozen=True)
class MainMenu(ListPage):
    """Its fields are what it was opened with, since its items must not move."""

    thrower: str | None = None  # who the last throw can be given to
    phones: bool = False

    def contents(self, table: Table) -> Menu:
        always = [
            *([Item("Phones", open_page(Phones()), note="Scores and names on your phone.")] * self.phones),
            Item("Settings", open_page(SettingsMenu()), note="Sound, the coach and the house's dice."),
            Item("Are the dice fair?", open_page(FairnessMenu())),
        ]
        choose = Item("Choose a game", table.mode.other_game)
        if table.sitting is None:
            return "Menu", [choose, *always]
        if table.match.played.status is Status.QUIT:
            resuming = Item("Back to the last game", do(resume), note=table.state.game.name)
            return "Menu", [choose, *([resuming] if len(table.match) else []), *always]
        return "Menu", [
            *self._handing_over(table),
            *_undoing(table),
            *_editing(table),
            Item("Score sheet", open_page(ScoreSheet()), note="And the camera's picture of each throw."),
            Item("How to play", open_page(how_to_play(table.state.game, table.state.rules))),
            Item("Players", open_page(PlayersMenu()), note="Name a seat, or leave the game."),
            *always,
            Item("Quit", open_page(Confirmation("Quit this game?", "Quit", do(quit_game))))
            if table.playing
            else choose,
        ]

    def _handing_over(self, table: Table) -> Iterator[Item]:
        if self.thrower is not None:
            command = do(give_throw_to_next) if next_thrower(table.match) == self.thrower else None
            note = "Ends the last player's turn, and keeps the throw." if command else "Not any more."
            yield Item(f"That was {self.thrower}'s throw", command, note=note, verb="Yes")


def main_menu(table: Table) -> MainMenu:
    """Open at the first item that can be chosen."""
    menu = MainMenu(next_thrower(table.match) if table.sitting else None, phones=table.url is not None)
    choices = (at for at, item in enumerate(menu.contents(table)[1]) if item.command is not None)
    return replace(menu, selected=next(choices))


def _undoing(table: Table) -> Iterator[Item]:
    if (deed := undo_note(table.match)) is not None:
        yield Item("Undo", do(undo), note=f"Takes back: {deed}", verb="Undo")
    else:
        yield Item("Undo", None, note="There is nothing to take back.")
    if can_redo(table):
        yield Item("Redo", do(redo), note="Puts back what was last undone.", verb="Redo")
    else:
        yield Item("Redo", None, note="There is nothing to put back.")


def _editing(table: Table) -> Iterator[Item]:
    if not routes(table.match.states[0]):  # no dice are thrown in the tray in this game
        return
    if (fixing := last_throw_editor(table)) is not None:
        dice = spelled(die.value for die in fixing.dice)
        yield Item("Fix a die", open_page(fixing), note=f"Of {fixing.thrower}'s throw: {dice}")
    else:
        yield Item("Fix a die", None, note="Nobody has thrown yet.")
    if table.playing and (typing := throw_editor(table)) is not None:
        yield Item("Type a throw", open_page(typing), note="One that the camera did not see.")
    else:
        yield Item("Type a throw", None, note="No throw is due.")
