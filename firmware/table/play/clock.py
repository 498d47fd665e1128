"""The clock of a timed game."""

from firmware.table.play.moves import by_button, make
from firmware.table.referee.game_changes import Why
from firmware.table.state import Table, Throws
from games import TIME

SAVED_EVERY = 5.0  # seconds
GRACE = 30.0  # given back with an undo of the clock's running out


def run_clock(table: Table, seconds: float) -> Table:
    if not table.playing or table.game.clock is None:
        return table
    if table.game.clock and table.state.last_throw is not None and not table.asleep:
        clock, match = max(0.0, table.game.clock - seconds), table.match
        if (match.played.seconds_left or 0.0) - clock >= SAVED_EVERY:
            match = match.noting(seconds_left=clock)
        table = table.with_game(match=match, clock=clock)
    if table.game.clock != 0 or table.state.clock_minutes is None or _is_held_up(table):
        return table
    return make(table.closed(), by_button([TIME]), Why.ASIDE)


def _is_held_up(table: Table) -> bool:
    """A throw that is being typed, fixed or asked about was made before the time ran out."""
    editing = any(page.throws is not Throws.CLOSE_IT for page in table.pages)
    return editing or bool(table.referee.held_over or table.referee.ruling.offers)


def with_grace(table: Table) -> Table:
    """After the game has been taken back to before its time ran out, there is time to fix it."""
    if table.state.clock_minutes is None or table.game.clock != 0:
        return table
    return table.with_game(match=table.match.noting(seconds_left=GRACE), clock=GRACE)
