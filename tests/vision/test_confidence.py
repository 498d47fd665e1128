"""The fitted model, given what the cascade finds in a rendered tray with one thing changed."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from vision.confidence import ConfidenceModel
from vision.network import MODEL_FOLDER
from vision.pyramid import Pyramid
from vision.render.tray import SimulatedTray
from vision.scene import Doubt
from vision.verdict import SURE, doubt_about

MODEL = ConfidenceModel(MODEL_FOLDER / "confidence.npz")


@pytest.fixture(scope="module")
def fives(reader):
    tray = SimulatedTray(1)
    tray.scatter([5, 5, 5, 5])
    return reader.cascade.faces(Pyramid(tray.advance(0)), None, None)[:4]


def weighed(*faces):
    return MODEL.weighed(faces, 648, None)


def with_logit(face, logit):
    """The classifier's, that it is a die."""
    return replace(face, objectness=1 / (1 + np.exp(-logit)), features=(logit / 4, *face.features[1:]))


def test_the_chances_of_the_values_add_up_to_one(fives):
    for face in weighed(*fives):
        assert face.values.sum() == pytest.approx(1)
        assert (face.values.argmax() + 1, doubt_about(face, None)) == (5, None)


def test_a_value_that_the_pips_contradict_is_not_sure_and_the_count_is_the_runner_up(fives):
    weak = replace(fives[0], values=np.array([0.02, 0.02, 0.02, 0.04, 0.6, 0.3]), counted=4)
    (face,) = weighed(weak)
    assert (np.argsort(-face.values) + 1).tolist()[:2] == [5, 4]
    assert doubt_about(face, None) is Doubt.UNCLEAR


def test_a_doubtful_face_goes_the_way_of_its_own_set(fives):
    *others, doubtful = *fives[:3], with_logit(fives[3], -1)
    among_dice = weighed(*others, doubtful)[-1].objectness
    among_dominoes = weighed(doubtful, *(with_logit(face, -4) for face in others))[0].objectness
    assert among_dominoes < 0.5 < among_dice


def test_the_twin_of_sure_dice_is_not_passed_over(fives):
    assert weighed(*fives[:3], with_logit(fives[3], -4))[-1].objectness > 1 - SURE


def test_a_doubtful_face_of_an_odd_size_is_less_likely_a_die(fives):
    usual = with_logit(fives[3], -1)
    odd = replace(usual, size=0.5 * usual.size)
    assert weighed(*fives[:3], odd)[-1].objectness < weighed(*fives[:3], usual)[-1].objectness


@pytest.mark.parametrize("scale", [0.5, 2.2])
def test_a_plain_die_of_an_odd_size_is_not_left_out_of_a_sure_reading(reader, scale):
    tray = SimulatedTray(1)
    tray.scatter([3, 4, 6])
    picture, die = tray.advance(0), tray.dice[0]
    odd = cv2.resize(cv2.getRectSubPix(picture, (80, 80), (die.x, die.y)), None, fx=scale, fy=scale)
    picture = cv2.copyMakeBorder(picture, 0, 200, 0, 0, cv2.BORDER_CONSTANT, value=odd[0, 0].tolist())
    picture[-len(odd) :, 500 : 500 + len(odd)] = odd
    assert sorted(one.value for one in reader.read(picture).dice) == [3, 3, 4, 6]
