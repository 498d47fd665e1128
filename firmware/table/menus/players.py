"""The players of the game that is on: naming a seat, and leaving."""

from dataclasses import dataclass

from firmware.table.menus.pages import Back, Confirmation, Item, ListPage, Open
from firmware.table.play.seating import Leave, NameSeat, free_names
from firmware.table.state import Table


@dataclass(frozen=True)
class PlayersMenu(ListPage):
    def title(self, table: Table) -> str:
        return "Players"

    def items(self, table: Table) -> list[Item]:
        levels = table.match.played.house
        return [
            Item(
                name,
                Open(PlayerMenu(seat)),
                "left" if seat in table.state.gone else levels.get(seat, "").capitalize(),
            )
            for seat, name in enumerate(table.state.players)
        ]


@dataclass(frozen=True)
class PlayerMenu(ListPage):
    seat: int

    def title(self, table: Table) -> str:
        return table.state.players[self.seat]

    def items(self, table: Table) -> list[Item]:
        state, seat = table.state, self.seat
        names = [] if seat in table.match.played.house else free_names(table, seat, state.players)
        items = [Item(f"Is {name}", NameSeat(seat, name)) for name in names if name != state.players[seat]]
        if table.playing and seat not in state.gone:
            ends = len(state.present) <= state.game.min_players
            note = "That ends the game." if ends else "The others play on."
            sure = Confirmation(f"{state.players[seat]} leaves?", "Leave", Leave(seat), note)
            items.append(Item("Leaves the game", Open(sure), note=note))
        return items or [Item("Back", Back())]
