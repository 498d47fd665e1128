"""The menu that a long press on END TURN opens at any moment, with its lists of players and settings."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from firmware.store.model import Status
from firmware.table.menus.dice_entry import last_throw_editor, throw_editor
from firmware.table.menus.fairness import FairnessMenu
from firmware.table.menus.pages import GO_BACK, Confirmation, Item, ListPage, Menu, how_to_play, open_page
from firmware.table.menus.phones import Phones
from firmware.table.menus.score_sheet import ScoreSheet
from firmware.table.play.corrections import can_redo, give_throw_to_next, next_thrower, redo, undo, undo_note
from firmware.table.play.seating import free_names, leave_game, name_seat, quit_game, resume
from firmware.table.referee.choices import routes
from firmware.table.state import Table, do
from games import spelled

SWITCHES = {
    "sound": ("Sound", "Beeps for a throw, a doubt, a bust and a win."),
    "coach": ("Coach", "Shows the worth and risk of each choice. A coached game sets no record."),
    "throw_for_house": ("Throw for the house", "A person throws real dice for the house's seats."),
}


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
        if table.active is None:
            return "Menu", [choose, *always]
        if table.match.played.status is Status.QUIT:
            resuming = Item("Back to the last game", do(resume), note=table.state.game.name)
            return "Menu", [choose, *([resuming] if len(table.match) else []), *always]
        return "Menu", [
            *self._handing_over(table),
            *_undoing(table),
            *_editing(table),
            Item("Score sheet", open_page(ScoreSheet()), note="And every throw, to check or fix."),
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
    menu = MainMenu(next_thrower(table.match) if table.active else None, phones=table.url is not None)
    choices = (at for at, item in enumerate(menu.contents(table)[1]) if item.command is not None)
    return replace(menu, selected=next(choices))


def _undoing(table: Table) -> Iterator[Item]:
    if (action := undo_note(table.match)) is not None:
        yield Item("Undo", do(undo), note=f"Takes back: {action}", verb="Undo")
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


class PlayersMenu(ListPage):
    def contents(self, table: Table) -> Menu:
        notes = {seat: level.capitalize() for seat, level in table.match.played.house.items()}
        notes |= dict.fromkeys(table.state.gone, "left")
        return "Players", [
            Item(name, open_page(PlayerMenu(seat)), notes.get(seat, ""))
            for seat, name in enumerate(table.state.players)
        ]


class PlayerMenu(ListPage):
    seat: int

    def contents(self, table: Table) -> Menu:
        state, seat = table.state, self.seat
        names = [] if seat in table.match.played.house else free_names(table, seat, state.players)
        items = [
            Item(f"Is {name}", do(name_seat, seat, name)) for name in names if name != state.players[seat]
        ]
        if table.playing and seat not in state.gone:
            ends = len(state.present) <= state.game.min_players
            note = "That ends the game." if ends else "The others play on."
            sure = Confirmation(f"{state.players[seat]} leaves?", "Leave", do(leave_game, seat), note)
            items.append(Item("Leaves the game", open_page(sure), note=note))
        return table.state.players[self.seat], items or [Item("Back", GO_BACK)]


class SettingsMenu(ListPage):
    def contents(self, table: Table) -> Menu:
        return "Settings", [_switch(name, getattr(table.preferences, name)) for name in SWITCHES]


def _switch(name: str, on: bool) -> Item:
    label, note = SWITCHES[name]
    return Item(label, do(_set, {name: not on}), "on" if on else "off", note, "Change")


def _set(table: Table, changes: dict[str, Any]) -> Table:
    return replace(table, preferences=replace(table.preferences, **changes))
