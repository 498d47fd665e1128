"""The phone's page and the console's, in Chromium, against the real program."""

import re
from itertools import islice

import pytest
from playwright.sync_api import expect

from benchmarks.labelled import labelled
from firmware.store.pairings import Pairings, Role
from games.records import read_record_file
from tests.browser import check_accessible
from tests.end_to_end.every_frame import EVERY_FRAME
from tests.end_to_end.page import answered, look, push
from tests.end_to_end.program import serving
from tests.firmware.devices import paired
from tests.firmware.devices.paired import PHONE, TABLET, opened, set_asleep, touch
from vision.render.tray import SimulatedTray

pytestmark = [pytest.mark.slow, pytest.mark.browser]


@pytest.fixture(scope="module")
def lens(tmp_path_factory):
    file = tmp_path_factory.mktemp("camera") / "video.mjpeg"
    tray = SimulatedTray(seed=1, size=(1280, 622))
    tray.scatter([2, 3, 6])
    file.write_bytes(paired.jpeg_of(tray.advance(0)))
    return file


@pytest.fixture(scope="module")
def browser(lens):
    with paired.chromium_filming(lens) as browser:
        yield browser


@pytest.mark.real
def test_a_game_is_scored_from_real_video_on_a_phone_and_played_by_touch(shared, browser, tmp_path):
    videos = {
        path.stem: (path, label["throws"][0]) for path, label in labelled([shared / "real/videos/csard90"])
    }
    game = ("play", "bar-dice", "--players", "Ann,Bob", "--record", tmp_path / "game.dice")
    with (
        paired.inviting(tmp_path / "data", *game, program=EVERY_FRAME) as tray,
        opened(browser, tray.phone, PHONE, paired.REEL, permissions=paired.ALLOWED) as phone,
        opened(browser, tray.tablet, TABLET) as tablet,
    ):
        spoken = tablet.locator("#spoken")
        expect(spoken).to_contain_text("Waiting for the phone")
        for name, stops in (("1", True), ("3", False), ("4", True), ("2", False)):
            video, throw = videos[name]
            jpegs = list(islice(paired.as_a_phone_films(video), throw["rest_frame"] + 8))
            paired.load_reel(phone, jpegs, throw["rest_frame"])
            phone.tap("#start") if name == "1" else set_asleep(phone, False)
            expect(phone.locator("#read")).to_have_text(" ".join(map(str, throw["dice"])))
            expect(spoken).to_contain_text(f"Dice: {', '.join(map(str, throw['dice']))}")
            if name == "1":  # turned, it sees the same dice afresh, and they are no throw
                paired.load_reel(phone, jpegs, throw["rest_frame"], thrown=False)
                phone.evaluate("screen.orientation.dispatchEvent(new Event('change'))")
                expect(phone.locator(".mark.lying")).to_have_count(5)
            set_asleep(phone, True)
            if stops:
                touch(tablet, "Stop")
                expect(tablet.locator("[data-button=end_turn] b")).to_be_empty()
        expect(spoken).to_contain_text("Bob loses, and buys the round")
        expect(spoken).to_contain_text("The phone has stopped sending")
        expect(phone.locator("#rate")).to_have_text(
            re.compile(r"^\d+ frames a second$")
        )  # no word of Auto-Lock
        check_accessible(phone)
    record = read_record_file(tmp_path / "game.dice")
    lines = ["roll 1 1 2 3 4", "stop", "roll 2 2 2 2 4", "roll 2 2 2 3 5", "stop", "roll 1 2 2 3 3"]
    assert [str(move) for move in record.moves] == lines and record.end.over


def test_the_phone_sends_what_its_browsers_camera_sees(browser, tmp_path):
    with (
        paired.inviting(tmp_path) as tray,
        opened(browser, tray.phone, PHONE, permissions=paired.ALLOWED) as phone,
    ):
        phone.tap("#start")
        expect(phone.locator("#read")).to_have_text("2 3 6")


def test_a_tablet_is_paired_by_a_typed_code_and_can_be_unpaired(browser, tmp_path):
    with paired.inviting(tmp_path) as tray:
        address, code = tray.tablet.split("#")
        with opened(browser, f"{address}#WRONG", TABLET) as tablet:
            expect(tablet.get_by_role("alert")).to_contain_text("That code is wrong")
            check_accessible(tablet)
            tablet.get_by_label("Code").press_sequentially(f"{code.lower()}\n")
            touch(tablet, "Choose game")
            expect(tablet.locator("[data-button].lit")).to_have_count(3)
            check_accessible(tablet)
            tablet.reload()
            expect(tablet.locator("#spoken")).to_contain_text("Choose a game")
            look(tablet)
            touch(tablet, "Back")
            expect(tablet.locator("[data-button].lit")).to_have_count(1)
            Pairings(tmp_path).unpair(Role.CONSOLE)
            expect(tablet.get_by_text("Pair this tablet")).to_be_visible()
        with opened(browser, tray.phone, PHONE) as phone:
            phone.tap("#start")
            expect(phone.get_by_role("alert")).to_contain_text("The browser may not use the camera")
            check_accessible(phone)


def test_a_tap_is_one_request_so_no_delay_can_make_it_a_long_press(browser, tmp_path):
    with serving(tmp_path) as tray, opened(browser, f"{tray.url}console", TABLET) as page:
        expect(page.locator("#spoken")).to_contain_text("Fancy a game?")
        tap = "for (const way of ['down', 'up']) button['onkey' + way]({key: ' '})"
        with page.expect_request("**/api/buttons") as first:
            page.locator("[data-button=pass]").evaluate(f"button => {{ {tap} }}")
        assert (first.value.post_data_json["held"], first.value.post_data_json["tapped"]) == ([], ["pass"])


def test_the_console_on_the_same_computer_needs_no_code_and_takes_any_keypad(browser, tmp_path):
    with serving(tmp_path) as tray, opened(browser, f"{tray.url}console", TABLET) as page:
        spoken = page.locator("#spoken")
        expect(spoken).to_contain_text("Fancy a game?")
        with answered(page):
            push(page, "Numpad2")
        for key in "aaaxyz":
            page.keyboard.press(key)
        expect(page.locator("#keys")).to_have_text("The keypad is ready")
        page.reload()
        expect(spoken).not_to_be_empty()
        with answered(page):
            push(page, "z")  # up the list, to "Back"
        push(page, "y")
        expect(spoken).to_contain_text("Fancy a game?")
        page.tap("#owner")  # held for longer than a silent page may
        expect(spoken).to_contain_text("Owner's menu")
