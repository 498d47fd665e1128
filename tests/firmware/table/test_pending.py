"""What is pending between two moves outlasts whatever does not concern it."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware.store.model import Played, Source, StoredMove
from firmware.table import flow
from firmware.table.effects import Say
from firmware.table.events import CameraLost, SeatsNamed
from firmware.table.view import PlayScreen, WinnerScreen
from tests.firmware.table.pub import END_TURN, HOLD, PASS, Pub


def leaves(pub, name="Cat"):
    pub.menu("Players", name, "Leaves the game", "Leave")


def close_menus(pub):
    while pub.step.table.pages:
        pub.press(END_TURN)


INTERRUPTIONS = {
    "another leaves": leaves,
    "another leaves and comes back": lambda pub: (leaves(pub), pub.menu("Undo")),
    "the power is cut": Pub.pull_plug,
    "the power is cut twice": lambda pub: (pub.pull_plug(), pub.pull_plug()),
    "the camera drops out": lambda pub: (pub.send(CameraLost("gone")), pub.restart_camera()),
    "a phone names the seats": lambda pub: pub.send(SeatsNamed(("X", "Y", "Z"))),
    "the game is quit and resumed": lambda pub: (
        pub.menu("Quit", "Quit"),
        pub.look(),
        pub.menu("Back to the last game"),
    ),
    "dice are tested": lambda pub: (pub.menu("Are the dice fair?", "Test a set"), pub.look()),
    "everyone goes to the bar": lambda pub: (pub.wait(2000, every=100), pub.look(), pub.answer("Carry on")),
    "the time runs out": lambda pub: pub.wait(400),
}


@pytest.fixture(params=INTERRUPTIONS)
def interrupt(request):
    return lambda pub: (INTERRUPTIONS[request.param](pub), close_menus(pub))


@pytest.fixture
def pub():
    pub = Pub("share-the-wealth", 3, rules={"minutes": "5"})
    pub.throw(1, 1, 5, 3, 4)
    return pub


def throws(pub):
    return [line for line in pub.moves if line not in ("time", "leave 2")]


def test_a_missed_throw_is_still_asked_about(pub, interrupt):
    pub.clear()
    pub.look(missed_throw=True)
    interrupt(pub)
    pub.throw(2, 5)
    assert (pub.question, throws(pub)) == ("Missed a throw", ["roll 1 1 3 4 5"])


def test_a_doubtful_throw_can_still_be_counted(pub, interrupt):
    pub.pick_up(3, 4)
    pub.throw(2, 5, problem="There is glare")
    pub.dice = [replace(die, arrival=die.arrival.STAYED) for die in pub.dice]
    look, pub.look = pub.look, lambda **how: look(**{"problem": "There is glare"} | how)
    interrupt(pub)
    assert [die.value for die in pub.screen.dice] == [2, 5]
    pub.answer("Count it")
    assert throws(pub)[1:] == ["keep 1 1 5", "roll 2 5"]


@pytest.mark.parametrize("on_rail", [(), (1,)])
def test_the_keep_that_a_button_selected_stays_selected(pub, interrupt, on_rail):
    pub.to_rail(*on_rail)
    while pub.screen.choice.label != "Keep 1 1":
        pub.press(HOLD)
    interrupt(pub)
    assert pub.screen.choice.label == "Keep 1 1"
    assert pub.screen.preview.players == pub.state.players


def test_what_was_undone_can_still_be_redone(pub, interrupt):
    pub.pick_up(3, 4)
    pub.throw(2, 5)
    pub.menu("Undo")
    close_menus(pub)
    interrupt(pub)
    pub.menu("Redo")
    if pub.moves[-1] == "leave 2":
        pub.press(PASS)
    assert throws(pub)[1:] == ["keep 1 1 5", "roll 2 5"]


def test_the_selected_bid_outlasts_a_power_cut():
    pub = Pub("how-many")
    pub.press(HOLD, HOLD)
    selected = pub.screen.choice
    pub.pull_plug()
    assert pub.screen.choice == selected != Pub("how-many").screen.choice


def test_a_missed_throw_is_still_asked_about_after_the_one_before_it_is_fixed():
    pub = Pub("frozen")
    pub.throw(1, 3, 3, 4, 6)
    pub.clear(missed_throw=True)
    pub.menu("Fix a die")
    pub.press(HOLD, PASS, HOLD, PASS)
    assert (pub.moves, pub.question) == (["roll 1 3 4 4 6"], "Missed a throw")


def test_the_throw_of_a_player_who_leaves_goes_to_nobody_else():
    pub = Pub("frozen", 3)
    pub.throw(1, 3, 3, 4, 6, problem="There is glare")
    leaves(pub, "Ann")
    pub.look()
    assert (pub.moves, pub.question) == (["leave 0"], None)


@pytest.mark.parametrize(("leaver", "offered"), [("Bob", False), ("Cat", True)])
def test_a_throw_is_not_given_to_a_player_who_has_left(leaver, offered):
    pub = Pub("share-the-wealth", 3, moves=["roll 1 1 3 4 6", "keep 1 1", "roll 1 3 4"])
    leaves(pub, leaver)
    pub.menu()
    assert ("That was Bob's throw" in pub.items) == offered
    if offered:
        pub.press(PASS)
        assert pub.moves[2:] == ["bank", "roll 1 3 4", "leave 2"]


def fix(pub, at, value):
    """Up to the last press."""
    pub.menu("Fix a die")
    pub.press(*[HOLD] * at, PASS)
    while pub.labels[PASS] != f"It is a {value}":
        pub.press(HOLD)


def test_a_late_fix_keeps_a_bank_that_is_still_legal():
    pub = Pub("share-the-wealth", moves=["roll 1 1 3 4 6", "keep 1 1", "bank"])
    fix(pub, 2, 2)
    assert pub.screen.text == "Read as a 3. What is it?"
    pub.press(PASS)
    assert (pub.moves, pub.screen.outcome) == (["roll 1 1 2 4 6", "keep 1 1", "bank"], "Fixed to 1 1 2 4 6")


def test_a_late_fix_says_before_and_after_that_it_takes_a_bank_back():
    pub = Pub("share-the-wealth", 3, moves=["roll 1 1 3 4 6", "keep 1 1", "bank", "leave 2"])
    fix(pub, 0, 2)
    assert pub.screen.text.endswith("A 2 takes back the keep and the bank.")
    pub.press(PASS)
    assert (pub.moves, pub.state.player) == (["roll 1 2 3 4 6", "leave 2"], "Ann")
    assert pub.screen.outcome == "Fixed. That took back the keep and the bank"
    assert Say(pub.screen.outcome) in pub.effects


def test_after_the_houses_turn_a_fix_says_whose_throw_it_opens_and_keeps_that_turn():
    pub = Pub(
        "plus-minus", house={1: "regular"}, moves=["roll 1 1 1 6 6", "roll 1 1 1", "roll 6 6", "roll 3"]
    )
    pub.wait(20, every=1)
    by_house = pub.moves[4:]
    pub.menu()
    pub.press(*[HOLD] * (pub.items.index("Fix a die") - pub.screen.selected))
    assert pub.screen.note == "Of Ann's throw: 3"
    fix(pub, 0, 2)
    assert pub.screen.title == "Fix Ann's throw"
    pub.press(PASS)
    assert len(by_house) == 4 and pub.moves[3:] == ["roll 2", *by_house]


def test_a_fix_never_turns_the_houses_throw_into_the_players():
    pub = Pub("cargo", house={1: "regular"}, rules={"reroll": "none"}, moves=["roll 1 1 4 5 6"])
    pub.wait(20, every=1)
    fix(pub, 4, 1)
    assert pub.screen.text.endswith("A 1 takes back the house's turn.")
    pub.press(PASS)
    assert (pub.moves, pub.state.player) == (["roll 1 1 1 4 5"], "Ann")


@pytest.mark.parametrize("pages", [(), ("Score sheet",), ("How to play",), ("Settings",)])
def test_a_timed_game_ends_in_plain_view_whatever_is_being_read(pages):
    pub = Pub("share-the-wealth", rules={"minutes": "5"}, moves=["roll 2 3 3 4 6"])
    pub.menu(*pages)
    pub.wait(301)
    assert isinstance(pub.screen, WinnerScreen)


def test_a_timed_game_waits_for_a_throw_that_is_being_typed():
    pub = Pub("share-the-wealth", rules={"minutes": "5"}, moves=["roll 2 3 3 4 6"])
    pub.menu("Type a throw")
    pub.wait(301)
    pub.type_dice(1, 2, 3, 3, 6)
    pub.wait(1)
    assert (pub.moves[1:], pub.state.over) == (["roll 1 2 3 3 6", "time"], False)


VERSION_1 = {
    "version": 1,
    "picked": ["keep 1 1"],
    "by_button": True,
    "questions": [
        {"about_the_dice": True, "offers": [{"label": "Keep 1 1", "moves": ["keep 1 1", "roll 2 2 5"]}]},
        {"about_the_dice": False, "offers": []},
    ],
    "undone": [[["keep 1", "button"], ["bank", "button"]]],
}


def started_with(pending):
    moves = (StoredMove("roll 1 1 3 4 5", Source.CAMERA),)
    return flow.start(
        0, seed=1, played=Played("share-the-wealth", ("A", "B"), moves=moves, extra={"pending": pending})
    )


def test_what_was_pending_in_version_1_still_opens():
    step = started_with(VERSION_1)
    screen = step.view.display.screen
    assert (screen.title, [die.value for die in screen.dice]) == ("Did this count?", [2, 2, 5])
    assert step.played.extra["pending"] == VERSION_1


JUNK = st.recursive(
    st.none() | st.integers() | st.sampled_from(["", "roll 9 9 9", "keep 1 1", "bank", "x y", "button"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["offers", "moves", "label"]), inner)
    ),
    max_leaves=6,
)


@given(key=st.sampled_from(list(VERSION_1)), junk=JUNK)
def test_the_game_opens_however_garbled_what_was_pending_is(key, junk):
    for pending in (junk, VERSION_1 | {key: junk}):
        step = started_with(pending)
        assert len(step.played.moves) == 1
        assert isinstance(step.view.display.screen, PlayScreen) or step.view.amber
