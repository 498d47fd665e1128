"""Phones, buttons and the owner's commands all change names, and none undoes another's change."""

import time

import pytest

from firmware.cli import main
from firmware.store.games import GameStore
from firmware.table.effects import NamesJudged
from firmware.table.events import NamesOffered, SeatsNamed
from tests.firmware.sidecar.night import cargo
from tests.firmware.table.pub import END_TURN, Pub
from tests.firmware.wired_pub import WiredPub

DAY = 86_400


def offer(pub, typed, seen=(), game=None):
    pub.send(NamesOffered(7, game or pub.step.played.extra["id"], typed, seen))
    return pub.effects[-1]


@pytest.fixture
def wired(tmp_path):
    pub = WiredPub(tmp_path, "cargo", rules={"rounds": "1"})
    yield pub
    pub.rig.close()


def stored(data):
    with GameStore(data) as store:
        return store.recent(1)[0]


def test_two_phones_that_saw_the_same_seats_each_name_their_own():
    pub = Pub("cargo")
    offer(pub, ("Amy", None), ("Ann", None))
    assert offer(pub, (None, "Rob"), (None, "Bob")) == NamesJudged(7, ("Amy", "Rob"))


def test_a_name_that_the_phone_never_saw_is_not_replaced_and_nothing_else_changes():
    pub = Pub("cargo")
    offer(pub, (None, "Rob"))
    judged = offer(pub, ("Amy", ""), ("Ann", "Bob"))
    assert (judged.seat, pub.state.players) == (1, ("Ann", "Rob")) and "just been named Rob" in judged.refusal
    assert offer(pub, ("Amy", ""), ("Ann", "Rob")).names == pub.state.players == ("Amy", "Player 2")


def test_the_table_says_which_seat_it_refuses_and_keeps_names_out_of_the_next_game():
    pub = Pub("cargo")
    assert offer(pub, ("bob", None)).seat == 0
    assert "no longer on the tray" in offer(pub, ("Amy", None), game="an earlier one").refusal
    assert offer(pub, ("Bob", "Ann")).refusal is None


def test_a_move_made_during_a_rename_keeps_it(wired, tmp_path):
    main(["players", "rename", "Ann", "Amy", "--data", str(tmp_path)])
    wired.throw(4, 5, 6, 3, 3)
    assert wired.state.players == stored(tmp_path).played.players == ("Amy", "Bob") and wired.moves


def test_a_phone_and_a_command_each_keep_their_seat(wired, tmp_path):
    main(["players", "rename", "Ann", "Amy", "--data", str(tmp_path)])
    wired.send(NamesOffered(1, wired.step.played.extra["id"], (None, "Rob")))
    wired.send(SeatsNamed(("Amy", "Bob"), ("Ann", "Bob")))  # the command's news, arriving late
    assert wired.state.players == stored(tmp_path).played.players == ("Amy", "Rob")


@pytest.mark.parametrize("words", [["rename", "Ann", "Amy"], ["remove", "Ann"]])
def test_last_nights_game_keeps_its_date_through_a_rename(wired, tmp_path, monkeypatch, words):
    for _ in range(2):
        wired.clear()
        wired.throw(4, 5, 6, 3, 3)
        wired.press(END_TURN)
    before = stored(tmp_path)
    monkeypatch.setattr(time, "time", lambda: before.updated + DAY)
    wired.pull_plug()
    main(["players", *words, "--data", str(tmp_path)])
    wired.send(SeatsNamed(stored(tmp_path).played.players, ("Ann", "Bob")))
    assert before.over and "Ann" not in wired.state.players and stored(tmp_path).updated == before.updated


def test_a_clock_that_a_power_cut_set_back_does_not_put_a_game_before_the_last(tmp_path, monkeypatch):
    with GameStore(tmp_path) as store:
        first = store.save("first", cargo({"Ann": 5, "Bob": 6}))
        monkeypatch.setattr(time, "time", lambda: first.updated - 1800)
        assert store.save("second", cargo({"Ann": 7, "Bob": 6})).updated > first.updated
