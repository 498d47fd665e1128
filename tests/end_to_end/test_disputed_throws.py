"""A throw that a player corrects is stored as video, unless the owner has said not to."""

import json
from contextlib import closing
from dataclasses import replace

import cv2
import numpy as np
import pytest

from hardware.settings import Settings
from tests.firmware.rig import CameraRig, new_game
from vision.reader import Reader


@pytest.mark.slow
@pytest.mark.parametrize("keep", [True, False])
def test_a_fixed_throw_leaves_a_labelled_clip_and_a_picture(tmp_path, monkeypatch, keep):
    monkeypatch.setattr(CameraRig, "settings", Settings(table=replace(Settings().table, keep_clips=keep)))
    with closing(CameraRig(tmp_path, new_game("plus-minus"))) as rig:
        thrown = rig.throw()
        rig.menu("Fix a die")
        rig.press("pass")
        rig.press("pass")
        fixed = list(rig.record.moves[0].values)
        rig.menu("Score sheet")
        rig.press("pass")
        pictures = rig.screen.pictures
        assert rig.display_is_true and (pictures is not None) == keep
    assert fixed != thrown
    kept = sorted(path.suffix for path in tmp_path.glob("c*/*"))
    assert kept == ([".avi", ".jpg", ".jsonl"] if keep else [])
    if keep:
        tray, close_ups = (
            cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) for jpeg in pictures[:2]
        )
        assert sorted(die.value for die in Reader().read(tray).dice) == thrown
        assert close_ups.shape[1] == len(thrown) * close_ups.shape[0]
        label = json.loads((tmp_path / "clips/labels.jsonl").read_text())
        assert (label["read"], label["throws"][0]["dice"], label["note"]) == (thrown, fixed, "fixed")
        assert label["cut"]
