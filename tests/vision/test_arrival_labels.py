import cv2
import numpy as np

from vision.render.stage import Cause
from vision.tracking.grid import CELL
from vision.training.arrival_labels import EMPTY, PLACED, STAYED, TAKEN, THROWN, UNSCORED, Truth
from vision.training.videos import Video


def video_of(*dice):
    """Each die is its x and its cause in each frame, or None before it has come and after it has gone."""
    rows = [
        [frame, key, seen[0], 48, 8, 1, seen[1], *[seen[0] / 8] * 12]
        for key, die in enumerate(dice)
        for frame, seen in enumerate(die)
        if seen
    ]
    times, covers = np.arange(len(dice[0])) / 10, np.zeros((len(dice[0]), 24, 24, 2))
    return Video([], times, np.array(rows, np.float32), covers, np.array([0]), True)


def labels(truth, frames, *xs):
    return truth.labels(frames, np.array([(x, 48) for x in xs]) / CELL).tolist()


def test_dice_are_labelled_by_what_last_moved_them_in_this_part_of_the_video():
    kept = [(10, Cause.THROW)] * 4
    thrown = [None, (30, Cause.THROW), (40, Cause.THROW), (40, Cause.THROW)]
    placed = [None, (80, Cause.GRIP), (70, Cause.GRIP), (70, Cause.HAND)]
    truth = Truth(video_of(kept, thrown, placed), 0)
    assert labels(truth, [2, 3], 10, 40, 70, 55) == [[UNSCORED] * 4, [STAYED, THROWN, PLACED, EMPTY]]
    assert not truth.gone.any()


def test_a_thrown_die_that_is_picked_up_or_rolls_out_has_gone():
    picked_up = [None, (30, Cause.THROW), (30, Cause.GRIP), None]
    rolled_out = [None, (90, Cause.THROW), (110, Cause.THROW), (110, Cause.THROW)]
    truth = Truth(video_of(picked_up, rolled_out), 0)
    assert labels(truth, [3], 30, 90, 60) == [[TAKEN, TAKEN, EMPTY]]
    assert truth.gone.sum(1).tolist() == [0, 0, 2, 2]


def test_a_die_that_rolls_out_of_a_cropped_video_has_gone():
    video = video_of([None, (30, Cause.THROW), (70, Cause.THROW), (70, Cause.THROW)])
    picture = np.zeros((96, 96, 3), np.uint8)
    picture[40:56, 24:40] = 255
    cropped = video._replace(jpegs=[cv2.imencode(".png", picture)[1].tobytes()]).cropped(4, 8, 12, 8)
    truth = Truth(cropped, 0)
    x, y = (CELL * truth.places[1, 0]).astype(int)
    assert (cropped.frame(0).shape, cropped.frame(0)[y, x, 0]) == ((32, 48, 3), 255)
    assert truth.gone[:, 0].tolist() == [False, False, True, True]
    assert not Truth(video, 0).gone.any()
