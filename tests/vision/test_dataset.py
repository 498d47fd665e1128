import numpy as np
import pytest

from vision.training.dataset import Dataset
from vision.training.shards import Shards


def a_number(rng):
    return int(rng.integers(1 << 30))


def with_noise(samples, rng):
    return [(np.array([sample, rng.integers(1 << 30)]), np.zeros(1), np.ones(1)) for sample in samples]


def pixels(folder, number, seed=0, render=a_number):
    ((stacked, _, _),) = Dataset(Shards(folder, render, seed, 8), [with_noise], 10)[number]
    return stacked.tolist()


def test_a_seed_fixes_the_examples(tmp_path):
    assert pixels(tmp_path / "a", 4) == pixels(tmp_path / "b", 4) != pixels(tmp_path / "c", 4, seed=1)


def test_no_sample_is_in_two_shards_so_what_is_scored_is_never_trained_on(tmp_path):
    assert len({sample for number in range(10) for sample, _ in pixels(tmp_path, number)}) == 80


def test_a_run_that_carries_on_renders_nothing_again(tmp_path):
    assert pixels(tmp_path, 4) == pixels(tmp_path, 4, render=lambda rng: pytest.fail("rendered again"))


def test_too_few_shards_are_refused(tmp_path):
    with pytest.raises(ValueError, match="too few"):
        Dataset(Shards(tmp_path, a_number, 0), [with_noise], 3)
