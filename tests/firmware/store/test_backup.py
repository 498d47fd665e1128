import json
import random
import tracemalloc
import zipfile
from contextlib import closing
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import pytest

from firmware.cli import main
from firmware.errors import UserError
from firmware.store import backup_file, files
from firmware.store.backup import write_backup
from firmware.store.backup_file import MANIFEST, check_backup, unpack
from firmware.store.game_writer import GameWriter
from firmware.store.games import GameStore
from firmware.store.identity import Identity, load_identity
from firmware.store.restore import restore_backup
from tests.firmware.store.history import changed, fill, flip_bit, spoil, stored, zero_page

SAMPLES = Path(__file__).parent / "samples"


def entries(folder):
    return {
        path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"
    }


@pytest.fixture
def snug(tmp_path):
    fill(tmp_path / "snug", 12)
    (tmp_path / "snug" / "settings.toml").write_text('[table]\nname = "Snug"\n')
    load_identity(tmp_path / "snug")
    return tmp_path / "snug"


@pytest.fixture
def bar(tmp_path):
    fill(tmp_path / "bar", 3)
    (tmp_path / "bar" / "calibration.json").write_text("{}")
    return tmp_path / "bar"


@pytest.fixture
def file(snug, tmp_path):
    write_backup(snug, tmp_path / "snug.zip")
    return tmp_path / "snug.zip"


def test_a_restore_brings_everything_back_and_can_be_undone(snug, bar, tmp_path, capsys):
    before = stored(bar)
    assert main(["backup", str(tmp_path / "a.zip"), "--data", str(snug)]) == 0
    assert main(["restore", str(tmp_path / "a.zip"), "--data", str(bar)]) == 0
    said = capsys.readouterr().out
    assert "Saved 12 games, identity, settings" in said and "Restored 12 games" in said
    assert (stored(bar), load_identity(bar)) == (stored(snug), load_identity(snug))
    assert "Snug" in (bar / "settings.toml").read_text() and not (bar / "calibration.json").exists()
    assert main(["restore", said.split("To undo this, restore ")[1].splitlines()[0], "--data", str(bar)]) == 0
    assert stored(bar) == before
    assert (bar / "calibration.json").exists() and not (bar / "settings.toml").exists()


def test_a_backup_holds_the_move_that_a_running_tray_has_just_made(snug, tmp_path):
    with closing(GameWriter(snug)) as writer:
        writer.keep(later := replace(writer.resume(), coached=True))
        write_backup(snug, tmp_path / "a.zip")
    restore_backup(tmp_path / "new", tmp_path / "a.zip")
    assert stored(tmp_path / "new")[12].played == later


def test_a_running_tray_takes_up_a_restore_and_keeps_its_game(snug, bar, file):
    with GameStore(bar) as store:
        store.set_note("preferences", {"sound": True})
    with closing(GameWriter(bar)) as writer:
        on_the_table = writer.resume()
        assert writer.note("preferences") == {"sound": True}
        restore_backup(bar, file)
        writer.poll()
        assert (writer.note("preferences"), writer.warning) == ({"sound": False}, None)
        after = stored(bar)
    assert not changed(stored(snug), after) and after[13].played == on_the_table


def test_the_house_records_follow_a_restore(snug, bar, file, capsys):
    def records(data):
        main(["records", "--data", str(data)])
        return capsys.readouterr().out

    assert records(bar) != records(snug)
    restore_backup(bar, file)
    assert records(bar) == records(snug)


def test_a_backup_is_restored_over_a_ruined_store(snug, bar, file):
    spoil(bar, zero_page, 0)
    restore_backup(bar, file)
    assert stored(bar) == stored(snug)


def test_a_damaged_backup_is_refused_or_else_is_whole(snug, bar, file):
    sound, chance, refused = file.read_bytes(), random.Random(0), 0
    wanted = unpack(file)
    for trial in range(150):
        image = bytearray(sound[: chance.randrange(len(sound))] if trial % 10 == 0 else sound)
        flip_bit(image, chance)
        file.write_bytes(image)
        try:
            assert unpack(file) == wanted
        except UserError:
            refused += 1
    assert refused > 130


def repacked(file, changes, **manifest):
    with zipfile.ZipFile(file) as zipped:
        held = {name: zipped.read(name) for name in zipped.namelist()} | changes
    facts = json.loads(held.pop(MANIFEST)) | manifest
    facts["sha256"] = {name: sha256(content).hexdigest() for name, content in held.items()}
    with zipfile.ZipFile(file, "w") as zipped:
        for name, content in (held | {MANIFEST: json.dumps(facts)}).items():
            zipped.writestr(name, content)


@pytest.mark.parametrize(
    ("ruin", "said"),
    [
        (lambda file: file.write_text("game cargo"), "not a dicetray backup"),
        (lambda file: file.unlink(), "No such file"),
        (lambda file: repacked(file, {}, version=2), "newer dicetray"),
        (lambda file: repacked(file, {"games.sqlite": b"x" * 9000}), "is damaged"),
        (lambda file: repacked(file, {"games.sqlite": b""}), "is damaged"),
    ],
)
def test_a_bad_backup_changes_nothing(bar, file, ruin, said):
    ruin(file)
    before = entries(bar)
    with pytest.raises(UserError, match=said):
        restore_backup(bar, file)
    assert entries(bar) == before


def test_one_past_the_limit_is_refused(file, monkeypatch):
    monkeypatch.setattr(backup_file, "MOST_BYTES", 1000)
    with pytest.raises(UserError, match="too large"):
        check_backup(file)


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
@pytest.mark.parametrize("name", [MANIFEST, "games.sqlite"])
def test_an_entry_that_lies_about_its_size_is_refused_without_being_unpacked(tmp_path, name, method):
    file, manifest = tmp_path / "liar.zip", {"version": 1, "made": 1, "sha256": {"games.sqlite": ""}}
    with zipfile.ZipFile(file, "w", method) as zipped:
        for each, content in ({MANIFEST: json.dumps(manifest)} | {name: bytes(30_000_000)}).items():
            zipped.writestr(each, content)
        zipped.getinfo(name).file_size = 1000
    tracemalloc.start()
    try:
        with pytest.raises(UserError, match="not a dicetray backup"):
            check_backup(file)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


def test_only_the_trays_own_files_come_out_of_a_backup(bar, file, tmp_path):
    repacked(file, dict.fromkeys(["../settings.toml", "other.txt", f"{tmp_path}/settings.toml"], b"x"))
    assert restore_backup(bar, file).backup.files == ("identity.json", "settings.toml")
    assert not (tmp_path / "settings.toml").exists() and not (bar / "other.txt").exists()


@pytest.mark.parametrize("name", ["games.sqlite", "settings.toml", "", "no/such.zip"])
def test_a_slip_in_the_name_costs_nothing(snug, name):
    before = entries(snug)
    with pytest.raises(UserError):
        write_backup(snug, snug / name)
    assert entries(snug) == before


def test_a_backup_and_an_identity_of_version_1_open(tmp_path):
    assert restore_backup(tmp_path, SAMPLES / "backup-1.zip").backup.games == 3
    assert load_identity(tmp_path) == Identity("0123456789abcdef" * 2, "9f3a")
    assert stored(tmp_path)[1].played.players == ("Ann", "Bob", "Zoë")


def test_an_identity_outlasts_a_change_of_network(tmp_path, monkeypatch):
    first = load_identity(tmp_path / "one")
    monkeypatch.setattr("uuid.getnode", lambda: 12345)
    assert load_identity(tmp_path / "one") == first
    assert load_identity(tmp_path / "two").id != first.id


def test_a_file_is_never_seen_half_written(tmp_path):
    (tmp_path / "real").write_text("old")
    (tmp_path / "real").chmod(0o640)
    (tmp_path / "link").symlink_to("real")
    with pytest.raises(KeyboardInterrupt), files.atomic_path(tmp_path / "link") as draft:
        draft.write_text("ne")
        raise KeyboardInterrupt
    assert entries(tmp_path) == {tmp_path / "real": b"old", tmp_path / "link": b"old"}
    files.write_atomic(tmp_path / "link", b"new")
    assert ((tmp_path / "real").read_text(), (tmp_path / "real").stat().st_mode & 0o777) == ("new", 0o640)
