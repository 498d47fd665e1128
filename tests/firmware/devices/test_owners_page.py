import contextlib

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser import chromium
from tests.firmware.admin.landlord import new_tray
from tests.firmware.devices.paired import PHONE, Device, on_loopback, opened

pytestmark = [pytest.mark.slow, pytest.mark.browser]


def test_the_owner_pairs_and_unpairs_a_tablet(tmp_path):
    on_loopback(tmp_path)
    with (
        new_tray(tmp_path, "--tablet") as tray,
        chromium() as browser,
        opened(browser, tray.owners_code(), PHONE) as page,
    ):
        for label in ("New PIN", "The same again"):
            page.get_by_label(label).fill("1234")
        page.get_by_role("button", name="Set the PIN").click()
        page.get_by_text("Tablet and camera phone").click()
        page.get_by_role("button", name="Pair a tablet").click()
        link = page.get_by_role("link", name="use this device").get_attribute("href")
        page.wait_for_function("() => document.querySelector('#devices img').naturalWidth > 100")
        assert Axe().run(page).violations_count == 0
        with contextlib.closing(Device(link)) as tablet:
            assert (tablet.pair(), tablet.hold()) == (200, 200)
            expect(page.locator("#devices")).to_contain_text("Paired: 1")
            page.get_by_role("button", name="Unpair every tablet").click()
            expect(page.locator("#devices")).to_contain_text("Unpaired.")
        with contextlib.closing(Device(link)) as again:
            again.cookie = tablet.cookie
            assert again.hold() == 401
