"""Real video, as it is and remade. The floors are what is reached today, and only rise."""

import statistics

import cv2
import numpy as np
import pytest

from benchmarks import remakes
from benchmarks.remade_videos import at_random, remade, take_of, told_in
from benchmarks.videos import frames_of, scenes_of, sure_throws
from tests.vision.real_video import delays, remake, videos
from tests.vision.watched import Overlooking, known_failure
from vision.scene import Arrival

pytestmark = [pytest.mark.real, pytest.mark.slow]


def right_throws(folder, reader, calibrated=False):
    return [
        delay
        for path, label in videos(folder)
        for scenes in [scenes_of(frames_of(path), reader, label["die_size"] if calibrated else None)]
        for delay in delays(sure_throws(scenes), label)
    ]


@pytest.mark.parametrize(
    ("source", "calibrated"),
    [(source, False) for source in ("csard90", "fabsousa", "imciechan", "matousc89")]
    + [(source, True) for source in ("csard90", "fabsousa", "matousc89")],
)
def test_each_throw_is_told_once_and_soon(shared, reader, source, calibrated):
    waits = []
    for path, label in videos(shared / "real/videos" / source):
        times = []
        frames = (times.append(frame[1]) or frame for frame in frames_of(path))
        scenes = scenes_of(frames, reader, label["die_size"] if calibrated else None)
        told = sure_throws(scenes)
        assert [dice for _, dice in told] == [throw["dice"] for throw in label["throws"]]
        assert len([scene for scene in scenes if scene.thrown]) == len(told)
        assert not any(scene.missed_throw for scene in scenes)
        assert len(delays(told, label)) == len(told)
        # By the frames' own times, for a webcam's rate is uneven.
        pairs = zip(told, label["throws"], strict=True)
        waits += [times[one.frame] - times[throw["rest_frame"]] for one, throw in pairs]
    assert statistics.median(waits or [0]) < 0.2


@pytest.mark.parametrize("source", ["csard90", "fabsousa"])
def test_a_bar_s_troubles_neither_lose_a_throw_nor_invent_one(shared, reader, tmp_path, source):
    troubles = ["shadow", "stall", "grey", "flicker", "10-fps", "torn"]
    retaken = list(videos(remake(shared, "retake", tmp_path, source=[source], only=troubles)))
    assert {path.parent.name for path, _ in retaken} == set(troubles)
    for path, label in retaken:
        assert len(delays(sure_throws(scenes_of(frames_of(path), reader)), label)) == len(label["throws"]), (
            path
        )


def test_the_edge_of_a_shadow_is_not_taken_for_a_camera_that_turns(shared, reader, tmp_path):
    for path, _ in videos(remake(shared, "retake", tmp_path, source=["csard90"], only=["shadow"])):
        assert not any(scene.unexplained for scene in scenes_of(frames_of(path), reader)), path


def test_photos_that_are_made_to_tumble(shared, reader, tmp_path):
    folder = remake(shared, "animate", tmp_path, source=["damiantab", "gtomika", "its-dax", "kingjacker"])
    assert [len(right_throws(folder, reader, calibrated)) for calibrated in (False, True)] == [16, 16]


@pytest.mark.parametrize("name", ["1.mp4", "2.mp4", "3.mp4"])
def test_dice_that_a_real_hand_sets_down_are_not_thrown(shared, reader, name):
    """Played backwards, gathering dice is setting them down."""
    (path, label), *_ = [video for video in videos(shared / "real/videos/csard90") if video[0].name == name]
    (throw,) = label["throws"]
    pictures = [picture[::2, ::2].copy() for picture, _ in frames_of(path)][: throw["rest_frame"] : -1]
    scenes = scenes_of(((picture, at / 30) for at, picture in enumerate(pictures)), reader)
    assert not any(scene.thrown for scene in scenes)
    assert sorted(die.value for die in scenes[-1].dice) == throw["dice"]


def test_no_throw_is_sure_without_a_die_that_the_networks_overlook(shared):
    for path, label in videos(shared / "real/videos/imciechan"):
        scenes = scenes_of(frames_of(path), Overlooking(label["throws"][0]["dice"][-1]))
        assert sure_throws(scenes) == []
        assert scenes[-1].thrown and not scenes[-1].sure


def with_bars(picture):
    return cv2.copyMakeBorder(picture, 40, 40, 60, 60, cv2.BORDER_CONSTANT, value=0)


def test_fingers_that_come_from_behind_black_bars_throw_nothing(shared, reader):
    ((path, _),) = videos(shared / "real/videos/matousc89")
    scenes = scenes_of(((with_bars(picture), time) for picture, time in frames_of(path)), reader)
    assert sure_throws(scenes) == []
    assert [die.value for die in scenes[0].dice] == [1]


def original(shared, reader, source, name):
    ((path, label),) = [video for video in videos(shared / "real/videos" / source) if video[0].name == name]
    return take_of(path, label, reader), label


@pytest.mark.parametrize(
    ("source", "name", "ways"),
    [
        pytest.param("csard90", "4.mp4", [remakes.overexposed], id="a shadow that was remembered as table"),
        known_failure(
            "two dice of 14 pixels are asked about",
            "fabsousa",
            "1.mp4",
            [remakes.far, remakes.gloomy],
            id="a faint die that turns slowly",
        ),
        pytest.param(
            "csard90",
            "2.mp4",
            [remakes.other_colours, remakes.warming_up, remakes.half_the_frames],
            id="a camera that shakes in a new light",
        ),
    ],
)
def test_video_that_is_remade_has_the_same_throws(shared, reader, source, name, ways):
    take, label = original(shared, reader, source, name)
    told = told_in(remade(take, ways, np.random.default_rng(0)), reader)
    assert len(delays(told, label)) == len(label["throws"])


@pytest.mark.parametrize(
    ("source", "name", "seed"),
    [
        pytest.param("csard90", "4.mp4", [4, 3, 12], id="a wall's line joins a rolling die to a hand"),
        pytest.param("csard90", "1.mp4", [4, 0, 2], id="the digits of a clock are no rolling die"),
        pytest.param("csard90", "2.mp4", [81, 1, 4], id="nor are they dice that have gone"),
        pytest.param("csard90", "4.mp4", [82, 3, 0], id="a die bounces off a wall at the picture's edge"),
        pytest.param("imciechan", "4.mp4", [4, 7, 3], id="a camera that turns slowly to a die"),
        pytest.param("fabsousa", "1.mp4", [31, 4, 9], id="a camera that warms up"),
        pytest.param("matousc89", "1.avi", [32, 8, 6], id="fingers that are not seen set a die down"),
        pytest.param("fabsousa", "1.mp4", [32, 4, 4], id="two dice come where one was taken unseen"),
        pytest.param("matousc89", "1.avi", [4, 8, 2], id="a die parts the two fingers that hold it"),
        pytest.param("matousc89", "1.avi", [5, 8, 10], id="fingers in the shade are no die's shadow"),
        pytest.param("csard90", "3.mp4", [4, 2, 14], id="a shadow on burnt-out felt is no hand"),
        pytest.param(
            "csard90", "3.mp4", [5, 2, 17], id="a die stops where the video's first frame had a hand"
        ),
    ],
)
def test_video_that_is_remade_at_random_has_the_same_throws(shared, reader, source, name, seed):
    take, label = original(shared, reader, source, name)
    told = told_in(at_random(take, seed)[0], reader)
    assert [throw.dice for throw in told] == [throw["dice"] for throw in label["throws"]]


def test_a_black_first_frame_makes_no_later_one_blurred(shared, reader):
    take, _ = at_random(original(shared, reader, "fabsousa", "1.mp4")[0], [31, 4, 9])
    scenes = scenes_of(((picture, time) for picture, time, _ in take.frames), reader)
    assert all(scene.sure for scene in scenes)
    assert [sorted(die.value for die in one.dice) for one in scenes if one.dice] == [[3], [2, 2], [4, 6]]


def test_a_lying_die_that_a_shaking_camera_blurs_is_not_thrown_again(shared, reader):
    take, _ = at_random(original(shared, reader, "fabsousa", "1.mp4")[0], [32, 4, 7])
    told = [throw.dice for throw in told_in(take, reader, take.die_size)]
    assert told == [[3], [2, 2], [4, 6]]


def test_no_throw_is_sure_without_dice_that_were_too_faint_to_be_seen_rolling(shared, reader):
    take, _ = original(shared, reader, "imciechan", "1.mp4")
    scenes = scenes_of((frame[:2] for frame in at_random(take, [4, 5, 6])[0].frames), reader)
    first = next(scene for scene in scenes if scene.dice)
    came = [die.value for die in first.dice if die.arrival in (Arrival.THROWN, Arrival.UNKNOWN)]
    assert sorted(came) == [2, 3, 6]


@pytest.mark.parametrize(("source", "name", "first"), [("csard90", "2.mp4", 42), ("imciechan", "2.mp4", 23)])
def test_a_video_that_begins_when_one_die_has_stopped_has_no_sure_throw_without_it(
    shared, reader, source, name, first
):
    take, label = original(shared, reader, source, name)
    (throw,) = label["throws"]
    scenes = scenes_of((frame[:2] for frame in take.frames[first : throw["until_frame"]]), reader)
    assert sure_throws(scenes) == []
    came = [die.value for die in scenes[0].dice if die.arrival in (Arrival.THROWN, Arrival.UNKNOWN)]
    assert sorted(came) == throw["dice"]


@pytest.mark.xfail(reason="the wooden die that rolls out is taken for a fingertip", strict=False)
def test_a_throw_waits_for_the_camera_that_follows_a_die_out_of_the_picture(shared, reader):
    take, _ = original(shared, reader, "imciechan", "4.mp4")
    assert [told.dice for told in told_in(take.cropped(np.array([3, 3, 3, 1.5])), reader)] == [[3, 4, 5]]


def test_a_die_that_lands_where_a_swaying_camera_has_looked_away_is_not_left_out(shared, reader):
    take, label = original(shared, reader, "imciechan", "2.mp4")
    told = told_in(take.cropped(np.array([0, 50, 50, 50])), reader)
    assert [throw.dice for throw in told] in ([], [label["throws"][0]["dice"]])


@pytest.mark.parametrize(
    ("source", "name", "margins"),
    [
        pytest.param("csard90", "1.mp4", [50, 0, 50, 50], id="half a die"),
        pytest.param("csard90", "4.mp4", [-0.25, 50, 50, 50], id="a quarter of one"),
        pytest.param("csard90", "4.mp4", [50, 50, 0.25, 50], id="two pips of a three"),
        pytest.param("imciechan", "2.mp4", [50, 0, 50, 50], id="half a blue die, beside another, on white"),
    ],
)
def test_no_throw_is_sure_while_the_edge_of_the_picture_cuts_a_die(shared, reader, source, name, margins):
    take, label = original(shared, reader, source, name)
    (throw,) = label["throws"]
    pictures = [frame.picture for frame in take.cropped(np.array(margins)).frames[: throw["until_frame"]]]
    at_rest = pictures[throw["rest_frame"] + 5 :]
    pictures += 3 * (at_rest[-2::-1] + at_rest[1:])  # to and fro, for as long as the tray takes to ask
    scenes = scenes_of(((picture, at / label["fps"]) for at, picture in enumerate(pictures)), reader)
    assert any(scene.thrown or scene.missed_throw for scene in scenes)
    assert sure_throws(scenes) == []


@pytest.mark.parametrize("kind", ["flash", "gentle-drop"])
@pytest.mark.parametrize("calibrated", [True, False])
def test_throws_under_a_flash_and_gentle_drops_count(shared, reader, kind, calibrated):
    folder = shared / "failing/videos" / kind
    assert len(right_throws(folder, reader, calibrated)) == len(list(videos(folder)))
