"""The ways in which people really throw and handle dice, and the lights that bars have."""

import cv2
import numpy as np
import pytest

from benchmarks.acts import outcome, play
from tests.vision.watched import Watched, assert_nothing_thrown, having, known_failure, noisy, throws
from vision.layout import Layout
from vision.render.acts import THROWS, random_act, seat_stranger
from vision.render.dimensions import TrayDimensions
from vision.render.tray import SimulatedTray
from vision.scene import Arrival
from vision.tracker import Tracker

pytestmark = pytest.mark.slow


def stranger(reader, seed, **options):
    video, rng = Watched(reader, seed, **options), np.random.default_rng(seed)
    video.tray.stage.shutter = 0.7
    seat_stranger(video.tray, rng)
    return video, rng


@pytest.mark.parametrize(
    ("style", "seed", "fps", "calibrated"),
    [
        *((style, 2, 30, False) for style in THROWS),
        *((style, 1, 10, True) for style in THROWS),
    ],
)
def test_each_way_of_throwing_is_a_throw_even_as_the_first(reader, style, seed, fps, calibrated):
    video, rng = stranger(reader, seed, fps=fps, calibrated=calibrated)
    act = random_act(video.tray, rng, style)
    assert throws(video.scenes()) == [act.thrown]


@pytest.mark.parametrize(
    "name",
    [known_failure("it is asked about", "rethrow"), "sort", "push", "turn", "pass on", "sweep", "wave"],
)
def test_what_is_done_among_lying_dice_is_told_apart(reader, name):
    video, rng = stranger(reader, 3)
    video.lay([1, 2, 4, 6])
    act = random_act(video.tray, rng, name)
    assert outcome(video.scenes(), act) == "right"


@pytest.mark.parametrize("calibrated", [True, False])
def test_dice_that_are_in_the_palm_from_the_first_frame_are_thrown(reader, calibrated):
    video = Watched(reader)
    video.tray.thrower.shake = 1.5
    video.tray.queue(video.tray.thrower.tip([1, 3, 3, 5, 6], linger=0.6))
    video.tray.advance(1)
    video.tracker = Tracker(reader, video.tray.layout if calibrated else None)
    assert throws(video.scenes()) == [[1, 3, 3, 5, 6]]


def test_a_cup_that_stands_for_a_long_time_still_throws_its_dice(reader):
    video = Watched(reader, fps=10)
    video.tray.queue(video.tray.thrower.slam([2, 4, 5], linger=12, let_go=True))
    assert throws(video.scenes()) == [[2, 4, 5]]


def flashes(picture, time):
    return cv2.convertScaleAbs(picture, alpha=3 if time % 0.9 < 0.1 else 1)


def coloured_spots(picture, time):
    spots = np.zeros_like(picture)
    for at, colour in enumerate([(90, 0, 0), (0, 0, 110), (0, 80, 80)]):
        cv2.circle(spots, (round(300 * time + 260 * at) % 768, 120 + 90 * at), 25, colour, -1)
    return cv2.add(picture, cv2.blur(spots, (15, 15)))


def sunlight(picture, time):
    bars = np.sin((np.arange(768) - 40 * time) / 30).clip(0, 0.2) * 3 + 0.8
    return (picture * bars[:, None].astype(np.float32)).clip(0, 255).astype(np.uint8)


@pytest.mark.parametrize("light", [flashes, sunlight, coloured_spots])
def test_a_bar_s_lights_neither_lose_a_throw_nor_raise_a_question(reader, light):
    video = Watched(reader, spoil=light)
    video.lay([1, 4, 6])
    assert video.scenes(2) == []
    video.lay([2, 3])


def test_plain_felt_is_not_blurred_once_the_dice_have_gone(reader):
    def close_up(picture, time):
        return noisy(cv2.resize(picture[126:306, 224:544], (640, 360)), time)

    video = Watched(reader, calibrated=False, spoil=close_up)
    video.tray.felt.free_spot = lambda *_: np.zeros(2)
    video.tray.queue(video.tray.thrower.drop([2, 5, 6]))
    assert throws(video.scenes()) == [[2, 5, 6]]
    video.tray.pick_up(video.ids(2, 5, 6))
    assert [(scene.dice, scene.problem) for scene in video.scenes(3)] == [((), None)]


def test_sharp_dice_are_not_blurred_when_the_only_sharp_edge_has_faded(reader):
    def close_up(picture, time):
        picture = cv2.resize(picture[126:306, 224:544], (640, 360))
        rim = np.ones((360, 1), np.float32)
        rim[20:36] = 3
        rim = cv2.GaussianBlur(rim, (0, 0), 14) if time > thrown_at else rim
        return noisy((picture * rim[..., None]).clip(0, 255).astype(np.uint8), time)

    thrown_at = np.inf
    video = Watched(reader, calibrated=False, spoil=close_up)
    video.tray.felt.free_spot = lambda *_: np.zeros(2)
    video.tray.queue(video.tray.thrower.drop([2, 5, 6]))
    thrown_at = video.tray.time + 0.5
    assert throws(video.scenes()) == [[2, 5, 6]]


def test_slow_motion_is_one_throw(reader):
    tray, tracker = SimulatedTray(2, (768, 432)), Tracker(reader)
    tray.throw([1, 2, 5])
    scenes = [tracker.see(noisy(picture, time), 4 * time) for picture, time in tray.film(60, 0.1)]
    assert throws(filter(None, scenes)) == [[1, 2, 5]]


def test_a_die_that_rolls_out_of_the_picture_leaves_no_sure_throw_without_it(reader):
    tray = SimulatedTray(1, (768, 432), TrayDimensions(rail_depth=0))
    rehearsal = SimulatedTray(1, (768, 432), TrayDimensions(rail_depth=0))
    for each in (tray, rehearsal):
        each.throw([1, 2, 3])
    rehearsal.advance(10)
    first, second, _ = sorted(die.y for die in rehearsal.dice)
    assert second - first > 50
    tracker, top = Tracker(reader, Layout(tray.layout.die_size)), round(first + 28)
    scenes = [tracker.see(picture[top:], time) for picture, time in tray.film(15, 1.5)]
    assert [scene.sure for scene in scenes if scene and scene.thrown] == [False]


def test_dice_that_all_jump_in_a_shaken_tray_are_thrown(reader):
    video = Watched(reader)
    video.lay([1, 2, 3])
    video.tray.queue(video.tray.thrower.jolt([4, 5, 6]))
    assert throws(video.scenes()) == [[4, 5, 6]]


def test_a_kept_die_that_is_nudged_and_shows_the_same_face_stays(reader):
    video = Watched(reader)
    (kept,) = video.lay([5]).dice
    video.tray.queue(video.tray.handler.bump(), video.tray.handler.bump())
    video.tray.throw([2])
    scenes = video.scenes()
    assert_nothing_thrown(scenes[:-1])
    assert having(scenes[-1], Arrival.THROWN) == [2]
    assert [die.id for die in scenes[-1].dice if die.value == 5] == [kept.id]


def test_a_doubtful_throw_is_reported_before_a_quick_hand_has_gathered_it(reader):
    video = Watched(reader, fps=30)
    video.tray.arm.speed = 1500
    video.tray.queue(video.tray.thrower.toss([1, 2, 3], cocked=True))
    scenes = video.scenes(0.1)
    video.tray.pick_up(video.ids(1, 2, 3))
    scenes += video.scenes()
    assert [(len(scene.thrown), scene.sure) for scene in scenes] == [(3, False), (0, True)]
    assert not any(scene.missed_throw for scene in scenes)


def test_a_cup_that_is_slid_off_one_die_at_a_time_makes_one_throw(reader):
    video = Watched(reader)
    video.tray.arm.speed = 120
    video.tray.cup([1, 2, 4, 5])
    assert throws(video.scenes()) == [[1, 2, 4, 5]]


@pytest.mark.parametrize("calibrated", [True, False])
def test_one_die_that_rolls_in_slowly_is_a_throw(reader, calibrated):
    video = Watched(reader, calibrated=calibrated)
    video.tray.queue(video.tray.thrower.trickle_in([4]))
    assert throws(video.scenes()) == [[4]]


@pytest.mark.parametrize(
    ("seed", "player", "act"),
    [(6, 7, 1), (10, 43, 2), (6, 63, 6)],
    ids=["a die is knocked over on the spot", "and is not seen to turn", "a dark cup still hides two"],
)
def test_no_throw_of_these_players_is_sure_without_a_die(seed, player, act):
    assert play(seed, player)[act][1] in ("right", "asked")
