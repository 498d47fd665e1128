"""Seats that the house plays, one move at a time and slowly enough to follow."""

from firmware.store.model import Source
from firmware.table.modes.bidding import cups, house_dice
from firmware.table.modes.play_screen import last_throw, play_screen
from firmware.table.play.house_and_coach import house_luck, house_option, house_to_move, is_slow_to_answer
from firmware.table.play.moves import make_moves
from firmware.table.play.scenes import awaits_throw
from firmware.table.referee.choices import of_kind
from firmware.table.seat_names import titled
from firmware.table.state import LONG_AGO, Action, Dialog, Mode, Table, do
from firmware.table.view import HandActions
from games import FACES, Kind

AFTER_NEWS = 2.0  # seconds to take in a throw, a bid or the end of a turn
AFTER_CHOICE = 1.0
SHAKING_CUPS = 6.0


def house_is_busy(table: Table) -> bool:
    """Whether the next move needs nothing from the people at the table."""
    if not house_to_move(table):
        return False
    return not any(cups(table)) if of_kind(table.state, Kind.SHOW) else not awaits_throw(table)


class HouseTurn(Mode):
    def act(self, table: Table) -> Table:
        option = house_option(table)
        if option is None or table.now - table.game.paced_from < _pause(table):
            return table
        move = option.move
        if option.kind is Kind.THROW:
            move = option.with_dice(house_luck(table, "dice").choices(FACES, k=option.throws))
        elif option.kind is Kind.SHOW:
            move = option.with_dice(house_dice(table))
        return make_moves(table, (move,), Source.HOUSE)

    def dialog(self, table: Table) -> Dialog:
        state = table.state
        name = titled(state.player, table.match.played.house[state.seat])
        prompt = f"Shake your cups. {name} opens" if _opens_bidding(table) else f"{name} is playing…"
        brief = "Shake your cups" if _opens_bidding(table) else "Wait for the house"
        slow = is_slow_to_answer(table)
        if slow:
            prompt = f"{name} is working out the odds. It can take a minute."
            brief = "Working out the odds"
        bidding = of_kind(state, Kind.BID, Kind.CALL)
        hands = HandActions(cups=cups(table)) if bidding else HandActions(rail=state.tray.rail)
        faster = None if slow else Action("Faster", do(hurry, steps=True))
        screen = play_screen(table, prompt, last_throw(state), next_step=brief)
        return Dialog(screen, (None, faster, None), hands=hands)


def hurry(table: Table) -> Table:
    return table.with_game(paced_from=LONG_AGO)


def _opens_bidding(table: Table) -> bool:
    return bool(of_kind(table.state, Kind.BID)) and not of_kind(table.state, Kind.CALL)


def _pause(table: Table) -> float:
    last = table.state.last
    if _opens_bidding(table) and any(cups(table)):
        return SHAKING_CUPS
    return AFTER_NEWS if last is None or last.ended_turn or last is table.state.last_throw else AFTER_CHOICE
