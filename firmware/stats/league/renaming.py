"""Carries a rename, a merge or a removal into every night."""

from msgspec.structs import replace

from firmware.stats.league.model import League, LeagueNight, Round
from firmware.table.seat_names import reseated


def renamed(league: League, old: str, new: str | None) -> League:
    """With no `new` name the player is removed, and their seats become guests'."""
    return replace(league, nights=tuple(_renamed(night, old, new) for night in league.nights))


def _renamed(night: LeagueNight, old: str, new: str | None) -> LeagueNight:
    present = filter(None, (new if name.casefold() == old.casefold() else name for name in night.present))
    rounds = tuple(
        Round(tuple(replace(f, players=reseated(f.players, old, new)) for f in each.fixtures), each.final)
        for each in night.rounds
    )
    return replace(night, present=tuple({name.casefold(): name for name in present}.values()), rounds=rounds)
