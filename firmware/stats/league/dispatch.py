"""Gives each tray that is free the next table that is waiting."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from firmware.stats.league.model import PAPER, League, LeagueNight, PlacedFixture, Stage
from firmware.table.events import GameOffer


class Tray(NamedTuple):
    """One that is in touch."""

    id: str
    name: str
    busy: bool  # a game is in play on it


def dispatched(league: League, trays: Sequence[Tray]) -> League:
    """A tray that is cut off keeps its table, as it may be playing it. One in another game does not."""
    night = league.latest
    if night is None or night.ended:
        return league
    busy = {tray.id for tray in trays if tray.busy}
    for each in _waiting(night):
        if each.fixture.tray in busy:
            night = night.with_fixture(each.fixture.id, replace(each.fixture, tray=None, tray_name=""))
    offered = {each.fixture.tray for each in _waiting(night)}
    free = [tray for tray in trays if not tray.busy and tray.id not in offered]
    seated = {
        name
        for each in night.listed()
        if each.fixture.is_open and each.fixture.tray
        for name in each.fixture.players
    }
    for each in _waiting(night):
        fixture = each.fixture
        # A replay from an earlier round waits until its players are free.
        if free and fixture.tray is None and seated.isdisjoint(fixture.players):
            tray = free.pop(0)
            night = night.with_fixture(fixture.id, replace(fixture, tray=tray.id, tray_name=tray.name))
            seated.update(fixture.players)
    return league if night is league.latest else league.with_night(night)


def offers(league: League) -> dict[str, GameOffer]:
    """By the id of the tray that is to show it."""
    night = league.latest
    if night is None or night.ended:
        return {}
    plan = night.plan
    return {
        each.fixture.tray: GameOffer(each.title, plan.game, each.fixture.players, plan.rules, each.fixture.id)
        for each in _waiting(night)
        if each.fixture.tray and each.fixture.tray != PAPER
    }


def _waiting(night: LeagueNight) -> list[PlacedFixture]:
    return [each for each in night.listed() if each.fixture.stage is Stage.WAITING]
