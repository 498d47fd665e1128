import pytest

from firmware.table.effects import Calibrate, ShutDown
from firmware.table.events import ButtonDown, ButtonUp, CalibrationShown, Tick
from firmware.table.view import IdleScreen, MenuScreen, PlayScreen, TextScreen
from tests.firmware.table.pub import END_TURN, HOLD, PASS, Pub


def chatter(pub, button, *gaps):
    """Edges after these gaps, the first one closing the contact."""
    for number, gap in enumerate(gaps):
        pub.send(ButtonUp(button) if number % 2 else ButtonDown(button), gap)


@pytest.mark.parametrize(
    "gaps",
    [(1, 0.002, 0.001, 0.003, 0.001, 0.1), (1, 0.1, 0.002, 0.001, 0.004, 0.002), (1, 0.0), (1, 1.5)],
    ids=["bounces shut", "bounces open", "a click with no length", "slow"],
)
def test_one_press_is_one_step(gaps):
    pub = Pub()
    pub.press(PASS)
    chatter(pub, PASS, *gaps)
    pub.wait(1, every=0.1)
    assert (pub.screen.title, pub.step.played) == ("Farkle", None)


def test_a_bounce_at_the_start_of_a_long_press_is_no_press():
    pub = Pub("cargo", moves=["roll 2 3 4 5 6"])
    chatter(pub, END_TURN, 1, 0.002, 0.002, 1.0)
    assert (type(pub.screen), len(pub.moves)) == (MenuScreen, 1)


def test_hammering_a_button_makes_one_move():
    pub = Pub("how-many")
    pub.press(*[PASS] * 12, after=0.1)
    assert len(pub.moves) == 1
    pub.press(PASS)
    assert len(pub.moves) == 2


def test_a_double_press_on_the_winning_move_does_not_start_another_game():
    pub = Pub("share-the-wealth", rules={"target": "100"}, moves=["roll 1 2 3 3 6"])
    pub.press(PASS, PASS, after=0.1)
    assert pub.state.over


def test_buttons_that_are_mashed_together_do_nothing():
    pub = Pub("share-the-wealth", moves=["roll 1 1 3 4 5"])
    before = pub.view
    for edge in (ButtonDown, ButtonUp):
        for button in (PASS, END_TURN, HOLD):
            pub.send(edge(button), 0.4)
    assert (pub.view, len(pub.moves)) == (before, 1)


@pytest.mark.parametrize(("stuck", "other"), [(PASS, HOLD), (END_TURN, PASS)])
def test_a_stuck_button_makes_no_move_and_another_stands_in(stuck, other):
    pub = Pub("share-the-wealth", moves=["roll 1 1 3 4 5"])
    pub.send(ButtonDown(stuck))
    pub.wait(13, every=0.1)
    assert "is stuck: hold" in pub.view.display.warning
    if stuck is END_TURN:
        pub.hold(other)
    assert (type(pub.screen), len(pub.moves)) == (PlayScreen, 1)
    pub.hold(other)
    assert pub.moves[-1] == "bank"
    pub.hold(HOLD if stuck is END_TURN else END_TURN)
    assert isinstance(pub.screen, MenuScreen)
    pub.send(ButtonUp(stuck), 1)
    assert (type(pub.screen), pub.view.display.warning) == (MenuScreen, "")


def test_ticks_come_faster_while_a_button_is_down():
    pub = Pub("frozen")
    locking = pub.step.tick_after
    pub.send(ButtonDown(PASS))
    assert pub.step.tick_after < locking / 4


def test_the_owners_menu_takes_two_buttons_for_three_seconds():
    pub = Pub("share-the-wealth", moves=["roll 1 1 3 4 5"], owner=True)
    pub.hold_together(2)
    assert (type(pub.screen), len(pub.moves)) == (PlayScreen, 1)
    pub.hold_together(3.2)
    pub.select("Shut down")
    assert ShutDown() not in pub.effects
    pub.select("Shut down")
    assert (pub.effects[-1], pub.labels, len(pub.moves)) == (ShutDown(), ("", "", ""), 1)


def test_a_machine_that_is_not_a_tray_has_no_owners_menu():
    pub = Pub()
    pub.hold_together(4)
    assert isinstance(pub.screen, IdleScreen)


def test_calibration_takes_the_buttons_and_its_throws_are_not_scored():
    pub = Pub("frozen", owner=True)
    pub.hold_together(3.2)
    pub.select("Calibrate")
    pub.send(CalibrationShown(TextScreen("Rail", "Put a die on the rail"), "Done", "No rail"))
    pub.throw(1, 3, 3, 4, 6)
    assert pub.labels == ("No rail", "Done", "Cancel")
    pub.press(HOLD, PASS)
    pub.send(CalibrationShown(None))
    pub.look()
    assert (pub.effects, pub.moves) == ([Calibrate.START, Calibrate.SKIP, Calibrate.CONFIRM], [])


@pytest.mark.parametrize(
    "leave", [lambda pub: pub.press(END_TURN), Pub.menu, lambda pub: pub.send(Tick(), 1000)]
)
def test_calibration_is_cancelled_however_it_is_left(leave):
    pub = Pub(offer_calibration=True)
    pub.answer("Calibrate")
    leave(pub)
    assert pub.effects == [Calibrate.START, Calibrate.CANCEL]


def test_the_table_can_start_straight_into_calibration():
    pub = Pub(calibrate=True)
    assert (pub.effects, pub.labels, pub.view.light) == ([Calibrate.START], ("", "", "Cancel"), True)


def test_calibration_is_offered_only_until_it_is_answered():
    pub = Pub(offer_calibration=True)
    pub.pull_plug()
    pub.answer("Later")
    pub.pull_plug()
    assert isinstance(pub.screen, IdleScreen)
