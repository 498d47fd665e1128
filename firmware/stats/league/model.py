"""The league as it is stored. Points and standings are never stored, but worked out from this."""

from collections.abc import Iterator
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct, structs

from firmware.store.model import Status
from games import GAMES

MOST_PLAYERS = 128  # in one night
PAPER = "paper"  # in place of a tray's id


class Stage(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    VOID = "void"  # quit or called off, so it counts for nothing
    DONE = "done"


class GameResult(Struct, frozen=True):
    """How a tray's game stands. It is a copy, so that a backup of the host has the whole night."""

    uid: str
    revision: int
    status: Status
    places: tuple[int, ...] = ()  # once it is over, in the order of the fixture's players
    scores: tuple[int, ...] = ()


class Fixture(Struct, frozen=True):
    """One table of one round. A place is the number of players who came ahead."""

    id: str  # a game that is started for it carries this, and a replay has another
    players: tuple[str, ...]  # in the order of play
    tray: str | None = None  # None until one is free
    tray_name: str = ""
    games: tuple[GameResult, ...] = ()
    typed: tuple[int, ...] = ()  # places from the owner, which override any game
    called_off: bool = False

    @property
    def game(self) -> GameResult | None:
        """The game that counts."""
        over = (game for game in self.games if game.status is Status.OVER)
        return None if self.typed or self.called_off else next(over, None)

    @property
    def places(self) -> tuple[int, ...]:
        return game.places if (game := self.game) else self.typed

    @property
    def stage(self) -> Stage:
        if self.places:
            return Stage.DONE
        if not self.called_off and any(game.status is Status.PLAYING for game in self.games):
            return Stage.PLAYING
        return Stage.VOID if self.called_off or self.games else Stage.WAITING

    @property
    def is_open(self) -> bool:
        return self.stage in (Stage.WAITING, Stage.PLAYING)


class Round(Struct, frozen=True):
    fixtures: tuple[Fixture, ...]
    final: bool = False


class Plan(Struct, frozen=True):
    """What the owner chooses for a night."""

    date: date
    game: str
    rules: dict[str, str]
    rounds: int  # before any final
    seats: int  # the size of table to aim for
    finalists: int  # 0 for no final
    paper: int  # how many tables of each round have no tray
    scale: tuple[float, ...]  # points by place

    @property
    def game_name(self) -> str:
        return GAMES[self.game].name if self.game in GAMES else self.game


class PlacedFixture(NamedTuple):
    """A fixture with its place in the night, counted from 1."""

    round: int
    table: int
    final: bool
    fixture: Fixture

    @property
    def title(self) -> str:
        return "The final" if self.final else f"Round {self.round}, table {self.table}"


class LeagueNight(Struct, frozen=True, dict=True):
    number: int
    plan: Plan
    present: tuple[str, ...] = ()  # checked in for the next draw
    rounds: tuple[Round, ...] = ()
    ended: bool = False  # by the owner

    def listed(self) -> Iterator[PlacedFixture]:
        for number, each in enumerate(self.rounds, 1):
            for table, fixture in enumerate(each.fixtures, 1):
                yield PlacedFixture(number, table, each.final, fixture)

    @property
    def players(self) -> list[str]:
        """Those who are checked in, and those who have left since they were drawn."""
        drawn = (name for each in self.listed() for name in each.fixture.players)
        return list({name.casefold(): name for name in (*self.present, *drawn)}.values())

    @property
    def next_draw(self) -> str | None:
        """Either "round" or "final", or None if all have been drawn."""
        if self.ended or any(each.final for each in self.rounds):
            return None
        return "round" if len(self.rounds) < self.plan.rounds else "final" if self.plan.finalists else None

    @property
    def over(self) -> bool:
        """A last round with a void table may still be replayed, so only the owner can end that."""
        if self.ended or self.next_draw:
            return self.ended
        settled = not any(each.fixture.is_open for each in self.listed())
        return settled and all(fixture.places for fixture in self.rounds[-1].fixtures)

    def with_fixture(self, id: str, fixture: Fixture) -> "LeagueNight":
        rounds = tuple(
            Round(tuple(fixture if old.id == id else old for old in each.fixtures), each.final)
            for each in self.rounds
        )
        return structs.replace(self, rounds=rounds)


class Season(Struct, frozen=True):
    name: str
    first: date
    last: date
    best: int = 0  # how many of a player's nights count; 0 for all

    def holds(self, night: LeagueNight) -> bool:
        return self.first <= night.plan.date <= self.last


ALL_NIGHTS = Season("All nights", date.min, date.max)


class League(Struct, frozen=True):
    nights: tuple[LeagueNight, ...] = ()  # in the order that they were begun
    seasons: tuple[Season, ...] = ()
    next_number: int = 1

    @property
    def latest(self) -> LeagueNight | None:
        return self.nights[-1] if self.nights else None

    def numbered(self, number: object) -> LeagueNight | None:
        return next((night for night in self.nights if night.number == number), None)

    def season_of(self, night: LeagueNight | None) -> Season:
        """Of several that hold it the last to start. Failing that, the last that started before it."""
        begun = [season for season in self.seasons if night is None or season.first <= night.plan.date]
        return max(
            begun, key=lambda each: (bool(night and each.holds(night)), each.first), default=ALL_NIGHTS
        )

    def with_night(self, night: LeagueNight) -> "League":
        nights = tuple(night if old.number == night.number else old for old in self.nights)
        return structs.replace(self, nights=nights)
