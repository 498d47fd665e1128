"""From walking up to the tray to the winner, and all that can interrupt it."""

import pytest

from firmware.store.model import Played, Source, Status, StoredMove
from firmware.table import flow
from firmware.table.effects import Cue, Say
from firmware.table.events import CameraLost, Fault, HouseRecords, InputEnded, ScoreboardUrl, SeatsNamed, Tick
from firmware.table.preferences import Preferences, read_preferences
from firmware.table.view import IdleScreen, PlayScreen, RecordCard, SheetScreen, WinnerScreen
from games import GAMES
from tests.firmware.table.players import Players
from tests.firmware.table.pub import END_TURN, HOLD, PASS, Pub

WON = {"rules": {"target": "100"}, "moves": ["roll 1 2 3 3 6"]}


def test_a_stranger_chooses_a_game_plays_it_and_plays_again():
    pub = Pub()
    assert (type(pub.screen), pub.step.played) == (IdleScreen, None)
    pub.press(PASS)
    pub.select("Cargo")
    pub.select("3 players")
    first = pub.step.played
    assert (first.game, first.players) == ("cargo", ("Player 1", "Player 2", "Player 3"))
    Players(pub, seed=1).play()
    assert pub.step.played.status is Status.OVER
    pub.answer("Score sheet")
    assert isinstance(pub.screen, SheetScreen)
    pub.press(END_TURN, PASS)
    again = pub.step.played
    assert (again.game, again.players, again.moves) == ("cargo", ("Player 2", "Player 3", "Player 1"), ())
    assert again.extra["id"] != first.extra["id"]


@pytest.mark.parametrize("rail", [True, False])
@pytest.mark.parametrize("game", GAMES)
def test_the_record_is_what_the_players_meant(game, rail):
    pub = Pub(game, 3, rail=rail)
    players = Players(pub, seed=7)
    players.play()
    assert pub.state.over
    assert pub.state.sheet == players.state.sheet
    throws = [[line for line in moves if line.startswith("roll")] for moves in (pub.moves, players.meant)]
    assert throws[0] == throws[1]


def test_house_rules_are_set_on_the_display_and_remembered():
    pub = Pub()
    pub.press(PASS, PASS)
    pub.set_up("House rules")
    pub.select("Target")
    assert pub.screen.items[0].value == "2000"
    pub.pull_plug()
    pub.press(PASS, PASS, PASS)
    assert pub.step.played.rules == {"target": "2000"}


@pytest.mark.parametrize("game", GAMES)
def test_how_to_play_shows_every_word(game):
    pub = Pub(game)
    pub.menu("How to play")
    words = []
    for _ in range(pub.screen.pages):
        words += pub.screen.text.split()
        pub.press(PASS)
    assert words == " ".join([*GAMES[game].how_to_play, GAMES[game].credit]).split()
    assert pub.screen.title == "Menu"


def lamps(pub):
    seen = []
    for _ in range(20):
        seen.append((pub.view.green, pub.view.amber))
        pub.wait(0.25)
    assert seen[-1] == (False, False)
    return set(seen) - {(False, False)}


def test_lamps_and_piezo_mark_a_throw_a_bust_and_a_win():
    pub = Pub("share-the-wealth", rules={"target": "100"})
    pub.throw(2, 3, 3, 4, 6)
    assert lamps(pub) == {(False, True)}
    pub.throw(1, 3, 3, 4, 6)
    assert lamps(pub) == {(True, False)}
    pub.press(PASS)
    assert lamps(pub) == {(True, False), (False, True)}
    assert [effect for effect in pub.effects if isinstance(effect, Cue)] == [Cue.BUST, Cue.THROW, Cue.WIN]


def test_sound_stays_off_and_the_lamps_go_on():
    pub = Pub("frozen")
    pub.menu("Settings", "Sound")
    pub.pull_plug()
    pub.throw(1, 3, 3, 4, 6)
    assert pub.view.green
    assert not any(isinstance(effect, Cue) for effect in pub.effects)


@pytest.mark.parametrize("game", GAMES)
def test_a_power_cut_after_any_move_changes_nothing(game):
    pub = Pub(game)
    players = Players(pub, seed=2)
    for _ in range(25):
        if not players.state.over:
            players.act()
            played, state = pub.step.played, pub.state
            pub.pull_plug()
            assert (pub.step.played, pub.state) == (played, state)
    assert pub.state.sheet == players.state.sheet


def test_the_keep_on_the_rail_is_selected_again_after_a_power_cut():
    pub = Pub("share-the-wealth")
    pub.throw(1, 1, 5, 3, 4)
    pub.to_rail(1)
    pub.pull_plug()
    assert (pub.screen.choice.label, len(pub.moves)) == ("Keep 1", 1)


def test_the_clock_starts_with_the_first_throw_outlasts_a_power_cut_and_ends_the_game():
    pub = Pub("share-the-wealth", rules={"minutes": "5"})
    pub.wait(60)
    assert pub.screen.seconds_left == 300
    pub.throw(1, 2, 3, 3, 6)
    pub.wait(100, every=1)
    pub.pull_plug()
    assert pub.screen.seconds_left == 199
    pub.wait(200, every=1)
    assert (pub.moves[-1], pub.screen.seconds_left, pub.state.over) == ("time", 0, False)
    pub.press(PASS)
    assert isinstance(pub.screen, WinnerScreen)


def test_undoing_the_end_of_a_timed_game_gives_time_to_correct_it():
    pub = Pub("share-the-wealth", rules={"minutes": "5"}, moves=["roll 2 3 3 4 6"])
    pub.wait(301)
    assert pub.state.over
    pub.menu("Undo")
    pub.press(END_TURN)
    assert (pub.moves, pub.screen.seconds_left) == ([], 30)


def test_an_idle_tray_turns_its_light_off_and_changes_nothing():
    pub = Pub("share-the-wealth", **WON)
    pub.press(PASS)
    pub.wait(121)
    assert (type(pub.screen), pub.view.light) == (IdleScreen, False)
    before = pub.step
    pub.wait(3000)
    assert (pub.view, pub.step.played, pub.step.preferences) == (
        before.view,
        before.played,
        before.preferences,
    )
    pub.press(PASS)
    assert (type(pub.screen), pub.view.light) == (PlayScreen, True)


@pytest.mark.parametrize(("away", "first"), [(600, "Ann"), (1000, "Player 1")])
def test_the_next_comers_do_not_play_under_the_last_ones_names(away, first):
    pub = Pub("share-the-wealth", **WON)
    pub.press(PASS)
    pub.wait(away)
    pub.press(PASS)
    assert (pub.state.player, pub.moves) == (first, [])


@pytest.mark.parametrize(("answer", "status"), [("Carry on", Status.PLAYING), ("New game", Status.QUIT)])
def test_a_game_left_for_a_quarter_of_an_hour_is_offered_to_the_next_comer(answer, status):
    pub = Pub("frozen", moves=["roll 1 3 3 4 6"])
    pub.wait(890)
    assert (type(pub.screen), pub.view.light) == (PlayScreen, True)
    pub.wait(20)
    assert (pub.screen.title, pub.view.light) == ("Carry on or new game?", False)
    pub.throw(1, 1, 1, 1, 1)
    pub.answer(answer)
    assert (pub.step.played.status, len(pub.moves), pub.view.light) == (status, 1, True)


def test_warnings_take_turns_until_they_are_cleared():
    pub = Pub("frozen")
    pub.send(Fault("disk", "The disk is full"))
    pub.send(CameraLost("No camera"))
    seen = set()
    for _ in range(2):
        pub.wait(3)
        seen.add(pub.view.display.warning)
    assert seen == {"The disk is full", "No camera"}
    pub.send(Fault("disk"))
    pub.restart_camera()
    assert (pub.view.display.warning, pub.labels) == ("", ("", "", ""))


def test_a_camera_that_cannot_see_says_so_after_a_moment():
    pub = Pub("frozen")
    pub.look(problem="The picture is too dark")
    assert pub.view.display.warning == ""
    pub.wait(3)
    assert pub.view.display.warning == "The picture is too dark"
    pub.look()
    assert pub.view.display.warning == ""


def test_videos_one_after_another_are_four_players_throws():
    pub = Pub("first-one-out", 4, headless=True, rail=False)
    throws = [(1, 1, 2, 3, 4), (1, 2, 2, 3, 3), (2, 2, 2, 2, 4), (2, 2, 2, 3, 5)]
    for dice in throws:
        pub.dice = []
        pub.restart_camera()
        pub.throw(*dice)
    assert pub.moves == ["roll " + " ".join(map(str, dice)) for dice in throws]
    assert Say("Ann: roll 1 1 2 3 4  (2 dice to the centre)") in pub.effects


def test_headless_play_takes_the_selected_choices_but_never_a_doubtful_reading():
    pub = Pub("share-the-wealth", headless=True)
    pub.throw(1, 1, 5, 3, 4, problem="There is glare")
    pub.clear()
    assert pub.moves == []
    assert pub.step.table.referee.held_over[0].text == "There is glare."
    pub = Pub("share-the-wealth", headless=True)
    for dice in [(1, 1, 5, 3, 4), (1, 2, 3)]:
        pub.dice = []
        pub.restart_camera()
        pub.throw(*dice)
    pub.send(InputEnded())
    assert pub.moves == ["roll 1 1 3 4 5", "keep 1 1", "roll 1 2 3", "keep 1"]


@pytest.mark.parametrize(
    "played",
    [Played("skittles", ("Ann",)), Played("cargo", ("A", "B"), moves=(StoredMove("roll x", Source.CAMERA),))],
)
def test_a_stored_game_that_cannot_be_played_leaves_the_tray_idle(played):
    step = flow.start(0, seed=1, played=played)
    assert (type(step.view.display.screen), step.played) == (IdleScreen, None)
    assert "cannot be carried on" in step.effects[0].text


def test_a_phone_names_the_seats_and_undo_keeps_the_names():
    pub = Pub()
    pub.send(ScoreboardUrl("http://tray.local/?code=1"))
    pub.press(PASS)
    pub.select("Share-the-Wealth")
    pub.press(PASS)
    assert pub.screen.url == "http://tray.local/?code=1"
    pub.throw(1, 2, 3, 3, 6)
    assert pub.screen.url is None
    pub.press(HOLD)
    for refused in [("Ann",), ("Ann", "ann"), ("Ann", "")]:
        pub.send(SeatsNamed(refused))
        assert pub.step.played.players == ("Player 1", "Player 2")
    pub.send(SeatsNamed(("Zoë", "李")))
    pub.press(PASS)
    assert pub.screen.last_turn == "Zoë scored 100"
    pub.menu("Undo", "Undo", "Phones")
    pub.send(ScoreboardUrl("http://tray.local/?code=2"))
    assert (pub.step.played.players, pub.screen.url) == (("Zoë", "李"), "http://tray.local/?code=2")


def test_regulars_are_picked_with_the_buttons_before_or_during_a_game():
    pub = Pub()
    pub.send(HouseRecords(regulars=("Ann", "Bob", "Cat")))
    pub.press(PASS, PASS)
    for label in ("Rules and seats", "Who is playing?", "Seat 1", "Bob", "Seat 2"):
        pub.select(label)
    assert "Bob" not in pub.items
    pub.press(END_TURN)
    pub.select("Start the game")
    pub.menu("Players", "Player 2", "Is Cat")
    assert pub.step.played.players == ("Bob", "Cat")


def test_the_idle_display_goes_round_the_house_records():
    cards = tuple(RecordCard(title, (("Most wins", "Ann, 3"),)) for title in ("Cargo", "Frozen"))
    pub = Pub()
    pub.send(HouseRecords(records=cards))
    first = pub.screen.card
    pub.send(Tick(), 8)
    assert {first, pub.screen.card} == set(cards)


def test_preferences_of_version_1_still_open():
    stored = {
        "version": 1,
        "sound": False,
        "coach": True,
        "throw_for_house": True,
        "calibration_offered": True,
        "rules": {"cargo": {"reroll": "none"}},
    }
    assert read_preferences(stored) == Preferences(False, True, True, True, {"cargo": {"reroll": "none"}})
    assert read_preferences(stored).as_json() == stored


@pytest.mark.parametrize(
    "stored", [None, [], {"sound": "no", "rules": {"cargo": {"x": 1}, "y": {}, "frozen": 3}}]
)
def test_garbled_preferences_are_the_defaults(stored):
    assert read_preferences(stored) == Preferences()
