import pytest

from tests.firmware.table.nights import NIGHTS, RECORDING, night


@pytest.mark.slow
@pytest.mark.parametrize("first", range(8))
def test_random_nights_make_the_moves_that_the_first_release_made(first):
    recorded = RECORDING.read_text().splitlines()
    assert [night(seed) for seed in range(first, NIGHTS, 8)] == recorded[first::8]
