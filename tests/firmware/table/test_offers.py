"""A dice night and a phone can put a game on the display. Only a press starts it."""

from dataclasses import replace

from firmware.store.model import FIXTURE
from firmware.table.events import GameRequested, ScoreboardUrl, TableDrawn
from firmware.table.view import IdleScreen, MenuScreen, OfferScreen, PlayScreen, WinnerScreen
from tests.firmware.table.mashing import DRAWN, REQUESTED
from tests.firmware.table.pub import END_TURN, PASS, Pub

NEXT = replace(DRAWN, title="Round 1, table 3", players=("Eve", "Fay"), fixture="f2")


def played_out(pub):
    while not pub.state.over:
        pub.clear()
        pub.throw(6, 5, 4, 1 + pub.state.seat, 3)
        pub.press(END_TURN)


def test_a_free_tray_shows_its_table_even_in_the_dark_and_one_press_starts_that_game():
    pub = Pub()
    pub.wait(2 * 3600)
    pub.send(TableDrawn(DRAWN))
    assert pub.view.backlight and pub.screen == OfferScreen(DRAWN.title, "Cargo", DRAWN.players, "Rounds: 1")
    pub.throw(1, 2, 3, 4, 5)
    assert pub.step.played is None
    pub.press(PASS)
    game = pub.step.played
    assert (game.players, game.rules, game.extra[FIXTURE], pub.presses) == (
        DRAWN.players,
        DRAWN.rules,
        "f1",
        1,
    )


def test_a_press_that_was_meant_for_another_offer_starts_nothing():
    pub = Pub()
    pub.send(TableDrawn(DRAWN))
    pub.send(TableDrawn(NEXT), after=5)
    pub.press(PASS, after=0.1)
    assert pub.step.played is None


def test_the_next_table_waits_for_the_game_and_its_result_and_a_fix_is_still_in_the_menu():
    pub = Pub()
    pub.send(TableDrawn(DRAWN))
    pub.press(PASS)
    pub.send(TableDrawn(NEXT))
    assert isinstance(pub.screen, PlayScreen)
    played_out(pub)
    pub.wait(19)
    assert isinstance(pub.screen, WinnerScreen) and pub.labels[1] == "Next table"
    pub.wait(2)
    assert pub.screen.players == NEXT.players
    pub.menu("Undo")
    assert not pub.state.over and pub.step.played.extra[FIXTURE] == "f1"


def test_a_table_that_has_been_played_is_not_offered_again_by_a_board_that_has_not_heard():
    pub = Pub()
    pub.send(TableDrawn(DRAWN))
    pub.press(PASS)
    pub.pull_plug()
    pub.send(TableDrawn(DRAWN))
    played_out(pub)
    pub.answer("Play again")
    assert FIXTURE not in pub.step.played.extra
    played_out(pub)
    pub.wait(200)
    assert isinstance(pub.screen, IdleScreen)


def test_a_request_from_a_phone_is_shown_at_once_and_can_be_declined_or_left_to_run_out():
    pub = Pub()
    pub.send(ScoreboardUrl("http://tray/", "http://tray/play#CODE"))
    assert pub.screen.url == "http://tray/play#CODE"
    pub.answer("Choose game")
    for dismiss in (lambda: pub.answer("No thanks"), lambda: pub.wait(121)):
        pub.send(GameRequested(REQUESTED))
        assert pub.screen.players == REQUESTED.players
        dismiss()
        assert isinstance(pub.screen, IdleScreen) and pub.step.played is None
    pub.send(GameRequested(REQUESTED))
    pub.answer("Start")
    assert pub.state.players == REQUESTED.players and FIXTURE not in pub.step.played.extra


def test_a_phone_displaces_no_game_no_menu_and_no_table_of_a_dice_night():
    pub = Pub("cargo", rules={"rounds": "1"})
    pub.send(GameRequested(REQUESTED))
    played_out(pub)
    assert pub.labels[1] == "Play again"
    pub.menu()
    pub.send(GameRequested(REQUESTED))
    assert isinstance(pub.screen, MenuScreen)
    pub = Pub()
    pub.send(TableDrawn(DRAWN))
    pub.send(GameRequested(REQUESTED))
    assert pub.screen.players == DRAWN.players


def test_an_offer_that_the_rules_would_refuse_is_not_shown():
    pub = Pub()
    for wrong in ({"game": "gone"}, {"rules": {"gone": "1"}}, {"players": ("Ann",)}):
        pub.send(TableDrawn(replace(DRAWN, **wrong)))
        assert isinstance(pub.screen, IdleScreen)
