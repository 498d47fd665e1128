"""A pub's own game: the example in the docs, and files that are broken or missing."""

import json
import re
from functools import partial
from pathlib import Path

import pytest

from firmware import own_games
from firmware.cli import main
from firmware.stats.summary import regulars
from firmware.stats.sync import current_results
from firmware.store.games import GameStore
from firmware.store.model import Played, Source, Status, StoredMove
from firmware.workers import WorkerProcess
from games import GAMES, State, roll
from tests.firmware.table.players import Players
from tests.firmware.table.pub import Pub

PAGE = Path(__file__).parents[2] / "docs/adding-a-game.md"
EXAMPLE = re.search(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)[1]
LINES = ["roll 3 4", "stop", "roll 1 2", "roll 1 2", "stop", "roll 6 6"]
LOST = Played(
    "last-orders", ("Ann", "Bob"), {}, tuple(StoredMove(line, Source.CAMERA) for line in LINES), Status.OVER
)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    folder, built_in = tmp_path / "config", set(GAMES)
    folder.mkdir()
    monkeypatch.setattr(own_games, "user_folder", lambda: folder)
    monkeypatch.setattr(own_games, "SYSTEM_FOLDER", tmp_path / "etc")
    monkeypatch.setattr(own_games, "loaded", [])
    monkeypatch.setattr(own_games, "failures", {})
    yield folder
    for game in set(GAMES) - built_in:
        del GAMES[game]


@pytest.fixture
def run(tmp_path, capsys):
    return lambda *words: (main([*words, "--data", str(tmp_path / "data")]), *capsys.readouterr())


def test_the_example_has_odds_and_is_played_at_the_table(folder, run):
    (folder / "last_orders.py").write_text(EXAMPLE)
    status, out, err = run("odds", "Last Orders", "--json")
    assert (status, json.loads(out)["hands"][0]["hand"], err) == (0, "Seven up", "")
    pub = Pub("last-orders", 3)
    Players(pub, seed=1).play()
    assert pub.state.scores[pub.state.loser] == 2


@pytest.mark.slow
def test_the_programs_other_processes_know_it(folder, tmp_path):
    (folder / "last_orders.py").write_text(EXAMPLE)
    own_games.load_own_games(tmp_path / "data")
    start, worker = GAMES["last-orders"].start("AB"), WorkerProcess("test")
    try:
        assert worker.run(partial(State.apply, start, roll([3, 4]))) == start.apply(roll([3, 4]))
    finally:
        worker.close()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("class (", "SyntaxError"),
        ("\nimport no_such_module", "line 2: ModuleNotFoundError"),
        ("raise SystemExit(3)", "SystemExit"),
        ("", "no subclass of Game"),
        (EXAMPLE.replace("last-orders", "cargo"), "there is a game cargo already"),
        (EXAMPLE.replace("last-orders", "../x"), "only a to z"),
        (EXAMPLE.replace("summary =", "sumary ="), "no attribute 'summary'"),
        (EXAMPLE.replace("state.scores", "state.score"), "line 19: AttributeError"),
    ],
    ids=range(8),
)
def test_a_file_that_fails_is_named_and_harms_nothing_else(folder, run, text, reason):
    (folder / "broken.py").write_text(text)
    (folder / "good.py").write_text(EXAMPLE.replace("last-orders", "good").replace("Last Orders", "Good"))
    status, _, err = run("odds", "good")
    assert status == 0 and "broken.py is left out" in err and reason in err
    assert GAMES["cargo"].name == "Cargo" and "last-orders" not in GAMES


def test_no_game_is_loaded_from_the_data_folder_or_one_that_others_can_write(folder, tmp_path):
    (tmp_path / "etc").mkdir()
    for place in (folder, tmp_path / "etc"):
        (place / "last_orders.py").write_text(EXAMPLE)
        (place / "last_orders.py").chmod(0o666)
    reasons = list(own_games.load_own_games(data=folder).values())
    assert "root alone" in reasons[0] and "data folder" in reasons[1] and "last-orders" not in GAMES


def test_the_games_of_a_missing_file_are_kept_and_count_once_it_is_back(folder, run, tmp_path):
    def names():
        with current_results(tmp_path / "data", "Snug") as results:
            return sorted(regular.name for regular in regulars(results))

    with GameStore(tmp_path / "data") as store:
        store.add_all([(LOST, 1e9)])
    status, out, err = run("games")
    assert (status, err, names()) == (0, "", []) and out.endswith(
        "last-orders       needs that game's file\n"
    )
    assert json.loads(run("games", "--json")[1])["needs"] == "last-orders"
    assert "game 1 needs the game last-orders" in run("games", "1")[2]
    (folder / "last_orders.py").write_text(EXAMPLE)
    assert "Ann 0 (won), Bob 2" in run("games")[1] and names() == ["Ann", "Bob"]
