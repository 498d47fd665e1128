"""A league in a data folder, with verbs for what the owner and the trays do to it."""

from dataclasses import replace
from datetime import date, timedelta
from random import Random

from msgspec import structs

from firmware.stats.league.actions import act
from firmware.stats.league.model import League
from firmware.stats.league.organiser import Organiser
from firmware.stats.league.standings import night_standings
from firmware.store.games import GameStore
from firmware.store.model import FIXTURE
from tests.firmware.sidecar.night import cargo

PLAN = {
    **{"do": "begin", "game": "cargo", "rule.rounds": "1", "date": "2027-03-25"},
    **{"rounds": "2", "seats": "4", "finalists": "3", "paper": "0", "scale": "12, 0"},
}
NAMES = (
    *("Ann", "Bob", "Christopher", "Dee", "Eve", "Fergus", "Gwen", "Hal"),
    *("Isobel", "Jo", "Kit", "Lou", "Margaret", "Ned", "Olive", "Pádraig"),
)


def game_for(fixture, *scores):
    """As a tray stores the game that it was offered."""
    return replace(cargo(dict(zip(fixture.players, scores, strict=True))), extra={FIXTURE: fixture.id})


def typed(places):
    return {f"place.{seat}": str(place) for seat, place in enumerate(places)}


class Club:
    def __init__(self, data):
        self.data, self.organiser = data, Organiser(data, "Snug", seed=1)

    @property
    def league(self):
        with GameStore(self.data) as store:
            return self.organiser.refresh(store)

    @property
    def tables(self):
        return self.league.latest.rounds[-1].fixtures

    @property
    def points(self):
        return {row.name: row.points for row in night_standings(self.league.latest)}

    def do(self, action, fixture=None, **form):
        latest = self.league.latest
        about = {"night": latest and latest.number, "fixture": fixture and fixture.id}
        return self.organiser.act({**about, **form, "do": action})

    def begin(self, names, **plan):
        """Checks them in, and draws the first round."""
        self.do("begin", **PLAN | plan)
        self.do("check-in", names=", ".join(names))
        self.do("draw")

    def store(self, uid, game):
        with GameStore(self.data) as store:
            store.save(uid, game)


def paper_season(names, nights, seed=1, league=None, last_rounds=None, **plan):
    """Weekly nights with random results, the last of them only as far as the draw of `last_rounds`."""
    chance, league = Random(seed), league or League()

    def do(action, **form):
        nonlocal league
        league = act(league, {"night": league.latest and league.latest.number, **form, "do": action}, chance)

    for week in range(nights):
        do("begin", **PLAN | {"date": str(date(2027, 1, 7) + timedelta(weeks=week))} | plan)
        league = structs.replace(league, next_number=league.next_number + 1)
        do("check-in", names=",".join(names))
        while league.latest.next_draw:
            do("draw")
            if week == nights - 1 and len(league.latest.rounds) == last_rounds:
                break
            for fixture in league.latest.rounds[-1].fixtures:
                count = len(fixture.players)
                do("result", fixture=fixture.id, **typed(chance.choices(range(1, count + 1), k=count)))
    return league
