import itertools

import numpy as np
import pytest

from vision.training.dataset import Dataset


def numbered(samples, rng):
    while True:
        number = np.array(samples[rng.integers(len(samples))])
        yield number, number, number


def pictures_in(batches):
    return [inputs.tolist() for inputs, _, _ in itertools.islice(batches, 40)]


def dataset(seed=0):
    return Dataset(numbered, range(1000), 8, seed)


def test_a_seed_fixes_the_batches():
    assert pictures_in(dataset().from_step(0)) == pictures_in(dataset().from_step(0))
    assert pictures_in(dataset().from_step(0)) != pictures_in(dataset(seed=1).from_step(0))


def test_a_run_that_carries_on_is_not_given_its_first_batches_again():
    first, later = pictures_in(dataset().from_step(0)), pictures_in(dataset().from_step(500))
    assert not [batch for batch in later if batch in first]


def test_what_is_scored_is_never_trained_on():
    assert np.max(pictures_in(dataset().held_out)) < 300 <= np.min(pictures_in(dataset().from_step(0)))


def test_too_few_samples_are_refused_rather_than_waited_for():
    with pytest.raises(ValueError, match="too few"):
        Dataset(numbered, range(300), 8, 0)
