import json
import os
import random
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from firmware.cli import main
from firmware.runtime.backups import DAY, LOOK_EVERY, DailyBackups
from firmware.store.backup import DAYS_KEPT, has_new_games, write_backup, write_daily_backup
from firmware.store.backup_file import check_backup
from firmware.store.database import FILE_NAME, PAGE, DamagedStoreError
from firmware.store.files import DAILY
from firmware.store.games import GameStore
from firmware.store.lineage import Lineage, lineage_of
from firmware.store.repair import open_games
from firmware.store.restore import restore_backup
from tests.firmware.sidecar.night import cargo, first_moves
from tests.firmware.store.history import changed, fill, flip_bit, spoil, stored, zero_page

SAMPLES = Path(__file__).parent / "samples"
ANN_WINS = cargo({"Ann": 4, "Bob": 2})
ROLL, FLIPPED = b"roll 4 5 6 2 2", b"roll 4 5 6 2 3"


def swap(image, old, new):
    assert old in image
    image[:] = image.replace(old, new)


def read(data):
    with open_games(data) as store:
        return {game.number: game for game in store}


def write_directly(data, *statements):
    """As version 0.2.0 would, which knows no checksums."""
    with closing(sqlite3.connect(data / FILE_NAME)) as connection, connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (1,)  # it refuses any other
        assert len(connection.execute("SELECT * FROM games").description) == 14
        for statement in statements:
            connection.execute(statement)


@pytest.fixture
def game(tmp_path):
    with GameStore(tmp_path) as store:
        return store.save("a", ANN_WINS)


def test_a_flipped_bit_that_leaves_a_legal_game_is_reported_and_not_counted(game, tmp_path, capsys, caplog):
    spoil(tmp_path, swap, ROLL, FLIPPED)
    assert main(["games", "--data", str(tmp_path), "--json"]) == 0
    said = capsys.readouterr()
    assert json.loads(said.out)["damaged"] and "its scores may be wrong" in said.err
    assert "as their scores may be wrong: game 1." in caplog.text
    main(["records", "--data", str(tmp_path)])
    assert "Ann" not in capsys.readouterr().out


def test_a_rename_gives_a_damaged_game_no_new_checksum(game, tmp_path):
    spoil(tmp_path, swap, ROLL, FLIPPED)
    with GameStore(tmp_path) as store, pytest.raises(DamagedStoreError):
        store.change_players(["a"], lambda _: ["Anna", "Bob"])


def test_a_game_is_repaired_from_the_backup_and_keeps_a_later_name(game, tmp_path, caplog):
    write_daily_backup(tmp_path)
    with GameStore(tmp_path) as store:
        store.change_players(["a"], lambda _: ["Anna", "Bob"])
    before = stored(tmp_path)
    spoil(tmp_path, swap, ROLL, FLIPPED)
    assert not changed(before, read(tmp_path))
    assert "Repaired from the daily backup: game 1." in caplog.text


def test_no_single_fault_costs_a_game_that_was_backed_up(tmp_path):
    games, chance = fill(tmp_path, 20), random.Random(2)
    write_daily_backup(tmp_path)
    sound = (tmp_path / FILE_NAME).read_bytes()
    faults = [(zero_page, page) for page in range(len(sound) // PAGE)] + [(flip_bit, chance)] * 40
    for fault in [*faults, (bytearray.clear,)]:
        (tmp_path / FILE_NAME).write_bytes(sound)
        spoil(tmp_path, *fault)
        assert {n: (game.uid, replace(game.played, extra={})) for n, game in read(tmp_path).items()} == {
            n: (game.uid, replace(game.played, extra={})) for n, game in games.items()
        }, fault
    with GameStore(tmp_path) as store:
        assert store.note("preferences") == {"sound": False}


def test_an_unfinished_game_that_loses_its_last_moves_is_reported(tmp_path, caplog):
    with GameStore(tmp_path) as store:
        store.save("a", first_moves(ANN_WINS, 3))
    write_directly(tmp_path, "DELETE FROM moves WHERE position = 2")
    assert len(read(tmp_path)[1].played.moves) == 2
    assert "without their later moves: game 1." in caplog.text


def test_a_salvage_does_not_bring_back_what_a_restore_undid(game, tmp_path):
    write_backup(tmp_path, tmp_path / "one.zip")
    with GameStore(tmp_path) as store:
        store.save("b", ANN_WINS)
    write_daily_backup(tmp_path)
    restore_backup(tmp_path, tmp_path / "one.zip")
    spoil(tmp_path, zero_page, 0)
    assert [game.uid for game in read(tmp_path).values()] == ["a"]


def test_what_an_older_release_changes_is_not_damage_and_gets_a_checksum_again(game, tmp_path):
    rename = """UPDATE games SET players = '["Anna", "Bob"]', revision = revision + 1, change = 2"""
    write_directly(tmp_path, rename)
    assert stored(tmp_path)[1].played.players == ("Anna", "Bob")
    write_daily_backup(tmp_path)
    spoil(tmp_path, swap, b"Anna", b"Annc")
    assert read(tmp_path)[1].played.players == ("Anna", "Bob")


def test_checksums_and_a_lineage_of_version_1_are_read(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        for sample in ("version-1.sql", "checksums-1.sql"):
            connection.executescript((SAMPLES / sample).read_text())
    with GameStore(tmp_path) as store:
        assert store.get("a").played.coached and lineage_of(store) == Lineage("5c1d", ("9f3a",))
    write_directly(tmp_path, "UPDATE games SET coached = 0")
    with pytest.raises(DamagedStoreError, match="checksum"):
        stored(tmp_path)


def test_one_backup_a_day_is_kept_for_the_last_few_days_of_play(tmp_path):
    for day in range(1, DAYS_KEPT + 3):
        for _ in ("afternoon", "evening"):
            with GameStore(tmp_path) as store:
                store.add_all([(ANN_WINS, 1.0)])
            assert has_new_games(tmp_path)
            write_daily_backup(tmp_path)
            assert not has_new_games(tmp_path)
        os.utime(DAILY.newest_first(tmp_path)[0], (0, 86_400 * day))
    assert [check_backup(file).games for file in DAILY.newest_first(tmp_path)] == [14, 12, 10, 8, 6]


@pytest.mark.slow
def test_a_running_tray_backs_up_after_its_first_game_and_then_once_a_day(tmp_path):
    def games_backed_up(now):
        backups.back_up_if_due(now)
        return [check_backup(file).games for file in DAILY.newest_first(tmp_path)]

    with closing(DailyBackups(tmp_path, 0)) as backups, GameStore(tmp_path) as store:
        assert games_backed_up(LOOK_EVERY) == []
        store.save("a", ANN_WINS)
        assert games_backed_up(100) == [1]
        store.save("b", ANN_WINS)
        assert games_backed_up(DAY) == [1]
        assert games_backed_up(DAY + 100)[0] == 2
