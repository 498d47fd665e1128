import json
from pathlib import Path

import cv2
import pytest

from firmware.cli import main
from hardware.camera import VideoFile
from hardware.camera.opencv import VideoWriter
from vision.render.brewery import pub_die
from vision.render.tray import SimulatedTray


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def photo(name, values):
    tray = SimulatedTray(1, (768, 432))
    tray.throw(values)
    Path(name).parent.mkdir(exist_ok=True)
    cv2.imwrite(name, tray.advance(10))
    return name


def lines(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_read_goes_on_after_a_bad_file_and_fails_at_the_end(capsys):
    assert main(["read", "gone.jpg", photo("./a b.jpg", [5]), "--json"]) == 1
    bad, good = lines(capsys)
    assert bad == {"file": "gone.jpg", "error": "gone.jpg does not exist: check the name"}
    (die,) = good.pop("dice")
    assert good == {"file": "./a b.jpg", "sure": True, "problem": None}
    assert (list(die), die["value"]) == (["value", "x", "y", "size", "confidence"], 5)


def test_read_prints_the_values_for_people(capsys):
    assert main(["read", photo("a.png", [6, 1, 3])]) == 0
    assert capsys.readouterr().out == "a.png: 1 3 6\n"


def test_drawings_overwrite_neither_the_photos_nor_each_other():
    names = [photo("a.png", [1]), photo("more/a.png", [2])]
    before = Path("a.png").read_bytes()
    assert main(["read", *names, "--draw", "."]) == 0
    assert Path("a.png").read_bytes() == before
    for name, drawing in zip(names, ["a-2.png", "a-3.png"], strict=True):
        assert 0 < (cv2.imread(name) != cv2.imread(drawing)).mean() < 0.01


@pytest.mark.slow
def test_watch_lists_thrown_dice_and_not_placed_ones(capsys):
    tray = SimulatedTray(1, (576, 324))
    tray.wait(0.4)
    tray.place([6])
    tray.throw([4, 1, 2])
    video = cv2.VideoWriter("a.avi", cv2.VideoWriter_fourcc(*"MJPG"), 15, (576, 324))
    for picture, _ in tray.film(15):
        video.write(picture)
    video.release()
    Path("b.mp4").write_text("not a video")
    assert main(["watch", "a.avi", "b.mp4", "--json"]) == 1
    throw, bad = lines(capsys)
    assert throw.pop("time") == pytest.approx(throw.pop("frame") / 15, abs=0.01)
    assert throw == {"file": "a.avi", "sure": True, "dice": [1, 2, 4]}
    assert (bad["file"], "is not a video" in bad["error"]) == ("b.mp4", True)


def recorded(name, tray):
    with VideoWriter(Path(name), 15) as video:
        for picture, _ in tray.film(15):
            video.write(picture)
    return name


@pytest.mark.slow
def test_watch_takes_the_size_of_the_dice_and_draws_each_frame_without_overwriting_the_video(capsys):
    tray = SimulatedTray(1, (576, 324))
    tray.throw([4, 1])
    before = Path(recorded("a.avi", tray)).read_bytes()
    assert main(["watch", "a.avi", "--die-size", "21", "--draw", ".", "--json"]) == 0
    (throw,) = lines(capsys)
    assert throw["dice"] == [1, 4]
    assert Path("a.avi").read_bytes() == before
    with VideoFile("a.avi") as video, VideoFile("a-2.avi") as drawn:
        banners = [frame.picture[2, -2].astype(int) for frame, _ in zip(drawn, video, strict=True)]
    assert [at for at, (_, green, red) in enumerate(banners) if green > red + 50][-1] == throw["frame"]


@pytest.mark.slow
def test_watch_lists_a_doubtful_throw_and_a_missed_one_as_unsure(capsys):
    tray = SimulatedTray(1, (768, 432))
    tray.snatch(4)
    tray.wait(1)
    dark_from = sum(1 for _ in tray.film(15))
    tray = SimulatedTray(1, (768, 432))
    tray.snatch(4)
    tray.wait(1.7)
    tray.throw([2, 5])
    with VideoWriter(Path("a.avi"), 15) as video:
        for number, (picture, _) in enumerate(tray.film(15, 0)):
            video.write(picture // 30 if number >= dark_from else picture)
        for picture, _ in tray.film(15, 1):
            video.write(picture)
    assert main(["watch", "a.avi", "--json"]) == 0
    assert [(line["sure"], line["dice"]) for line in lines(capsys)] == [(False, []), (False, [2, 5])]


@pytest.mark.parametrize("size", ["0", "-40", "nan", "big", "1e9"])
def test_a_die_size_that_cannot_be_is_refused(capsys, size):
    with pytest.raises(SystemExit):
        main(["watch", "a.avi", f"--die-size={size}"])
    assert "from 12 to 2000" in capsys.readouterr().err


def test_watch_is_sure_of_a_logo_only_when_told_its_worth(capsys):
    tray = SimulatedTray(1, (768, 432))
    tray.stage.block = pub_die()
    tray.wait(0.4)
    tray.throw([2, 3, 6])
    with VideoWriter(Path("pub.avi"), 15) as video:
        for picture, _ in tray.film(rest=1.2):
            video.write(picture)
    main(["watch", "pub.avi", "--json"])
    assert [line["sure"] for line in lines(capsys)] == [False]
    main(["watch", "pub.avi", "--json", "--logo", "5"])
    assert [(line["sure"], line["dice"]) for line in lines(capsys)] == [(True, [2, 3, 5])]
