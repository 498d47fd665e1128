"""Brewery dice through the real reader, tracker, table and store."""

from contextlib import closing

import pytest

from firmware.store.logos import FILE_NAME, load_logos, save_logos
from firmware.table.view import LogoScreen
from tests.firmware.rig import CameraRig, Rig, new_game
from vision.logos import Logos
from vision.render.brewery import pub_die


def throw(rig, values):
    rig.felt.pick_up([die.id for die in rig.felt.dice])
    rig.wait(3)
    rig.felt.throw(values)
    rig.watch()
    rig.wait(0.5)


@pytest.mark.slow
def test_each_logo_is_asked_about_once_until_the_owner_forgets_them(tmp_path):
    with closing(CameraRig(tmp_path, new_game("plus-minus", rounds=5))) as rig:
        rig.felt.stage.block = pub_die()
        for values, answer in ([2, 3, 4, 6, 6], "pass"), ([1, 5, 6], "hold"):
            before = rig.lines
            throw(rig, values)
            assert isinstance(rig.screen, LogoScreen) and rig.lines == before and rig.display_is_true
            rig.press(answer)
        rig.restart()
        throw(rig, [1, 6])
        assert rig.lines == ["roll 2 3 4 6 6", "roll 1 5 6", "roll 1 6"]
        assert [value for _, value in load_logos(tmp_path).distinct] == [6, 1]

        rig.owners_menu()
        rig.choose("Forget logos", "Forget them")
        rig.press("end_turn")
        throw(rig, [6])
        assert isinstance(rig.screen, LogoScreen) and load_logos(tmp_path) == Logos()


def test_a_newer_releases_logos_are_warned_of_and_left_until_they_are_replaced(tmp_path):
    (tmp_path / FILE_NAME).write_text('{"version": 2}')
    with closing(Rig(tmp_path)) as rig:
        assert rig.view.display.warning.startswith("Logos cannot be read")
        assert (tmp_path / FILE_NAME).read_text() == '{"version": 2}'
        save_logos(tmp_path, Logos())  # as the owner's page does, from another process
        rig.wait(1.5)
        assert rig.view.display.warning == ""
