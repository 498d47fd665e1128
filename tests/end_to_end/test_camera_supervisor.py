"""What the running tray does with the camera's own frames, besides scoring them."""

from contextlib import closing

import cv2
import pytest

from firmware.store.clips import CORRECTIONS
from firmware.table.view import IdleScreen
from tests.firmware.rig import CameraRig, new_game
from vision.render.tray import SimulatedTray

pytestmark = pytest.mark.slow


def test_dice_left_lying_are_not_scored_after_a_restart_or_when_the_light_comes_on(tmp_path):
    with closing(CameraRig(tmp_path, new_game("frozen"))) as rig:
        rig.felt.throw([1, 3, 4, 6, 6])
        rig.watch()
        rig.restart()  # the same number of dice is due again
        rig.now += 16 * 60
        rig.felt.light = 0.05
        rig.wait(1)
        assert isinstance(rig.screen, IdleScreen) and "light" not in rig.wires.lit
        rig.press("pass")
        rig.felt.light = 1.0
        rig.wait(2)
        assert rig.lines == ["roll 1 3 4 6 6"] and "amber" not in rig.wires.lit
        thrown = rig.throw()
        assert [move.values for move in rig.record.moves[1:]] == [tuple(thrown)]


def test_the_picture_behind_a_corrected_reading_is_kept(tmp_path, reader):
    with closing(CameraRig(tmp_path, new_game("plus-minus"))) as rig:
        rig.felt.throw([1, 2, 3, 5, 6])
        rig.watch()
        rig.hands.clear()
        rig.watch()
        rig.menu("Fix a die")
        rig.press("pass")
        rig.press("pass")
        (path,) = (tmp_path / CORRECTIONS.folder).iterdir()
        assert path.name == f"0001-read-12356-was-{''.join(rig.lines[0].split()[1:])}.tray.jpg"
        assert cv2.imread(str(path)).size < rig.tray.scenes.last_seen.picture.size
        assert rig.lines != ["roll 1 2 3 5 6"]
    assert sorted(die.value for die in reader.read(cv2.imread(str(path))).dice) == [1, 2, 3, 5, 6]


def test_the_owner_calibrates_and_a_knock_is_noticed_after_a_restart(tmp_path):
    with closing(UncalibratedRig(tmp_path, offer_calibration=True)) as rig:
        assert rig.screen.title == "Welcome"
        rig.press("end_turn")
        rig.owners_menu()
        rig.choose("Calibrate")
        rig.felt.throw(5)
        rig.watch()
        rig.press("pass")
        rig.wait(2)
        rig.felt.to_rail([rig.felt.dice[0].id])
        rig.watch()
        rig.press("pass")
        rig.wait(1)
        assert "Felt and rail" in rig.screen.text and rig.display_is_true
        rig.press("pass")

        rig.restart()
        assert isinstance(rig.screen, IdleScreen) and rig.tray.session.step.table.referee.has_rail
        rig.wait(7)
        assert rig.view.display.warning == ""
        rig.hands.tray = SimulatedTray(shift=(18, 9), turn=3)
        rig.wait(7)
        assert "camera has moved" in rig.view.display.warning


class UncalibratedRig(CameraRig):
    knows_the_layout = False
