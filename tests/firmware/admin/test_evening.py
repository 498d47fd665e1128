import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.firmware.admin.evening import first_evening

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def usable(name, page):
    results = Axe().run(page)
    assert results.violations_count == 0, f"{name}: {results.generate_report()}"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name


def test_a_landlord_does_it_all_from_a_phone_and_the_game_in_play_goes_on(tmp_path):
    first_evening(tmp_path, usable)
    text = (tmp_path / "first/settings.toml").read_text()
    assert "# Ours" in text and "# not the network" in text
