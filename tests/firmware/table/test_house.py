"""The house's seats, the coach and the test of the dice, as they are met at the table."""

import pickle
import random
import re

import pytest

from firmware.store.model import Source
from firmware.table.effects import CountFaces, Solve
from firmware.table.events import FacesCounted, SeatsNamed, Solved
from firmware.table.view import FairnessScreen, Mark, WinnerScreen
from games import GAMES
from tests.firmware.table.pub import END_TURN, HOLD, PASS, Pub

BUST = "roll 2 3 3 4 6"


class SlowPub(Pub):
    """Jobs wait until the test runs them."""

    def solve(self, effect):
        self.job = effect


def let_house_play(pub):
    for _ in range(400):
        if pub.labels[PASS] != "Faster":
            return
        pub.wait(2)
    raise AssertionError("the house never finished")


def take_a_plain_turn(pub, chance):
    if pub.labels[END_TURN] == "None?":
        pub.accept_count()
    elif pub.labels[END_TURN]:
        pub.press(END_TURN)
    elif pub.view.hands.throw:
        pub.clear(seen=False)
        pub.place(*pub.view.hands.rail, *pub.view.hands.held)
        pub.throw(*chance.choices(range(1, 7), k=pub.view.hands.throw))
    else:
        pub.press(PASS, after=1.1)


@pytest.mark.parametrize("game", GAMES)
def test_the_house_plays_its_seat_to_the_end_of_every_game(game):
    pub, chance = Pub(game, house={1: "regular"}), random.Random(4)
    while not pub.state.over:
        take_a_plain_turn(pub, chance)
        let_house_play(pub)
    assert isinstance(pub.screen, WinnerScreen)
    for state, move in zip(pub.step.table.match.states, pub.step.played.moves, strict=False):
        assert (move.source is Source.HOUSE) == (state.seat == 1) or move.line.startswith("show")


def test_a_lone_player_is_offered_the_house():
    pub = Pub()
    pub.press(PASS)
    pub.select("Cargo")
    pub.press(HOLD, PASS)
    assert (pub.step.played.players, pub.step.played.house) == (("Player 1", "House 2"), {1: "regular"})
    pub.send(SeatsNamed(("Ann", "Bob")))
    assert pub.step.played.players == ("Ann", "House 2")


def test_any_seat_but_the_last_persons_can_be_the_house_at_any_level():
    pub = Pub()
    pub.press(PASS, PASS)
    for label in ("Rules and seats", "Who is playing?", "Seat 1", "The house: Shark", "Seat 2"):
        pub.select(label)
    assert pub.items == ["Player 2"]
    pub.press(END_TURN)
    pub.select("Start the game")
    assert pub.step.played.house == {0: "shark"}


def test_the_house_is_slow_enough_to_follow_unless_it_is_hurried():
    pub = Pub("plus-minus", house={0: "novice"})
    pub.wait(0.5)
    pub.throw(1, 2, 3, 4, 5, seen=False)
    assert pub.moves == []
    pub.look()
    assert [move.source for move in pub.step.played.moves] == [Source.HOUSE]
    pub.press(PASS)
    assert len(pub.moves) == 2
    pub.menu()
    pub.wait(60)
    assert len(pub.moves) == 2


def test_neither_undo_nor_a_power_cut_gets_the_house_other_dice():
    pub = Pub("share-the-wealth", house={1: "shark"})
    pub.throw(2, 3, 3, 4, 6)
    let_house_play(pub)
    first = pub.moves
    pub.menu("Undo")
    assert pub.moves == []
    pub.press(END_TURN)
    pub.throw(2, 3, 3, 4, 6)
    pub.wait(2)
    pub.pull_plug()
    let_house_play(pub)
    assert pub.moves == first


def test_the_houses_dice_are_fair():
    pub = Pub("frozen", house={0: "novice", 1: "novice"}, rules={"rounds": "40"})
    while not pub.state.over:
        pub.wait(2)
    dice = [die for line in pub.moves for die in line.split()[1:]]
    expected = len(dice) / 6
    assert sum((dice.count(face) - expected) ** 2 / expected for face in "123456") < 15.1  # chi-squared, 1%


def test_a_person_can_throw_real_dice_for_the_house():
    pub = Pub("share-the-wealth", house={1: "regular"}, moves=[BUST], preferences={"throw_for_house": True})
    pub.wait(10)
    assert (pub.screen.prompt, len(pub.moves)) == ("Throw 5 dice for the house", 1)
    pub.throw(1, 2, 3, 3, 6)
    let_house_play(pub)
    assert (pub.moves[2:], pub.screen.prompt, pub.labels) == (
        ["keep 1"],
        "Throw 4 dice for the house",
        ("",) * 3,
    )


def test_a_full_set_is_not_taken_for_the_houses_throw():
    pub = Pub("cargo", house={1: "regular"}, moves=["roll 2 3 4 5 6"])
    pub.throw(1, 1, 1, 1, 1)
    assert "The house is next" in pub.screen.prompt
    pub.press(END_TURN)
    assert pub.moves[1:] == ["stop"]


def test_the_house_shows_its_dice_on_a_count():
    pub = Pub("how-many", 3, house={1: "regular", 2: "novice"}, moves=["bid 1 2", "bid 2 2", "bid 3 2"])
    assert (pub.screen.dice, pub.view.hands.cups) == ((), (5, 0, 0))
    pub.press(END_TURN)
    shown = [die.value for die in pub.screen.dice if die.mark is Mark.HELD]
    assert shown and set(shown) <= {1, 2}
    pub.place(2)
    pub.wait(1)
    pub.press(END_TURN)
    assert pub.moves[-1] == "show " + " ".join(map(str, sorted([2, *shown])))


def test_the_house_waits_for_its_thought_and_plays_on_if_that_fails():
    pub = SlowPub("share-the-wealth", house={0: "shark"}, moves=["roll 1 1 3 4 5"])
    pub.wait(30)
    assert len(pub.moves) == 1
    assert pickle.loads(pickle.dumps(pub.job.job))() in pub.state.options
    pub.send(Solved(pub.job.key, None))
    assert pub.moves[1] == "keep 1 1 5"


def test_the_house_says_so_when_its_odds_take_long():
    pub = SlowPub("share-the-wealth", house={0: "shark"}, moves=["roll 1 1 3 4 5"])
    assert pub.screen.prompt == "Ann (Shark) is playing…"
    pub.wait(2)
    assert ("working out the odds" in pub.screen.prompt, pub.labels[PASS]) == (True, "")


def test_the_houses_odds_are_begun_while_a_person_has_the_first_turn():
    pub = SlowPub("share-the-wealth", house={1: "shark"})
    pub.throw(1, 1, 3, 4, 5)
    assert sum(isinstance(effect, Solve) for effect in pub.effects) == 1
    assert pickle.loads(pickle.dumps(pub.job.job)).args[-1].game.id == "share-the-wealth"


def test_the_coach_says_so_when_it_is_slow():
    pub = SlowPub("share-the-wealth", moves=["roll 1 1 3 4 5"], preferences={"coach": True})
    pub.wait(2)
    assert pub.screen.choice.advice == "coach is thinking"


def test_the_coach_offers_no_throw_after_a_play_that_ends_the_turn():
    moves = ["roll 3 3 3 3 3 3 3 4 5 6", "long 3 3 3 3 3 3 3 4", "keep", "roll 1 2"]
    pub = Pub("crunch-time-qb", moves=moves, preferences={"coach": True})
    assert (pub.screen.choice.label, pub.screen.prompt) == ("Short pass +2", "That ends the turn")


def test_the_coach_is_off_until_it_is_turned_on_and_marks_the_game():
    pub = Pub("share-the-wealth", moves=["roll 1 1 3 4 5"])
    assert (pub.screen.choice.advice, pub.step.played.coached, pub.effects) == ("", False, [])
    pub.menu("Settings", "Coach")
    pub.press(END_TURN, END_TURN)
    assert re.fullmatch(r"Throw 2: average \d+\. Bank: average \d+", pub.screen.prompt)
    assert re.fullmatch(r"Best: average \d+, bust 44%", pub.screen.choice.advice)
    best = []
    for _ in range(3):
        best.append(pub.screen.choice.best)
        pub.press(HOLD)
    assert (best.count(True), pub.step.played.coached) == (1, True)


def test_a_throw_does_not_wait_for_the_coach_and_late_advice_is_dropped():
    pub = SlowPub("share-the-wealth", preferences={"coach": True})
    pub.throw(1, 1, 3, 4, 5)
    late = pub.job
    pub.pick_up(3, 4)
    pub.throw(1, 2)
    pub.send(Solved(late.key, late.job()))
    assert (len(pub.moves), pub.screen.choice.advice) == (3, "")
    assert sum(isinstance(effect, Solve) for effect in pub.effects) == 2


def test_the_coach_does_not_mark_a_game_that_has_no_choices():
    pub = Pub("frozen", preferences={"coach": True})
    pub.throw(1, 3, 3, 4, 6)
    assert not pub.step.played.coached


def test_the_menu_judges_all_throws_so_far():
    pub = Pub()
    pub.menu("Are the dice fair?", "All throws so far")
    assert pub.effects == [CountFaces()]
    pub.send(FacesCounted((100, 100, 100, 100, 100, 250)))
    assert (pub.screen.title, pub.screen.bars[5].share) == ("These dice look unfair", pytest.approx(1 / 3))
    pub.answer("Explain")
    words = pub.screen.text
    pub.press(PASS)
    assert "the set as a whole" in words + getattr(pub.screen, "text", "")


@pytest.mark.parametrize(("test", "sixes"), [("Test a set", 3 / 4), ("Test one die", 1)])
def test_dice_thrown_for_a_test_count_there_and_not_in_the_game(test, sixes):
    pub = Pub("frozen")
    pub.menu("Are the dice fair?", test)
    pub.throw(6, problem="There is glare")
    pub.look()
    pub.place(2)
    pub.clear()
    pub.throw(6, 6, 1)
    assert isinstance(pub.screen, FairnessScreen)
    assert pub.screen.bars[5].share == sixes
    pub.throw(1, 1)
    pub.press(END_TURN, END_TURN, END_TURN)
    assert (pub.moves, pub.view.amber) == ([], False)
