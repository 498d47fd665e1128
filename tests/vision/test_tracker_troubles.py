"""What real video shows: dice that cannot be read, poor cameras and changing light."""

import itertools
import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.watched import (
    Overlooking,
    Watched,
    assert_nothing_thrown,
    having,
    known_failure,
    noisy,
    throws,
)
from vision.layout import Layout
from vision.reader import Reader
from vision.render.arm import together
from vision.render.block import Pose
from vision.render.camera import Pinhole
from vision.render.dimensions import TrayDimensions
from vision.render.hand import GLOVES, Attire
from vision.render.skeleton import Gesture, Hand
from vision.render.tray import SimulatedTray
from vision.render.tumble import TICK
from vision.scene import Arrival
from vision.tracker import Tracker
from vision.tracking.quality import Repeats
from vision.tracking.status import TrackingPhase

pytestmark = pytest.mark.slow


@pytest.fixture
def video(reader):
    return Watched(reader)


def spoilt_from(video, seconds, spoil):
    start = video.tray.time + seconds
    video.spoil = lambda picture, time: spoil(picture) if time > start else picture


def as_it_is(picture, time):
    return picture


@pytest.mark.parametrize(
    ("calibrated", "act"),
    [
        (True, "throw"),
        (False, "throw"),
        (True, "cup"),
        known_failure("the whole throw is asked about", False, "cup"),
    ],
)
def test_a_die_that_the_networks_overlook_is_marked_and_the_scene_is_unsure(calibrated, act):
    video = Watched(Overlooking(6), calibrated=calibrated)
    getattr(video.tray, act)([6, 2, 3, 4])
    (scene,) = video.scenes(4)
    (place,), overlooked = scene.unexplained, video.tray.dice[0]
    assert (scene.sure, having(scene, Arrival.THROWN)) == (False, [2, 3, 4])
    assert math.hypot(place.x - overlooked.x, place.y - overlooked.y) < 0.6 * overlooked.size
    video.tray.pick_up([overlooked.id])
    assert throws(video.scenes()) == [[2, 3, 4]]


def test_an_overlooked_die_that_is_left_lying_does_not_spoil_the_next_throw():
    video = Watched(Overlooking(6))
    video.tray.throw([6, 2])
    video.scenes()
    video.tray.throw([5])
    assert throws(video.scenes()) == [[5]]


@pytest.mark.parametrize(
    "dice", [[], known_failure("the tray asks about the coin until it is answered", [2, 5])]
)
def test_a_coin_that_is_tossed_in_holds_up_play_for_three_seconds_at_most(video, dice):
    video.tray.toss_coin(dice)
    scenes = video.scenes(4)
    assert throws(scenes) == [dice] * bool(dice)
    assert not scenes or (scenes[-1].sure and scenes[-1].time - scenes[0].time < 3)


@pytest.mark.parametrize("fps", [10, 30])
@pytest.mark.parametrize("calibrated", [True, False])
def test_a_die_that_spins_at_the_wall_is_waited_for(reader, calibrated, fps):
    video = Watched(reader, calibrated=calibrated, fps=fps)
    video.tray.throw([1, 2, 3, 4, 5], spin=1.2)
    assert [having(scene, Arrival.THROWN) for scene in video.scenes()] == [[1, 2, 3, 4, 5]]


def test_a_die_that_spins_for_longer_than_the_history_goes_back_is_still_thrown(video):
    video.tray.throw([1, 2, 3], spin=5)
    assert throws(video.scenes()) == [[1, 2, 3]]


@pytest.mark.parametrize("fps", [15, 30])
def test_a_die_that_rolls_under_an_arm_that_is_drawing_back_joins_its_throw(reader, fps):
    rehearsal, video = SimulatedTray(3, (768, 432)), Watched(reader, seed=3, fps=fps)
    rehearsal.throw([1, 2, 3])
    lasts, stage = sum(1 for _ in rehearsal.film(fps, 0)) / fps, video.tray.stage
    x, y, _ = max((pose.centre for pose in rehearsal.stage.poses.values()), key=lambda centre: centre[0])

    def arm_over_it():
        for time in np.arange(-lasts, 0.8, TICK):
            stage.hands[1] = Hand(np.array([x + 20 * time, y, 45]), -np.pi / 2, Gesture(0.1, 0))
            yield
        del stage.hands[1]

    video.tray.queue(together(video.tray.thrower.toss([1, 2, 3]), arm_over_it()))
    (scene,) = video.scenes(2.5)
    assert throws([scene]) == [[1, 2, 3]]


@pytest.mark.xfail(reason="a flat stripe with no shadow is not known for an arm", strict=True)
@pytest.mark.parametrize("fps", [15, 30])
def test_a_die_that_rolls_under_a_featureless_arm_joins_its_throw(reader, fps):
    rehearsal, video = SimulatedTray(3, (768, 432)), Watched(reader, seed=3, fps=fps)
    for tray in (rehearsal, video.tray):
        tray.throw([1, 2, 3])
    lasts = sum(1 for _ in rehearsal.film(fps, 0)) / fps
    hidden, rest = max(rehearsal.dice, key=lambda die: die.x), video.tray.time + lasts

    def arm_over_it(picture, time):
        tip = hidden.x + 90 * (time - rest - 0.4) if time < rest + 1.2 else 9999
        ends = [(round(x), round(hidden.y)) for x in (tip + 45, 10_000)]
        return cv2.line(picture.copy(), *ends, (120, 150, 210), 90)

    video.spoil = arm_over_it
    (scene,) = video.scenes(2.5)
    assert throws([scene]) == [[1, 2, 3]]


def test_a_die_that_is_picked_up_looked_at_and_put_back_is_not_thrown(video):
    video.lay([1, 3, 6])
    video.tray.inspect(*video.ids(3))
    assert_nothing_thrown(scenes := video.scenes())
    assert all(sorted(die.value for die in scene.dice) == [1, 3, 6] for scene in scenes[-1:])


def in_grey(picture, time):
    return cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)


@pytest.mark.parametrize("spoil", [as_it_is, in_grey])
@pytest.mark.parametrize("glove", GLOVES)
def test_gloves_and_grey_cameras_neither_invent_a_throw_nor_lose_one(reader, glove, spoil):
    video = Watched(reader, spoil=spoil)
    video.tray.stage.attire = Attire(skin=np.array(GLOVES[glove], float))
    video.lay([1, 3])
    video.tray.place([4])
    video.tray.slide(*video.ids(3))
    assert_nothing_thrown(scenes := video.scenes())
    assert sorted(die.value for die in scenes[-1].dice) == [1, 3, 4]


@pytest.mark.parametrize(
    ("spoil", "problem"),
    [
        (lambda picture: picture // 12, "The picture is too dark"),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 5), "The picture is blurred"),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 20), "The picture is blurred"),
        (
            lambda picture: np.vstack([picture[:200], np.full_like(picture[200:], 128)]),
            "Part of the picture is lost",
        ),
    ],
    ids=["dark", "out of focus", "steamed up", "torn"],
)
def test_a_camera_that_cannot_see_says_so_keeps_the_dice_and_carries_on(video, spoil, problem):
    before, went = video.lay([2, 5]), video.tray.time
    spoilt_from(video, 0, spoil)
    (blind,) = video.scenes(4)
    assert (blind.problem, blind.blind, having(blind, Arrival.STAYED)) == (problem, True, [2, 5])
    assert blind.time - went < 2
    video.spoil = as_it_is
    (again,) = video.scenes()
    assert again.sure
    assert {die.id for die in again.dice if die.arrival is Arrival.STAYED} == {die.id for die in before.dice}
    video.lay([6])


def test_a_camera_that_warms_up_from_black_loses_no_throw(reader):
    def warming(picture, time):
        return noisy(cv2.convertScaleAbs(picture, alpha=min(1, 0.1 + 2 * time)), time)

    video = Watched(reader, fps=30, spoil=warming)
    video.lay([2, 5])


@pytest.mark.parametrize("shift", [25, 60, 120])
def test_a_webcam_that_is_knocked_aside_throws_nothing_and_soon_carries_on(reader, shift):
    video = Watched(reader, calibrated=False)
    video.lay([2, 5])
    spoilt_from(
        video, 0, lambda picture: np.pad(picture, [(shift // 3, 0), (shift, 0), (0, 0)], "edge")[:432, :768]
    )
    scenes = video.scenes(3)
    assert throws(scenes) == []
    video.tray.throw([6])
    assert throws(video.scenes()) == [[6]]


def test_dice_that_came_in_the_dark_are_asked_about(video):
    spoilt_from(video, 0, lambda picture: picture // 20)
    video.tray.throw([2, 5])
    video.scenes()
    video.spoil = as_it_is
    assert having(video.scenes()[-1], Arrival.UNKNOWN) == [2, 5]


def test_dice_that_come_into_focus_were_not_thrown(video, reader):
    video.lay([2, 5])
    video.tracker, sharp_at = Tracker(reader, video.tray.layout), video.tray.time + 1
    video.spoil = lambda picture, time: cv2.GaussianBlur(picture, (0, 0), 6) if time < sharp_at else picture
    assert_nothing_thrown(scenes := video.scenes(3))
    assert having(scenes[-1], Arrival.STAYED) == [2, 5]


class Stalling:
    """Shows one frame over and over between two times."""

    def __init__(self, start, end, spoil):
        self.start, self.end, self.spoil, self.shown = start, end, spoil, None

    def __call__(self, picture, time):
        if not self.start < time < self.end:
            self.shown = self.spoil(picture, time)
        return self.shown


def test_a_noisy_camera_that_freezes_in_mid_throw_says_so_and_scores_nothing(reader):
    video = Watched(reader, spoil=noisy)
    video.spoil = Stalling(video.tray.time + 0.8, math.inf, noisy)
    video.tray.throw([1, 2, 3])
    (scene,) = video.scenes(3)
    assert (scene.problem, scene.dice) == ("The picture has frozen", ())
    assert scene.time - video.spoil.start < 2


@pytest.mark.parametrize("spoil", [as_it_is, noisy])
@pytest.mark.parametrize("after", [0.5, 0.7, 0.9])
def test_a_stall_in_mid_throw_is_not_rest(reader, spoil, after):
    video = Watched(reader, fps=30, spoil=spoil)
    video.spoil = Stalling(video.tray.time + after, video.tray.time + after + 0.25, spoil)
    video.lay([1, 2, 3])


def test_the_shadows_of_passers_by_neither_invent_a_throw_nor_lose_one(reader):
    def shadowed(picture, time):
        across = np.linspace(0, 1, picture.shape[1], dtype=np.float32)
        light = 1 - 0.5 * np.clip((0.25 - abs(across - (time * 0.7 % 1.6 - 0.3))) / 0.05, 0, 1)
        return (picture * light[:, None]).astype(np.uint8)

    video = Watched(reader, spoil=shadowed)
    video.lay([1, 4, 6])
    assert video.scenes(3) == []
    video.lay([2, 3])


def test_a_throw_that_is_in_the_air_when_the_video_begins_counts(reader):
    video = Watched(reader)
    video.tray.throw([2, 3, 5])
    video.tray.advance(0.45)
    video.tracker = Tracker(reader)
    assert throws(video.scenes()) == [[2, 3, 5]]


@pytest.mark.parametrize("calibrated", [True, False])
def test_every_die_of_a_looped_video_is_thrown_each_time(reader, calibrated):
    tray = SimulatedTray(2, (768, 432))
    tray.wait(0.1)
    tray.throw([1, 2, 3, 5, 6])
    pictures = [picture for picture, _ in tray.film(15, 0.2)] * 3
    tracker = Tracker(reader, tray.layout if calibrated else None)
    scenes = [scene for at, picture in enumerate(pictures) if (scene := tracker.see(picture, at / 15))]
    assert throws(scenes) == [[1, 2, 3, 5, 6]] * 3


@pytest.mark.parametrize("calibrated_with", [12, 16, 25])
def test_dice_of_12_to_25_mm_mixed_need_no_new_calibration(reader, calibrated_with):
    video = Watched(reader, size=(1152, 648))
    video.tracker = Tracker(
        reader, replace(video.tray.layout, die_size=video.tray.layout.die_size * calibrated_with / 16)
    )
    video.scenes()
    video.tray.throw([2, 4, 5], sizes=[12, 16, 25])
    assert throws(video.scenes()) == [[2, 4, 5]]


def test_very_big_dice_count(reader):
    video = Watched(reader, calibrated=False, dimensions=TrayDimensions(die=60, rail_depth=0))
    video.lay([3, 6])


class Hesitant(Reader):
    """A reader that gives every die these chances."""

    def __init__(self, **chances):
        super().__init__()
        self.chances = chances

    def faces_in(self, *where):
        faces = super().faces_in(*where)
        return [replace(face, **self.chances) if face.objectness > 0.98 else face for face in faces]


def test_a_die_that_only_half_looks_stacked_is_doubted_if_set_down_but_not_if_thrown():
    video = Watched(Hesitant(stacked=0.65))
    assert video.lay([3]).sure
    video.tray.place([5])
    assert [die.value for die in video.scenes(1.5)[-1].dice if die.doubt] == [5]


@pytest.mark.parametrize("lucky", [1, 3])
def test_a_doubtful_die_that_is_read_surely_only_once_is_asked_about(monkeypatch, lucky):
    reader, readings = Hesitant(), itertools.count()
    video, faces_in = Watched(reader), reader.faces_in

    def mostly_doubtful(*where):
        if faces_in(*where):
            reader.chances = {} if next(readings) == lucky else {"values": np.array([0, 0, 0, 0.6, 0.4, 0])}
        return faces_in(*where)

    monkeypatch.setattr(reader, "faces_in", mostly_doubtful)
    video.tray.throw([4])
    (scene,) = video.scenes()
    assert next(readings) > lucky
    assert (scene.sure, [die.value for die in scene.thrown]) == (False, [4])


def test_the_size_is_learnt_from_dice_that_needed_a_second_look():
    video = Watched(
        Hesitant(objectness=0.98), calibrated=False, dimensions=TrayDimensions(die=60, rail_depth=0)
    )
    video.lay([3, 6])
    video.tray.pick_up(video.ids(3, 6))
    video.scenes()
    video.lay([2, 5])


@pytest.mark.parametrize("seed", [9, 30, 81, 131])
def test_every_die_that_lies_there_when_the_video_begins_is_told(reader, seed):
    tray = SimulatedTray(seed)
    tray.scatter([4, 5, 6, 6, 6])
    tracker, picture = Tracker(reader, tray.layout), tray.advance(0)
    (scene,) = filter(None, (tracker.see(picture, number / 15) for number in range(14)))
    assert having(scene, Arrival.STAYED) == [4, 5, 6, 6, 6]


@pytest.mark.parametrize("value", [1, 6])
@pytest.mark.parametrize(
    "camera", [noisy, pytest.param(lambda picture, time: picture, id="it seems to stall")]
)
def test_an_overlooked_die_between_two_that_it_touches_is_accounted_for(value, camera):
    video, scenes = Watched(Overlooking(value)), []
    for to_go in [*np.linspace(1, 0, 9), *[0] * 30]:
        for key, shown in enumerate((3, value, 4)):
            x = (key - 1) * (16.2 + 60 * to_go)
            video.tray.stage.poses[key] = Pose.lying(shown, x, 50 * to_go, 3 * to_go, 16)
        scenes.append(video.tracker.see(camera(video.tray.advance(1 / 15), video.tray.time), video.tray.time))
    (scene,) = filter(None, scenes)
    assert (having(scene, Arrival.THROWN), scene.sure) == ([3, 4], False)


@pytest.mark.parametrize("first", [73, 76])
def test_fingertips_that_set_dice_down_by_the_near_wall_are_no_heap_of_dice(reader, first):
    video = Watched(reader, seed=0, fps=30)
    spots = iter(np.array([(-134.0, first), (-117, 97)]))
    video.tray.felt.free_spot = lambda *_: next(spots)
    video.tray.place([1, 5])
    assert having(video.scenes()[-1], Arrival.PLACED) == [1, 5]


def test_a_mast_that_leans_does_not_make_flat_dice_cocked(reader):
    video = Watched(reader)
    camera = Pinhole.looking_at_origin(420, video.tray.stage.camera.focal[0], (768, 432), np.radians(28))
    video.tray.stage.__init__(TrayDimensions(), camera, video.tray.stage.block, video.tray.stage.lighting)
    video.tracker = Tracker(reader, Layout(camera.scale_at(np.zeros(3)) * 16 / 768))
    video.scenes()
    video.lay([4])
    video.lay([1, 2, 3, 5])


def test_every_frame_has_a_phase_and_a_reason(video):
    video.tray.throw([2, 5])
    statuses = []
    for frame in video.tray.film():
        video.tracker.see(*frame)
        statuses.append(video.tracker.status)
    phases = list(
        dict.fromkeys(status.phase for status in statuses if status.phase is not TrackingPhase.BLIND)
    )
    assert phases == [
        TrackingPhase.RESTING,
        TrackingPhase.HANDLING,
        TrackingPhase.ROLLING,
        TrackingPhase.TELLING,
    ]
    assert all(status.reason for status in statuses)


@pytest.mark.parametrize("die_size", [None, 0.05, 3.0])
@pytest.mark.parametrize("shape", [(1, 1), (3, 500), (500, 3), (31, 33)])
def test_a_sliver_of_a_video_has_no_throws(reader, shape, die_size):
    tracker, rng = Tracker(reader, Layout(die_size)), np.random.default_rng(0)
    scenes = [tracker.see(rng.integers(256, size=(*shape, 3), dtype=np.uint8), at / 10) for at in range(12)]
    assert not any(scene.dice for scene in scenes if scene)


def test_a_hand_that_sweeps_over_noise_free_video_does_not_make_its_stillness_a_freeze():
    repeats, rng = Repeats(), np.random.default_rng(0)
    for at in range(10):
        frame = np.full((64, 96, 3), 90, np.uint8)
        frame[16:, 24:72] = rng.integers(256, size=(48, 48, 3))
        repeats.is_repeat(frame, at / 10)
    assert repeats.is_repeat(frame, 5)
    assert not repeats.is_frozen(5, 1)
