import contextlib
from dataclasses import replace

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from firmware.runtime.crops import pictures_of
from firmware.store.model import Source
from firmware.store.throw_pictures import find_throw, keep_throw, key_of
from tests.firmware.sidecar.night import fetch, first_moves, played
from tests.firmware.web.boards import Board, check_usable
from tests.hardware.phone import grey
from vision.layout import Layout

FELT = Layout(felt=((0.25, 0.25), (0.75, 0.25), (0.75, 0.5), (0.25, 0.5)))


def corrected(game, **sources):
    moves = [
        move._replace(source=Source(how))
        if (how := {at: how for how, at in sources.items()}.get(index))
        else move
        for index, move in enumerate(game.moves)
    ]
    return replace(game, moves=tuple(moves))


LINES = ["roll 4 5 6 2 3", "stop", "roll 1 2 2 3 6", "roll 4 5 6 6", "stop", "roll 1 1 2 2 3"]
GAME = corrected(played("cargo", ["Ann", "Bob"], LINES), typed=2, fixed=3)


def photograph(data, index, layout=FELT):
    keep_throw(data, key_of(GAME, index), pictures_of(grey(90), layout, []))


def status(board, path):
    with fetch(f"{board.url}api/throws/{path}") as response:
        return response.status


def test_phones_get_no_picture_unless_the_owner_allows_it(board, tmp_path):
    photograph(tmp_path, 0)
    board.show(GAME)
    assert status(board, "0.jpg") == 403


def test_only_this_games_throws_are_sent_and_only_if_they_were_cut(tmp_path):
    photograph(tmp_path, 0)
    photograph(tmp_path, 2, Layout())
    with contextlib.closing(Board(tmp_path, pictures=True)) as board:
        board.show(GAME)
        assert [status(board, f"{index}.jpg") for index in (0, 1, 2, 99, "-1", "..")] == [200, *[404] * 5]
        assert find_throw(tmp_path, key_of(GAME, 2)), "the display still has it"
        board.show(replace(GAME, extra={"id": "another"}))
        assert status(board, "0.jpg") == 404


@pytest.mark.browser
def test_the_sheet_marks_each_corrected_throw_and_leads_to_its_picture(tmp_path, page):
    photograph(tmp_path, 3)
    with contextlib.closing(Board(tmp_path, pictures=True)) as board:
        board.show(first_moves(GAME, 5))
        page.goto(board.url)
        bobs, anns = (page.locator("#sheet tbody tr").nth(row) for row in range(2))
        expect(bobs.locator(".corrected")).to_have_text(["1 2 2 3 6 was typed", "4 5 6 6 was fixed"])
        expect(anns.locator(".corrected")).to_have_count(0)
        page.get_by_text("Every throw").click()
        throws = page.locator("#throws li")
        expect(throws.locator("p")).to_have_text(["Bob, round 1fixed", "Bob, round 1typed", "Ann, round 1"])
        for row in (0, 2):
            throws.nth(row).get_by_role("button").click()
        expect(throws.last).to_contain_text("There is no picture")
        board.show(GAME, revision=2)
        expect(throws).to_have_count(4)
        expect(throws.nth(1).locator("img")).to_have_js_property("naturalWidth", 161)
        assert Axe().run(page).violations_count == 0


@pytest.mark.browser
def test_a_card_marks_the_box(board, page):
    board.show(
        corrected(
            played("thirteen-boxes", ["Ann", "Bob"], ["roll 1 2 3 4 5", "score large-straight"]), typed=0
        )
    )
    page.goto(board.url)
    expect(page.locator("#sheet tr", has_text="Large straight").locator("td").first).to_have_text("typed40")
    page.get_by_text("Every throw").click()
    expect(page.locator("#throws")).to_contain_text("pictures are on the tray")
    check_usable(page)
