"""Settling a dispute: the marks on the score sheet, and the picture of each throw."""

import pytest

from firmware.store.model import ThrowPictures
from firmware.store.throw_pictures import find_throw, keep_throw, picture_of
from firmware.table.effects import FindThrow, SaveThrow
from firmware.table.events import CameraLost, ThrowFound
from tests.firmware.table.pub import END_TURN, HOLD, PASS, Pub


class PicturedPub(Pub):
    """A scene's picture is its dice in words, and only the latest scene still has one."""

    def __init__(self, data, *args, **options):
        self.data, self.latest = data, None
        super().__init__(*args, **options)

    def _take(self, step):
        super()._take(step)
        for effect in step.effects:
            if isinstance(effect, SaveThrow):
                seen = effect.frame == step.table.referee.tray.frame
                pictures = ThrowPictures("".join(map(str, self.felt)).encode()) if seen else None
                keep_throw(self.data, effect.throw, pictures)
            elif isinstance(effect, FindThrow):
                self.send(ThrowFound(effect.throw, find_throw(self.data, effect.throw)))

    def leaf_through(self):
        """Each throw, the earliest first: its title, its dice and its picture."""
        self.menu("Score sheet")
        self.answer("Throws")
        pages = []
        while True:
            screen = self.screen
            dice = "".join(str(die.value) for die in screen.dice)
            pages.insert(0, (screen.title, dice, screen.pictures and screen.pictures.tray.decode()))
            if not self.labels[HOLD]:
                self.press(END_TURN, END_TURN, END_TURN)
                return pages
            self.press(HOLD)

    def throws(self, *handfuls):
        for dice in handfuls:
            self.clear()
            self.throw(*map(int, dice))


@pytest.fixture
def pub(tmp_path):
    pub = PicturedPub(tmp_path, "first-one-out")
    pub.throws("22345", "23344")
    return pub


FIRST = ("Ann, round 1", "22345", "22345")


def corrected(pub):
    pub.menu("Score sheet")
    return pub.screen.corrected


def test_every_throw_has_its_picture_after_a_power_cut_too(pub):
    pub.pull_plug()
    assert pub.leaf_through() == [FIRST, ("Bob, round 1", "23344", "23344")]
    assert picture_of(pub.data, pub.step.played, 1).read_bytes() == b"23344"
    assert corrected(pub) == set()


def test_a_fixed_throw_is_marked_and_keeps_the_picture_of_what_was_read(pub):
    pub.menu("Fix a die")
    pub.press(PASS, PASS)
    assert pub.leaf_through() == [FIRST, ("Bob, round 1", "13344", "23344")]
    assert corrected(pub) == {(1, 1)}


def test_a_redone_throw_has_its_picture_and_another_in_its_place_has_not(pub):
    pub.menu("Undo", "Redo")
    assert pub.leaf_through()[-1][1:] == ("23344", "23344")
    pub.menu("Undo")
    pub.send(CameraLost("unplugged"))
    pub.menu("Type a throw")
    pub.type_dice(2, 2, 2, 2, 2)
    assert pub.leaf_through() == [FIRST, ("Bob, round 1", "22222", None)]
    assert corrected(pub) == {(1, 1)}


def test_a_typed_throw_has_the_picture_of_the_tray_as_it_then_was(pub):
    pub.clear()
    pub.place(3, 3, 3, 3, 4)
    pub.menu("Type a throw")
    pub.type_dice(2, 2, 2, 2, 2)
    assert pub.leaf_through()[-1] == ("Ann, round 1", "22222", "33334")


def test_a_throw_given_to_the_next_player_takes_its_picture_along(tmp_path):
    pub = PicturedPub(tmp_path, "thirteen-boxes")
    pub.throws("12345", "22333")
    pub.menu("That was Bob's throw")
    pub.press(END_TURN)
    assert pub.leaf_through() == [("Ann, round 1", "12345", "12345"), ("Bob, round 1", "22333", "22333")]


def test_the_next_games_first_throw_drops_the_last_games_pictures(pub):
    last = pub.step.played
    pub.menu("Quit", "Quit")
    pub.press(PASS)
    pub.throws("44455")
    assert picture_of(pub.data, last, 0) is None and len(list(pub.data.rglob("*.tray.jpg"))) == 1


def test_a_card_marks_the_box_and_a_count_the_loser():
    pub = Pub("thirteen-boxes")
    pub.menu("Type a throw")
    pub.type_dice(1, 2, 3, 4, 5)
    pub.press(END_TURN)
    assert corrected(pub) == {(0, "large-straight")}
    pub = Pub("how-many", moves=["bid 2 4", "count"])
    pub.answer("Type count")
    pub.select("1 die")
    assert corrected(pub) == {(0, 1)}


def test_the_houses_own_dice_are_no_throw_to_look_at():
    pub = Pub("first-one-out", house={0: "novice"})
    pub.wait(3, every=0.25)
    pub.menu("Score sheet")
    assert len(pub.moves) == 1 and pub.labels[PASS] == ""


def test_a_typed_throw_that_is_fixed_keeps_its_picture(pub):
    pub.clear()
    pub.place(3, 3, 3, 3, 4)
    pub.menu("Type a throw")
    pub.type_dice(2, 2, 2, 2, 2)
    pub.menu("Fix a die")
    pub.press(PASS, PASS)
    assert pub.leaf_through()[-1][1:] == ("12222", "33334")
