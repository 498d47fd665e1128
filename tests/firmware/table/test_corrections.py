import pytest

from firmware.store.model import Source, Status
from firmware.table.effects import HoldPicture, SavePicture
from firmware.table.events import CameraLost
from firmware.table.view import IdleScreen, Mark, PlayScreen, WinnerScreen
from games import GAMES
from tests.firmware.table.players import Players
from tests.firmware.table.pub import END_TURN, HOLD, PASS, Pub
from vision.scene import Arrival


def short(game):
    rules = {rule.name for rule in GAMES[game].house_rules}
    return {"rounds": "1"} if "rounds" in rules else {"target": "1000"} if "target" in rules else {}


@pytest.mark.parametrize("game", GAMES)
def test_a_finished_game_can_be_undone_to_its_start_and_redone(game):
    pub = Pub(game, rules=short(game))
    Players(pub, seed=3).play()
    whole = pub.step.played
    pub.menu()
    undos = 0
    while pub.moves:
        pub.select("Undo")
        undos += 1
        assert pub.step.played.status is Status.PLAYING
    for _ in range(undos):
        pub.select("Redo")
    assert pub.step.played == whole
    assert isinstance(pub.screen, WinnerScreen)


def test_after_an_undo_the_dice_lying_there_are_not_scored_again():
    pub = Pub("plus-minus")
    pub.throw(1, 2, 3, 4, 5)
    pub.menu()
    assert pub.screen.note == "Takes back: Ann threw 1 2 3 4 5"
    pub.press(PASS, END_TURN)
    pub.look()
    pub.bump()
    assert (pub.moves, pub.screen.prompt) == ([], "Throw 5 dice")
    pub.clear()
    pub.throw(2, 2, 2, 2, 2)
    assert pub.moves == ["roll 2 2 2 2 2"]


def test_undoing_a_bank_opens_the_keep_again_as_the_rail_has_it():
    pub = Pub("share-the-wealth")
    pub.throw(1, 1, 5, 3, 4)
    pub.to_rail(1)
    pub.press(PASS)
    pub.menu("Undo")
    pub.press(END_TURN)
    assert (len(pub.moves), pub.screen.choice.label) == (1, "Keep 1")


def test_a_misread_die_is_fixed_least_sure_and_likeliest_first():
    pub = Pub("share-the-wealth")
    pub.add(4, Arrival.THROWN, confidence=0.9, runners_up=(5, 2))
    pub.throw(2, 3, 3, 6)
    assert pub.screen.outcome == "Ann: Bust: no 1 or 5"
    pub.throw(6)
    pub.pick_up(6)
    assert [effect for effect in pub.effects if isinstance(effect, HoldPicture)] == [HoldPicture(1)]
    pub.menu("Fix a die")
    assert [die.value for die in pub.screen.dice if die.mark is Mark.CURSOR] == [4]
    pub.press(PASS, PASS)
    assert (pub.moves, pub.state.player) == (["roll 2 3 3 5 6"], "Ann")
    assert pub.step.played.moves[0].source is Source.FIXED
    assert SavePicture((2, 3, 3, 4, 6), (2, 3, 3, 5, 6)) in pub.effects
    pub.to_rail(4)
    pub.clear_felt()
    pub.throw(1, 2, 3, 3)
    assert pub.moves[1:] == ["keep 5", "roll 1 2 3 3"]


def test_a_fix_that_makes_a_waiting_throw_legal_scores_it_as_it_lies():
    pub = Pub("frozen")
    pub.throw(1, 3, 3, 4, 6)
    pub.pick_up(3, 3, 4, 6)
    pub.throw(3, 3, 4, 4)
    pub.menu("Fix a die")
    pub.press(PASS, PASS)
    assert pub.moves == ["roll 2 3 3 4 6", "roll 3 3 4 4"]


def test_the_throw_that_ended_the_game_can_be_fixed():
    pub = Pub("plus-minus", 1, rules={"rounds": "1"}, moves=["roll 1 1 1 6 6", "roll 1 1 1", "roll 6 6"])
    pub.throw(2)
    pub.menu("Fix a die")
    pub.press(PASS, PASS)
    assert (pub.screen.state.scores, pub.step.played.status) == ((16,), Status.OVER)


def test_a_die_that_the_camera_overlooks_is_typed_after_those_that_it_saw():
    pub = Pub("plus-minus")
    pub.throw(6, 2, 4, 4)
    pub.answer("Type throw")
    pub.press(*[PASS] * 4, HOLD, PASS)
    pub.look()
    assert (pub.moves, pub.view.amber) == (["roll 1 2 4 4 6"], False)


def test_a_typed_throw_confirms_the_selected_keep_and_can_be_stepped_back():
    pub = Pub("share-the-wealth", moves=["roll 1 1 3 4 5"])
    pub.menu("Type a throw")
    pub.press(HOLD, PASS, END_TURN, HOLD, PASS, HOLD, HOLD, PASS)
    assert pub.moves[1:] == ["keep 1 1 5", "roll 3 5"]
    assert pub.step.played.moves[-1].source is Source.TYPED


@pytest.mark.parametrize(
    ("presses", "line"), [((PASS,), "roll 1 1 1"), ((END_TURN, PASS, PASS), "roll 1 1 1 1 1")]
)
def test_either_number_of_passed_dice_can_be_typed(presses, line):
    pub = Pub("share-the-wealth", rules={"must-take": "no"}, moves=["roll 1 1 3 4 6", "keep 1 1", "bank"])
    pub.menu("Type a throw")
    pub.press(PASS, PASS, *presses)
    assert pub.moves[-1] == line


@pytest.mark.parametrize("game", GAMES)
def test_every_game_can_be_finished_with_no_camera(game):
    pub = Pub(game, rules=short(game))
    pub.send(CameraLost("No camera: check its cable"))
    assert pub.view.display.warning == "No camera: check its cable"
    throws = 0
    for _ in range(200):
        if pub.state.over:
            break
        if "Type count" in pub.labels:
            pub.press(HOLD, PASS)
        elif pub.labels[END_TURN]:
            pub.press(END_TURN)
        elif pub.labels[PASS] == "Type throw":
            pub.press(PASS)
            throws += 1
            pub.type_dice(*[(1, 5, 1, 2)[throws % 4]] * len(pub.screen.dice))
        else:
            pub.press(PASS)
    assert isinstance(pub.screen, WinnerScreen)
    assert pub.step.played.typed


@pytest.mark.parametrize(("dice", "turn"), [((2, 3, 5), "Bob"), ((2, 3, 4), "Cat")])
def test_a_throw_can_be_given_to_the_player_who_was_passed_the_dice(dice, turn):
    pub = Pub("share-the-wealth", 3)
    pub.throw(1, 1, 3, 4, 6)
    pub.pick_up(3, 4, 6)
    pub.throw(*dice)
    pub.menu()
    assert pub.items[0] == "That was Bob's throw"
    pub.press(PASS)
    assert (pub.moves[1:3], pub.state.scores, pub.state.player) == (["keep 1 1", "bank"], (200, 0, 0), turn)
    assert isinstance(pub.screen, PlayScreen)


def test_someone_leaves_and_the_others_play_on():
    pub = Pub("cargo", 3)
    pub.menu("Players", "Ann", "Leaves the game", "Leave")
    assert (pub.moves, pub.state.player, pub.screen.outcome) == (["leave 0"], "Bob", "Ann left the game")
    pub.menu("Undo")
    assert pub.moves == []


def test_quitting_asks_first_and_can_be_taken_back():
    pub = Pub("frozen", moves=["roll 1 3 3 4 6"])
    pub.menu("Quit")
    pub.press(PASS, PASS, HOLD, PASS)
    assert isinstance(pub.screen, IdleScreen)
    assert pub.step.played.status is Status.QUIT
    pub.pull_plug()
    pub.menu("Back to the last game")
    assert (pub.step.played.status, pub.screen.state.scores) == (Status.PLAYING, (17, 0))


def test_a_throw_closes_the_score_sheet_but_waits_for_an_editor():
    pub = Pub("frozen")
    pub.menu("Score sheet")
    pub.throw(1, 3, 3, 4, 6)
    assert (len(pub.moves), type(pub.screen)) == (1, PlayScreen)
    pub.menu("Fix a die")
    pub.clear()
    pub.throw(3, 3, 3, 4, 6)
    assert len(pub.moves) == 1
    pub.press(END_TURN, END_TURN)
    assert len(pub.moves) == 2


AFTER_TYPING = {
    "nothing": lambda pub: None,
    "a bump": Pub.bump,
    "a restart": Pub.pull_plug,
    "some are picked up": lambda pub: pub.pick_up(*pub.felt[1:]),
    "undo and redo": lambda pub: (pub.menu("Undo", "Redo"), pub.press(END_TURN)),
}


@pytest.mark.parametrize("then", AFTER_TYPING.values(), ids=AFTER_TYPING)
def test_a_throw_that_is_typed_after_an_undo_takes_no_keep_from_the_undone_dice(then):
    pub = Pub("share-the-wealth")
    pub.throw(1, 3, 6, 6, 6)
    pub.menu("Undo", "Type a throw")
    pub.type_dice(1, 1, 1, 5, 5)
    then(pub)
    pub.press(END_TURN)
    assert pub.state.scores == (1100, 0)


@pytest.mark.parametrize("then", AFTER_TYPING.values(), ids=AFTER_TYPING)
@pytest.mark.parametrize("felt", [(), (2, 3, 4, 4)])
def test_a_typed_throw_takes_no_keep_from_the_last_turns_dice(felt, then):
    pub = Pub("farkle", rules={"opening": "0"})
    pub.throw(1, 2, 3, 4, 4, 5)
    pub.to_rail(1, 5)
    pub.press(END_TURN)
    pub.pick_up(*set(pub.felt) - set(felt))
    pub.menu("Type a throw")
    pub.type_dice(1, 1, 1, 5, 5, 5)
    then(pub)
    pub.press(END_TURN)
    assert pub.state.scores == (150, 2500)


def test_an_undone_bank_takes_no_keep_from_the_next_players_dice():
    pub = Pub("farkle", moves=["roll 1 1 1 5 5 5", "keep 1 1 1 5 5 5", "bank"])
    pub.throw(1, 2, 3, 3, 4, 6)
    pub.menu("Undo", "Undo")
    pub.press(END_TURN)
    pub.look()
    assert pub.labels[END_TURN] == "Bank 2,500"


def test_dice_that_show_all_of_a_typed_throw_can_be_kept_by_hand():
    pub = Pub("share-the-wealth")
    pub.place(1, 1, 1, 5, 5)
    pub.menu("Type a throw")
    pub.type_dice(1, 1, 1, 5, 5)
    pub.to_rail(1, 1, 1)
    assert pub.screen.choice.label == "Keep 1 1 1"
