import socket
import time

import pytest

from firmware.cli import main
from firmware.store.games import GameStore
from tests.firmware.sidecar.night import cargo


@pytest.fixture
def dicetray(tmp_path, capsys):
    games = [{"Ann": 12, "Bobby": 5}, {"Ann": 4, "Bob": 9}, {"Bob": 3, "Bobby": 6}, {"Zoë": 7, "Player 1": 2}]
    with GameStore(tmp_path) as store:
        store.add_all((cargo(scores), time.time() + i) for i, scores in enumerate(games))

    def run(*words):
        status = main([*words, "--data", str(tmp_path)])
        out, err = capsys.readouterr()
        assert (status, err.count("\n")) in [(0, 0), (1, 1)]
        return out + err

    return run


def listed(dicetray):
    rows = [line.split(maxsplit=3) for line in dicetray("players").splitlines()[1:]]
    return {name: (int(played), int(wins)) for played, wins, _, name in rows}


def seats(data):
    with GameStore(data) as store:
        return [game.played.players for game in store]


def test_players_are_listed_most_recent_first(dicetray):
    assert list(listed(dicetray).items()) == [
        ("Zoë", (1, 1)),
        ("Bob", (2, 1)),
        ("Bobby", (2, 1)),
        ("Ann", (2, 1)),
    ]


def test_a_rename_reaches_the_games_and_the_records(dicetray, tmp_path):
    assert "12 by Ann\n" in dicetray("records")
    assert dicetray("players", "rename", "ANN", " Ann  Marie") == "ANN is now Ann Marie in 2 games.\n"
    assert "12 by Ann Marie\n" in dicetray("records") and seats(tmp_path)[0] == ("Ann Marie", "Bobby")
    dicetray("players", "rename", "bob", "BOB")
    assert listed(dicetray)["BOB"] == (2, 1)


def test_a_merge_adds_the_games_up_and_leaves_a_guest_where_both_played(dicetray, tmp_path):
    assert dicetray("players", "merge", "Bobby", "Bob") == (
        "Bobby is now Bob in 1 game. In 1 game that both played, Bobby's seat is now a guest's.\n"
    )
    assert listed(dicetray)["Bob"] == (3, 1) and "Bobby" not in listed(dicetray)
    assert seats(tmp_path)[2] == ("Bob", "Player 2")


def test_a_removed_player_is_gone_from_the_games_and_their_best_is_a_guests(dicetray, tmp_path):
    for name in ("Ann", "Zoe\u0308"):
        dicetray("players", "remove", name)
    assert "Best game (Rounds: 1): 12 by a guest" in dicetray("records", "Cargo")
    assert "Ann" not in dicetray("records", "--csv")
    assert [seats(tmp_path)[i] for i in (0, 3)] == [("Player 1", "Bobby"), ("Player 2", "Player 1")]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["players", "remove", "Anne"], "no player called Anne. Did you mean Ann?"),
        (["players", "merge", "Ann", "Xerxes"], "no player called Xerxes"),
        (["players", "rename", "Ann", "bob"], "To make them one, merge them"),
        (["players", "merge", "Ann", "ANN"], "two different players"),
        (["players", "rename", "Ann", "A" * 25], "at most 24 characters"),
        (["players", "add", "ann"], "already a player called ann"),
        (["records", "--csv", "cargo"], "Write: dicetray records cargo --csv"),
        (["players", "rename", "Ann", "A, B"], "cannot have a comma"),
        (["players", "rename", "Ann", "Player 2"], "a seat's own name"),
        (["players", "rename", "Ann"], "dicetray players rename OLD NEW"),
        (["records", "carg0"], "cargo"),
        (["records", "--csv", "/no/such/folder.csv"], "No such file"),
        (["venue"], "--broker mqtt://HOST:PORT"),
        (["venue", "--broker", "http://127.0.0.1"], "Write mqtt://HOST:PORT"),
        (["venue", "--broker", "mqtt://127.0.0.1:port"], "Write mqtt://HOST:PORT"),
        (["venue", "--broker", "mqtt://127.0.0.1", "--ca-file", "ca.pem"], "Start it with mqtts://"),
        (["venue", "--broker", "mqtts://127.0.0.1", "--ca-file", __file__], "holds no certificate"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(dicetray, tmp_path, words, reason):
    before = seats(tmp_path)
    assert reason in dicetray(*words) and seats(tmp_path) == before


def test_a_regular_can_be_added_before_their_first_game_and_changed_like_any_other(dicetray):
    dicetray("players", "add", "Cyy")
    dicetray("players", "rename", "cyy", "Cy")
    assert listed(dicetray)["Cy"] == (0, 0) and "Cyy" not in listed(dicetray)
    dicetray("players", "merge", "Ann", "Cy")
    assert listed(dicetray)["Cy"] == (2, 1)
    dicetray("players", "remove", "Cy")
    assert set(listed(dicetray)) == {"Zoë", "Bob", "Bobby"}


def test_every_player_is_listed_and_those_who_tie_share_a_rank(dicetray, tmp_path):
    with GameStore(tmp_path) as store:
        store.add_all((cargo({"Ann": 5, f"Visitor {n}": 6}), 1000.0) for n in range(9))
    lines = dicetray("records").partition("all time\n")[2].splitlines()[1:-2]
    assert [line.split()[0] for line in lines] == ["1"] * 13 and "Visitor 8" in "".join(lines)


def test_a_port_in_use_is_named(dicetray):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        said = dicetray("venue", "--broker", f"127.0.0.1:{port}", "--host", "127.0.0.1", "--port", port)
    assert f"Port {port} is in use" in said and "--port" in said


def test_records_are_exported_to_a_file_and_can_be_of_one_game(dicetray, tmp_path):
    dicetray("records", "--csv", str(tmp_path / "out.csv"))
    assert '"all time","Cargo","wins","","Zoë",1,""' in (tmp_path / "out.csv").read_text("utf-8-sig")
    assert dicetray("records", "frozen").startswith("There are no records yet")
