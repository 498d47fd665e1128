"""All that the owner can do to the league, as functions from one league to the next."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from firmware.errors import FormError
from firmware.stats.league.draw import draw_tables, table_sizes
from firmware.stats.league.forms import Form, read_names, read_places, read_plan, read_season
from firmware.stats.league.model import MOST_PLAYERS, PAPER, Fixture, League, LeagueNight, Round, Stage
from firmware.stats.league.standings import night_standings
from games import GAMES, counted, listed

MOST_SEASONS = 100


def act(league: League, form: Form, chance: Random) -> League:
    """The form names its action in `do`, and any `night` and `fixture`. Raises `FormError`."""
    action = str(form.get("do"))
    if action in _ON_LEAGUE:
        return _ON_LEAGUE[action](league, form)
    if action not in _ON_NIGHT and action not in _ON_FIXTURE:
        raise FormError("The owner's page cannot do that.")
    night = _night(league, form)
    if action in _ON_NIGHT:
        return league.with_night(_ON_NIGHT[action](night, form, chance))
    fixture = next((each.fixture for each in night.listed() if each.fixture.id == form.get("fixture")), None)
    if fixture is None:
        raise FormError("That table has changed since this page was drawn. Look again.")
    if action == "replay" and (night.ended or night is not league.latest):
        raise FormError("That night has ended. Type the result in.")
    return league.with_night(night.with_fixture(fixture.id, _ON_FIXTURE[action](fixture, form, chance)))


def _night(league: League, form: Form) -> LeagueNight:
    if (night := league.numbered(form.get("night"))) is None:
        raise FormError("That night is no longer there.")
    return night


def _begin(league: League, form: Form) -> League:
    plan = read_plan(form)
    if league.latest and not league.latest.over:
        raise FormError("A night is still on. End it first.")
    # Ended for good, so that a late undo on a tray cannot put two nights on at once.
    league = league.with_night(replace(league.latest, ended=True)) if league.latest else league
    return replace(league, nights=(*league.nights, LeagueNight(league.next_number, plan)))


def _delete(league: League, form: Form) -> League:
    night = _night(league, form)
    return replace(league, nights=tuple(each for each in league.nights if each is not night))


def _reopen(league: League, form: Form) -> League:
    if (night := _night(league, form)) is not league.latest:
        raise FormError("Only the latest night can be carried on.")
    return league.with_night(replace(night, ended=False))


def _save_season(league: League, form: Form) -> League:
    """`was` is the name of the season that it replaces."""
    season, others = read_season(form), _delete_season(league, form).seasons
    if season.name.casefold() in (each.name.casefold() for each in others):
        raise FormError(f"There is already a season called {season.name}.", "name")
    if len(others) >= MOST_SEASONS:
        raise FormError(f"The tray keeps at most {MOST_SEASONS} seasons.")
    return replace(league, seasons=tuple(sorted((*others, season), key=lambda each: each.first)))


def _delete_season(league: League, form: Form) -> League:
    return replace(league, seasons=tuple(each for each in league.seasons if each.name != form.get("was")))


def _change_plan(night: LeagueNight, form: Form, _: Random) -> LeagueNight:
    plan, drawn = read_plan(form), sum(not each.final for each in night.rounds)
    if night.rounds and (plan.game, plan.rules) != (night.plan.game, night.plan.rules):
        raise FormError("The game and its rules cannot change once a round is drawn.", "game")
    if plan.rounds < drawn:
        raise FormError(f"{counted(drawn, 'round')} have been drawn already.", "rounds")
    return replace(night, plan=plan)


def _check_in(night: LeagueNight, form: Form, _: Random) -> LeagueNight:
    if night.ended:
        raise FormError("That night has ended.", "names")
    known, present = {name.casefold(): name for name in night.players}, dict.fromkeys(night.present)
    for name in read_names(form):
        present[known.setdefault(name.casefold(), name)] = None
    if len(known) > MOST_PLAYERS:
        raise FormError(f"A night can have at most {MOST_PLAYERS} players.", "names")
    return replace(night, present=tuple(present))


def _check_out(night: LeagueNight, form: Form, _: Random) -> LeagueNight:
    leaving = {name.casefold() for name in read_names(form)}
    return replace(night, present=tuple(name for name in night.present if name.casefold() not in leaving))


def _draw(night: LeagueNight, _: Form, chance: Random) -> LeagueNight:
    plan, game = night.plan, GAMES.get(night.plan.game)
    if night.next_draw is None:
        raise FormError("Every round has been drawn.")
    if game is None:
        raise FormError(f"The game {plan.game} is no longer on this tray.")
    if unfinished := [each.title.lower() for each in night.listed() if each.fixture.is_open]:
        some = listed(unfinished) if len(unfinished) < 3 else counted(len(unfinished), "table")
        raise FormError(f"There is no result yet from {some}.")
    if len(night.present) < (fewest := max(2, game.min_players)):
        raise FormError(f"Check in at least {fewest} players first.")
    if night.next_draw == "final":
        final = Fixture(_new_id(chance), _finalists(night, chance))
        return replace(night, rounds=(*night.rounds, Round((final,), final=True)))
    sizes = table_sizes(len(night.present), plan.seats, game.max_players)
    if sizes[-1] < fewest:
        raise FormError(f"{len(night.present)} players cannot be split into tables of {game.name}.")
    earlier = [each.fixture.players for each in night.listed()]
    fixtures = tuple(
        Fixture(_new_id(chance), players, PAPER if at >= len(sizes) - plan.paper else None)
        for at, players in enumerate(draw_tables(night.present, sizes, earlier, chance))
    )
    return replace(night, rounds=(*night.rounds, Round(fixtures)))


def _finalists(night: LeagueNight, chance: Random) -> tuple[str, ...]:
    """The best who are still here. A tie for the last seat is settled by lot, as is the order of play."""
    here = {name.casefold() for name in night.present}
    rows = [row for row in night_standings(night) if row.name.casefold() in here]
    best = sorted(rows, key=lambda row: (row.rank, chance.random()))[: night.plan.finalists]
    return tuple(row.name for row in chance.sample(best, len(best)))


def _undraw(night: LeagueNight, form: Form, _: Random) -> LeagueNight:
    if not night.rounds or form.get("round") != len(night.rounds):
        raise FormError("That draw has been taken back already.")
    if any(each.stage in (Stage.PLAYING, Stage.DONE) for each in night.rounds[-1].fixtures):
        raise FormError("A table of this round has begun, so its draw stands.")
    return replace(night, rounds=night.rounds[:-1])


def _new_id(chance: Random) -> str:
    return f"{chance.getrandbits(64):016x}"


def _to_paper(fixture: Fixture, *_: object) -> Fixture:
    if fixture.stage is not Stage.WAITING:
        raise FormError("That table has begun already.")
    return replace(fixture, tray=PAPER, tray_name="")


_ON_LEAGUE: dict[str, Callable[[League, Form], League]] = {
    "begin": _begin,
    "delete": _delete,
    "reopen": _reopen,
    "save-season": _save_season,
    "delete-season": _delete_season,
}
_ON_NIGHT: dict[str, Callable[[LeagueNight, Form, Random], LeagueNight]] = {
    "plan": _change_plan,
    "check-in": _check_in,
    "check-out": _check_out,
    "draw": _draw,
    "undraw": _undraw,
    "end": lambda night, *_: replace(night, ended=True),
}
_ON_FIXTURE: dict[str, Callable[[Fixture, Form, Random], Fixture]] = {
    "result": lambda fixture, form, _: replace(fixture, typed=read_places(form, fixture.players)),
    "call-off": lambda fixture, *_: replace(fixture, typed=(), called_off=True),
    "withdraw": lambda fixture, *_: replace(fixture, typed=(), called_off=False),
    "replay": lambda fixture, _, chance: Fixture(_new_id(chance), fixture.players),
    "paper": _to_paper,
}
