from dataclasses import replace

import pytest

from firmware.network import RateLimiter
from firmware.store.model import Status
from firmware.table.seat_names import with_typed_names
from firmware.web.access_codes import AFTER_THE_GAME, SHOWN_FOR, CodeRefused, Codes, NameCodes
from games import GameError
from tests.firmware.sidecar.night import cargo, first_moves, report

FINISHED = cargo({"Player 1": 5, "Bob": 6, "House 3": 7}, house={2: "shark"})
GAME = first_moves(FINISHED, 1)
UNCHANGED = [None] * 3


class Clock:
    now = 100.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def naming(clock):
    naming = NameCodes(Codes(b"secret", clock))
    naming.follow(report(GAME, "one"))
    return naming


def check(naming, code, typed):
    """The game's id, and its seats' names after those that were typed."""
    game = naming.game_for(code)
    return game.uid, with_typed_names(game.state.players, game.house, typed)


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        (["  Zoe\u0308   B ", None, "Mallory"], ("Zoë B", "Bob", "House 3")),
        (["\u202eAnn", "", None], ("Ann", "Player 2", "House 3")),
        (["\u200b", "<b>山田</b>", None], ("Player 1", "<b>山田</b>", "House 3")),
    ],
)
def test_names_are_tidied_and_the_house_keeps_its_own(naming, typed, names):
    assert check(naming, naming.code(), typed) == ("one", names)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (["BOB", None, None], "two players are called"),
        (["x" * 25, None, None], "at most 24"),
        (["A, B", None, None], "comma"),
        (["A\ud800", None, None], "control character"),
        (["Ann"], "has 3 seats"),
    ],
)
def test_names_that_will_not_do_are_refused(naming, typed, reason):
    with pytest.raises(GameError, match=reason):
        check(naming, naming.code(), typed)


def test_a_code_outlives_its_showing_and_then_runs_out(naming, clock):
    first = naming.code()
    clock.now += SHOWN_FOR
    second = naming.code()
    assert second != first and check(naming, first, UNCHANGED)
    clock.now += SHOWN_FOR
    assert check(naming, second, UNCHANGED)
    for code in (first, "", "é" * 8):
        with pytest.raises(CodeRefused):
            check(naming, code, UNCHANGED)


@pytest.mark.parametrize(
    "then", [report(GAME, "two"), report(replace(GAME, status=Status.QUIT), "one"), None]
)
def test_a_code_is_for_its_own_game_only(naming, then):
    code = naming.code()
    naming.follow(then)
    assert naming.code() != code
    with pytest.raises(CodeRefused):
        check(naming, code, UNCHANGED)


def test_a_finished_game_can_be_named_for_a_while_but_not_after_a_restart(naming, clock):
    naming.follow(report(FINISHED, "one"), ended_at=clock.now)
    clock.now += AFTER_THE_GAME - 1
    code = naming.code()
    assert check(naming, code, UNCHANGED)
    clock.now += 1
    with pytest.raises(CodeRefused):
        check(naming, code, UNCHANGED)
    restarted = NameCodes(Codes(b"another", clock))
    restarted.follow(report(FINISHED, "one"))
    assert naming.code() is restarted.code() is None


def test_a_bucket_refills_at_its_rate_and_for_its_own_key(clock):
    buckets = RateLimiter(2, 0.5, clock)
    assert [buckets.take(key) for key in "aaab"] == [True, True, False, True]
    clock.now += 2
    assert [buckets.take(key) for key in "aa"] == [True, False]
