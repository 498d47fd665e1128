import numpy as np

from vision.render.stage import Cause
from vision.tracking.grid import CELL
from vision.training.arrival_labels import EMPTY, PLACED, STAYED, TAKEN, THROWN, UNSCORED, Truth
from vision.training.videos import Video


def truth_of(*dice):
    """Each die is its x and its cause in each frame, or None before it has come and after it has gone."""
    rows = [
        [frame, key, seen[0], 48, 8, 1, seen[1], *[seen[0] / 8] * 12]
        for key, die in enumerate(dice)
        for frame, seen in enumerate(die)
        if seen
    ]
    times, covers = np.arange(len(dice[0])) / 10, np.zeros((len(dice[0]), 24, 24, 2))
    return Truth(Video([], times, np.array(rows, np.float32), covers, np.array([0]), True), 0)


def labels(truth, frames, *xs):
    return truth.labels(frames, np.array([(x, 48) for x in xs]) / CELL).tolist()


def test_dice_are_labelled_by_what_last_moved_them_in_this_part_of_the_video():
    kept = [(10, Cause.THROW)] * 4
    thrown = [None, (30, Cause.THROW), (40, Cause.THROW), (40, Cause.THROW)]
    placed = [None, (80, Cause.GRIP), (70, Cause.GRIP), (70, Cause.HAND)]
    truth = truth_of(kept, thrown, placed)
    assert labels(truth, [2, 3], 10, 40, 70, 55) == [[UNSCORED] * 4, [STAYED, THROWN, PLACED, EMPTY]]
    assert not truth.gone.any()


def test_a_thrown_die_that_is_picked_up_or_rolls_out_has_gone():
    picked_up = [None, (30, Cause.THROW), (30, Cause.GRIP), None]
    rolled_out = [None, (90, Cause.THROW), (110, Cause.THROW), (110, Cause.THROW)]
    truth = truth_of(picked_up, rolled_out)
    assert labels(truth, [3], 30, 90, 60) == [[TAKEN, TAKEN, EMPTY]]
    assert truth.gone.sum(1).tolist() == [0, 0, 2, 2]
