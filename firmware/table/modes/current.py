"""Which mode the table is in. It follows from the game, so no command has to remember to change it."""

from dataclasses import replace

from firmware.table.menus.main import main_menu
from firmware.table.modes.bidding import BiddingTurn, Counting
from firmware.table.modes.card_turn import CardTurn
from firmware.table.modes.game_over import GameOver
from firmware.table.modes.game_setup import Choosing, stop_choosing
from firmware.table.modes.house_turn import HouseTurn, house_is_busy
from firmware.table.modes.idle import Abandoned, Idle
from firmware.table.modes.offer import Offering
from firmware.table.modes.question import QuestionMode
from firmware.table.modes.turn import ThrowingTurn
from firmware.table.referee.choices import of_kind
from firmware.table.referee.rulings import NeedsBox
from firmware.table.state import Mode, Page, Table
from games import Kind


def in_current_mode(table: Table) -> Table:
    mode = _in_a_game(table) if table.playing else _between_games(table)
    same = type(mode) is type(table.mode) and mode.about == table.mode.about
    return table if same else replace(table, mode=mode)


def _between_games(table: Table) -> Mode:
    free = Offering() if table.offer else Idle()
    if table.asleep:
        return free
    if isinstance(table.mode, Choosing):
        return table.mode
    on_show = table.active is not None and table.state.over and not table.game.put_away
    return GameOver() if on_show else free


def _in_a_game(table: Table) -> Mode:
    if table.asleep:
        return Abandoned()
    if house_is_busy(table):
        return HouseTurn()
    if of_kind(table.state, Kind.SHOW):
        return Counting(len(table.match))
    if of_kind(table.state, Kind.BID, Kind.CALL):
        return BiddingTurn()
    question = table.referee.question
    if of_kind(table.state, Kind.BOX) and (question is None or isinstance(question, NeedsBox)):
        return CardTurn()
    if question is None:
        return ThrowingTurn()
    return QuestionMode((len(table.match), question.title, question.text))


def leave_for(table: Table, menu: Page) -> Table:
    """Opens a menu from anywhere. It leaves any page that was open, and the choosing of a game."""
    return _left(table).opening(menu)


def _left(table: Table) -> Table:
    return stop_choosing(table) if isinstance(table.mode, Choosing) else table.closed()


def open_menu(table: Table) -> Table:
    table = in_current_mode(_left(table))
    return table.opening(main_menu(table))
