"""The owner's changes to players. They are made in the stored games, from which all else follows."""

from collections.abc import Iterable, Sequence

from firmware.store.games import GameStore
from firmware.store.model import StoredGame
from firmware.table.names import guest_name


def games_of(games: Iterable[StoredGame], *names: str) -> dict[str, list[tuple[str, tuple[str, ...]]]]:
    """For each name, in any letter case, the id and players of every game that it is in."""
    found: dict[str, list[tuple[str, tuple[str, ...]]]] = {name: [] for name in names}
    for game in games:
        seated = {player.casefold() for player in game.played.players}
        for name in found:
            if name.casefold() in seated:
                found[name].append((game.uid, game.played.players))
    return found


def replace_player(
    store: GameStore, games: Iterable[tuple[str, tuple[str, ...]]], old: str, new: str | None
) -> None:
    """With no `new` name, or where `new` played in the same game, the seat becomes a guest's."""
    for uid, _ in games:  # a phone may have named another seat since they were listed
        store.change_players(uid, lambda players: _reseated(players, old, new))


def _reseated(players: Sequence[str], old: str, new: str | None) -> list[str]:
    folded = [player.casefold() for player in players]
    if old.casefold() not in folded:
        return list(players)
    seat = folded.index(old.casefold())
    del folded[seat]
    choices = [*([new] if new else []), guest_name(seat), *map(guest_name, range(len(players)))]
    name = next(name for name in choices if name.casefold() not in folded)
    return [*players[:seat], name, *players[seat + 1 :]]
