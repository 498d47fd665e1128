import pytest

from tests.firmware.admin.test_evening import usable
from tests.firmware.league.dice_night import run_the_night
from tests.firmware.league.trays import ScriptedTray

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_a_night_with_a_late_arrival_a_tie_a_fix_and_a_killed_host_agrees_with_a_count_made_apart(tmp_path):
    run_the_night(tmp_path, ScriptedTray, lambda name, page: page and usable(name, page))
