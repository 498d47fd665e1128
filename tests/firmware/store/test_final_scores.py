import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from firmware.stats import sync
from firmware.store.backup import write_backup, write_daily_backup
from firmware.store.database import FILE_NAME
from firmware.store.final_scores import FinalScores
from firmware.store.games import GameStore
from firmware.store.model import Source
from firmware.store.restore import restore_backup
from games import GAMES, Game
from games.rules.cargo import Cargo
from tests.firmware.sidecar.night import cargo, first_moves, played, random_game
from tests.firmware.store.history import spoil

SAMPLES = Path(__file__).parent / "samples"
ANN_WINS = cargo({"Ann": 4, "Bob": 2})
ANN_WON = FinalScores([4, 2], [0, 1], [4, 2], [0], None, [], [])


def known(data):
    with GameStore(data) as store:
        return {game.number: scores for game, scores in store.scores_since(0, 100) if scores}


def rebuilt(data):
    (data / sync.FILE_NAME).unlink(missing_ok=True)
    with sync.current_results(data, "Snug") as results:
        tables = ("games", "seats", "standings")
        return [results.db.execute(f"SELECT * FROM {table}").fetchall() for table in tables]


@pytest.fixture
def data(tmp_path):
    with GameStore(tmp_path) as store:
        store.save("a", ANN_WINS)
    write_daily_backup(tmp_path)
    assert known(tmp_path) == {1: ANN_WON}
    return tmp_path


def test_after_a_daily_backup_the_same_records_are_rebuilt_with_no_replay(tmp_path, monkeypatch):
    games = [random_game(game, ["Ann", "Bob", "Cy"], seed) for game in GAMES for seed in range(2)]
    lines = [move.line for move in ANN_WINS.moves]
    games += [
        played("cargo", ["Ann", "Bob", "Cy"], ["leave 2", *lines], {"rounds": "1"}),
        cargo({"Ann": 12, "Bob": 2}, source=Source.TYPED),
        replace(ANN_WINS, house={1: "shark"}),
        first_moves(ANN_WINS, 2),
    ]
    with GameStore(tmp_path) as store:
        store.add_all((game, 1000.0 + number) for number, game in enumerate(games))
    replayed = rebuilt(tmp_path)
    assert len(replayed[0]) == len(games) - 1
    write_daily_backup(tmp_path)
    monkeypatch.delattr(Game, "apply")
    assert rebuilt(tmp_path) == replayed


def test_they_come_back_with_a_restore(data):
    write_backup(data, data / "one.zip")
    restore_backup(data / "other", data / "one.zip")
    assert known(data / "other") == {1: ANN_WON}


def test_a_game_that_is_undone_and_ends_otherwise_gets_new_scores(data):
    with GameStore(data) as store:
        store.save("a", cargo({"Ann": 4, "Bob": 9}))
    assert known(data) == {}
    write_daily_backup(data)
    assert known(data)[1].winners == [1]


@pytest.mark.parametrize("garbled", [b"[[4,7]", b"[[4,\xff]"])
def test_garbled_scores_are_passed_over(data, garbled):
    def garble(image):
        image[:] = image.replace(b"[[4,2]", garbled)

    sound = rebuilt(data)
    spoil(data, garble)
    assert known(data) == {}
    assert rebuilt(data) == sound


def test_a_garbled_name_is_still_found_by_the_games_checksum(data):
    def garble(image):
        image[:] = image.replace(b'"Ann"', b'"Anm"')

    sound = rebuilt(data)
    spoil(data, garble)
    assert rebuilt(data) == sound  # from the daily backup


def test_a_pubs_own_game_and_an_illegal_one_get_none(tmp_path, monkeypatch):
    class Own(Cargo):
        id = "own"

    monkeypatch.setitem(GAMES, "own", Own())
    games = [replace(ANN_WINS, game="own"), replace(ANN_WINS, moves=ANN_WINS.moves[1:]), ANN_WINS]
    with GameStore(tmp_path) as store:
        store.add_all((game, 1.0) for game in games)
    write_daily_backup(tmp_path)
    assert known(tmp_path) == {3: ANN_WON}


def test_final_scores_of_version_1_are_read(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        for sample in ("version-1.sql", "final-scores-1.sql"):
            connection.executescript((SAMPLES / sample).read_text())
    assert known(tmp_path) == {2: ANN_WON}
