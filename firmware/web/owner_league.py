"""The dice night's part of the owner's page."""

from pathlib import Path
from typing import Any

from msgspec import to_builtins

from firmware.errors import FormError
from firmware.stats.league.forms import Form
from firmware.stats.league.model import MOST_PLAYERS, League, LeagueNight
from firmware.stats.league.organiser import Organiser
from firmware.stats.league.points import DEFAULT_SCALE, scale_for, shown_scale
from firmware.stats.league.summary import night_heading, night_json
from firmware.stats.regulars import Regulars
from firmware.store.repair import open_games
from firmware.web.game_requests import game_choices
from games import GAMES

ELSEWHERE = "This tray has joined a board. Run the night from the owner's page of the tray that hosts it."


class LeaguePage:
    def __init__(self, organiser: Organiser, regulars: Regulars, data: Path, *, joined: bool) -> None:
        self._organiser, self._regulars, self._data, self._joined = organiser, regulars, data, joined

    def answer(self, form: Form) -> dict[str, Any]:
        """Does any action, and describes the `night` asked for, or else the latest. Raises `UserError`."""
        if self._joined:
            raise FormError(ELSEWHERE)
        if "do" in form:
            league = self._organiser.act(form)
        else:
            with open_games(self._data) as store:
                league = self._organiser.refresh(store)
        night = league.numbered(form.get("night")) or league.latest
        if night and form.get("do") == "check-in":
            self._regulars.add_missing(night.present)
        answer = self._described(league, night)
        if form.get("choices") is True:  # slower to gather, and wanted only once
            regulars = [each.name for each in self._regulars.all()]
            answer |= {"games": game_choices(self._data), "regulars": regulars}
        return answer

    def _described(self, league: League, night: LeagueNight | None) -> dict[str, Any]:
        return {
            "night": night and _night_for_owner(night),
            "nights": [night_heading(each) for each in reversed(league.nights)],
            "seasons": to_builtins(league.seasons),
            "trays": [{"name": tray.name, "busy": tray.busy} for tray in self._organiser.trays],
            "scale": DEFAULT_SCALE,
            "most": MOST_PLAYERS,
        }


def _night_for_owner(night: LeagueNight) -> dict[str, Any]:
    """With the fixtures' ids, which no public page has."""
    plan, shown = night.plan, night_json(night)
    for table, each in zip(shown["tables"], night.listed(), strict=True):
        table |= {"id": each.fixture.id, "called_off": each.fixture.called_off}
    game = GAMES.get(plan.game)
    sizes = range(max(2, game.min_players), game.max_players + 1) if game else ()
    points = {size: shown_scale(scale_for(plan.scale, size)) for size in sizes}
    return shown | {"plan": to_builtins(plan), "ended": night.ended, "points": points}
