import random
from contextlib import closing
from dataclasses import replace

import cv2
import numpy as np
import pytest

from firmware.errors import UserError
from firmware.store.corrections import FOLDER, MOST_PICTURES, keep_correction
from firmware.store.database import FILE_NAME
from firmware.store.games import GameStore
from firmware.store.keeper import CLOCK_STEP, Keeper
from firmware.store.lock import sole_use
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
def keeper(tmp_path):
    with closing(Keeper(tmp_path)) as keeper:
        yield keeper


def test_a_resumed_game_is_carried_on_and_a_new_one_is_added(keeper, tmp_path):
    keeper.keep(game(1))
    with closing(Keeper(tmp_path)) as later:
        assert later.resume() == game(1)
        assert not later.keep(game(1))
        assert later.keep(game(2))
        later.begin()
        later.keep(game(0))
    assert stored(tmp_path) == [game(2), game(0)]


def test_a_running_clock_is_saved_in_steps_and_with_each_move(keeper):
    assert keeper.keep(game(1, seconds_left=60))
    assert not keeper.keep(game(1, seconds_left=59))
    assert keeper.keep(game(2, seconds_left=58))
    assert keeper.keep(game(2, seconds_left=58 - CLOCK_STEP))


@pytest.mark.parametrize(("fault", "warning"), [(Disk.fill, "Disk full"), (Disk.make_read_only, "read-only")])
def test_a_disk_that_recovers_misses_no_game(keeper, tmp_path, monkeypatch, fault, warning):
    disk = Disk(monkeypatch)
    keeper.keep(game(1))
    fault(disk)
    keeper.keep(game(500))
    keeper.keep_note("preferences", {"sound": False})
    keeper.begin()
    keeper.keep(game(1))
    assert warning in keeper.warning
    disk.mend()
    assert stored(tmp_path) == [game(1)]
    keeper.keep(game(2))
    assert keeper.warning is None
    assert stored(tmp_path) == [game(500), game(2)]
    with closing(Keeper(tmp_path)) as later:
        assert later.note("preferences") == {"sound": False}


def test_a_data_folder_that_cannot_be_made_is_a_warning(tmp_path):
    (tmp_path / "file").touch()
    with sole_use(tmp_path / "file" / "data"), closing(Keeper(tmp_path / "file" / "data")) as keeper:
        assert keeper.resume() is None
        keeper.keep(game(1))
        assert keeper.warning == "No data folder: not saving"


def test_each_damaged_file_is_set_aside_untouched(tmp_path):
    for number in (1, 2):
        rubbish = bytes([number]) * 5000
        (tmp_path / FILE_NAME).write_bytes(rubbish)
        with closing(Keeper(tmp_path)) as keeper:
            assert keeper.resume() is None
            keeper.keep(game(1))
            assert "damaged" in keeper.warning
            keeper.begin()
            keeper.keep(game(0))
            assert keeper.warning is None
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
    with closing(Keeper(tmp_path)) as keeper:
        keeper.resume()
        keeper.begin()
        keeper.keep(game(3))
    with closing(Keeper(tmp_path)) as keeper:
        assert keeper.resume() == game(3)


def test_a_game_keeps_its_id_and_a_rising_revision_in_a_new_file(keeper, tmp_path):
    keeper.keep(game(1))
    keeper.keep(game(2))
    before = keeper.stored
    keeper.close()
    (tmp_path / FILE_NAME).write_bytes(b"rubbish" * 999)
    keeper.keep(replace(game(3), coached=True))
    assert (keeper.stored.uid, keeper.stored.revision) == (before.uid, before.revision + 1)
    assert stored(tmp_path) == [game(3, coached=True)]


def test_a_second_tray_is_refused_until_the_first_has_gone(tmp_path):
    with sole_use(tmp_path), pytest.raises(UserError, match="already using"), sole_use(tmp_path):
        pass
    with sole_use(tmp_path):
        assert stored(tmp_path) == []


def test_only_the_newest_corrected_pictures_are_kept(tmp_path):
    (tmp_path / FOLDER).mkdir()
    (tmp_path / FOLDER / "notes.txt").touch()
    for _ in range(MOST_PICTURES + 3):
        path = keep_correction(tmp_path, np.full((9, 16, 3), 200, np.uint8), (6, 1), (1, 5))
    assert path.name == f"{MOST_PICTURES + 3:04}-read-16-was-15.jpg"
    assert cv2.imread(str(path)).shape == (9, 16, 3)
    names = sorted(path.name for path in (tmp_path / FOLDER).iterdir())
    assert (len(names), names[0][:4], names[-1]) == (MOST_PICTURES + 1, "0004", "notes.txt")


def test_rubbish_in_the_lock_lets_no_second_tray_in(tmp_path):
    (tmp_path / "tray.lock").write_bytes(b"rubbish" * 999)
    with sole_use(tmp_path), pytest.raises(UserError, match="already using"), sole_use(tmp_path):
        pass
