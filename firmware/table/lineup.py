"""Starting and ending games, and naming their seats."""

from collections.abc import Sequence
from dataclasses import replace

from firmware.store.model import Played, Status
from firmware.table import sight as seeing
from firmware.table.history import Match, replayed
from firmware.table.names import guest_name, house_name, is_guest
from firmware.table.scoring import changed_to
from firmware.table.state import Lineup, Table
from games import GAMES, GameError
from games.engine.names import tidy_names


def lineup_of(played: Played) -> Lineup:
    return Lineup(played.game, played.players, played.rules, played.house)


def take_up(table: Table, match: Match) -> Table:
    """Make this the table's game, whether it is new or comes from the store."""
    for key in ("id", "secret"):  # the secret seeds the house's dice
        if key not in match.played.extra:
            table, drawn = table.drawn()
            match = match.noting(extra={**match.played.extra, key: drawn})
    minutes, stored = match.states[0].clock_minutes, match.played.seconds_left
    clock = None if minutes is None else minutes * 60.0 if stored is None else stored
    table = table.but(clock=clock, lineup=lineup_of(match.played), read=(), asleep=False)
    return changed_to(table, match)


def begin(table: Table) -> Table:
    lineup = table.lineup
    assert lineup is not None
    played = Played(lineup.game, lineup.players, dict(lineup.rules), house=dict(lineup.house))
    table = take_up(table.closed(), replayed(played))
    return table.but(sight=seeing.aged(seeing.adopt(table.sight, table.state)))


def quit_game(table: Table) -> Table:
    return changed_to(table.closed(), table.game.noting(status=Status.QUIT))


def seated(lineup: Lineup, count: int) -> Lineup:
    """The same people, with guests added or the last seats taken away."""
    house = {seat: level for seat, level in lineup.house.items() if seat < count}
    house = house if len(house) < count else {}
    names = [*lineup.players[:count], *map(guest_name, range(len(lineup.players), count))]
    players = tuple(
        house_name(seat) if seat in house else guest_name(seat) if is_guest(name) else name
        for seat, name in enumerate(names)
    )
    return replace(lineup, players=players, house=house)


def for_game(table: Table, game_id: str) -> Lineup:
    game, before = GAMES[game_id], table.lineup or Lineup(game_id, (guest_name(0), guest_name(1)))
    rules = (
        before.rules if table.lineup and before.game == game_id else table.preferences.rules.get(game_id, {})
    )
    count = min(max(len(before.players), game.min_players), game.max_players)
    return seated(replace(before, game=game_id, rules=rules), count)


def as_guests(lineup: Lineup) -> Lineup:
    """For the next comers, whose games must not go down to the last ones' names."""
    return seated(replace(lineup, players=()), len(lineup.players))


def renamed(table: Table, names: Sequence[str]) -> Table:
    """Give the game's seats these names. The house keeps its own, and names that will not do are ignored."""
    if table.match is None or len(names) != len(table.state.players):
        return table
    played = table.game.played
    try:
        players = tidy_names(
            played.players[seat] if seat in played.house else name for seat, name in enumerate(names)
        )
    except GameError:
        return table
    match = replayed(replace(played, players=players))
    if table.lineup is not None and table.lineup.players == played.players:
        table = table.but(lineup=replace(table.lineup, players=players))
    return table.but(match=match)
