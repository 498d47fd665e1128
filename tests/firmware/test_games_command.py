import json
import sqlite3
from dataclasses import replace
from pathlib import Path

import pytest

from firmware.cli import main
from firmware.store.games import GameStore
from firmware.store.model import Played, Source, Status, StoredMove
from games.records import read_record_file


def played(*lines, source=Source.CAMERA, **facts):
    moves = tuple(StoredMove(line, source) for line in lines)
    return Played("plus-minus", ("Zoë",), {"rounds": "1"}, moves, **facts)


WON = played("roll 1 2 3 5 6", "roll 2 3 4", "roll 1 4", "roll 3", status=Status.OVER)


@pytest.fixture
def games(tmp_path, capsys):
    def run(*words, stored=()):
        if stored:
            with GameStore(tmp_path) as store:
                store.add_all((game, 1e9) for game in stored)
        status = main(["games", "--data", str(tmp_path), *words])
        return status, *capsys.readouterr()

    return run


def test_the_list_gives_the_latest_games_with_their_scores(games):
    _, out, err = games(stored=[played()] * 20 + [WON])
    assert [line.split()[0] for line in out.splitlines()] == [str(number) for number in range(2, 22)]
    assert out.splitlines()[-1].endswith("Plus-Minus        finished    Zoë 10 (won)")
    assert "20 of 21" in err
    assert len(games("--all")[1].splitlines()) == 21


def test_json_has_an_object_a_game(games):
    first, second = map(json.loads, games("--json", stored=[WON, played()])[1].splitlines())
    assert (first["scores"], first["winners"], first["status"]) == ({"Zoë": 10}, ["Zoë"], "over")
    assert (second["number"], second["winners"], second["rules"]) == (2, [], {"rounds": "1"})


def test_an_exported_game_replays_to_the_same_score(games, tmp_path):
    games("--export", str(tmp_path / "a night"), stored=[WON])
    path = tmp_path / "a night" / "0001-plus-minus.dice"
    assert read_record_file(path).end.scores == (10,)
    assert games("1")[1] == path.read_text(encoding="utf-8")


def test_a_garbled_game_does_not_hide_the_others(games):
    status, out, err = games(stored=[played("roll 9"), WON])
    assert (status, len(out.splitlines())) == (1, 1)
    assert "game 1 is garbled" in err


@pytest.mark.parametrize("number", ["2", "0", "9" * 30])
def test_an_unknown_number_is_told_the_known_ones(games, number):
    status, _, err = games(number, stored=[WON])
    assert status == 1
    assert "from 1 to 1" in err


def test_games_can_be_rescued_from_a_folder_that_cannot_be_written(games, tmp_path, monkeypatch):
    games(stored=[WON])
    connect = sqlite3.connect
    # Permissions do not stop root, so SQLite is sent where it can make no file.
    monkeypatch.setattr(
        sqlite3,
        "connect",
        lambda path, **how: connect(path / "x" if Path(path).parent == tmp_path else path, **how),
    )
    status, out, _ = games("1")
    assert status == 0 and out.endswith("roll 3\n")


def test_looking_at_an_empty_folder_writes_nothing_there(games, tmp_path):
    assert games()[:2] == (0, "")
    assert list(tmp_path.iterdir()) == []


def test_only_the_cameras_own_throws_count_towards_fairness(tmp_path):
    with GameStore(tmp_path) as store:
        store.add_all((played("roll 6 6 6 6 6", source=source), 0) for source in Source)
        store.add_all([(played("roll 1 1 2 5 6", "keep 1 1", "show 3 3"), 0)] * 2)
        assert store.face_counts() == (4, 2, 0, 0, 2, 7)


def test_a_record_marks_the_throws_that_were_typed_or_fixed(games):
    moves = (
        StoredMove("roll 1 2 3 5 6", Source.TYPED),
        StoredMove("roll 2 3 4", Source.FIXED),
        *WON.moves[2:],
    )
    lines = games("1", stored=[replace(WON, moves=moves)])[1].splitlines()
    assert [line.partition("# ")[2] for line in lines[-4:]] == ["Zoë, typed", "fixed", "", ""]
