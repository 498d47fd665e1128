from dataclasses import replace

import pytest

from firmware.store.model import Source, Status
from firmware.table.effects import FreeThrow
from firmware.web.game_events import Game, free_throw_events, game_events
from games import GAMES
from tests.firmware.sidecar.night import cargo, first_moves, played, random_game, report

WHOLE = cargo({"Ann": 7, "Bob": 4})


def between(before, after):
    return list(game_events(*(each and Game(report(each, "id"), each) for each in (before, after))))


def names(events):
    return [name for name, _ in events]


def test_a_whole_game():
    events = between(None, WHOLE)
    assert names(events) == ["game", "turn", "throw", "move", "turn", "throw", "move", "result"]
    assert events[4][1] == {"game": "id", "player": "Bob", "round": 1, "scores": {"Ann": 7, "Bob": 0}}
    assert {"move": 2, "player": "Bob", "dice": [2, 2, 4, 5, 6], "source": "camera"}.items() <= events[5][
        1
    ].items()
    assert {"status": "over", "winners": ["Ann"], "loser": None}.items() <= events[-1][1].items()
    assert between(WHOLE, WHOLE) == between(WHOLE, replace(WHOLE, players=("Cy", "Bob"))) == []


@pytest.mark.parametrize("kind", GAMES)
def test_skipping_revisions_loses_no_event(kind):
    game = first_moves(random_game(kind, ("Ann", "Bob", "Cy")[: GAMES[kind].max_players]), 25)
    steps = [None, *(first_moves(game, count) for count in range(len(game.moves) + 1))]
    stepwise = [event for at in range(1, len(steps)) for event in between(steps[at - 1], steps[at])]
    assert stepwise == between(None, game)
    assert [data["move"] for _, data in stepwise if "move" in data] == list(range(len(game.moves)))


def test_a_fixed_die_is_a_correction_and_a_throw():
    fixed = played("cargo", ("Ann", "Bob"), ["roll 4 4 4 5 6"], {"rounds": "1"}, Source.FIXED)
    (_, correction), (_, throw) = between(first_moves(WHOLE, 1), fixed)
    assert (correction["move"], correction["undone"]) == (0, ["roll 4 5 6 3 4"])
    assert (throw["move"], throw["dice"], throw["source"]) == (0, [4, 4, 4, 5, 6], "fixed")


def test_undoing_the_end_gives_the_turn_back():
    events = between(WHOLE, first_moves(WHOLE, -1))
    assert names(events) == ["correction", "turn"] and events[1][1]["player"] == "Bob"


def test_quitting_is_a_result():
    ((name, result),) = between(first_moves(WHOLE, 1), replace(first_moves(WHOLE, 1), status=Status.QUIT))
    assert (name, result["status"], result["winners"]) == ("result", "quit", [])


def test_a_late_die_corrects_a_throw_outside_a_game():
    first, second, joined = FreeThrow(1, (6,)), FreeThrow(2, (1, 2)), FreeThrow(2, (1, 2, 3))
    assert [data["dice"] for _, data in free_throw_events((), (second, first))] == [(6,), (1, 2)]
    (_, correction), (_, throw) = free_throw_events((second, first), (joined, first))
    assert (correction["undone"], throw["dice"], throw["move"]) == (["roll 1 2"], (1, 2, 3), 2)
