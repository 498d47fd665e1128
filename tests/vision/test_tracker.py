"""Each case of what counts as a throw, on rendered video with hands and cups."""

import cv2
import numpy as np
import pytest

from tests.vision.watched import Watched, assert_nothing_thrown, having, noisy, throws
from vision.render.hand import Attire
from vision.scene import Arrival, Doubt, Zone
from vision.tracker import Tracker

pytestmark = pytest.mark.slow


@pytest.fixture
def video(reader):
    return Watched(reader)


def test_an_empty_tray_is_reported_once(video):
    assert [scene.dice for scene in video.first] == [()]
    assert video.scenes(2) == []


def test_dice_that_lie_there_at_the_start_stayed(video, reader):
    video.lay([2, 4, 6])
    video.tracker = Tracker(reader, video.tray.layout)
    (scene,) = video.scenes()
    assert having(scene, Arrival.STAYED) == [2, 4, 6]


def test_lifting_dice_to_the_rail_and_back_throws_nothing(video):
    video.lay([1, 2, 3, 5])
    video.tray.to_rail(video.ids(1, 5))
    assert_nothing_thrown(scenes := video.scenes())
    assert having(scenes[-1], Arrival.PLACED, Zone.RAIL) == [1, 5]
    assert having(scenes[-1], Arrival.STAYED, Zone.FELT) == [2, 3]
    video.tray.to_felt(video.ids(1, 5))
    assert_nothing_thrown(scenes := video.scenes())
    assert having(scenes[-1], Arrival.PLACED, Zone.FELT) == [1, 5]


@pytest.mark.parametrize(
    ("act", "left"),
    [
        (lambda video: video.tray.slide(*video.ids(3)), [1, 3, 6]),
        (lambda video: video.tray.turn_over(*video.ids(3), 5), [1, 5, 6]),
        (lambda video: video.tray.pick_up(video.ids(1, 3, 6)), []),
        (lambda video: video.tray.place([2, 2]), [1, 2, 2, 3, 6]),
    ],
    ids=["slid", "turned over", "gathered", "set down"],
)
def test_handling_dice_throws_nothing(video, act, left):
    video.lay([1, 3, 6])
    act(video)
    assert_nothing_thrown(scenes := video.scenes())
    assert sorted(die.value for die in scenes[-1].dice) == left


def test_a_bump_or_a_change_of_light_throws_nothing_and_the_dice_keep_their_ids(video):
    before = video.lay([1, 3, 6])
    video.tray.bump()
    scenes = video.scenes()
    for video.tray.light in (0.55, 1.15):
        scenes += video.scenes()
    assert scenes == []
    video.tray.throw([2])
    (after,) = video.scenes()
    assert {die.id for die in after.dice if die.arrival is Arrival.STAYED} == {die.id for die in before.dice}


def test_kept_dice_stay_while_the_others_are_thrown_to_the_same_values(video):
    video.lay([1, 2, 3, 5])
    video.tray.pick_up(video.ids(2, 3))
    video.tray.throw([2, 3])
    scenes = video.scenes()
    assert throws(scenes) == [[2, 3]]
    assert having(scenes[-1], Arrival.STAYED) == [1, 5]


@pytest.mark.parametrize(("seed", "traced"), [(0, True), (3, True), (13, False)])
def test_a_knocked_die_tumbled_and_is_traced_unless_a_thrown_one_stops_beside_it(reader, seed, traced):
    video = Watched(reader, seed)
    (kept,) = video.lay([5]).dice
    video.tray.throw([1, 2], knock=(*video.ids(5), 3))
    (scene,) = video.scenes()
    wanted = {1: None, 2: None, 3: kept.id if traced else None}
    assert {die.value: die.knocked_from for die in scene.thrown} == wanted


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_late_die_is_a_throw_of_its_own(reader, seed):
    video = Watched(reader, seed)
    video.tray.throw([1, 2, 3, 4])
    video.tray.throw([6])
    assert throws(video.scenes()) == [[1, 2, 3, 4], [6]]


def test_dice_from_under_a_cup_are_thrown(video):
    video.tray.cup([1, 2, 2, 4, 6])
    assert throws(video.scenes()) == [[1, 2, 2, 4, 6]]


def test_dice_from_under_a_cup_the_colour_of_skin_are_thrown(video):
    video.tray.stage.attire = Attire(cup=np.array([60.0, 90.0, 150.0]))
    video.tray.cup([1, 2, 4])
    assert throws(video.scenes()) == [[1, 2, 4]]


@pytest.mark.parametrize(
    "skin", [(45, 62, 96), (190, 205, 240), (200, 120, 60)], ids=["dark", "pale", "glove"]
)
def test_any_hand_places_dice(video, skin):
    video.tray.stage.attire = Attire(skin=np.array(skin, float))
    video.tray.place([4, 6])
    assert_nothing_thrown(scenes := video.scenes())
    assert having(scenes[-1], Arrival.PLACED) == [4, 6]


def test_snatched_dice_are_a_missed_throw(video):
    video.tray.snatch(5)
    (scene,) = video.scenes()
    assert (scene.dice, scene.missed_throw) == ((), True)
    assert not video.lay([1, 2]).missed_throw


def test_a_cocked_die_is_named_and_the_throw_stays_open_until_it_is_gone(video):
    video.tray.throw([1, 2, 3], cocked=True)
    (scene,) = video.scenes(1.2)
    assert not scene.sure
    (doubtful,) = [die for die in scene.dice if die.doubt]
    assert abs(doubtful.x - video.tray.dice[0].x) < doubtful.size
    video.tray.pick_up([video.tray.dice[0].id])
    assert throws(video.scenes()) == [[2, 3]]


def test_the_last_die_of_an_unsure_throw_that_is_gathered_is_no_sure_throw(video):
    video.tray.throw([1, 2, 3], cocked=True)
    video.scenes(1.2)
    video.tray.pick_up([die.id for die in video.tray.dice[:2]])
    (scene,) = video.scenes()
    assert [(die.value, die.arrival) for die in scene.dice] == [(3, Arrival.UNKNOWN)]


def test_a_stacked_die_is_named_when_the_one_beneath_shows(reader):
    video = Watched(reader, seed=4)
    video.lay([1, 2])
    video.tray.stack(*video.ids(1), 4, offset=0.45)
    scene = video.scenes(1.5)[-1]
    assert not scene.sure
    assert [die.value for die in scene.dice if die.doubt is Doubt.STACKED] == [4]


def test_a_hand_lying_on_dice_changes_nothing(video):
    video.lay([1, 3, 6])
    video.tray.rest_hand(4, over=video.ids(3)[0])
    assert video.scenes() == []


def test_a_hand_resting_clear_of_the_dice_is_ignored(video):
    video.tray.throw([2, 5])
    video.tray.rest_hand(3)
    assert throws(scenes := video.scenes()) == [[2, 5]]
    assert len(scenes) == 1


@pytest.mark.parametrize("thing", ["glass", "coin", "mat", "key", "phone"])
def test_other_things_in_the_tray_are_ignored(video, thing):
    video.tray.leave(thing)
    assert video.scenes() == []
    video.lay([3, 4])


def flickering(picture, time):
    return cv2.convertScaleAbs(picture, alpha=0.8 + 0.12 * np.sin(23 * time))


def hand_held(picture, time):
    shake = cv2.getRotationMatrix2D((384, 216), 0.6 * np.sin(3 * time), 1)
    shake[:, 2] += 9 * np.sin(2.3 * time), 5 * np.sin(4.1 * time)
    return cv2.warpAffine(picture, shake, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


@pytest.mark.parametrize(
    "camera",
    [
        {"fps": 15},
        {"fps": 60},
        {"spoil": noisy},
        {"spoil": flickering},
        {"spoil": hand_held, "calibrated": False},
    ],
    ids=["15 fps", "60 fps", "noisy", "flickering", "hand-held"],
)
def test_any_camera_gives_the_same_throws(reader, camera):
    video = Watched(reader, seed=5, **camera)
    video.lay([1, 2, 4, 5, 6])
    video.tray.to_rail(video.ids(1))
    video.tray.pick_up(video.ids(2, 4, 6))
    video.tray.throw([3, 3, 6])
    assert throws(video.scenes()) == [[3, 3, 6]]


def test_twenty_five_dice_are_one_throw(video):
    video.lay([1, 2, 3, 4, 6] * 5)


def test_the_networks_rest_while_the_tray_does(reader):
    video = Watched(reader, spoil=noisy)
    video.lay([2, 3])
    runs = reader.network_runs
    assert video.scenes(3) == []
    assert reader.network_runs == runs > 0


def test_a_shadow_that_falls_on_a_die_just_turned_by_hand_does_not_make_it_thrown(video):
    video.lay([1])
    video.tray.turn_over(*video.ids(1), 5)
    video.tray.rest_hand(0.2)
    (die,), shaded_from = video.tray.dice, video.tray.time + 1.2

    def shaded(picture, time):
        picture = picture.copy()
        picture[:, : round(die.x) * (time > shaded_from)] //= 2
        return picture

    video.spoil = shaded
    assert_nothing_thrown(scenes := video.scenes())
    assert [die.value for die in scenes[-1].dice] == [5]
