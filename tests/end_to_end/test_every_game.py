"""Each game to its end: rendered frames and mock pins in, the display's pixels and the store out."""

import random
from contextlib import closing
from dataclasses import replace

import pytest

from firmware.store.games import GameStore
from firmware.store.model import Source, StoredMove
from firmware.store.records import to_record
from firmware.table.view import PlayScreen, WinnerScreen
from games import GAMES, Kind, roll
from games.rules.thirteen_boxes import NAMES
from tests.firmware.rig import CameraRig, new_game

SHORT = {"share-the-wealth": {"target": 500}, "how-many": {}, "farkle": {"target": 500}, "thirteen-boxes": {}}
SHORT |= {"mexico": {"lives": 1}, "421": {"chips": 11}, "schocken": {}, "bar-dice": {}}
# No house rule shortens this game, so each of two cards starts with all but two boxes filled.
TYPED = {"thirteen-boxes": [line for box in NAMES[2:] for line in ("roll 1 2 3 4 6", f"score {box}") * 2]}
# These start one turn from their likely end, with two throws allowed.
TYPED |= {
    game: moves.split("/")
    for game, moves in {
        "421": "roll 1 2 4/roll 1 2 2/roll 5 6 6/roll 1 2 2/roll 2 3 5/keep/roll 1 2 4/stop",
        "schocken": "roll 1 1 1/stop/roll 1 2 2/roll 4 5 6/stop/roll 1 2 2/roll 2 3 5/keep/roll 1 1 1/stop",
        "bar-dice": "roll 1 1 1 1 1/stop/roll 2 3 4 5 6/roll 2 3 4 5 6/keep/roll 2 3 4 5 6/stop",
    }.items()
}
MOST_DEEDS = 80


def take_turn(rig, chance):
    """One deed of a player who looks only at the lamps and the page. Returns the dice that it put in view."""
    lit, kinds = rig.wires.lit, {option.kind for option in rig.state.options}
    if Kind.SHOW in kinds:
        shown = rig.throw()
        rig.wait(1.0)
        rig.wait(0.5)
        rig.press("end_turn")
        if not shown:  # it asks whether there are really none
            rig.press("pass")
        return [" ".join(map(str, ["show", *shown]))]
    if Kind.BID in kinds or Kind.CALL in kinds:
        rig.press("end_turn" if "end_turn" in lit else "pass")
        return []
    if "hold" in lit and chance.random() < 0.3:
        rig.press("hold")
    if "end_turn" in lit and (not rig.page["hands"]["ready"] or chance.random() < 0.3):
        rig.press("end_turn")
        return []
    return [str(roll(rig.throw()))]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game(tmp_path, game):
    chance, seen, doubts = random.Random(game), [], 0
    typed = tuple(
        StoredMove(line, Source.TYPED if "roll" in line else Source.BUTTON) for line in TYPED.get(game, ())
    )
    start = replace(new_game(game, **SHORT.get(game, {"rounds": 1})), moves=typed)
    with closing(CameraRig(tmp_path, start)) as rig:
        for _ in range(MOST_DEEDS):
            if rig.state.over:
                break
            assert isinstance(rig.screen, PlayScreen), rig.screen
            seen += take_turn(rig, chance)
            if getattr(rig.screen, "title", "") == "Not sure":  # one press accepts it, and it must be right
                doubts += 1
                rig.press("pass")
            assert [move.line for move in rig.played.moves if move.source is Source.CAMERA] == seen, (
                rig.screen
            )
            assert rig.screen.state == rig.state and rig.display_is_true
        assert isinstance(rig.screen, WinnerScreen) and doubts <= 1
        with GameStore(tmp_path) as store:
            (stored,) = store
        assert stored.over and to_record(stored.played).end == rig.screen.state
