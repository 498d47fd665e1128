import itertools

import numpy as np

from vision.training.lessons import Lessons


def numbered(samples, rng):
    while True:
        number = np.array(samples[rng.integers(len(samples))])
        yield number, number, number


def pictures_in(batches):
    return [inputs.tolist() for inputs, _, _ in itertools.islice(batches, 40)]


def lessons(seed=0):
    return Lessons(numbered, range(1000), 8, seed)


def test_a_seed_fixes_the_batches():
    assert pictures_in(lessons().from_step(0)) == pictures_in(lessons().from_step(0))
    assert pictures_in(lessons().from_step(0)) != pictures_in(lessons(seed=1).from_step(0))


def test_a_run_that_carries_on_is_not_taught_its_first_batches_again():
    first, later = pictures_in(lessons().from_step(0)), pictures_in(lessons().from_step(500))
    assert not [batch for batch in later if batch in first]


def test_what_is_scored_is_never_taught():
    assert np.max(pictures_in(lessons().held_out)) < 300 <= np.min(pictures_in(lessons().from_step(0)))
