"""Enters the trays' games at the tables that they were started for."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from firmware.stats.game_report import GameReport
from firmware.stats.league.model import Fixture, GameResult, League
from firmware.stats.places import finishing_places
from firmware.stats.sync import readable_report
from firmware.store.games import GameStore
from firmware.store.model import Status

MOST_GAMES = 8  # for one fixture; there is a second only if a tray was restored or copied


def with_games(league: League, reports: Iterable[GameReport]) -> League:
    """They may come in any order, and more than once."""
    for report in reports:
        for night in reversed(league.nights):
            fixtures = (fixture for each in night.rounds for fixture in each.fixtures)
            if found := next((fixture for fixture in fixtures if fixture.id == report.fixture), None):
                fits = report.state.game.id == night.plan.game and not report.house
                if fits and (entered := _with_game(found, report)) is not found:
                    league = league.with_night(night.with_fixture(found.id, entered))
                break
    return league


def unseen_games(store: GameStore, league: League, after: int = 0) -> Iterator[GameReport]:
    """This tray's games that the league has not seen as they are now, of those changed after `after`."""
    stored = store.fixture_games(after) if league.nights else []
    fixtures = {each.fixture.id: each.fixture for night in league.nights for each in night.listed() if stored}
    for uid, revision, id in stored:
        if id in fixtures and not any(g.uid == uid and g.revision >= revision for g in fixtures[id].games):
            game = store.get(uid)
            if game and (report := readable_report(game, "")):
                yield report


def _with_game(fixture: Fixture, report: GameReport) -> Fixture:
    games = {game.uid: game for game in fixture.games}
    known, state = games.get(report.uid), report.state
    if len(state.players) != len(fixture.players) or (known is None and len(games) >= MOST_GAMES):
        return fixture
    # A move in mid-game is no news, and so costs the card no second write.
    if known and (known.revision >= report.revision or known.status is report.status is Status.PLAYING):
        return fixture
    result = GameResult(report.uid, report.revision, report.status)
    if state.over:
        seats, places = _seats(fixture.players, state.players), finishing_places(report.record)
        result = replace(
            result,
            places=tuple(places[seat] for seat in seats),
            scores=tuple(state.scores[seat] for seat in seats),
        )
    return replace(fixture, games=tuple((games | {report.uid: result}).values()))


def _seats(drawn: Sequence[str], seated: Sequence[str]) -> list[int]:
    """Each drawn player's seat in the game: by name, and in order for those renamed on one side only."""
    by_name = {name.casefold(): seat for seat, name in enumerate(seated)}
    named = [by_name.get(name.casefold()) for name in drawn]
    others = (seat for seat in range(len(seated)) if seat not in named)
    return [next(others) if seat is None else seat for seat in named]
