"""A press counts for the screen that the player saw."""

import itertools
from collections import deque

import pytest

from firmware.store.model import Status
from firmware.table.events import (
    Button,
    ButtonDown,
    ButtonUp,
    GameRequested,
    Hotspot,
    OwnerStatus,
    ScoreboardUrl,
)
from firmware.table.menus.pages import Confirmation
from firmware.table.presenter import dialog_of
from firmware.table.state import Page, Undecided
from firmware.table.view import MenuScreen
from tests.firmware.table.mashing import REQUESTED, WithoutOdds, kinds_of, said_twice
from tests.firmware.table.pub import END_TURN, HOLD, PASS, Pub
from vision.scene import Arrival, Doubt

HASTY = 0.12  # from one release to the next press, which makes them 0.2 s apart
# The labels that invite press after press. None of them makes a player's move.
STEPPING = {
    *("Next", "Previous", "Earlier", "Another", "Back", "Change", "Next die", "Keep it", "Leave it"),
    *("Next choice", "Next play", "Next bid", "Next box", "Box before", "Next card", "Later", "Faster"),
}


def after(pub, *deeds):
    for deed in deeds:
        deed(pub)
    return pub


def openings():
    unsure = {"problem": "There is glare"}
    return [
        WithoutOdds(offer_calibration=True),
        after(WithoutOdds(), lambda pub: pub.send(ScoreboardUrl("http://tray.local/")), Pub.menu),
        after(
            WithoutOdds("share-the-wealth", rules={"target": "100"}, moves=["roll 1 2 3 3 6"]),
            lambda pub: pub.press(PASS),
        ),
        WithoutOdds(
            "share-the-wealth", 3, rules={"target": "300"}, moves=["roll 1 1 3 4 6", "keep 1", "roll 1 3 4 5"]
        ),
        WithoutOdds("thirteen-boxes", moves=["roll 1 2 3 3 3"]),
        after(WithoutOdds("thirteen-boxes", moves=["roll 1 2 3 3 3"]), lambda pub: pub.menu("Type a throw")),
        after(WithoutOdds("thirteen-boxes", moves=["roll 1 2 3 3 3"]), lambda pub: pub.hold(HOLD)),
        WithoutOdds("how-many", house={1: "novice"}),
        WithoutOdds("how-many", moves=["bid 2 4", "count"]),
        after(WithoutOdds("crunch-time-qb"), lambda pub: pub.throw(1, 1, 2, 3, 3, 4, 4, 5, 5, 6, **unsure)),
        after(WithoutOdds("frozen"), lambda pub: pub.look(missed_throw=True)),
        after(WithoutOdds("frozen", moves=["roll 1 3 3 4 6"]), lambda pub: pub.wait(1000)),
        after(WithoutOdds(owner=True), lambda pub: pub.hold_together(3.2)),
        *(
            after(
                WithoutOdds(owner=True),
                lambda pub, news=news: pub.send(news),
                lambda pub: pub.hold_together(3.2),
            )
            for news in (
                OwnerStatus(pin_digits=4),
                OwnerStatus(needs_pin=True),
                OwnerStatus(radio=True, hotspot=Hotspot("tray", "password")),
            )
        ),
        after(WithoutOdds(), lambda pub: pub.send(OwnerStatus(night_in_doubt=True))),
        after(WithoutOdds(), lambda pub: pub.send(GameRequested(REQUESTED))),
        after(
            WithoutOdds("plus-minus"),
            lambda pub: pub.add(1, Arrival.THROWN, doubt=Doubt.LOGO, descriptor=b"star"),
            lambda pub: pub.throw(3, 3, 3, 3, problem="A die is showing a logo"),
        ),
    ]


def every_screen():
    """One table for each kind of page, row of labels and item that the buttons can reach."""
    waiting, seen = deque(openings()), set()
    while waiting:
        pub = waiting.popleft()
        pub.wait(1.1)
        screen, page = pub.screen, type(pub.step.table.top)
        item = (
            (screen.items[screen.selected].label, len(screen.items))
            if isinstance(screen, MenuScreen)
            else None
        )
        step = getattr(pub.step.table.top, "page", None) if "Done" not in pub.labels else None
        typed = len(getattr(pub.step.table.top, "dice", ()))
        asked = screen.title if page is Confirmation else None
        if (key := (page, pub.labels, item, min(step or 0, 4), typed, asked)) not in seen:
            seen.add(key)
            yield pub
            waiting += [after(pub.twin(), lambda pub, button=button: pub.press(button)) for button in Button]
            waiting.append(after(pub.twin(), Pub.menu))


def outcome(pub):
    table = pub.step.table
    return pub.screen, pub.labels, pub.step.played, table.preferences, table.pages, table.mode, pub.effects


def test_on_no_screen_does_a_hasty_second_press_do_what_nobody_saw():
    pages = set()
    for pub in every_screen():
        pages.add(type(pub.step.table.top))
        assert not said_twice(pub), pub.screen
        assert dialog_of(pub.step.table) == dialog_of(pub.step.table), "or its buttons stay locked"
        for first, second in itertools.product(Button, Button):
            once = after(pub.twin(), lambda pub, first=first: pub.press(first))
            label, was = once.labels[second], pub.labels[second]
            same_page = type(once.step.table.top) is type(pub.step.table.top)
            twice = once.twin()
            once.effects = []
            twice.press(second, after=HASTY)
            once.wait(HASTY)
            once.wait(0.08)
            where = (pub.screen, first, second)
            if label != was or not same_page or (first is second and label not in STEPPING):
                assert outcome(twice) == outcome(once), where
            elif label != "Faster" and pub.step.played and once.moves != pub.moves:
                assert twice.moves == once.moves, where
    assert pages == {kind for kind in kinds_of(Page) if not kind.__abstractmethods__} - {Undecided}


def test_two_presses_on_quit_start_no_new_game():
    pub = Pub("frozen", moves=["roll 1 3 3 4 6"])
    pub.menu("Quit")
    pub.press(HOLD, PASS)
    pub.press(PASS, after=HASTY)
    assert (pub.step.played.status, len(pub.moves)) == (Status.QUIT, 1)


def test_hammering_faster_makes_no_bid_in_the_players_name():
    pub = Pub("how-many", house={0: "regular"})
    pub.press(*[PASS] * 20, after=HASTY)
    assert (len(pub.moves), pub.labels[PASS]) == (1, "Bid")
    pub.press(PASS)
    assert len(pub.moves) == 2


def test_a_press_just_as_the_house_finishes_makes_no_bid():
    pub = Pub("how-many", house={0: "regular"})
    while not pub.moves:
        pub.wait(0.25)
    pub.press(PASS, after=0.1)
    assert len(pub.moves) == 1


def test_two_presses_on_a_fixed_die_do_not_bank():
    pub = Pub("share-the-wealth", moves=["roll 1 1 3 4 6"])
    pub.menu("Fix a die")
    pub.press(PASS)
    pub.answer("It is a 2")
    pub.press(PASS, after=HASTY)
    assert pub.moves == ["roll 1 2 3 4 6"]


@pytest.mark.parametrize("lasting", [0.08, 0.6])
def test_a_finger_that_was_on_its_way_down_when_a_throw_landed_does_not_bank_it(lasting):
    pub = Pub("share-the-wealth", moves=["roll 1 1 3 4 6"])
    pub.throw(1, 3, 4)
    pub.send(ButtonDown(END_TURN), 0.2)
    pub.send(ButtonUp(END_TURN), lasting)
    assert pub.moves[-1] == "roll 1 3 4"


def test_quick_presses_step_through_a_list_and_through_the_bids():
    pub = Pub("how-many")
    first = pub.screen.choice.index
    pub.press(*[HOLD] * 4, after=HASTY)
    assert pub.screen.choice.index == first + 4
    pub.menu()
    pub.wait(1)
    first = pub.screen.selected
    pub.press(*[HOLD] * 3, after=HASTY)
    assert pub.screen.selected == first + 3


@pytest.mark.parametrize("target", ["10000", "300"])
def test_menu_items_keep_their_places_and_one_press_too_many_does_nothing(target):
    moves = ["roll 1 1 3 4 6", "keep 1 1", "roll 1 3 4", "keep 1", "bank"]
    pub = Pub("share-the-wealth", rules={"target": target}, moves=moves)
    pub.menu()
    places = pub.items[:-1]  # the last is Quit, or in a finished game Choose a game
    pub.select("Undo")
    for _ in range(5):
        assert (pub.items[:-1], places[pub.screen.selected]) == (places, "Undo")
        pub.press(PASS)
    assert (pub.moves, pub.labels[PASS]) == ([], "")
    pub.select("Redo")
    pub.press(PASS)
    if target == "10000":
        pub.press(*[PASS] * 4)
        assert (pub.moves, pub.items[:-1], places[pub.screen.selected]) == (moves, places, "Redo")
    assert pub.moves[:3] == moves[:3]
