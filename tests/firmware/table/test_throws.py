"""What counts as a throw, row by row, in every game that is thrown in the tray."""

from dataclasses import replace

import pytest

from firmware.table.effects import Cue, HoldPicture, SavePicture
from firmware.table.view import Mark, ScreenTone
from games import GAMES, Kind
from tests.firmware.table.pub import END_TURN, HOLD, PASS, Pub
from tests.firmware.table.stories import STORIES, roll
from vision.scene import Arrival, Doubt, Zone


class Story(Pub):
    def __init__(self, game, rail):
        super().__init__(game, rail=rail)
        self.first, self.kept, self.second, between = STORIES[game]
        self.whole = [roll(self.first), *between, roll(self.second)]

    def throw_first(self):
        self.throw(*self.first)
        assert self.moves == self.whole[:1]

    def get_ready(self):
        self.throw_first()
        if self.rail:
            self.to_rail(*self.kept)
        rest = self.felt
        for die in () if self.rail else self.kept:
            rest.remove(die)
        self.pick_up(*rest)


@pytest.fixture(params=[(game, rail) for game in STORIES for rail in (True, False)], ids=str)
def pub(request):
    return Story(*request.param)


def test_every_game_that_is_thrown_has_a_story():
    thrown = {game.id for game in GAMES.values() if game.start(["A", "B"]).options[0].kind is Kind.THROW}
    assert thrown == set(STORIES)


def test_the_dice_that_stay_are_the_keep_and_those_that_arrive_are_the_throw(pub):
    pub.get_ready()
    assert pub.moves == pub.whole[:1]
    pub.throw(*pub.second)
    assert (pub.moves, pub.presses) == (pub.whole, 0)


def test_the_tray_need_not_rest_between_picking_up_and_throwing(pub):
    pub.throw_first()
    pub.clear(seen=False)
    for die in pub.kept:
        pub.add(die, Arrival.PLACED, Zone.RAIL if pub.rail else Zone.FELT)
    pub.throw(*pub.second)
    assert pub.moves == pub.whole


def test_dice_left_lying_are_no_throw_even_if_they_are_as_many(pub):
    pub.throw_first()
    (pub.to_rail if pub.rail else pub.pick_up)(*pub.kept)
    assert len(pub.felt) == len(pub.second)
    assert (pub.moves, pub.question, pub.view.amber) == (pub.whole[:1], None, False)


def test_sliding_turning_and_bumping_are_no_throw(pub):
    pub.throw_first()
    pub.slide(*pub.first)
    pub.bump()
    pub.pick_up(3, seen=False)
    pub.place(4)
    assert (pub.moves, pub.question) == (pub.whole[:1], None)


def test_the_keep_outlasts_a_bump(pub):
    pub.get_ready()
    pub.bump()
    pub.throw(*pub.second)
    assert pub.moves == pub.whole


def test_dice_that_come_back_or_are_set_down_are_no_throw(pub):
    pub.place(*pub.first)
    pub.to_rail(*pub.first)
    pub.to_felt(*pub.first)
    assert (pub.moves, pub.question) == ([], None)


def test_dice_lying_there_at_the_start_are_ignored(pub):
    pub.add(1, Arrival.STAYED)
    pub.add(5, Arrival.STAYED, Zone.RAIL)
    pub.restart_camera()
    pub.throw_first()
    pub.pick_up(*pub.first, seen=False)
    pub.place(*pub.kept)
    pub.throw(*pub.second)
    assert pub.moves == pub.whole


def test_the_same_values_again_are_a_throw_if_they_tumbled():
    pub = Pub("frozen")
    pub.throw(1, 3, 3, 4, 6)
    pub.clear(seen=False)
    pub.throw(1, 3, 3, 4, 6)
    assert pub.moves == ["roll 1 3 3 4 6"] * 2


@pytest.mark.parametrize(("answer", "throws"), [("Count it", 2), ("Ignore", 1)])
def test_the_same_values_again_are_asked_about_if_they_were_not_seen_to_tumble(answer, throws):
    pub = Pub("frozen")
    pub.throw(1, 3, 3, 4, 6)
    pub.clear(seen=False)
    pub.throw(1, 3, 3, 4, 6, arrival=Arrival.UNKNOWN)
    assert (pub.question, len(pub.moves)) == ("Was that a throw?", 1)
    pub.answer(answer)
    pub.look()
    assert (pub.moves, pub.question) == (["roll 1 3 3 4 6"] * throws, None)


def test_a_throw_that_the_camera_could_not_call_takes_one_press(pub):
    pub.get_ready()
    pub.throw(*pub.second, arrival=Arrival.UNKNOWN)
    assert pub.question == "Was that a throw?"
    pub.press(PASS)
    assert pub.moves == pub.whole


def test_a_late_die_is_waited_for(pub):
    pub.get_ready()
    pub.throw(*pub.second[1:])
    count = len(pub.second)
    assert f"{count - 1} of {count} dice" in (pub.question or pub.screen.prompt)
    assert (pub.moves, pub.view.amber) == (pub.whole[:1], True)
    pub.throw(pub.second[0])
    assert (pub.moves, pub.presses, pub.view.amber) == (pub.whole, 0, False)


def test_a_short_throw_may_be_picked_up_and_made_again(pub):
    pub.throw(*pub.first[1:])
    pub.clear()
    pub.throw_first()


def test_too_many_dice_are_refused_and_may_be_thrown_again(pub):
    pub.throw(*pub.first, 3)
    assert pub.screen.prompt == f"Too many dice. Throw {len(pub.first)}, not {len(pub.first) + 1}."
    assert (pub.screen.tone, pub.effects.count(Cue.DOUBT)) == (ScreenTone.DOUBT, 1)
    pub.pick_up(3)
    assert (pub.moves, pub.question) == ([], "Score these?")
    pub.clear()
    pub.throw_first()


def test_a_die_that_was_dropped_in_earlier_is_left_out_with_one_press(pub):
    pub.throw(6)
    pub.throw(*pub.first)
    assert (pub.moves, pub.question) == ([], "Too many dice")
    pub.press(PASS)
    assert pub.moves == pub.whole[:1]


def test_a_snatched_throw_is_not_silently_replaced(pub):
    pub.look(missed_throw=True)
    assert pub.question == "Missed a throw"
    pub.throw(*pub.first)
    assert pub.moves == []
    pub.answer("Count this")
    assert pub.moves == pub.whole[:1]


def test_a_snatched_throw_can_be_typed_and_the_next_then_counts(pub):
    pub.look(missed_throw=True)
    pub.place(*pub.kept)
    pub.throw(*pub.second)
    pub.answer("Type it")
    pub.type_dice(*pub.first)
    assert pub.moves == pub.whole


def throw_with_doubt(pub, dice, doubt):
    pub.add(dice[0], Arrival.THROWN, doubt=doubt, confidence=0.6, runners_up=(4, 6))
    pub.throw(*dice[1:], problem=f"A die is {doubt}")


def test_a_cocked_die_is_marked_and_thrown_again(pub):
    throw_with_doubt(pub, (6, *pub.first[1:]), Doubt.COCKED)
    assert [die.value for die in pub.screen.dice if die.mark is Mark.DOUBT] == [6]
    assert "A die is cocked. Throw it again" in pub.screen.text
    pub.dice.pop(0)
    pub.look()
    assert pub.moves == []
    pub.throw(pub.first[0])
    assert (pub.moves, pub.presses) == (pub.whole[:1], 0)


@pytest.mark.parametrize("same_face", [True, False])
def test_a_cocked_die_that_is_tipped_flat_counts_only_with_a_press(pub, same_face):
    throw_with_doubt(pub, pub.first if same_face else (6, *pub.first[1:]), Doubt.COCKED)
    pub.dice.pop(0)
    pub.place(pub.first[0])
    assert pub.moves == []
    pub.press(PASS)
    assert pub.moves == pub.whole[:1]


def test_one_press_accepts_an_unsure_reading_once(pub):
    throw_with_doubt(pub, pub.first, Doubt.UNCLEAR)
    assert (pub.moves, pub.view.amber) == ([], True)
    pub.press(PASS)
    pub.look(problem="A die is hard to read")
    pub.look()
    assert (pub.moves, pub.question) == (pub.whole[:1], None)


def test_an_unsure_reading_is_scored_when_it_turns_sure_and_a_late_press_does_no_harm():
    pub = Pub("share-the-wealth")
    throw_with_doubt(pub, (3, 1, 2, 2, 6), Doubt.UNCLEAR)
    pub.dice[0] = replace(pub.dice[0], value=5, doubt=None)
    pub.look()
    pub.press(PASS, after=0.2)
    assert pub.moves == ["roll 1 2 2 5 6"]


def test_a_doubtful_die_is_fixed_before_it_is_scored_and_its_picture_kept():
    pub = Pub("plus-minus")
    throw_with_doubt(pub, (5, 1, 2, 3, 3), Doubt.UNCLEAR)
    pub.press(HOLD, PASS)
    assert pub.moves == ["roll 1 2 3 3 4"]
    pictures = [effect for effect in pub.effects if isinstance(effect, HoldPicture | SavePicture)]
    assert pictures == [HoldPicture(1), SavePicture((1, 2, 3, 3, 5), (1, 2, 3, 3, 4))]


def test_a_question_outlives_its_dice(pub):
    pub.throw(*pub.first, problem="There is glare")
    pub.clear(seen=False)
    pub.place(*pub.kept)
    pub.throw(*pub.second)
    assert (pub.moves, pub.question) == ([], "Did this count?")
    assert tuple(die.value for die in pub.screen.dice) == pub.first
    pub.press(PASS)
    assert pub.moves == pub.whole


def test_throwing_on_around_a_doubtful_die_does_not_merge_two_throws():
    pub = Pub("share-the-wealth")
    throw_with_doubt(pub, (1, 2, 3, 3, 6), Doubt.UNCLEAR)
    pub.pick_up(2, 3, 3, 6, problem="A die is hard to read")
    pub.dice[0] = replace(pub.dice[0], arrival=Arrival.STAYED)
    pub.throw(2, 2, 4, 5)
    assert (pub.moves, pub.question) == ([], "Did this count?")
    pub.press(PASS)
    assert pub.moves == ["roll 1 2 3 3 6", "keep 1", "roll 2 2 4 5"]


def test_a_doubtful_die_stays_doubtful_when_a_late_die_joins_it():
    pub = Pub("cargo")
    throw_with_doubt(pub, (1, 2, 3, 3), Doubt.COCKED)
    pub.dice = [replace(die, arrival=Arrival.STAYED) for die in pub.dice]
    pub.throw(6)
    assert (pub.moves, pub.screen.text) == ([], "A die is cocked. Throw it again.")


def test_dice_under_a_hand_are_waited_for(pub):
    pub.throw(*pub.first[1:])
    covered = pub.dice.pop()
    pub.look(problem="A hand is in the way")
    pub.dice.append(covered)
    pub.throw(pub.first[0])
    assert (pub.moves, pub.presses) == (pub.whole[:1], 0)


@pytest.mark.parametrize("game", [game for game, story in STORIES.items() if story[1]])
@pytest.mark.parametrize("noticed", [True, False])
def test_a_knocked_die_keeps_its_value(game, noticed):
    pub = Story(game, rail=False)
    pub.get_ready()
    pub.knock(pub.kept[0], to=6, noticed=noticed)
    pub.throw(*pub.second)
    if not noticed:
        assert (pub.moves, pub.question) == (pub.whole[:1], "Was a die knocked?")
        while not pub.screen.text.splitlines()[-1].startswith("The 6 was a kept"):
            pub.press(HOLD)
        pub.press(PASS)
    assert pub.moves == pub.whole
    assert pub.kept[0] in pub.step.table.referee.tray.remains


def test_a_count_takes_dice_however_they_arrive_but_not_those_left_from_before():
    pub = Pub("how-many", 5)
    pub.place(2)
    pub.press(PASS)
    pub.place(1)
    pub.press(END_TURN)
    pub.throw(*[2] * 12)
    pub.place(*[1] * 11, 5)
    assert pub.screen.outcome == "24 so far"
    pub.wait(1)
    pub.press(END_TURN)
    assert pub.moves == ["bid 6 2", "count", "show" + " 1" * 12 + " 2" * 12]


def test_a_die_left_in_the_middle_stays_out_of_the_count_after_a_power_cut():
    pub = Pub("how-many", moves=["bid 2 4"])
    pub.place(4)
    pub.pull_plug()
    pub.press(END_TURN)
    assert pub.screen.outcome == "0 so far"


def test_dice_in_the_tray_mean_nothing_while_the_bidding_is_on():
    pub = Pub("how-many")
    pub.throw(1, 2, 3, 4, 5, missed_throw=True)
    assert (pub.moves, pub.question, pub.view.amber) == ([], None, False)
