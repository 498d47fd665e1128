import shutil

import cv2
import font_roboto
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vision.layout import Layout
from vision.render.block import Pose
from vision.render.grounds import random_ground
from vision.render.tray import SimulatedTray
from vision.scene import Zone
from vision.training import samples
from vision.training.materials import Materials


@given(st.integers(1, 6), st.floats(0, 7), st.floats(0, 7))
def test_a_die_shows_its_value_until_it_is_tipped_past_its_edge(value, yaw, heading):
    pose = Pose.lying(value, 0, 0, yaw)
    assert pose.value == pose.tipped(heading, 0.7).value == value
    assert pose.tipped(heading, np.pi).value == 7 - value


def test_the_pips_drawn_are_the_value_asked_for():
    tray = SimulatedTray(2, (2304, 1296))
    tray.throw([1, 2, 3, 4, 5, 6])
    grey = cv2.cvtColor(tray.advance(10), cv2.COLOR_BGR2GRAY)
    for die in tray.dice:
        face = cv2.circle(np.zeros_like(grey), (round(die.x), round(die.y)), round(0.42 * die.size), 1, -1)
        assert cv2.connectedComponents(face & (grey < 80))[0] - 1 == die.value


@pytest.mark.parametrize("seed", range(5))
def test_thrown_dice_end_apart_on_the_felt_and_lifted_ones_on_the_rail(seed):
    tray = SimulatedTray(seed, (384, 216), shift=(5, -3), turn=2)
    tray.throw(25)
    tray.to_rail([1, 2])
    tray.advance(20)
    assert [die.zone for die in tray.dice] == [Zone.RAIL] * 2 + [Zone.FELT] * 23
    assert all(tray.layout.zone_at(die.x / 384, die.y / 384) is die.zone for die in tray.dice)
    spots = np.array([(die.x, die.y) for die in tray.dice])
    gaps = np.linalg.norm(spots[:, None] - spots, axis=2) + 100 * np.eye(25)
    assert gaps.min() > 1.1 * tray.dice[-1].size


def test_a_plain_table_is_all_felt_and_a_tray_ends_at_its_walls():
    assert Layout().zone_at(0.01, 0.01) is Zone.FELT
    assert SimulatedTray(size=(384, 216)).layout.zone_at(0.01, 0.01) is None


@pytest.fixture
def materials(tmp_path):
    """Stand-ins for the downloaded pictures and type faces."""
    rng = np.random.default_rng(0)
    for kind in ("textures", "photos", "cutouts", "fonts"):
        (tmp_path / kind).mkdir()
    for kind in ("textures", "photos"):
        cv2.imwrite(str(tmp_path / kind / "a.png"), cv2.convertScaleAbs(random_ground(rng, 300)))
    leaf = cv2.ellipse(np.zeros((60, 80, 4), np.uint8), (40, 30), (38, 20), 0, 0, 360, (40, 160, 60, 255), -1)
    cv2.imwrite(str(tmp_path / "cutouts/a.png"), leaf)
    shutil.copy(font_roboto.Roboto, tmp_path / "fonts/DejaVuSans.ttf")
    return Materials(tmp_path)


def test_a_training_picture_is_fixed_by_its_seed_and_its_labels_are_what_the_reader_sees(reader, materials):
    def render(seed):
        return samples.render_sample(materials, np.random.default_rng(seed))

    assert render(7)[0] == render(7)[0]
    agree = []
    for seed in range(10**6, 10**6 + 16):
        jpeg, labels = render(seed)
        for die in reader.read(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)).dice:
            if not die.doubt:
                nearest = labels[
                    np.hypot(labels[:, samples.X] - die.x, labels[:, samples.Y] - die.y).argmin()
                ]
                agree.append(nearest[samples.VALUE] == die.value)
    assert len(agree) > 20
    assert all(agree)
