"""Whole turns put together from real videos, through the command that scores them."""

import pytest

from firmware.cli import main
from tests.vision.real_video import remake, videos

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


def named(folder, *names):
    found = {path.stem: (path, label) for path, label in videos(folder)}
    return [found[name] for name in names]


@pytest.mark.parametrize("calibrated", [False, True])
def test_frozen_goes_on_from_one_person_s_video_to_another_s(shared, tmp_path, calibrated):
    turn = named(shared / "real/videos/csard90", "2") + named(shared / "real/videos/imciechan", "1")
    assert rolls_recorded(tmp_path, "frozen", turn, calibrated) == [[1, 2, 2, 3, 3], [2, 3, 6]]


def test_a_turn_of_cargo_with_people_passing_the_lamp(shared, tmp_path):
    folder = remake(shared, "retake", tmp_path, source=["csard90"], only=["shadow"], seed=["1"])
    turn = named(folder, "csard90-1", "csard90-2", "csard90-3")
    for calibrated in (False, True):
        assert rolls_recorded(tmp_path, "cargo", turn, calibrated) == rolls_labelled(turn)


def test_a_turn_of_plus_minus_from_photos_with_other_dice_lying_about(shared, tmp_path):
    folder = remake(shared, "animate", tmp_path, source=["burak0206", "damiantab", "its-dax", "piotrowy"])
    by_count = {
        len(rolls_labelled([video])[0]): video
        for video in sorted(videos(folder), key=lambda video: video[1]["kept"])
    }
    turn = [by_count[count] for count in (5, 3, 2, 1)]
    assert any(label["kept"] for _, label in turn)
    for calibrated in (False, True):
        assert rolls_recorded(tmp_path, "plus-minus", turn, calibrated) == rolls_labelled(turn)
