"""Seats that the house plays, one move at a time and slowly enough to follow."""

from firmware.store.model import Source
from firmware.table.bidding import cups, house_dice
from firmware.table.choices import of_kind
from firmware.table.playing import last_throw, play_screen
from firmware.table.scoring import awaits_throw, choose
from firmware.table.state import LONG_AGO, Action, Face, Table
from firmware.table.thinking import house_luck, house_option, house_to_move
from firmware.table.view import Hands
from games import Kind
from games.engine.dice import FACES

AFTER_NEWS = 2.0  # seconds to take in a throw, a bid or the end of a turn
AFTER_CHOICE = 1.0
SHAKING_CUPS = 6.0


def house_is_busy(table: Table) -> bool:
    """Whether the next move needs nothing from the people at the table."""
    if not house_to_move(table):
        return False
    return not any(cups(table)) if of_kind(table.state, Kind.SHOW) else not awaits_throw(table)


def _opens_bidding(table: Table) -> bool:
    return bool(of_kind(table.state, Kind.BID)) and not of_kind(table.state, Kind.CALL)


def _pause(table: Table) -> float:
    last = table.state.last
    if _opens_bidding(table) and any(cups(table)):
        return SHAKING_CUPS
    return AFTER_NEWS if last is None or last.ended_turn or last is table.state.last_throw else AFTER_CHOICE


def let_house_move(table: Table) -> Table:
    if table.pages or table.asleep or not house_is_busy(table):
        return table
    option = house_option(table)
    if option is None or table.now - table.moment.began < _pause(table):
        return table
    move = option.move
    if option.kind is Kind.THROW:
        move = option.with_dice(house_luck(table, "dice").choices(FACES, k=option.throws))
    elif option.kind is Kind.SHOW:
        move = option.with_dice(house_dice(table))
    return choose(table, [move], Source.HOUSE)


def house_face(table: Table) -> Face:
    state = table.state
    prompt = (
        f"Shake your cups. {state.player} opens" if _opens_bidding(table) else f"{state.player} is playing…"
    )
    screen = play_screen(table, prompt, last_throw(state))
    hurry = Action("Faster", lambda table: table.meanwhile(began=LONG_AGO))
    hands = Hands(cups=cups(table)) if of_kind(state, Kind.BID, Kind.CALL) else Hands(rail=state.tray.rail)
    return Face(screen, (None, hurry, None), hands=hands)
