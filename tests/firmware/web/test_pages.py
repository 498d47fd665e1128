import contextlib
import itertools
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from firmware.store.model import Source
from firmware.table.effects import FreeThrow
from firmware.table.events import GameOffer, GameRequested, SeatsNamed
from tests.firmware.league.club import NAMES, Club, typed
from tests.firmware.screens.gallery import EIGHT
from tests.firmware.sidecar.night import cargo, fetch, first_moves, played, random_game
from tests.firmware.web.boards import FOUR, PHONE, TV, Board, a_season, check_usable, venue_board

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=a()>"


def test_a_whole_game_is_followed_to_its_review_and_back_through_an_undo(board, page):
    game = played(
        "cargo",
        ["Ann", "Bob"],
        ["roll 6 5 4 6 6", "keep", "roll 1 2", "stop", "roll 1 2 3 3 6", "roll 5 4 4 4", "stop"],
        {"rounds": "1"},
    )
    board.show(None)
    page.goto(board.url)
    expect(page.get_by_text("The tray is free")).to_be_visible()
    check_usable(page)
    board.show(first_moves(game, 5))
    expect(page.locator("#turn")).to_have_text("Bob’s turn")
    expect(page.locator(".throw")).to_have_attribute("aria-label", "1, 2, 3, 3, 6")
    assert page.locator(".throw circle").count() == 15
    expect(page.locator("#sheet tbody tr")).to_have_text(["AnnRound 1: Cargo 2 + 1+33"])
    board.show(game, revision=2)
    expect(page.locator("#turn")).to_have_text("Bob wins!")
    expect(page.locator(".score")).to_have_text(["3", "8"])
    expect(page.locator("#race-chart svg")).to_have_attribute(
        "aria-label", "Totals round by round, ending at Ann 3, Bob 8"
    )
    expect(page.locator("#review")).to_contain_text("Ann’s costliest choice")
    # Throwing 12 again for a mean of 8.5 cost 3.5, and stopping on 3 instead of a mean of 7 cost 4.
    expect(page.locator("#review tbody tr").first.locator("td")).to_have_text(["4.3", "+6.2", "−7.5", "3"])
    check_usable(page)
    board.show(first_moves(game, -1), revision=3)
    expect(page.locator("#review")).to_be_hidden()


@pytest.mark.parametrize("size", [PHONE, TV], ids=["phone", "tv"])
def test_eight_players_with_awkward_names_fit_and_stay_text(board, page, size):
    names = (MARKUP, "W" * 24, "محمد علي", *EIGHT[3:])
    game = random_game("share-the-wealth", names, 3)
    board.show(replace(first_moves(game, -1), coached=True))
    page.set_viewport_size(size)
    page.goto(board.url)
    expect(page.locator(".name")).to_have_text(list(names))
    expect(page.locator("#subtitle")).to_contain_text("coached")
    check_usable(page)
    if size is TV:
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        heights = [score.bounding_box()["height"] for score in page.locator(".score").all()]
        assert min(heights) > TV["height"] / 20


def test_two_phones_each_name_a_seat(board, page):
    def seated(*names):
        return first_moves(cargo(dict.fromkeys(names, 5)), 1)

    board.store([cargo({"Ann": 5, "Bob": 6})])
    board.show(seated("Player 1", "Player 2"))
    page.goto(board.url)
    expect(page.locator(".score")).to_have_count(2)
    expect(page.locator("#naming")).to_be_hidden()
    page.goto(board.scan())
    page.get_by_label("Seat 2").fill("ann")
    assert "#" not in page.url
    expect(page.locator("datalist option")).to_have_count(2)
    board.show(seated("Ann", "Player 2"))
    expect(page.get_by_label("Seat 1")).to_have_value("Ann")
    page.get_by_role("button", name="Put the names").click()
    expect(page.locator("#seat-fault-1")).to_contain_text("Two players are called ann")
    check_usable(page)
    page.get_by_label("Seat 2").fill(MARKUP)
    page.get_by_role("button", name="Put the names").click()
    assert board.posted.wait_for() == SeatsNamed(("Ann", MARKUP))
    board.show(seated("Player 1", "Player 2"), "another")
    expect(page.locator("#naming")).to_be_hidden()


def guests(*names, count=2):
    seats = [*names, *(f"Player {seat + 1}" for seat in range(len(names), count))]
    return played("share-the-wealth", seats, [])


def test_a_field_that_was_typed_in_and_cleared_wipes_no_other_phones_name(board, page):
    board.show(guests())
    page.goto(board.scan())
    page.get_by_label("Seat 2").fill("A")
    page.get_by_label("Seat 2").fill("")
    board.show(guests("Player 1", "Bob"))
    expect(page.get_by_label("Seat 2")).to_have_value("Bob")
    page.get_by_label("Seat 1").fill("Ann")
    page.get_by_role("button", name="Put the names").click()
    assert board.posted.wait_for() == SeatsNamed(("Ann", "Bob"))


def test_a_seat_that_was_named_meanwhile_is_changed_only_on_purpose(board, page):
    board.show(guests())
    page.goto(board.scan())
    page.get_by_label("Seat 1").fill("Ann")
    board.show(guests("Bob"))
    expect(page.locator(".name").first).to_have_text("Bob")
    page.get_by_role("button", name="Put the names").click()
    expect(page.locator("#seat-fault-0")).to_contain_text("has just been named Bob")
    assert not board.posted.items
    page.get_by_role("button", name="Put the names").click()
    assert board.posted.wait_for() == SeatsNamed(("Ann", "Player 2"))


def test_the_form_outlasts_reload_and_back_and_after_a_restart_says_where_the_code_is(tmp_path, page):
    with contextlib.closing(Board(tmp_path)) as board:
        board.show(guests(count=8))
        page.goto(board.scan())
        page.get_by_label("Seat 1").fill("A, B")
        page.reload()
        page.get_by_role("link", name="Records").click()
        page.go_back()
        expect(page.get_by_label("Seat 1")).to_have_value("A, B")
        page.get_by_role("button", name="Put the names").click()
        expect(page.get_by_text("cannot have a comma")).to_be_in_viewport(ratio=1)
        page.get_by_label("Seat 1").fill("Ann")
    with contextlib.closing(Board(tmp_path, board.port)) as board:
        board.show(guests(count=8))
        page.get_by_role("button", name="Put the names").click()
        expect(page.get_by_text("hold END TURN on the tray and choose Phones")).to_be_in_viewport(ratio=1)
        page.goto(board.scan())
        expect(page.locator("#names-fault")).to_be_hidden()
        page.get_by_role("button", name="Put the names").click()
        assert board.posted.wait_for().names[0] == "Ann"


def test_the_winner_gives_way_when_the_tray_goes_idle(board, page):
    game = cargo({"Ann": 9, "Bob": 4})
    board.show(game)
    page.goto(board.url)
    expect(page.get_by_text("Ann wins!")).to_be_visible()
    board.show(game, idle=True)
    expect(page.get_by_text("The tray is free")).to_be_visible()
    expect(page.get_by_text("Ann wins!")).to_be_hidden()
    page.get_by_role("button", name="See the last game").click()
    expect(page.get_by_text("Ann wins!")).to_be_visible()


def test_the_page_says_when_the_tray_is_away_and_finds_it_again(tmp_path, page):
    game = cargo({"Ann": 5, "Bob": 6})
    with contextlib.closing(Board(tmp_path)) as board:
        board.show(first_moves(game, 1))
        page.goto(board.url)
        expect(page.locator("#turn")).to_have_text("Ann’s turn")
    expect(page.locator("#connection")).to_have_text("Reconnecting…")
    with contextlib.closing(Board(tmp_path, board.port)) as board:
        board.show(first_moves(game, 3))
        expect(page.locator("#turn")).to_have_text("Bob’s turn")
        expect(page.locator("#connection")).to_be_hidden()


def test_the_records_the_dice_and_the_venue(board, page):
    loaded = played("frozen", FOUR, ["roll 6 6 6 6 6"] * 100)
    summary = board.store([loaded, *a_season()[:6], cargo({MARKUP: 12, "Bob": 3}, coached=True)])
    page.goto(f"{board.url}records")
    expect(page.locator("#tonight tr", has_text=MARKUP).locator("td").nth(1)).to_have_text("1*")
    check_usable(page)
    page.get_by_label("Show").select_option("Latest games")
    expect(page.locator("#recent li").first).to_contain_text("coached")
    check_usable(page)
    page.goto(f"{board.url}dice")
    expect(page.locator("#headline")).to_have_text("These dice look unfair")
    expect(page.locator("#faces tbody th").last).to_have_text("6suspect")
    expect(page.locator(".bar")).to_have_count(6)
    check_usable(page)
    with venue_board(summary) as url:
        page.goto(url)
        expect(page.locator("#tables h2")).to_have_text(["Gardenoffline", "Snug", "Window"])
        expect(page.locator("#all_time h3")).to_have_count(3)
        check_usable(page)


def spoken(page):
    return page.evaluate("window.spoken.splice(0)")


def listening(page, url):
    page.add_init_script("window.spoken = []; speechSynthesis.speak = (words) => spoken.push(words.text)")
    page.goto(url)


def test_the_caller_says_each_event_once_and_a_correction_as_one(board, page):
    lines = ["roll 1 2 3 3 4 6", "keep 1", "roll 2 3 4 4 4", "keep 4 4 4", "bank", "roll 2 2 3 3 4 6"]
    revisions = itertools.count(1)

    def show(moves, players=("Ann", "Bob")):
        revision = next(revisions)
        game = played("farkle", players, moves, {"target": "500"})
        board.show(replace(game, coached=revision % 2 == 0), revision=revision)
        expect(page.locator("#subtitle .tag")).to_have_count(1 - revision % 2)
        return spoken(page)

    board.show(played("farkle", ("Ann", "Bob"), [], {"target": "500"}))
    listening(page, board.url)
    expect(page.locator("#turn")).to_have_text("Ann’s turn")
    next(revisions)
    assert show(lines[:1]) == []
    page.get_by_role("button", name="Caller").click()
    assert spoken(page) == ["The caller is on."]
    assert show(lines[:3]) == ["Three 4s for 400."]
    assert show(lines[:3], players=("Amy", "Bob")) == []
    assert show(lines[:5]) == ["Ann: Banked 500. Bob to play."]
    assert show(lines[:3]) == ["Correction. That is taken back. Ann to play."]
    assert show([*lines[:2], "roll 1 3 4 4 4"]) == ["Correction. Three 4s and a 1 for 500."]
    show(lines[:5])
    assert show(lines) == ["Bob: Farkle! Nothing scores. Ann wins."]
    check_usable(page)


def test_throws_outside_a_game_are_shown_and_called_until_one_begins(board, page):
    board.show(cargo({"Ann": 9, "Bob": 4}))
    listening(page, board.url)
    expect(page.locator("#turn")).to_have_text("Ann wins!")
    page.get_by_role("button", name="Caller").click()
    for throws in ([(1, (3, 4))], [(1, (1, 3, 4))], [(2, (6,)), (1, (1, 3, 4))]):
        board.show(cargo({"Ann": 9, "Bob": 4}), throws=[FreeThrow(*throw) for throw in throws])
        expect(page.locator("#free .total")).to_have_text([str(sum(dice)) for _, dice in throws])
    expect(page.locator("#game")).to_be_hidden()
    assert spoken(page)[1:] == ["3, 4: 7.", "Correction. 1, 3, 4: 8.", "6."]
    check_usable(page)
    board.show(played("cargo", ["Ann", "Bob"], []), uid="next")
    expect(page.locator("#free")).to_be_hidden()
    assert spoken(page) == ["Cargo. Ann to play."]


@pytest.mark.parametrize("size", [PHONE, TV])
def test_the_whole_card_is_shown_with_what_each_open_box_would_score(board, page, size):
    moves = ["roll 1 2 3 4 5", "score large-straight", "roll 2 2 5 5 5"]
    board.show(played("thirteen-boxes", EIGHT, moves))
    page.set_viewport_size(size)
    page.goto(board.url)
    rows = page.locator("#sheet tbody tr")
    expect(rows).to_have_count(14)
    expect(rows.filter(has_text="Large straight").locator("td")).to_have_text(["40", "+0", *[""] * 6])
    expect(rows.filter(has_text="Full house").locator("td").nth(1)).to_have_text("+25")
    check_usable(page)
    if size == TV:
        assert page.locator("#sheet-body").evaluate("node => node.scrollHeight <= node.clientHeight")


def test_on_a_phone_the_records_are_one_game_at_a_time_with_ranks_and_a_search(board, page):
    board.store(
        [random_game(game, NAMES[at : at + 4], at) for game in ("cargo", "frozen") for at in range(13)]
    )
    page.goto(f"{board.url}records")
    page.get_by_label("Show").select_option("All time")
    expect(page.locator("main thead th")).to_have_text(["#", "Player", "Wins", "Games"])
    expect(page.locator("main tbody tr")).to_have_count(16)
    assert page.evaluate("document.documentElement.scrollHeight") < 2 * PHONE["height"]
    page.get_by_label("Game").select_option("All games")
    page.locator(".record", has_text="Cargo").get_by_role("button", name="All 16 players").click()
    expect(page.locator("main thead th").last).to_have_text("Rating")
    page.get_by_label("Player").fill("  marg")
    expect(page.locator("main tbody th")).to_have_text(["Margaret"] * 2)
    check_usable(page)
    page.get_by_label("Player").fill("nobody")
    expect(page.get_by_text("Nothing matches.")).to_be_visible()


def test_a_fixed_throw_is_tagged_as_fixed(board, page):
    board.show(cargo({"Ann": 9, "Bob": 4}, source=Source.FIXED))
    page.goto(board.url)
    expect(page.locator("#subtitle .tag")).to_have_text(["fixed throws"])


def test_a_phone_picks_the_game_its_rules_and_its_players_and_follows_it_once_it_is_started(board, page):
    def send(refusal=None):
        page.get_by_role("button", name="Send to the tray").click()
        expect(page.get_by_text(refusal or "Press Start there.")).to_be_in_viewport()

    board.store([cargo({"Ann": 5, "Bob": 6})])
    board.show(None)
    page.goto(f"{board.url}play")
    expect(page.get_by_text("Scan the code on the tray")).to_be_visible()
    page.get_by_role("button", name="Bob").click()
    send("That code has run out")
    page.goto(board.scan("start_url"))
    page.get_by_label("Game").select_option("farkle")
    page.get_by_label("Game").select_option("cargo")
    send("Cargo is for 2 to 5 players, not 1.")
    page.get_by_text("House rules").click()
    page.get_by_label("Rounds").select_option("2")
    page.get_by_role("button", name="Add a guest").click()
    page.get_by_label("A new name").fill(MARKUP)
    board.show(first_moves(cargo({"Cy": 5, "Dee": 6}), 1))
    send("A game is on.")
    assert not board.posted.items
    board.show(None)
    send()
    check_usable(page)
    offer = GameOffer("From a phone", "cargo", ("Bob", "Player 2", MARKUP), {"rounds": "2"})
    assert board.posted.wait_for() == GameRequested(offer)
    board.show(played("cargo", offer.players, []), "next")
    expect(page.locator("#turn")).to_have_text("Bob’s turn")


def test_names_and_a_seasons_title_stay_text_on_the_league_page_and_the_phone_remembers_its_player(
    board, page
):
    club = Club(board.data)
    club.do("save-season", name=MARKUP, first="2027-01-01", last="2027-12-31")
    club.begin([MARKUP, "Ann", "Bob"], paper="1")
    club.do("result", club.tables[0], **typed([1, 1, 1]))
    board.organiser.act({"do": "draw", "night": 1})
    page.goto(f"{board.url}league")
    page.get_by_label("Where do I sit?").select_option(MARKUP)
    page.reload()
    expect(page.locator("#seat-now")).to_have_text("Round 2, table 1On paper")
    expect(page.locator("#season h3, #season .mine th")).to_have_text([MARKUP] * 2)
    with fetch(f"{board.url}league.csv") as sheet:
        assert sheet.read().decode().count(MARKUP) == 3 + 1
