"""Every legal move of every registered game can be made with the three buttons alone."""

from collections import deque
from random import Random

import pytest

from firmware.table.events import CameraLost
from firmware.table.menus.dice_entry import CountEditor, KeepPicker, ThrowEditor
from firmware.table.view import Mark
from games import GAMES, Kind, Move
from tests.firmware.table.pub import END_TURN, HOLD, NAMES, PASS, Pub
from tests.games.keep_any import KeepAny
from tests.games.playing import random_record

POSITIONS = 3  # for each set of house rules, beside the one with the most choices
DEEDS = (
    *(lambda pub, button=button: pub.press(button) for button in (HOLD, PASS, END_TURN)),
    lambda pub: pub.hold(HOLD),
)


@pytest.fixture(autouse=True)
def trial_game(monkeypatch):
    monkeypatch.setitem(GAMES, KeepAny.id, KeepAny())


def positions(game):
    """Tables with no camera, at the moments of a game that have the most choices, and at others by lot."""
    rng = Random(1)
    for value in (0, -1):
        rules = {rule.name: rule.values[value] for rule in game.house_rules if not rule.sets_length}
        record = random_record(game.start(NAMES[: max(2, game.min_players)], rules), rng, 150)
        by_shape = {
            tuple(option.kind for option in state.choices): (at, state)
            for at, state in enumerate(record.states())
            if not state.over
        }
        widest, *others = sorted(by_shape.values(), key=lambda found: -len(found[1].choices))
        for at, state in (widest, *rng.sample(others, min(len(others), POSITIONS))):
            pub = Pub(game.id, len(state.players), rules=rules, moves=map(str, record.moves[:at]))
            pub.send(CameraLost("No camera"))
            yield pub


def typed_throws(pub):
    """The table after each number of dice that the editor on its display takes."""
    while isinstance(pub.step.table.top, ThrowEditor):
        if "Done" in pub.labels:
            yield pub.twin()
            if "More dice" not in pub.labels:
                return
        pub.answer("More dice" if "Done" in pub.labels else "Next die")


def tables_after_a_move(start):
    """Tries every button on every screen of the turn, and typing a throw after every selection."""
    waiting, seen = deque([start]), set()
    while waiting:
        pub = waiting.popleft()
        table = pub.step.table
        picked = table.referee.selection.picked
        place = table.pages if isinstance(table.top, KeepPicker) else (table.top, picked and picked.moves)
        if pub.moves != start.moves:
            yield pub
        elif place not in seen and not isinstance(table.top, ThrowEditor):
            seen.add(place)
            for deed in DEEDS[: 2 if isinstance(table.top, CountEditor) else None]:
                deed(other := pub.twin())
                waiting.append(other)
            if not table.pages:
                (typist := pub.twin()).menu()
                if "Type a throw" in typist.items:
                    typist.select("Type a throw")
                    for done in typed_throws(typist):
                        done.answer("Done")
                        yield done


def option_made(state, line):
    move = Move.from_text(line)
    return next(
        option
        for option in state.options
        if option.move == move
        or (option.kind is Kind.THROW and (option.move.verb, option.throws) == (move.verb, len(move.values)))
        or (option.kind is Kind.SHOW and option.move.verb == move.verb)
    )


@pytest.mark.parametrize("game", [*GAMES.values(), KeepAny()], ids=lambda game: game.id)
def test_every_legal_move_can_be_made_by_buttons(game):
    for pub in positions(game):
        state, played = pub.state, len(pub.moves)
        made = {option_made(state, after.moves[played]).key for after in tables_after_a_move(pub)}
        assert [option.label for option in state.choices if option.key not in made] == [], pub.moves


def test_hold_picks_one_of_many_keeps_die_by_die():
    pub = Pub("keep-any", moves=["roll 1 2 3 5 6"])
    for label in ("Pick dice", "Keep it", "Leave it", "Leave it", "Back", "Keep it", "Leave it", "Leave it"):
        pub.answer(label)
    assert [die.value for die in pub.screen.dice if die.mark is Mark.KEPT] == [1, 3]
    pub.throw(4, 4, 4)
    assert pub.moves[1:] == ["keep 1 3", "roll 4 4 4"]


def test_only_answers_that_lead_to_a_legal_keep_are_lit():
    pub = Pub("farkle", moves=["roll 1 2 3 3 5 6"])
    pub.hold(HOLD)
    lit = []
    for button in (PASS, PASS, PASS, PASS, HOLD, PASS):
        lit.append(pub.labels[:2])
        pub.press(button)
    assert lit == [("Keep it", "Leave it"), *[("", "Leave it")] * 3, ("Keep it", ""), ("", "Leave it")]
    assert pub.screen.choice.label == "Keep 5"


def test_a_long_press_on_hold_does_nothing_new_where_hold_reaches_every_keep():
    assert Pub("farkle", moves=["roll 1 1 2 3 3 6"]).view.display.buttons[HOLD].hold == ""


def test_keeps_of_one_size_are_all_asked_about_unless_the_game_says_which_is_better():
    pub = Pub("keep-any", moves=["roll 1 2 3 5 6"])
    pub.throw(4, 4, 4)
    assert "of 10)" in pub.screen.text


def test_a_keep_that_was_picked_in_a_game_with_a_card_is_confirmed_by_the_throw():
    pub = Pub("thirteen-boxes", moves=["roll 1 2 3 3 6"])
    pub.hold(HOLD)
    pub.press(PASS, PASS, HOLD, HOLD, PASS)
    assert (pub.view.hands.throw, pub.view.hands.rail) == (3, (3, 3))
    pub.menu("Type a throw")
    pub.type_dice(3, 4, 4)
    assert pub.moves[1:] == ["keep 3 3", "roll 3 4 4"]
