"""A game in the browser, by a player who presses every button twice."""

from random import Random

from playwright.sync_api import expect

from firmware.store.games import GameStore
from firmware.store.records import to_record
from games import Kind
from tests.end_to_end.page import answered, look, visiting

SHORT = {"share-the-wealth": ["--rule", "target=500"], "how-many": []}


def stored(data):
    with GameStore(data) as store:
        (game,) = store  # a second press on the winning move must not begin another
    return game.played


def labels(page):
    return page.locator("[data-button]").evaluate_all("buttons => buttons.map(button => button.title)")


def press_twice(page, data, key):
    """The two presses are 0.2 s apart, and may make one deed between them."""
    look(page)
    before = len(stored(data).moves)
    with answered(page):
        page.keyboard.press(key, delay=60)
        page.wait_for_timeout(140)
        page.keyboard.press(key, delay=60)
    look(page)
    verbs = [move.line.split()[0] for move in stored(data).moves[before:]]
    endings = [verb for verb in verbs if verb in ("bank", "stop", "bid", "count", "show", "roll")]
    assert len(endings) <= 1 and len(set(verbs)) == len(verbs), verbs


def throw(page):
    expect(page.locator("#throw")).to_have_attribute("aria-disabled", "false")
    page.locator("#throw").click()
    page.wait_for_timeout(140)
    page.keyboard.press("e")  # far too soon
    expect(page.locator("body")).to_contain_class("throwing")
    expect(page.locator("body")).not_to_contain_class("throwing")


def count(page, data):
    page.get_by_role("button", name="Put the dice in the middle").click()
    look(page)
    expect(page.locator("body")).not_to_contain_class("throwing")
    expect(page.locator("[data-button=end_turn]")).to_contain_class("lit")
    press_twice(page, data, "e")
    if "Nobody has" in labels(page):
        press_twice(page, data, "p")


def play_hastily(browser, data, game, seed=1):
    """Returns the stored game, which is over, and how many double presses it took."""
    chance, doubles = Random(seed), 0
    words = ("play", game, "--players", "Ann,Bob", *SHORT.get(game, ["--rule", "rounds=1"]), "--seed", seed)
    with visiting(browser, data, *words) as page:
        while not (state := to_record(stored(data)).end).over:
            kinds, (_, middle, right) = {option.kind for option in state.options}, labels(page)
            if Kind.SHOW in kinds:
                count(page, data)
            elif middle in ("Count it", "B", "Yes", "Throw again"):
                press_twice(page, data, "p")
            elif right and (
                Kind.CALL in kinds
                or chance.random() < 0.5
                or "ends the turn" in page.locator("#spoken").text_content()
            ):
                press_twice(page, data, "e")
            elif middle == "Bid" or (middle == "Confirm" and chance.random() < 0.5):
                press_twice(page, data, "p")
            else:
                before = len(stored(data).moves)
                throw(page)
                assert not {"bank", "stop"} & {move.line for move in stored(data).moves[before:]}
                look(page)
                continue
            doubles += 1
        expect(page.locator("#spoken")).to_contain_text("wins")
    return stored(data), doubles
