"""The players of the game that is on: naming a seat, and leaving."""

from dataclasses import dataclass

from firmware.table.menus.pages import GO_BACK, Confirmation, Item, ListPage, Menu, open_page
from firmware.table.play.seating import free_names, leave_game, name_seat
from firmware.table.state import Table, do


@dataclass(frozen=True)
class PlayersMenu(ListPage):
    def contents(self, table: Table) -> Menu:
        notes = {seat: level.capitalize() for seat, level in table.match.played.house.items()}
        notes |= dict.fromkeys(table.state.gone, "left")
        return "Players", [
            Item(name, open_page(PlayerMenu(seat)), notes.get(seat, ""))
            for seat, name in enumerate(table.state.players)
        ]


@dataclass(frozen=True)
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
