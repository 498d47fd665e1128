import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from firmware.cli import main
from firmware.errors import UserError
from firmware.store import game_writer, restore
from firmware.store.backup import write_backup
from firmware.store.backup_file import check_backup
from firmware.store.game_writer import GameWriter
from firmware.store.restore import restore_backup
from firmware.store.settings_file import load_settings
from tests.firmware.store.history import fill, stored

OLD, NEW = '[table]\nname = "Old"\n', '[table]\nname = "New"  # ours\n'


def tray(data, games, settings):
    fill(data, games)
    (data / "settings.toml").write_text(settings)
    return data


@pytest.fixture
def file(tmp_path):
    write_backup(tray(tmp_path / "new", 2, NEW), tmp_path / "new.zip")
    return tmp_path / "new.zip"


@pytest.fixture
def data(tmp_path):
    data = tray(tmp_path / "old", 5, OLD)
    (data / "calibration.json").write_text("{}")
    return data


def test_restores_that_overlap_each_keep_what_they_replace(data, file):
    together = threading.Barrier(4)

    def restore(_):
        together.wait()
        return restore_backup(data, file).replaced

    with ThreadPoolExecutor(4) as pool:
        kept = list(pool.map(restore, range(4)))
    assert [check_backup(copy).games for copy in sorted(set(kept))] == [5, 2, 2, 2]


@pytest.mark.slow
def test_a_restore_that_is_killed_at_any_step_is_done_wholly_or_not_at_all(data, file, tmp_path):
    words = [sys.executable, "-m", "tests.firmware.store.killed_restore", data, file, tmp_path / "killed"]
    subprocess.run(words, check=True, capture_output=True)
    outcomes = set()
    for copy in (tmp_path / "killed").iterdir():
        assert main(["games", "--data", str(copy)]) == 0
        outcome = (
            len(stored(copy)),
            (copy / "settings.toml").read_text(),
            (copy / "calibration.json").exists(),
        )
        outcomes.add(outcome)
        assert not [*copy.rglob(".*"), *copy.glob("restoring")], copy.name
        if outcome[0] == 2:
            assert check_backup(copy / "replaced" / "before-restore-1.zip").games == 5
    assert outcomes == {(5, OLD, True), (2, NEW, False)}


def test_a_full_disk_changes_nothing(data, file, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device", "there")

    monkeypatch.setattr(restore, "pack", full)
    with pytest.raises(UserError, match="No space left"):
        restore_backup(data, file)
    assert (len(stored(data)), load_settings(data).table.name) == (5, "Old")
    assert not (data / "restoring").exists()


def test_a_game_that_ends_during_a_restore_is_not_lost(data, file, monkeypatch):
    game, pack = replace(stored(data)[1].played, players=("Late", "Later", "Last")), restore.pack
    monkeypatch.setattr(game_writer, "TIMEOUT", 0)
    with closing(GameWriter(data)) as writer:
        monkeypatch.setattr(restore, "pack", lambda *given: (pack(*given), writer.keep(game)))
        restore_backup(data, file)
    assert stored(data)[3].played == game


@pytest.mark.parametrize(
    "board", ['[venue]\njoin = "CODE"\n', '[mqtt]\nbroker = "mqtts://bar"\nca_file = "bar.pem"\n']
)
def test_a_tray_stays_on_its_board_and_says_so(data, file, board, capsys):
    (data / "settings.toml").write_text(OLD + board)
    (data / "bar.pem").write_text("a certificate")
    before = load_settings(data)
    assert main(["restore", str(file), "--data", str(data)]) == 0
    after = load_settings(data)
    assert (after.table.name, after.venue, after.mqtt) == ("New", before.venue, before.mqtt)
    assert (data / "bar.pem").exists() and "# ours" in (data / "settings.toml").read_text()
    assert "stays on its board" in capsys.readouterr().out


def test_a_tray_that_is_on_no_board_joins_the_backups(data, tmp_path):
    write_backup(tray(tmp_path / "joined", 1, '[venue]\njoin = "CODE"\n'), tmp_path / "joined.zip")
    assert not restore_backup(data, tmp_path / "joined.zip").kept_board
    assert load_settings(data).venue.join == "CODE"
