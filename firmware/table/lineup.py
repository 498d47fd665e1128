"""Who plays what in the next game."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import field, replace

from firmware.store.model import Played
from firmware.table.immutable import Value
from firmware.table.seat_names import guest_name, house_name, is_guest, titled
from games import GAMES, Game


class Lineup(Value):
    game: str
    players: tuple[str, ...]
    rules: Mapping[str, str] = field(default_factory=dict)
    house: Mapping[int, str] = field(default_factory=dict)  # level by seat
    first: int = 0  # the seat that starts

    def seated(self, count: int) -> "Lineup":
        """The same people, with guests added or the last seats taken away."""
        house = {seat: level for seat, level in self.house.items() if seat < count}
        house = house if len(house) < count else {}
        names = [*self.players[:count], *map(guest_name, range(len(self.players), count))]
        players = tuple(
            house_name(seat) if seat in house else guest_name(seat) if is_guest(name) else name
            for seat, name in enumerate(names)
        )
        return replace(self, players=players, house=house, first=self.first if self.first < count else 0)

    def as_guests(self) -> "Lineup":
        """For the next comers, whose games must not go down to the last ones' names."""
        return replace(self, players=(), first=0).seated(len(self.players))

    def without(self, names: Container[str], fewest: int) -> "Lineup":
        """With guests in their place only if there would be too few. The start moves on to one who stays."""
        seats = [seat for seat, name in enumerate(self.players) if name not in names]
        if len(seats) == len(self.players):
            return self
        players = [self.players[seat] for seat in seats]
        house = {at: self.house[seat] for at, seat in enumerate(seats) if seat in self.house}
        count = max(len(seats), fewest)
        first = (sum(seat <= self.first for seat in seats) - 1) % count
        return Lineup(self.game, tuple(players), self.rules, house, first).seated(count)

    def moved_on(self) -> "Lineup":
        """The next seat starts."""
        return replace(self, first=(self.first + 1) % len(self.players))

    def new_game(self) -> Played:
        """A game lists its players in the order of play."""
        count, first = len(self.players), self.first
        house = {(seat - first) % count: level for seat, level in self.house.items()}
        return Played(self.game, self.players[first:] + self.players[:first], dict(self.rules), house=house)

    def described(self) -> str:
        return ", ".join(titled(name, self.house.get(seat)) for seat, name in enumerate(self.players))


def lineup_of(played: Played) -> Lineup:
    return Lineup(played.game, played.players, played.rules, played.house)


def by_recency(recent: Iterable[str]) -> list[Game]:
    """Every game, with these first."""
    return [GAMES[game] for game in dict.fromkeys((*recent, *GAMES)) if game in GAMES]
