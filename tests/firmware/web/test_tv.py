"""A TV cannot be scrolled: everything comes into view in its turn, and no name is cut."""

import pytest
from playwright.sync_api import expect

from firmware.stats.league.storage import change_league
from firmware.store.games import GameStore
from games import GAMES
from tests.firmware.league.club import NAMES, paper_season
from tests.firmware.screens.gallery import EIGHT
from tests.firmware.sidecar.night import first_moves, random_game
from tests.firmware.web.boards import FOUR, TV, check_usable, venue_board

pytestmark = pytest.mark.browser

FULL_HD = {"width": 1920, "height": 1080}
FIVE = ("Daniel", "Margaret", "Christopher", "Jo", "Alexandra")
TURN = 10_000
OUT_OF_SIGHT = """() => [document.documentElement, ...document.querySelectorAll("main, main *")]
    .filter((node) => node === document.documentElement || getComputedStyle(node).overflow !== "visible")
    .filter((node) => node instanceof HTMLElement)
    .filter((node) => node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1)
    .map((node) => node.id || node.className || node.tagName)"""
COVERED = """cards => cards.reduce((area, card) => area + card.offsetWidth * card.offsetHeight, 0)
    / innerWidth / innerHeight"""
# Names are fitted just before a frame is painted. The page's clock is paused, so this cannot use its timers.
PAINTED = """async () => {
    for (const _ of [1, 2]) await new Promise((done) => new ResizeObserver(done).observe(document.body));
}"""


# The server's heartbeat must keep to the page's clock too. Without it the page takes the connection for
# lost and makes another, in real time, which replaces the pieces while they are being counted.
HEARTBEAT = """EventSource = class extends EventSource {
    beats = setInterval(() => this.dispatchEvent(new MessageEvent("beat", { data: "null" })), 10000);
}"""


def watch(page, url, ready, size=FULL_HD):
    page.clock.install(time=0)
    page.add_init_script(HEARTBEAT)
    page.clock.pause_at(3600)  # or a slow computer would get turns of its own
    page.set_viewport_size(size)
    page.goto(url)
    expect(page.locator(ready).first).to_be_attached()


def seen_in_turn(page, pieces, turns):
    """For each turn, the places among the pieces of those that are on the screen."""
    seen = []
    for _ in range(turns):
        page.clock.fast_forward(TURN)
        page.evaluate(PAINTED)
        assert page.evaluate(OUT_OF_SIGHT) == [] and page.locator("#connection").text_content() == ""
        shown = page.locator(pieces).evaluate_all("all => all.map((piece) => piece.checkVisibility())")
        seen.append({at for at, visible in enumerate(shown) if visible})
    page.clock.resume()  # the accessibility check needs timers
    return seen


@pytest.mark.parametrize(
    ("game", "names", "size"),
    [("farkle", FOUR, FULL_HD), ("farkle", EIGHT, TV), ("thirteen-boxes", EIGHT, TV)],
)
def test_the_whole_review_comes_into_view(board, page, game, names, size):
    board.show(random_game(game, names, 1))
    watch(page, board.url, "#review table", size)
    assert set().union(*seen_in_turn(page, "#review tbody tr, #review-body p", 4)) == set(
        range(2 * len(names) + 1)
    )


@pytest.mark.parametrize("game", ["farkle", "thirteen-boxes"])
def test_no_name_is_cut_or_broken(board, page, game):
    board.show(first_moves(random_game(game, FIVE, 1), -1))
    watch(page, board.url, ".name")
    assert 0 in seen_in_turn(page, "#sheet tbody tr", 1)[0]
    for name in page.locator(".name > *").all():
        size, height = name.evaluate(
            "name => [parseFloat(getComputedStyle(name).fontSize), name.offsetHeight]"
        )
        assert size >= 30 and height < 1.5 * size
    check_usable(page)


def test_the_winner_and_the_race_keep_whole_names_beside_the_review(board, page):
    board.show(random_game("share-the-wealth", FIVE, 1))
    watch(page, board.url, "#review table")
    expect(page.locator(".runner text", has_text="Christopher")).to_be_visible()
    winner = page.locator(".lit .name > *")
    expect(winner).to_have_text("Margaret")
    page.evaluate(PAINTED)
    assert winner.evaluate("name => parseFloat(getComputedStyle(name).fontSize)") >= 30


def test_the_venues_records_rotate_with_its_tables_until_someone_scrolls(board, page):
    summary = board.store([random_game(game, FOUR, 1) for game in GAMES])
    with venue_board(summary) as url:
        watch(page, url, "#all_time .card")
        expect(page.locator("#tables .card")).to_have_count(3)
        count, seen = page.locator(".card").count(), seen_in_turn(page, ".card", 16)
        assert set().union(*seen) == set(range(count)) and sum({0, 1, 2} <= each for each in seen) == 8
        check_usable(page)
        page.mouse.wheel(0, 100)
        expect(page.locator(".card:visible")).to_have_count(count)
        page.clock.run_for(120_000)
        assert len(seen_in_turn(page, ".card", 1)[0]) < count


BROKEN_WORDS = """names => names.flatMap((name) =>
    [...name.firstChild.data.matchAll(/\\S+/g)].filter((word) => {
    const range = new Range();
    range.setStart(name.firstChild, word.index);
    range.setEnd(name.firstChild, word.index + word[0].length);
    return range.getClientRects().length > 1;
}).map(String))"""


@pytest.mark.parametrize("seats", [3, 8])
def test_no_name_on_a_score_card_breaks_in_mid_word(board, page, seats):
    names = [f"Christophe{letter}" for letter in "rmnwxyza"[:seats]]
    board.show(first_moves(random_game("thirteen-boxes", names, 1), 20))
    watch(page, board.url, "#sheet thead bdi", TV)
    seen_in_turn(page, "#sheet tbody tr", 1)
    assert page.locator("#sheet thead bdi, .name > *").evaluate_all(BROKEN_WORDS) == []


@pytest.mark.parametrize("moves", [1, 30])
def test_the_dice_have_more_room_than_the_score_sheet(board, page, moves):
    board.show(first_moves(random_game("farkle", FOUR, 1), moves))
    watch(page, board.url, "#now .die")
    now, sheet = (page.locator(part).bounding_box() for part in ("#now", "#sheet"))
    assert page.locator("#now .die").first.bounding_box()["height"] > FULL_HD["height"] / 7
    assert (
        sheet is None if moves == 1 else 2 * sheet["width"] * sheet["height"] < now["width"] * now["height"]
    )


@pytest.mark.parametrize(("path", "players"), [("records", 16), ("league", 128)])
def test_every_player_comes_into_view_on_cards_that_fill_the_screen(board, page, path, players):
    names = [
        *NAMES[:14],
        "Bartholomew Featherstone",
        "W" * 24,
        *(f"Visitor {n}" for n in range(players - 16)),
    ]
    board.store([random_game("cargo", names[at : at + 4], at) for at in range(13)])
    with GameStore(board.data) as store:
        change_league(store, lambda _: paper_season(names, 2, last_rounds=2))
        board.organiser.refresh(store)
    watch(page, board.url + path, "#league .card, #season .card", TV)
    pieces = ".ranked tbody tr, .fixture li, .bests p"
    expect(page.locator("#all_time .card, #draw .card").first).to_be_attached()
    assert page.locator("main .card:visible").evaluate_all(COVERED) > 0.75
    pages = int(page.locator("body > .turns").text_content().split()[-1])
    seen = seen_in_turn(page, pieces, 2 * pages)
    assert set().union(*seen) == set(range(page.locator(pieces).count())) and len(seen[0]) > 5
