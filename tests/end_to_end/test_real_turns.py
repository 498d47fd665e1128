"""Whole turns put together from real films, through the command that scores them."""

import pytest

from firmware.cli import main

pytestmark = [pytest.mark.real, pytest.mark.slow]


def rolls_recorded(tmp_path, game, turn, calibrated):
    record = tmp_path / "game.dice"
    cameras = [word for path, _ in turn for word in ("--camera", str(path))]
    size = ["--die-size", str(turn[0][1]["die_size"])] if calibrated else []
    command = [
        "play",
        game,
        "--players",
        "Ann,Bob",
        "--headless",
        "--record",
        str(record),
        "--data",
        str(tmp_path),
    ]
    assert main([*command, *cameras, *size]) == 0
    lines = [line.split("#")[0].split() for line in record.read_text().splitlines()]
    return [sorted(map(int, words[1:])) for words in lines if words[:1] == ["roll"]]


def rolls_labelled(turn):
    return [throw["dice"] for _, label in turn for throw in label["throws"]]
