"""Setting a game up, and what the tray remembers of it."""

import pytest

from firmware.table.events import SeatsNamed
from firmware.table.view import IdleScreen, ThrowScreen, WinnerScreen
from games import GAMES, Game
from games.engine.moves import throw_option
from tests.firmware.table.pub import END_TURN, HOLD, PASS, Pub


def win(pub):
    """Share-the-Wealth to 100, by whoever is first."""
    pub.clear()
    pub.throw(1, 2, 3, 3, 6)
    pub.press(END_TURN)
    assert isinstance(pub.screen, WinnerScreen)


@pytest.fixture
def pub():
    pub = Pub("share-the-wealth", 3, rules={"target": "100"})
    win(pub)
    return pub


def test_the_list_of_games_has_a_way_back_and_browsing_it_changes_nothing(pub):
    pub.answer("Other game")
    for label in ("Cargo", "Rules and seats", "Who is playing?", "Add a seat"):
        pub.select(label)
    pub.press(*[END_TURN] * 4)
    pub.answer("Play again")
    played = pub.step.played
    assert (played.game, len(played.players), played.rules) == ("share-the-wealth", 3, {"target": "100"})


def test_end_turn_goes_back_from_every_list(pub):
    pub.answer("Other game")
    titles = []
    for label in ("Cargo", "Rules and seats", "Who is playing?"):
        titles.append(pub.screen.title)
        pub.select(label)
    for title in reversed(titles):
        pub.answer("Back")
        assert pub.screen.title == title


def test_seats_that_were_set_up_follow_to_another_game(pub):
    pub.answer("Other game")
    for label in ("Cargo", "Rules and seats", "Who is playing?", "Add a seat"):
        pub.select(label)
    pub.press(*[END_TURN] * 3)
    pub.select("Frozen")
    pub.press(PASS)
    assert pub.state.players == ("Ann", "Bob", "Cat", "Player 4")


@pytest.mark.parametrize("restart", [True, False])
@pytest.mark.parametrize(("changes", "rules"), [(1, {}), (2, {"target": "2000"})])
def test_a_changed_rule_of_the_last_game_holds_for_the_next(pub, restart, changes, rules):
    pub.answer("Other game")
    pub.select("Share-the-Wealth")
    pub.set_up("House rules")
    pub.press(*[PASS] * changes)
    if restart:
        pub.pull_plug()
    else:
        pub.wait(1000)
    assert isinstance(pub.screen, IdleScreen)
    pub.answer("Play")
    assert pub.step.played.rules == rules


def test_play_again_moves_the_start_one_seat_on_and_names_follow_their_seats(pub):
    orders = []
    for _ in range(3):
        pub.answer("Play again")
        orders.append("".join(name[0] for name in pub.state.players))
        pub.send(SeatsNamed(tuple(name.replace("Cat", "Zoë") for name in pub.state.players)))
        win(pub)
    assert orders == ["BCA", "ZAB", "ABZ"]


def test_the_house_takes_its_turn_at_starting():
    pub = Pub("share-the-wealth", house={1: "shark"}, rules={"target": "100"})
    win(pub)
    pub.answer("Play again")
    assert (pub.step.played.players, pub.step.played.house) == (("Bob", "Ann"), {0: "shark"})


def test_players_choose_who_starts():
    pub = Pub()
    pub.press(PASS, PASS)
    for label in ("Rules and seats", "Who is playing?", "Add a seat", "Who starts", "Who starts"):
        pub.select(label)
    assert pub.screen.items[pub.screen.selected].value == "Player 3"
    pub.select("Start the game")
    assert pub.state.players == ("Player 3", "Player 1", "Player 2")


def test_a_seat_can_go_back_to_a_guests_name_after_the_start_has_moved():
    pub = Pub()
    pub.press(PASS, PASS)
    for label in ("Rules and seats", "Who is playing?", "Who starts", "Start the game"):
        pub.select(label)
    pub.send(SeatsNamed(("Ann", "Player 1")))
    pub.menu("Players", "Ann", "Is Player 2")
    assert pub.state.players == ("Player 2", "Player 1")


def test_the_houses_level_is_shown_before_and_during_a_game():
    pub = Pub()
    pub.press(PASS, PASS)
    for label in ("Rules and seats", "Who is playing?", "Seat 1", "The house: Shark"):
        pub.select(label)
    assert pub.screen.items[pub.screen.selected].value == "House 1 (Shark)"
    pub.select("Start the game")
    assert (pub.screen.prompt, pub.screen.levels) == ("House 1 (Shark) is playing…", ("Shark", ""))
    pub.menu("Players")
    assert pub.screen.items[0].value == "Shark"


def test_a_game_with_no_house_rules_can_be_set_up(monkeypatch):
    class Plain(Game):
        id = name = summary = "plain"
        how_to_play = ("Throw a die.",)
        min_players, max_players = 2, 2
        first_turn = play = carry_on_without = staticmethod(lambda *_: ())

        def options(self, state):
            return (throw_option(1),)

    monkeypatch.setitem(GAMES, "plain", Plain())
    pub = Pub()
    pub.press(PASS)
    pub.select("plain")
    pub.set_up("House rules")
    assert (pub.screen.note, pub.labels[PASS]) == ("This game has none.", "")
    pub.select("Start the game")
    assert pub.screen.prompt == "Throw 1 die"


def test_a_traditional_name_stands_beside_ours_and_a_trademark_does_not():
    pub = Pub()
    pub.answer("Choose game")
    assert {"Cargo (Ship, Captain, Crew)", "How Many? (Liar's Dice)", "Thirteen Boxes"} <= set(pub.items)
    pub.select("Cargo")
    assert pub.screen.title == "Cargo (Ship, Captain, Crew)"


@pytest.mark.parametrize(("leaver", "again"), [("Ann", ("Bob", "Cat")), ("Bob", ("Cat", "Ann"))])
def test_play_again_does_not_seat_someone_who_left(leaver, again):
    pub = Pub("share-the-wealth", 3, rules={"target": "100"})
    pub.menu("Players", leaver, "Leaves the game", "Leave")
    win(pub)
    pub.answer("Play again")
    assert pub.state.players == again


def test_a_guest_takes_a_leavers_seat_if_the_game_needs_one():
    pub = Pub("cargo")
    pub.menu("Players", "Bob", "Leaves the game", "Leave")
    pub.answer("Play again")
    assert sorted(pub.state.players) == ["Ann", "Player 2"]


def test_the_winners_screen_leads_back_to_just_throwing(pub):
    pub.hold(HOLD)
    pub.clear()
    pub.throw(2, 5)
    assert isinstance(pub.screen, ThrowScreen)


def test_quick_presses_step_through_a_house_rules_values():
    pub = Pub()
    pub.press(PASS, PASS)
    pub.set_up("House rules")
    pub.wait(1)
    pub.press(PASS, PASS, PASS, after=0.12)
    assert pub.screen.items[0].value == "5000"


def test_the_clock_waits_for_the_first_throw_though_someone_leaves():
    pub = Pub("share-the-wealth", 3, rules={"minutes": "5"}, moves=["leave 2"])
    pub.wait(60)
    assert pub.screen.seconds_left == 300
