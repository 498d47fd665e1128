import json

import pytest

from firmware.cli import main
from games import GAMES


@pytest.fixture
def odds(capsys, tmp_path):
    def run(words):
        status = main(["odds", *words.split(), "--data", str(tmp_path)])
        out, err = capsys.readouterr()
        return err if status else out

    return run


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_game_has_figures(odds, game):
    assert json.loads(odds(f"{game.id} --json"))["game"] == game.id
    text = odds(game.id)
    assert text.startswith(game.name)
    assert ("no choices" in text) != game.has_choices


def test_house_rules_and_six_places(odds):
    assert json.loads(odds("Cargo --rule reroll=none --json"))["mean_turn"] == 3.483728


def test_a_bid_with_and_without_ones_own_dice(odds):
    assert json.loads(odds("how-many --dice 3 --bid 3 4 --json"))["good"] == round(1 / 27, 6)
    assert json.loads(odds("how-many --dice 3 --bid 3 4 --hand 1,4 --json"))["good"] == round(1 / 3, 6)
    assert json.loads(odds("how-many --players 3 --hand 11222 --json"))["good"]["2"]["5"] == 1


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("carg", "did you mean cargo?"),
        ("cargo --rule rerol=any", "did you mean reroll?"),
        ("cargo --rule reroll", "NAME=VALUE"),
        ("cargo --players 99999999999", "2 to 5 players"),
        ("cargo --hand 123", "are for how-many"),
        ("first-one-out --players 6", "up to 4 players"),
        ("how-many --dice 26", "from 2 to 25"),
        ("how-many --hand 111111", "at most 5 dice"),
        ("how-many --bid 3 1", "ones are wild"),
    ],
)
def test_bad_input_gets_one_line(odds, words, reason):
    (line,) = odds(words).splitlines()
    assert reason in line
