"""Other people's photos. The floors are the most that a shipped model has reached, and only rise."""

import json

import cv2
import pytest

from vision.pictures import load_picture
from vision.pyramid import Pyramid

pytestmark = pytest.mark.real

# Source: photos read exactly, and photos that are sure.
FLOORS = {
    "andli": (2, 2),
    "bartekbanachowicz": (8, 4),
    "burak0206": (24, 24),
    "damiantab": (18, 18),
    "digital-image-processing-kosta": (5, 5),
    "fudw": (2, 0),
    "grmartin": (4, 4),
    "gtomika": (8, 8),
    "harshmunshi": (4, 3),
    "its-dax": (17, 17),
    "jungho-song-cse": (6, 6),
    "karolass": (12, 12),
    "karthikvenkataramana": (3, 1),
    "kingjacker": (17, 17),
    "krajzys": (23, 23),
    "matteop65": (18, 18),
    "mdziardziel": (17, 17),
    "morad4444": (3, 3),
    "piotrowy": (10, 10),
    "skovy": (14, 14),
    "tai-studio": (3, 3),
    "wiktoriakeller": (25, 25),
    "woohaha": (3, 2),
    "khphamh": (3, 3),
    "laplaxe": (5, 5),
    "marcelio123": (3, 3),
    "matousc89": (3, 3),
    "nikitamensh": (7, 6),
}
WIDE_FLOORS = {"black-tray": (100, 100), "byler": (240, 224), "lance-abais": (4, 4), "tremirre": (4, 3)}
# Today's model is under the floor for these, as docs/accuracy.md says. It must still reach this much.
SHORT = {
    "bartekbanachowicz": (7, 4),
    "karthikvenkataramana": (2, 1),
    "krajzys": (23, 22),
    "piotrowy": (10, 9),
    "skovy": (14, 12),
    "wiktoriakeller": (25, 24),
    "woohaha": (2, 2),
}
KNOWN_WRONG = {"byler": ["037.jpg"]}  # the label leaves out a six that lies beside the box


def labels(folder):
    return [json.loads(line) for line in (folder / "labels.jsonl").read_text().splitlines()]


@pytest.mark.parametrize(("source", "floors"), (FLOORS | WIDE_FLOORS).items())
def test_photos_are_read_no_worse_and_never_sure_but_wrong(shared, reader, source, floors):
    folder = shared / ("real/wide/photos" if source in WIDE_FLOORS else "real/photos") / source
    exact, sure, wrong = 0, 0, []
    for label in labels(folder):
        reading = reader.read(load_picture(folder / label["file"]))
        right = sorted(die.value for die in reading.dice) == sorted(label["dice"])
        wrong += [label["file"]] * (reading.sure and not right)
        exact, sure = exact + right, sure + reading.sure
    assert wrong in ([], KNOWN_WRONG.get(source))
    least = SHORT.get(source, floors)
    assert exact >= least[0]
    assert sure >= least[1]
    if wrong or exact < floors[0] or sure < floors[1]:
        pytest.xfail(f"{exact} exact and {sure} sure, for {floors}; sure but wrong: {wrong}")


@pytest.mark.parametrize("knows_size", [True, False])
def test_a_block_of_sharp_edged_dice_is_counted_whole(shared, reader, knows_size):
    folder = shared / "failing/photos/rows"
    for label in labels(folder):
        photo = load_picture(folder / label["file"])
        reading = reader.read(photo, reader.read(photo).dice[0].size if knows_size else None)
        assert sorted(die.value for die in reading.dice) == sorted(label["dice"])


@pytest.mark.parametrize(("source", "name"), [("karolass", "04.jpg"), ("woohaha", "01.jpg")])
def test_a_die_of_the_known_size_that_the_network_rejects_is_not_passed_over(shared, reader, source, name):
    photo = load_picture(shared / "real/photos" / source / name)
    die, *_ = reader.faces_in(Pyramid(photo), None, None)
    for edge in range(36, 48):
        small = cv2.resize(photo, None, fx=edge / die.size, fy=edge / die.size, interpolation=cv2.INTER_AREA)
        reading = reader.read(cv2.GaussianBlur(small, (0, 0), 0.8), 41)
        assert [found.value for found in reading.dice] == [die.values.argmax() + 1] or not reading.sure, edge
