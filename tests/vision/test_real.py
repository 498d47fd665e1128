"""Other people's photos. The floors are what the shipped model reaches, and only rise."""

import json

import cv2
import pytest

from vision.pictures import load_picture

pytestmark = pytest.mark.real

# Source: photos read exactly, and photos that are sure.
FLOORS = {
    "andli": (2, 2),
    "bartekbanachowicz": (8, 3),
    "burak0206": (24, 24),
    "damiantab": (18, 18),
    "digital-image-processing-kosta": (5, 5),
    "fudw": (2, 0),
    "grmartin": (4, 4),
    "gtomika": (8, 8),
    "harshmunshi": (4, 2),
    "its-dax": (17, 17),
    "jungho-song-cse": (6, 6),
    "karolass": (12, 12),
    "karthikvenkataramana": (3, 0),
    "kingjacker": (17, 17),
    "krajzys": (23, 23),
    "matteop65": (18, 18),
    "mdziardziel": (17, 14),
    "morad4444": (3, 2),
    "piotrowy": (10, 10),
    "skovy": (14, 14),
    "tai-studio": (3, 3),
    "wiktoriakeller": (25, 25),
    "woohaha": (3, 2),
}
# These were scored, and never looked at.
NOT_TUNED_ON = {
    "khphamh": (3, 3),
    "laplaxe": (5, 5),
    "marcelio123": (3, 3),
    "matousc89": (3, 3),
    "nikitamensh": (6, 5),
}


def labels(folder):
    return [json.loads(line) for line in (folder / "labels.jsonl").read_text().splitlines()]


@pytest.mark.parametrize(("source", "floors"), (FLOORS | NOT_TUNED_ON).items())
def test_photos_are_read_no_worse_and_never_sure_but_wrong(shared, reader, source, floors):
    folder, exact, sure = shared / "real/photos" / source, 0, 0
    for label in labels(folder):
        reading = reader.read(load_picture(folder / label["file"]))
        right = sorted(die.value for die in reading.dice) == sorted(label["dice"])
        assert right or not reading.sure, label["file"]
        exact, sure = exact + right, sure + reading.sure
    assert exact >= floors[0]
    assert sure >= floors[1]


@pytest.mark.parametrize(("source", "name"), [("karolass", "04.jpg"), ("woohaha", "01.jpg")])
def test_a_die_of_the_known_size_that_the_network_rejects_is_not_passed_over(shared, reader, source, name):
    photo = load_picture(shared / "real/photos" / source / name)
    (die,) = reader.read(photo).dice
    for edge in range(36, 48):
        small = cv2.resize(photo, None, fx=edge / die.size, fy=edge / die.size, interpolation=cv2.INTER_AREA)
        reading = reader.read(cv2.GaussianBlur(small, (0, 0), 0.8), 41)
        assert [found.value for found in reading.dice] == [die.value] or not reading.sure, edge
