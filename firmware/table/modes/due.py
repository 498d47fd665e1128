"""Which mode the table is in. It follows from the game, so no command has to remember to change it."""

from dataclasses import dataclass, replace

from firmware.table.modes.asking import Asking
from firmware.table.modes.bidding import BiddingTurn, Counting
from firmware.table.modes.choosing import Choosing
from firmware.table.modes.finished import Finished
from firmware.table.modes.house import HousePlaying, house_is_busy
from firmware.table.modes.idle import Abandoned, Idle
from firmware.table.modes.playing import Playing
from firmware.table.referee.choices import of_kind
from firmware.table.state import Command, Mode, Page, Table
from games import Kind


def in_due_mode(table: Table) -> Table:
    mode = _in_a_game(table) if table.playing else _between_games(table)
    return table if mode == table.mode else replace(table, mode=mode)


def _between_games(table: Table) -> Mode:
    if table.asleep:
        return Idle()
    if isinstance(table.mode, Choosing):
        return table.mode
    return Finished() if table.sitting is not None and table.state.over else Idle()


def _in_a_game(table: Table) -> Mode:
    if table.asleep:
        return Abandoned()
    if house_is_busy(table):
        return HousePlaying()
    if of_kind(table.state, Kind.SHOW):
        return Counting()
    if of_kind(table.state, Kind.BID, Kind.CALL):
        return BiddingTurn()
    if (question := table.referee.question) is None:
        return Playing()
    asking = Asking(len(table.match), question.title, question.text)
    return table.mode if isinstance(table.mode, Asking) and replace(table.mode, offer=0) == asking else asking


@dataclass(frozen=True)
class OpenMenu(Command):
    """From anywhere. It leaves any page that was open, and the choosing of a game."""

    menu: Page

    def run(self, table: Table) -> Table:
        table = table.showing(Idle()) if isinstance(table.mode, Choosing) else table.closed()
        return table.opening(self.menu)
