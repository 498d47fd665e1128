import json
import re
from pathlib import Path

import pytest

from firmware.cli import main

SAMPLES = Path(__file__).parents[1] / "games" / "samples"
DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def replay(capsys, tmp_path):
    def run(*words):
        status = main(["replay", *map(str, words), "--data", str(tmp_path / "data")])
        return status, *capsys.readouterr()

    return run


@pytest.mark.real
@pytest.mark.parametrize("folder", ["records", "pub-records", "bar-records"])
def test_every_record_of_a_separate_implementation_gives_its_result(shared, replay, monkeypatch, folder):
    monkeypatch.chdir(shared / folder)
    expected = [json.loads(line) for line in Path("expected.jsonl").read_text("utf-8").splitlines()]
    status, out, _ = replay(*(answer["file"] for answer in expected), "--json")
    answers = [json.loads(line) for line in out.splitlines()]
    for answer in answers:
        assert ("refused_line" in answer) == bool(answer.pop("error", None))
    assert (status, answers) == (1, expected)


def test_a_bad_file_is_reported_and_the_others_are_still_done(replay, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bad.dice").write_text("game share-the-wealth\nplayers Ann, Bob\nroll 13144\nkeep 3\n")
    Path("empty.dice").touch()
    status, out, err = replay("bad.dice", "./gone.dice", "empty.dice", ".", SAMPLES / "cargo.dice", "--json")
    bad, gone, empty, folder, good = map(json.loads, out.splitlines())
    assert (status, err) == (1, "")
    assert bad == {"file": "bad.dice", "refused_line": 4, "error": "a 3 does not score on its own"}
    assert gone == {"file": "./gone.dice", "error": "there is no such file: check the name"}
    assert set(empty) == set(folder) == {"file", "error"}
    assert (good["over"], good["scores"], good["winners"]) == (True, {"Ann": 17, "Bob": 11}, ["Ann"])
    assert replay("bad.dice") == (1, "", "bad.dice, line 4: a 3 does not score on its own\n")


def test_the_example_in_the_docs_prints_what_they_say(replay, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    record, session = re.findall(r"```\w*\n(.*?)```", (DOCS / "records.md").read_text("utf-8"), re.DOTALL)[:2]
    command, printed = session.split("\n", 1)
    Path("friday.dice").write_text(record)
    assert replay(*command.split()[3:]) == (0, printed, "")


def test_the_sheet_says_who_left_and_who_won(replay):
    out = replay(SAMPLES / "share-the-wealth.dice")[1]
    assert out.endswith("Score  2,000    0     0\nCleo left the game.\nAnn wins.\n")


def test_wide_names_keep_the_columns_straight(replay, tmp_path):
    (tmp_path / "a.dice").write_text("game frozen\nplayers 花子, Bob\nroll 66666", "utf-8")
    assert replay(tmp_path / "a.dice")[1].splitlines()[1:3] == ["Round  花子  Bob", "1        30"]


def test_review(replay):
    out = replay(SAMPLES / "frozen-tag.dice", "--review")[1]
    assert re.search(r"Score +Par +Luck +Choices\nAnn +19 +17\.2", out)
    assert "Ann's costliest choice" in out
    review = json.loads(replay(SAMPLES / "frozen-tag.dice", "--review", "--json")[1])["review"]
    assert review["players"][0]["costliest"]["best"] == "Score 7"
