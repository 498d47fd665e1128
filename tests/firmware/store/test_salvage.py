import json
import os
import random
import shutil
import subprocess
import sys
import threading
from contextlib import closing
from dataclasses import replace

import pytest

from firmware.cli import main
from firmware.store import game_writer
from firmware.store.backup import write_daily_backup
from firmware.store.database import FILE_NAME, PAGE
from firmware.store.game_writer import GameWriter
from firmware.store.games import GameStore
from firmware.store.model import Status
from firmware.store.raw_copy import snapshot
from firmware.store.repair import open_games
from firmware.store.salvage import Loss, salvage
from tests.firmware.sidecar.night import first_moves
from tests.firmware.store.history import changed, fill, flip_bit, page_with, spoil, zero_page


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    data = tmp_path_factory.mktemp("sound")
    return data, fill(data, 40)


@pytest.fixture
def games(history, tmp_path):
    shutil.copy(history[0] / FILE_NAME, tmp_path)
    return history[1]


def read(data):
    with open_games(data) as store:
        return {game.number: game for game in store}


def salvaged(image, data):
    connection, loss = salvage(image)
    with closing(connection):
        (data / FILE_NAME).write_bytes(connection.serialize())
    with GameStore(data) as store:
        return {game.number: game for game in store}, loss


def test_whichever_page_is_zeroed_the_rest_is_saved_and_the_loss_is_named(games, tmp_path):
    sound, harmless = (tmp_path / FILE_NAME).read_bytes(), 0
    for page in range(len(sound) // PAGE):
        zero_page(image := bytearray(sound), page)
        after, loss = salvaged(image, tmp_path)
        assert changed(games, after) == {*loss.lost, *loss.cut_short}, page
        for number in loss.cut_short:
            kept = after[number].played
            assert (kept.status, kept.moves) == (Status.QUIT, games[number].played.moves[: len(kept.moves)])
        harmless += not changed(games, after)
    assert harmless >= 5  # the header, the indexes and the notes


def test_a_flipped_bit_costs_one_game_at_most(games, tmp_path):
    sound, chance = (tmp_path / FILE_NAME).read_bytes(), random.Random(1)
    for _ in range(25):
        flip_bit(image := bytearray(sound), chance)
        assert len(changed(games, salvaged(image, tmp_path)[0])) <= 1


def test_long_values_undone_moves_and_the_log_are_read_as_sqlite_reads_them(games, tmp_path):
    (tmp_path / "copy").mkdir()
    with GameStore(tmp_path) as store:
        store.save("long", replace(games[1].played, extra={"text": "é" * 9000}))
        store.set_note("long", ["x"] * 3000)
        for game in list(games.values())[5:25]:
            store.save(game.uid, first_moves(game.played, 2))
        wanted = {game.number: game for game in store}
        for name in (FILE_NAME, f"{FILE_NAME}-wal"):
            shutil.copy(tmp_path / name, tmp_path / "copy")
    after, loss = salvaged(snapshot(tmp_path / "copy" / FILE_NAME), tmp_path)
    assert (changed(wanted, after), loss) == (set(), Loss(41, (), (), False))
    with GameStore(tmp_path) as store:
        assert store.note("long") == ["x"] * 3000


@pytest.mark.parametrize("fault", [(zero_page, 0), (bytearray.clear,)])
def test_the_log_of_a_ruined_file_still_gives_the_last_game(games, tmp_path, fault):
    (copy := tmp_path / "copy").mkdir()
    write_daily_backup(tmp_path)
    shutil.copytree(tmp_path / "backups", copy / "backups")
    with GameStore(tmp_path) as store:
        last = store.save("last", first_moves(games[1].played, 2))
        for name in (FILE_NAME, f"{FILE_NAME}-wal"):
            shutil.copy(tmp_path / name, copy)
    spoil(copy, *fault)
    assert not changed({**games, 41: last}, read(copy))


def test_export_salvages_keeps_the_damaged_file_and_says_what_was_lost(games, tmp_path, caplog, capsys):
    damaged = spoil(tmp_path, zero_page, page_with(tmp_path, '{"id": 0}'))
    assert main(["games", "--data", str(tmp_path), "--export", str(tmp_path / "out")]) == 0
    first = min(read(tmp_path))
    assert 1 < first < 40 and len(list((tmp_path / "out").iterdir())) == 41 - first
    assert f"Lost: games 1 to {first - 1}." in caplog.text
    assert f"Lost: games 1 to {first - 1}." in (tmp_path / "games-damaged-1.txt").read_text()
    assert (tmp_path / "games-damaged-1.sqlite").read_bytes() == damaged
    assert main(["games", "--data", str(tmp_path), "1"]) == 1
    assert "Game 1 was lost" in capsys.readouterr().err
    assert main(["games", "--data", str(tmp_path), "40"]) == 0


@pytest.mark.parametrize("command", ["records", "players", "fairness"])
@pytest.mark.parametrize("file", [FILE_NAME, "records.sqlite"])
def test_every_reader_gets_past_damage(games, tmp_path, capsys, command, file):
    main(["records", "--data", str(tmp_path)])
    image = bytearray((tmp_path / file).read_bytes())
    for page in range(4, 12):
        zero_page(image, page)
    (tmp_path / file).write_bytes(image)
    capsys.readouterr()
    assert main([command, "--data", str(tmp_path)]) == 0
    assert ("Zoë" if command != "fairness" else "dice") in capsys.readouterr().out


def test_the_tray_resumes_from_a_file_without_its_first_page(games, tmp_path):
    spoil(tmp_path, zero_page, 0)
    with closing(GameWriter(tmp_path)) as writer:
        assert writer.resume() == games[40].played
        assert writer.note("preferences") == {"sound": False}
        assert writer.warning == "Old games were damaged: none lost"
    assert not changed(games, read(tmp_path))
    with closing(GameWriter(tmp_path)) as writer:
        assert writer.resume() and writer.warning is None


def test_a_file_cut_to_nothing_is_not_taken_for_a_new_one(games, tmp_path, caplog):
    (tmp_path / FILE_NAME).write_bytes(b"")
    with closing(GameWriter(tmp_path)) as writer:
        assert writer.resume() is None
        assert writer.warning == "Old games were damaged: some lost"
    assert "missing end of the file" in caplog.text


@pytest.mark.parametrize("page", [0, 5, 7, 8])  # the header, the notes, the final scores, some moves
def test_a_running_tray_plays_on_in_a_file_that_a_command_has_repaired(games, tmp_path, page):
    later = replace(games[40].played, coached=True)
    # Closing the file would end the writer's locks on it, as they are this process's.
    with (tmp_path / FILE_NAME).open("r+b", buffering=0) as file, closing(GameWriter(tmp_path)) as writer:
        writer.resume()
        file.seek(page * PAGE)
        file.write(bytes(PAGE))
        command = [sys.executable, "-m", "firmware", "games", "--all", "--data", tmp_path]
        assert "were damaged" in subprocess.run(command, capture_output=True, text=True).stderr
        writer.poll()
        assert "damaged" in writer.warning
        writer.keep(later)
        assert read(tmp_path)[40].played == later
    assert len(list(tmp_path.glob("*damaged*.sqlite"))) == 1


def test_reading_the_pages_beside_a_running_tray_costs_it_no_move(games, tmp_path):
    def elsewhere():
        command = [sys.executable, "-m", "firmware", "games", "--json", "40", "--data", tmp_path]
        return json.loads(subprocess.run(command, capture_output=True).stdout)["moves"]

    with closing(GameWriter(tmp_path)) as writer:
        game = writer.resume()
        snapshot(tmp_path / FILE_NAME)
        assert elsewhere() == 5
        writer.keep(first_moves(game, 3))
        assert elsewhere() == 3


def test_a_long_salvage_goes_on_behind_the_game(games, tmp_path, monkeypatch):
    go, done, repair = threading.Event(), threading.Event(), game_writer.repair
    monkeypatch.setattr(game_writer, "REPAIR_TIMEOUT", 0)
    monkeypatch.setattr(game_writer, "repair", lambda data: (go.wait(), repair(data), done.set()))
    spoil(tmp_path, zero_page, 0)
    with closing(GameWriter(tmp_path)) as writer:
        writer.keep(games[1].played)
        assert writer.warning == "Repairing old games: not saving"
        go.set()
        assert done.wait(30)
        while "not saving" in writer.warning:
            writer.poll()
    after = read(tmp_path)
    assert not changed(games, after) and after[41].played == games[1].played


def unable_to_write(data, *words):
    """Permissions do not stop root, but a limit on the size of files does."""
    limit = "import resource, sys; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)); "
    return subprocess.run(
        [sys.executable, "-B", "-c", limit + words[0], *words[1:]],
        env={**os.environ, "DICETRAY_DATA": str(data)},
        capture_output=True,
        text=True,
    )


@pytest.mark.slow
@pytest.mark.parametrize("damaged", [False, True])
@pytest.mark.parametrize(
    ("command", "said"), [("games", "unfinished"), ("records", "Zoë"), ("players", "Zoë"), ("fairness", "6")]
)
def test_reading_needs_no_writing(games, tmp_path, command, said, damaged):
    before = spoil(tmp_path, zero_page, 0) if damaged else (tmp_path / FILE_NAME).read_bytes()
    done = unable_to_write(tmp_path, "from firmware.cli import main; sys.exit(main())", command)
    assert (done.returncode, said in done.stdout) == (0, True), done.stderr
    assert ("cannot be repaired" in done.stderr) == damaged
    assert (tmp_path / FILE_NAME).read_bytes() == before


@pytest.mark.slow
def test_a_disk_that_takes_nothing_still_gives_the_moves_in_the_log(games, tmp_path):
    (copy := tmp_path / "copy").mkdir()
    with GameStore(tmp_path) as store:
        store.save(games[40].uid, first_moves(games[40].played, 3))
        for part in ("", "-wal", "-shm"):  # as a power cut leaves them
            shutil.copy(tmp_path / f"{FILE_NAME}{part}", copy)
    done = unable_to_write(copy, "from firmware.cli import main; sys.exit(main())", "games", "--json", "40")
    assert json.loads(done.stdout)["moves"] == 3, done.stderr


def test_the_tray_resumes_on_a_disk_that_takes_nothing(games, tmp_path):
    script = (
        "import pathlib; from firmware.store.game_writer import GameWriter; "
        "k = GameWriter(pathlib.Path(sys.argv[1])); "
        "print(len(k.resume().moves), k.note('preferences'), k.warning)"
    )
    said = unable_to_write(tmp_path, script, tmp_path).stdout
    assert said.startswith("5 {'sound': False}") and "not saving" in said
