import json
from pathlib import Path

import cv2
import numpy as np
import pytest

from firmware.cli import main
from vision.classifier import Face
from vision.logos import Logos, LogosError
from vision.pyramid import Pyramid
from vision.reader import Reader
from vision.render.block import Print
from vision.render.brewery import LOGOS, brewery_die
from vision.render.dice_sets import plain_die
from vision.render.tray import SimulatedTray
from vision.scene import Doubt
from vision.verdict import judge

STORED = Path(__file__).with_name("samples") / "logos-v1.json"  # the star is a six and the crown a one


def thrown(logo, values, seed=0):
    """Dice whose sixes show the logo."""
    tray = SimulatedTray(seed)
    tray.stage.block = brewery_die(logo, 6)
    tray.scatter(values)
    return tray.advance(0), tray.dice[0].size


def look(reader, logo):
    (seen,) = [die.descriptor for die in reader.read(*thrown(logo, [2, 6])).dice if die.descriptor]
    return seen


def values(reading):
    return sorted(die.value for die in reading.dice)


@pytest.mark.parametrize("logo", LOGOS)
@pytest.mark.parametrize("knows_size", [True, False])
def test_a_logo_is_found_and_is_not_sure(reader, logo, knows_size):
    picture, size = thrown(logo, [1, 3, 6, 6])
    reading = reader.read(picture, size if knows_size else None)
    assert reading.problem == "2 dice are showing a logo"
    assert sorted(die.value for die in reading.dice if die.doubt is not Doubt.LOGO) == [1, 3]


def test_a_face_without_pips_and_with_no_fellows_is_neither_listed_nor_passed_over(reader):
    reading = reader.read(thrown("star", [6])[0])
    assert reading.dice == ()
    assert reading.problem.endswith("may be a die without pips")


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_each_logo_is_known_again_at_any_angle_and_a_new_one_is_not(reader, seed):
    taught = Reader(logos=Logos().told(look(reader, "star"), 6).told(look(reader, "crown"), 1))
    stars, crowns, glasses = (taught.read(*thrown(logo, [4, 6, 6], seed)) for logo in LOGOS)
    assert (values(stars), stars.sure) == ([4, 6, 6], True)
    assert (values(crowns), crowns.sure) == ([1, 1, 4], True)
    assert glasses.problem == "2 dice are showing a logo"


def test_a_later_answer_overrules_an_earlier(reader):
    star = look(reader, "star")
    assert Logos().told(star, 6).told(star, 1).worth(star) == 1


def test_stored_logos_are_still_known(reader):
    logos = Logos.from_json(STORED.read_bytes())
    assert [logos.worth(look(reader, logo)) for logo in LOGOS] == [6, 1, None]
    assert Logos.from_json(logos.to_json()) == logos


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"", "damaged"),
        (b"\xff\xfe[", "damaged"),
        (b"[]", "damaged"),
        (b'{"version": 1, "logos": [{"value": 6, "look": "AAAA"}]}', "damaged"),
        (b'{"version": 2}', "newer"),
    ],
)
def test_a_bad_store_says_so(text, cause):
    with pytest.raises(LogosError, match=cause):
        Logos.from_json(text)


def test_read_is_sure_of_a_logo_only_when_told_its_worth(tmp_path, capsys):
    cv2.imwrite(photo := str(tmp_path / "a.png"), thrown("crown", [2, 6])[0])
    main(["read", photo, "--json"])
    assert not json.loads(capsys.readouterr().out)["sure"]
    main(["read", photo, "--logo", "5"])
    assert capsys.readouterr().out == f"{photo}: 2 5\n"


def test_a_blank_cube_is_no_logo(reader):
    tray = SimulatedTray(0)
    tray.stage.block = plain_die().printed(Print(6, np.zeros((96, 96), np.uint8), np.zeros(3)))
    tray.scatter([3, 6])
    assert values(reader.read(tray.advance(0))) == [3]


@pytest.mark.parametrize(("pipless", "doubt"), [(1, Doubt.LOGO), (0, None)], ids=["unknown", "given a worth"])
def test_logos_are_not_listed_among_dice_with_numerals(pipless, doubt):
    def face(x, size, pipless=0, descriptor=None):
        return Face(x, 50, size, np.zeros(2), 0.99, 0, 0, 0, np.eye(6)[0], pipless, descriptor)

    pyramid = Pyramid(np.zeros((100, 400, 3), np.uint8))
    pair = [face(50, 40), face(150, 40, pipless, b"a star")]
    assert [die.doubt for die in judge(pair, pyramid).dice] == [None, doubt]
    mixed = judge([*pair, face(250, 28, pipless, b"a seven")], pyramid)
    assert (len(mixed.dice), mixed.sure) == (1, False)


def test_a_logo_alone_is_read_if_its_worth_is_given():
    reading = Reader(logos=Logos(otherwise=6)).read(thrown("star", [6])[0])
    assert (values(reading), reading.sure) == ([6], True)
