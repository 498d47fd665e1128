"""Starting and ending games, and who sits in them."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from firmware.store.model import FIXTURE, Status, joined_names
from firmware.table.effects import NamesJudged
from firmware.table.events import NamesOffered, SeatsNamed
from firmware.table.history import Match, replayed
from firmware.table.lineup import Lineup, lineup_of
from firmware.table.play.moves import by_button, changed, make
from firmware.table.play.pending import PENDING, read_pending
from firmware.table.referee.game_changes import Why, is_aside
from firmware.table.seat_names import NameRefused, free_guest_name, with_typed_names
from firmware.table.state import ActiveGame, Offers, Table
from games import GameError, leave
from games.engine.names import tidy_names

MOST_REGULARS = 20


def take_up(table: Table, match: Match, why: Why) -> Table:
    """Make this the table's game, whether it is new or comes from the store."""
    for key in ("id", "secret"):  # the secret seeds the house's dice
        if key not in match.played.extra:
            chance = Random(table.seed)
            table = replace(table, seed=chance.getrandbits(128))
            match = match.noting(extra={**match.played.extra, key: f"{chance.getrandbits(128):032x}"})
    minutes, stored = match.states[0].clock_minutes, match.played.seconds_left
    clock = None if minutes is None else minutes * 60.0 if stored is None else stored
    recent = tuple(dict.fromkeys((match.played.game, *table.recent)))
    pending = read_pending(match.played.extra.get(PENDING), match.state)
    referee = replace(table.referee, selection=pending.selection, held_over=pending.held_over)
    offers = Offers(table.offers.drawn, match.played.extra.get(FIXTURE, table.offers.started))
    table = replace(table, active=ActiveGame(match, clock, pending.undone), referee=referee, offers=offers)
    return changed(replace(table, lineup=lineup_of(match.played), asleep=False, recent=recent), match, why)


def begin(table: Table, lineup: Lineup, fixture: str | None = None) -> Table:
    played = replace(lineup.new_game(), extra={FIXTURE: fixture} if fixture else {})
    return replace(take_up(table.closed(), replayed(played), Why.BEGUN), lineup=lineup)


def quit_game(table: Table) -> Table:
    return changed(table.closed(), table.match.noting(status=Status.QUIT), Why.QUIT)


def resume(table: Table) -> Table:
    """Take back a `Quit`."""
    return changed(table.closed(), table.match.cut(len(table.match)), Why.RESUMED)


def leave_game(table: Table, seat: int) -> Table:
    why = Why.ASIDE if is_aside(table.state, leave(seat)) else Why.LEFT
    return make(table.closed(), by_button([leave(seat)]), why)


def name_seat(table: Table, seat: int, name: str) -> Table:
    players = table.state.players
    return renamed(table.back(), (*players[:seat], name, *players[seat + 1 :]))


def on_names_offered(table: Table, offer: NamesOffered) -> Table:
    if table.active is None or table.match.played.extra["id"] != offer.game:
        return table.emit(NamesJudged(offer.number, (), "that game is no longer on the tray"))
    try:
        names = with_typed_names(table.state.players, table.match.played.house, offer.typed, offer.seen)
    except NameRefused as refusal:
        return table.emit(NamesJudged(offer.number, table.state.players, str(refusal), refusal.seat))
    return renamed(table, names).emit(NamesJudged(offer.number, names))


def on_seats_named(table: Table, named: SeatsNamed) -> Table:
    if table.active is None or not named.were:
        return renamed(table, named.names)
    return renamed(table, joined_names(named.were, table.state.players, named.names))


def renamed(table: Table, names: Sequence[str]) -> Table:
    """Give the game's seats these names. The house keeps its own, and names that will not do are ignored."""
    if table.active is None or len(names) != len(table.state.players):
        return table
    played = table.match.played
    try:
        players = tidy_names(
            played.players[seat] if seat in played.house else name for seat, name in enumerate(names)
        )
    except GameError:
        return table
    if table.lineup is not None and set(table.lineup.players) == set(played.players):
        new_names = dict(zip(played.players, players, strict=True))
        table = replace(
            table,
            lineup=replace(table.lineup, players=tuple(map(new_names.__getitem__, table.lineup.players))),
        )
    # It comes from a phone, which is no sign that anyone is at the table.
    return replace(
        changed(table, replayed(replace(played, players=players)), Why.ASIDE), active_at=table.active_at
    )


def free_names(table: Table, seat: int, players: tuple[str, ...]) -> list[str]:
    """The regulars who have no seat yet, and then a guest's name."""
    taken = {name.casefold() for name in players}
    regulars = [name for name in table.house_records.regulars if name.casefold() not in taken]
    return [*regulars[:MOST_REGULARS], free_guest_name(players, seat)]
