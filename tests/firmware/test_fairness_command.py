import json

import pytest

from firmware.cli import main
from firmware.commands import fairness as command
from firmware.store.games import GameStore, new_uid
from firmware.store.model import Played, Source, StoredMove


@pytest.fixture
def fairness(capsys, tmp_path):
    def run(words=""):
        status = main(["fairness", *words.split(), "--data", str(tmp_path)])
        out, err = capsys.readouterr()
        return err if status else out

    return run


def counts_in(out):
    return [face["count"] for face in json.loads(out)["faces"]]


def test_with_no_games_it_says_so_and_stores_nothing(fairness, tmp_path):
    assert fairness().startswith("No throws have been seen yet")
    assert not list(tmp_path.iterdir())


def test_only_camera_throws_that_are_free_of_choice_count(fairness, tmp_path):
    throws = [StoredMove("roll 1 3 4 6 6", source) for source in Source if source is not Source.BUTTON]
    count = [StoredMove(line, Source.BUTTON) for line in ("bid 1 2", "count")]
    with GameStore(tmp_path) as store:
        store.save(new_uid(), Played("frozen", ("A", "B"), moves=tuple(throws)))
        store.save(
            new_uid(), Played("how-many", ("A", "B"), moves=(*count, StoredMove("show 1 2", Source.CAMERA)))
        )
    assert counts_in(fairness("--json")) == [1, 0, 1, 1, 0, 2]


def test_the_chart_marks_the_face_at_fault(fairness):
    lines = fairness("--counts 312 312 312 312 312 440").splitlines()
    assert lines[0] == "These dice look unfair."
    assert [line.split()[0] for line in lines if line.endswith("!")] == ["6"]


def test_one_die_counts_single_throws_until_it_is_stopped(fairness, monkeypatch):
    def throws(source, data):
        yield from ([3], [1, 2], [6], [3])
        raise KeyboardInterrupt

    monkeypatch.setattr(command, "_sure_throws", throws)
    assert counts_in(fairness("--camera 0 --one-die --json")) == [0, 0, 2, 0, 0, 1]


def test_bad_input_gets_one_line(fairness):
    assert "cannot tell one die from another" in fairness("--one-die")
    (line,) = fairness("--camera nothing.mp4").splitlines()
    assert "nothing.mp4" in line
