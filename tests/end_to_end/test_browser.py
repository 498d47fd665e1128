"""The real program, played in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from firmware.screens import draw
from firmware.store.games import GameStore
from firmware.store.records import to_record
from firmware.table import flow
from firmware.virtual import hands
from games.records import read_record_file
from tests.browser import chromium
from tests.end_to_end.hasty import play_hastily
from tests.end_to_end.page import answered, display_of, look, push, throw, visiting
from tests.end_to_end.program import real_videos
from tests.firmware.table.pub import Pub
from vision.render.tray import SimulatedTray
from vision.scene import Zone

pytestmark = [pytest.mark.browser, pytest.mark.slow]

LIT = re.compile(r"\blit\b")
FIRST_THROW = (4, 5, 6, 6, 6)  # with seed 4


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def last_game(data):
    with GameStore(data) as store:
        return store.recent(1)[0].played


def marked(page, kind=""):
    return sorted(map(int, page.locator(f".mark{kind}").all_text_contents()))


def test_a_game_by_keys_mouse_and_touch(browser, tmp_path):
    game = ("play", "share-the-wealth", "--players", "Ann,<b>Bob", "--rule", "target=300", "--seed", 4)
    with visiting(browser, tmp_path, *game, "--record", tmp_path / "out.dice", has_touch=True) as page:
        spoken, bank = page.locator("#spoken"), page.get_by_role("button", name="PASS")
        expect(bank).not_to_have_class(LIT)
        page.keyboard.press("Space")
        expect(bank).to_have_class(LIT)
        expect(page.locator(".mark.thrown")).to_have_count(5)
        expect(page.locator("#marks")).to_have_css("opacity", "1")
        played = last_game(tmp_path)
        assert to_record(played).moves[0].values == tuple(marked(page)) == FIRST_THROW
        expected = draw(flow.start(0, seed=1, played=played).view).tobytes()
        assert any(display_of(page).tobytes() == expected for _ in range(500))

        five = page.locator(".mark", has_text="5").first.bounding_box()
        page.mouse.click(five["x"] + five["width"] / 2, five["y"] + five["height"] / 2)
        expect(spoken).to_contain_text("Keep 5 for 50.")
        bank.tap()
        expect(spoken).to_contain_text("Ann 50, <b>Bob 0")

        while "wins" not in spoken.text_content():
            with answered(page):
                if "lit" in bank.get_attribute("class"):
                    look(page)
                    bank.click()
                else:
                    throw(page)
        end = to_record(last_game(tmp_path)).end
        assert end.over and f"{end.players[end.winners[0]]} wins" in spoken.text_content()

        page.keyboard.down("e")
        expect(spoken).to_contain_text("Menu")
        page.keyboard.up("e")
    assert read_record_file(tmp_path / "out.dice").end == end


def test_cups_hide_their_dice_until_a_count_puts_them_in_the_tray(browser, tmp_path):
    game = ("play", "how-many", "--players", "Ann,Bob", "--seed", 1)
    with visiting(browser, tmp_path, *game, viewport={"width": 360, "height": 740}) as page:
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        hidden = []
        for name in ("Ann", "Bob"):
            page.get_by_role("button", name=f"{name}: hold to peek").click()
            hidden += map(int, re.findall(r"\d", page.locator("#spoken").text_content()))
        for key in "pe":
            with answered(page):
                push(page, key)
        page.get_by_role("button", name="Put the dice in the middle").click()
        face = to_record(last_game(tmp_path)).moves[0].values[1]
        counting = sorted(die for die in hidden if die in (1, face))
        expect(page.locator(".mark")).to_have_count(len(counting))
        assert len(hidden) == 10 and marked(page) == counting != []


STW = ("play", "share-the-wealth", "--players", "Ann,Bob", "--seed", 4)


def lines(data):
    return [move.line for move in last_game(data).moves]


def first_throw(page):
    page.keyboard.press("Space")
    expect(page.locator("#spoken")).to_contain_text("Dice: 4, 5, 6, 6, 6.")
    expect(page.locator("#marks")).to_have_css("opacity", "1")


def test_a_press_never_overtakes_the_hand(browser, tmp_path):
    with visiting(browser, tmp_path, *STW) as page:
        first_throw(page)
        for key in ("5", "p", "p", "Space"):
            page.keyboard.press(key, delay=30)
        expect(page.locator("#spoken")).to_contain_text("Ann 50, Bob 0")
        expect(page.locator(".mark.thrown")).to_have_count(4)
        assert lines(tmp_path)[1:3] == ["keep 5", "bank"]


def test_a_press_during_a_throw_is_dropped_and_a_throw_closes_the_menu(browser, tmp_path):
    with visiting(browser, tmp_path, *STW) as page:
        first_throw(page)
        page.keyboard.down("e")
        expect(page.locator("#spoken")).to_contain_text("Menu")
        page.keyboard.up("e")
        look(page)
        for key in ("Space", "p"):
            page.keyboard.press(key, delay=30)
        expect(page.locator(".mark.thrown")).to_have_count(1)
        expect(page.locator("#spoken")).not_to_contain_text("Menu")
        assert [line.split()[0] for line in lines(tmp_path)] == ["roll", "keep", "roll"]


def test_a_tap_is_sent_whole_as_it_ends_and_two_buttons_at_once_go_down_at_once(browser, tmp_path):
    with visiting(browser, tmp_path) as page:
        sent_after_each = page.evaluate(
            """edges => edges.map(([edge, key]) => {
                const sent = [];
                WebSocket.prototype.send = (text) => sent.push(JSON.parse(text));
                document.body.dispatchEvent(new KeyboardEvent(edge, { key, bubbles: true }));
                return sent.map(({ name, down }) => `${name} ${down ? "down" : "up"}`).join(", ");
            })""",
            [("keydown", "e"), ("keyup", "e"), ("keydown", "h"), ("keydown", "p"), ("keyup", "h")],
        )
    assert sent_after_each == ["", "end_turn down, end_turn up", "", "hold down, pass down", "hold up"]


def test_a_mouse_opens_the_owners_menu_though_another_tab_closes_meanwhile(browser, tmp_path):
    with visiting(browser, tmp_path, *STW) as page, browser.new_page() as other:
        other.goto(page.url)
        expect(other.locator("#spoken")).not_to_be_empty()
        page.get_by_role("button", name="Owner's menu").click()
        other.close()
        expect(page.locator("#spoken")).to_contain_text("Calibrate", timeout=10_000)


def test_after_a_restart_the_dice_lie_there_still(browser, tmp_path):
    with visiting(browser, tmp_path, *STW) as page:
        first_throw(page)
        page.keyboard.press("5")
        expect(page.locator("#spoken")).to_contain_text("Keep 5 for 50.")
    with visiting(browser, tmp_path) as page:
        expect(page.locator(".mark")).to_have_count(5)
        expect(page.locator("#spoken")).to_contain_text("Keep 5 for 50.")
        assert (tuple(marked(page)), len(lines(tmp_path))) == (FIRST_THROW, 1)


def moves_as_the_dice_fall(pub, seed):
    """With the true values typed in, so no picture is drawn or read."""
    tray = SimulatedTray(seed=seed)
    while not pub.state.over:
        lying = {die.id for die in tray.dice}
        hands.throw(tray, pub.view.hands)
        while tray.busy:
            tray.skip(60)
        pub.menu("Type a throw")
        pub.type_dice(*(die.value for die in tray.dice if die.id not in lying and die.zone is Zone.FELT))
    return pub.moves


def test_a_whole_game_with_logo_dice_asks_twice_and_scores_them_as_they_fall(browser, tmp_path):
    game = ("play", "plus-minus", "--players", "Ann,Bob", "--rule", "rounds=1", "--seed", 4)
    answers = ["p", "h"]
    with visiting(browser, tmp_path, *game, "--logo-dice") as page:
        spoken = page.locator("#spoken")
        while not to_record(last_game(tmp_path)).end.over:
            with answered(page):
                throw(page)
            if "A new logo" in spoken.text_content():
                push(page, answers.pop(0))  # the first throw has sixes, and no one
                expect(spoken).to_contain_text("Throw 3 dice")  # once the camera has looked again
    assert answers == []
    assert lines(tmp_path) == moves_as_the_dice_fall(Pub("plus-minus", rules={"rounds": "1"}), seed=4)


def test_a_game_with_every_press_made_twice(browser, tmp_path):
    played, doubles = play_hastily(browser, tmp_path, "share-the-wealth")
    assert to_record(played).end.over and doubles > 0


@pytest.mark.real
def test_a_real_video_is_scored_on_the_page(browser, tmp_path, shared):
    video, dice = real_videos(shared).popitem()
    game = ("play", "first-one-out", "--players", "Red,Blue,Green,Gold")
    with visiting(browser, tmp_path, *game, "--camera", video) as page:
        expect(page.locator("#spoken")).to_contain_text(
            re.compile("video has ended", re.IGNORECASE), timeout=180_000
        )
        expect(page.locator("#hands")).to_be_hidden()
        shown = page.locator("#camera").bounding_box()
        aspect = page.locator("#camera").evaluate("canvas => canvas.width / canvas.height")
        assert shown["width"] / shown["height"] == pytest.approx(aspect, abs=0.01) and aspect < 1
        assert [move.values for move in to_record(last_game(tmp_path)).moves] == [dice]
        assert tuple(marked(page)) == dice
