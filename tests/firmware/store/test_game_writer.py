import random
from contextlib import closing
from dataclasses import replace

import cv2
import numpy as np
import pytest

from firmware.errors import UserError
from firmware.store.clips import CORRECTIONS, MOST_PICTURES, save_correction
from firmware.store.database import FILE_NAME
from firmware.store.files import exclusive_use
from firmware.store.game_writer import CLOCK_STEP, GameWriter
from firmware.store.games import GameStore
from firmware.store.model import Played, Source, StoredMove
from tests.firmware.store.disk import Disk


def game(length, **facts):
    return Played(
        "frozen", ("Ann", "Bob"), moves=(StoredMove("roll 1 3 1 4 4", Source.CAMERA),) * length, **facts
    )


def stored(data):
    with GameStore(data) as store:
        return [game.played for game in store]


@pytest.fixture
def writer(tmp_path):
    with closing(GameWriter(tmp_path)) as writer:
        yield writer


def test_a_resumed_game_is_carried_on_and_a_new_one_is_added(writer, tmp_path):
    writer.keep(game(1))
    with closing(GameWriter(tmp_path)) as later:
        assert later.resume() == game(1)
        assert not later.keep(game(1))
        assert later.keep(game(2))
        later.begin()
        later.keep(game(0))
    assert stored(tmp_path) == [game(2), game(0)]


def test_a_running_clock_is_saved_in_steps_and_with_each_move(writer):
    assert writer.keep(game(1, seconds_left=60))
    assert not writer.keep(game(1, seconds_left=59))
    assert writer.keep(game(2, seconds_left=58))
    assert writer.keep(game(2, seconds_left=58 - CLOCK_STEP))


@pytest.mark.parametrize(("fault", "warning"), [(Disk.fill, "Disk full"), (Disk.make_read_only, "read-only")])
def test_a_disk_that_recovers_misses_no_game(writer, tmp_path, monkeypatch, fault, warning):
    disk = Disk(monkeypatch)
    writer.keep(game(1))
    fault(disk)
    writer.keep(game(500))
    writer.keep_note("preferences", {"sound": False})
    writer.begin()
    writer.keep(game(1))
    assert warning in writer.warning
    disk.repair()
    assert stored(tmp_path) == [game(1)]
    writer.keep(game(2))
    assert writer.warning is None
    assert stored(tmp_path) == [game(500), game(2)]
    with closing(GameWriter(tmp_path)) as later:
        assert later.note("preferences") == {"sound": False}


def test_a_data_folder_that_cannot_be_made_is_a_warning(tmp_path):
    (tmp_path / "file").touch()
    with exclusive_use(tmp_path / "file" / "data"), closing(GameWriter(tmp_path / "file" / "data")) as writer:
        assert writer.resume() is None
        writer.keep(game(1))
        assert writer.warning == "No data folder: not saving"


def test_each_damaged_file_is_set_aside_untouched(tmp_path):
    for number in (1, 2):
        rubbish = bytes([number]) * 5000
        (tmp_path / FILE_NAME).write_bytes(rubbish)
        with closing(GameWriter(tmp_path)) as writer:
            assert writer.resume() is None
            writer.keep(game(1))
            assert "damaged" in writer.warning
            writer.begin()
            writer.keep(game(0))
            assert writer.warning is None
        assert stored(tmp_path) == [game(1), game(0)]
    assert [path.read_bytes()[:1] for path in sorted(tmp_path.glob("*damaged*.sqlite"))] == [b"\1", b"\2"]


@pytest.mark.parametrize("seed", range(40))
def test_damage_anywhere_in_the_file_stops_no_game(tmp_path, seed):
    with GameStore(tmp_path) as store:
        store.add_all((game(30), 0.0) for _ in range(5))
    rng = random.Random(seed)
    data = bytearray((tmp_path / FILE_NAME).read_bytes())
    at = rng.randrange(len(data) // 512) * 512
    data[at:] = b"" if seed % 4 == 0 else rng.randbytes(512) + data[at + 512 :]
    (tmp_path / FILE_NAME).write_bytes(data)
    with closing(GameWriter(tmp_path)) as writer:
        writer.resume()
        writer.begin()
        writer.keep(game(3))
    with closing(GameWriter(tmp_path)) as writer:
        assert writer.resume() == game(3)


def test_a_game_keeps_its_id_and_a_rising_revision_in_a_new_file(writer, tmp_path):
    writer.keep(game(1))
    writer.keep(game(2))
    before = writer.stored
    writer.close()
    (tmp_path / FILE_NAME).write_bytes(b"rubbish" * 999)
    writer.keep(replace(game(3), coached=True))
    assert (writer.stored.uid, writer.stored.revision) == (before.uid, before.revision + 1)
    assert stored(tmp_path) == [game(3, coached=True)]


def test_a_second_tray_is_refused_until_the_first_has_gone(tmp_path):
    with exclusive_use(tmp_path), pytest.raises(UserError, match="already using"), exclusive_use(tmp_path):
        pass
    with exclusive_use(tmp_path):
        assert stored(tmp_path) == []


def test_only_the_newest_corrected_pictures_are_kept(tmp_path):
    (tmp_path / CORRECTIONS.folder).mkdir()
    (tmp_path / CORRECTIONS.folder / "notes.txt").touch()
    for _ in range(MOST_PICTURES + 3):
        path = save_correction(tmp_path, np.full((9, 16, 3), 200, np.uint8), (6, 1), (1, 5))
    assert path.name == f"{MOST_PICTURES + 3:04}-read-16-was-15.jpg"
    assert cv2.imread(str(path)).shape == (9, 16, 3)
    names = sorted(path.name for path in (tmp_path / CORRECTIONS.folder).iterdir())
    assert (len(names), names[0][:4], names[-1]) == (MOST_PICTURES + 1, "0004", "notes.txt")


def test_rubbish_in_the_lock_lets_no_second_tray_in(tmp_path):
    (tmp_path / "tray.lock").write_bytes(b"rubbish" * 999)
    with exclusive_use(tmp_path), pytest.raises(UserError, match="already using"), exclusive_use(tmp_path):
        pass
