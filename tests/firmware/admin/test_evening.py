import pytest

from tests.browser import check_accessible
from tests.firmware.admin.evening import first_evening

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def usable(name, page):
    check_accessible(page, name)


def test_a_landlord_does_it_all_from_a_phone_and_the_game_in_play_goes_on(tmp_path):
    first_evening(tmp_path, usable)
    text = (tmp_path / "first/settings.toml").read_text()
    assert "# Ours" in text and "# not the network" in text
