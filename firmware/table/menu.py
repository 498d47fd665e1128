"""The menu that a long press on END TURN opens, at any moment."""

from collections.abc import Iterator
from functools import partial

from firmware.store.model import Status
from firmware.table import mending
from firmware.table.fairness import fairness_menu
from firmware.table.lineup import quit_game
from firmware.table.pages import Item, Menu, Phones, Sheet, confirmation, opens
from firmware.table.scoring import changed_to, choose, resighted
from firmware.table.setup import choose_game, free_names, how_to_play, name_seat
from firmware.table.state import Table
from games import leave


def open_menu(table: Table) -> Table:
    return table.closed().opening(Menu("Menu", lambda table: list(_items(table))))


def _items(table: Table) -> Iterator[Item]:
    match = table.match
    if match is not None and match.played.status is not Status.QUIT:
        yield from _mending(table)
        yield Item("Score sheet", opens(Sheet()))
        yield Item("How to play", opens(how_to_play(table.state.game, table.state.rules)))
        yield Item("Players", opens(Menu("Players", _players)), note="Name a seat, or leave the game.")
    if not table.playing:
        yield Item("Choose a game", choose_game)
    if match is not None and match.played.status is Status.QUIT and len(match):
        yield Item("Back to the last game", _resume, note=table.state.game.name)
    if table.url is not None:
        yield Item("Phones", opens(Phones()), note="Scores and names on your phone.")
    yield Item("Settings", opens(Menu("Settings", _settings)), note="Sound, the coach and the house's dice.")
    yield Item("Are the dice fair?", opens(fairness_menu()))
    if table.playing:
        yield Item("Quit", opens(confirmation("Quit this game?", "Quit", quit_game)))


def _mending(table: Table) -> Iterator[Item]:
    match = table.game
    if (name := mending.next_thrower(match)) is not None:
        note = "Banks for the last player, and keeps the throw."
        yield Item(f"That was {name}'s throw", mending.give_throw_to_next, note=note, verb="Yes")
    if (deed := mending.undo_note(match)) is not None:
        yield Item("Undo", mending.undo, note=f"Takes back: {deed}", verb="Undo")
    elif table.undone:
        yield Item("Undo", lambda table: table, note="Nothing is left to take back.", verb="")
    if table.undone:
        yield Item("Redo", mending.redo, note="Puts back what was last undone.", verb="Redo")
    if match.last_throw() is not None:
        yield Item(
            "Fix a die", lambda table: table.opening(mending.fix_last_throw(table)), note="Of the last throw."
        )
    if table.playing and (editor := mending.type_throw(table)) is not None:
        yield Item("Type a throw", opens(editor), note="One that the camera did not see.")


def _resume(table: Table) -> Table:
    return resighted(changed_to(table.closed(), table.game.cut(len(table.game))))


def _players(table: Table) -> list[Item]:
    state = table.state
    return [
        Item(name, opens(Menu(name, partial(_player, seat))), "left" if seat in state.gone else "")
        for seat, name in enumerate(state.players)
    ]


def _player(seat: int, table: Table) -> list[Item]:
    state = table.state
    names = [] if seat in table.game.played.house else free_names(table, seat, state.players)
    items = [
        Item(f"Is {name}", partial(name_seat, seat, name)) for name in names if name != state.players[seat]
    ]
    if table.playing and seat not in state.gone:
        ends = len(state.present) <= state.game.min_players
        note = "That ends the game." if ends else "The others play on."
        sure = confirmation(f"{state.players[seat]} leaves?", "Leave", partial(_leave, seat), note)
        items.append(Item("Leaves the game", opens(sure), note=note))
    return items or [Item("Back", Table.back)]


def _leave(seat: int, table: Table) -> Table:
    selection = table.moment.selection
    others_turn = seat != table.state.seat
    table = choose(table.closed(), [leave(seat)])
    return table.meanwhile(selection=selection) if others_turn and table.playing else table


def _settings(table: Table) -> list[Item]:
    def switch(label: str, name: str, note: str) -> Item:
        on = getattr(table.preferences, name)
        return Item(
            label, lambda table: table.preferring(**{name: not on}), "on" if on else "off", note, "Change"
        )

    return [
        switch("Sound", "sound", "Beeps for a throw, a doubt, a bust and a win."),
        switch("Coach", "coach", "Shows the worth and risk of each choice. A coached game sets no record."),
        switch("Throw for the house", "throw_for_house", "A person throws real dice for the house's seats."),
    ]
