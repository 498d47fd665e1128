"""The menu that a long press on END TURN opens, at any moment."""

from collections.abc import Iterator
from dataclasses import dataclass

from firmware.store.model import Status
from firmware.table.menus.editors import last_throw_editor, throw_editor
from firmware.table.menus.fairness import FairnessMenu
from firmware.table.menus.pages import Confirmation, Item, ListPage, Open
from firmware.table.menus.players import PlayersMenu
from firmware.table.menus.reading import Phones, ScoreSheet, how_to_play
from firmware.table.menus.settings import SettingsMenu
from firmware.table.play.mending import GiveThrowToNext, Redo, Undo, next_thrower, undo_note
from firmware.table.play.seating import Quit, Resume
from firmware.table.state import Table


@dataclass(frozen=True)
class MainMenu(ListPage):
    def title(self, table: Table) -> str:
        return "Menu"

    def items(self, table: Table) -> list[Item]:
        return list(_items(table))


def _items(table: Table) -> Iterator[Item]:
    was_quit = table.sitting is not None and table.match.played.status is Status.QUIT
    if table.sitting is not None and not was_quit:
        yield from _mending(table)
        yield Item("Score sheet", Open(ScoreSheet()))
        yield Item("How to play", Open(how_to_play(table.state.game, table.state.rules)))
        yield Item("Players", Open(PlayersMenu()), note="Name a seat, or leave the game.")
    if (other_game := table.mode.other_game) is not None:
        yield Item("Choose a game", other_game)
    if was_quit and len(table.match):
        yield Item("Back to the last game", Resume(), note=table.state.game.name)
    if table.url is not None:
        yield Item("Phones", Open(Phones()), note="Scores and names on your phone.")
    yield Item("Settings", Open(SettingsMenu()), note="Sound, the coach and the house's dice.")
    yield Item("Are the dice fair?", Open(FairnessMenu()))
    if table.playing:
        yield Item("Quit", Open(Confirmation("Quit this game?", "Quit", Quit())))


def _mending(table: Table) -> Iterator[Item]:
    if (name := next_thrower(table.match)) is not None:
        note = "Banks for the last player, and keeps the throw."
        yield Item(f"That was {name}'s throw", GiveThrowToNext(), note=note, verb="Yes")
    if (deed := undo_note(table.match)) is not None:
        yield Item("Undo", Undo(), note=f"Takes back: {deed}", verb="Undo")
    elif table.game.undone:
        yield Item("Undo", Undo(), note="Nothing is left to take back.", verb="")
    if table.game.undone:
        yield Item("Redo", Redo(), note="Puts back what was last undone.", verb="Redo")
    if (fixing := last_throw_editor(table)) is not None:
        yield Item("Fix a die", Open(fixing), note="Of the last throw.")
    if table.playing and (typing := throw_editor(table)) is not None:
        yield Item("Type a throw", Open(typing), note="One that the camera did not see.")
