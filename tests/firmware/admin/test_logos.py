import contextlib
import shutil

import pytest
from playwright.sync_api import expect

from firmware.store.logos import FILE_NAME, load_logos
from tests.browser import chromium
from tests.firmware.admin.evening import Phone
from tests.firmware.admin.landlord import new_tray
from tests.firmware.admin.test_evening import usable
from tests.firmware.sidecar.night import TIMEOUT
from tests.vision.test_logos import STORED
from vision.logos import Logos

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_the_owner_forgets_one_logo_and_then_a_damaged_file_of_them(tmp_path):
    expect.set_options(timeout=1000 * TIMEOUT)
    shutil.copy(STORED, tmp_path / FILE_NAME)
    with (
        new_tray(tmp_path) as tray,
        chromium() as browser,
        contextlib.closing(Phone(browser, usable)) as phone,
    ):
        phone.become_owner(tray.owners_code())
        phone.open("Logos")
        expect(phone.page.get_by_alt_text("A logo worth 6")).to_have_js_property("naturalWidth", 144)
        phone.look("logos")
        phone.send("Forget it", within=".logos:has-text('Worth 6')")
        phone.sees("Forgotten")
        expect(phone.page.locator(".logos b")).to_have_text(["Worth 1"])
        assert [value for _, value in load_logos(tmp_path).known] == [1]

        tray.close_menus()  # first, or the warning may be taken for the answer to a press
        (tmp_path / FILE_NAME).write_text("{")
        tray.says("Logos cannot be read")
        phone.open("Health", "Logos")
        expect(phone.page.locator("#logos").get_by_text("is damaged")).to_have_text(
            "logos.json is damaged: forget the logos, and the tray will ask for each again."
        )
        phone.look("damaged logos")
        phone.send("Forget them all")
        phone.sees("None has been taught")
        tray.until(lambda: "Logos cannot be read" not in tray.words)
        assert load_logos(tmp_path) == Logos()
