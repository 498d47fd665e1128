"""What the page is sent about the tray and the display."""

from unittest.mock import Mock

import numpy as np

from firmware.devices.aiming import marks_of
from firmware.virtual.alt_text import in_words
from firmware.virtual.buttons import PageButtons
from firmware.virtual.simulation import HandState
from tests.firmware.table.pub import END_TURN, Pub
from vision.scene import Arrival, Place, Scene, TrackedDie


def test_an_unexplained_place_is_marked_as_a_doubt():
    die = TrackedDie(5, 50, 20, 10, id=1, arrival=Arrival.THROWN)
    scene = Scene((die,), problem="Something may be a die", unexplained=(Place(100, 50, 20),))
    assert marks_of(scene, np.zeros((100, 200, 3))) == [
        {"value": 5, "x": 0.25, "y": 0.2, "size": 0.05, "kind": "thrown"},
        {"value": 0, "x": 0.5, "y": 0.5, "size": 0.1, "kind": "doubt"},
    ]


def test_the_live_text_has_the_dice_and_a_solo_rating():
    pub = Pub(
        "crunch-time-qb", 1, rules={"rounds": "4"}, moves=(["roll" + " 3" * 10, "long" + " 3" * 10] * 4)[:-1]
    )
    assert in_words(pub.view.display).startswith("Dice: 3, 3, 3, 3, 3, 3, 3, 3, 3, 3.")
    pub.press(END_TURN)
    assert "Rated Greatest of All Time." in in_words(pub.view.display)


def test_the_live_text_counts_this_players_throws_while_a_stop_is_selected():
    pub = Pub("mexico", moves=["roll 4 6"])
    assert "Stop on 64. 2 throws left · Costs 1." in in_words(pub.view.display)


def test_a_button_is_down_for_as_long_as_any_page_holds_it():
    wires = Mock()
    buttons = PageButtons(wires)
    for page in ("one", "two"):
        buttons.press(page, "pass", None, 0)
    buttons.leave("two", 1)
    assert [call.args[1] for call in wires.press.call_args_list if call.args[0] == "pass"] == [True] * 3
    buttons.release("one", "pass", 2)
    wires.press.assert_called_with("pass", False)


def test_a_long_press_that_had_to_wait_is_still_a_long_one():
    wires, hands = Mock(), Mock(doing=lambda now: HandState.MOVING_DICE if now < 2 else HandState.NOTHING)
    buttons = PageButtons(wires)
    buttons.press("page", "end_turn", hands, 0)
    buttons.release("page", "end_turn", 1)
    edges = []
    for now in (1.5, 2.0, 2.5, 3.0):
        buttons.advance(hands, now)
        edges.append(wires.press.call_count)
    assert edges == [0, 1, 1, 2]


def test_every_press_that_had_to_wait_is_made_in_order_and_as_far_apart():
    wires = Mock()
    hands = Mock(
        doing=lambda now: HandState.MOVING_DICE if now < 2 else HandState.NOTHING, throw_is_asked_for=False
    )
    buttons, made = PageButtons(wires), []
    for at, button in ((0, "hold"), (0.25, "hold"), (1.25, "end_turn")):
        buttons.press("page", button, hands, at)
        buttons.release("page", button, at)
    for eighths in range(12, 40):
        wires.press.side_effect = lambda button, down, at=eighths / 8: down and made.append((at, button))
        buttons.advance(hands, eighths / 8)
    assert made == [(2, "hold"), (2.25, "hold"), (3.25, "end_turn")]
    hands.set_pressing.assert_called_with(False)
