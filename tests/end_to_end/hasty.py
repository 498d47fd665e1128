"""A game in the browser, by a player who presses every button twice."""

from random import Random

from playwright.sync_api import expect

from firmware.store.games import GameStore
from firmware.store.model import Played, Source
from firmware.store.records import to_record
from games import GAMES, Kind
from tests.end_to_end.page import answered, look, tap_twice, throw, visiting

SHORT = {"rounds": "1", "target": "500", "lives": "1", "chips": "11"}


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
        tap_twice(page, key, apart=200)
    look(page)
    verbs = [move.line.split()[0] for move in stored(data).moves[before:] if move.source is not Source.HOUSE]
    endings = [verb for verb in verbs if verb in ("bank", "stop", "score", "bid", "count", "show", "roll")]
    assert len(endings) <= 1 and len(set(verbs)) == len(verbs), verbs


def count(page, data):
    page.get_by_role("button", name="Put the dice in the middle").click()
    look(page)
    expect(page.locator("body")).not_to_contain_class("throwing")
    expect(page.locator("[data-button=end_turn]")).to_contain_class("lit")
    press_twice(page, data, "e")
    if "Nobody has" in labels(page):
        press_twice(page, data, "p")


def hurry_the_house(page):
    look(page)
    page.keyboard.press("p", delay=60)


def take_a_step(page, data, state, chance):
    """Returns whether it was a double press."""
    kinds, (_, middle, right) = {option.kind for option in state.options}, labels(page)
    spoken = page.locator("#spoken").text_content()
    must_end = "ends the turn" in spoken or "Stop, or throw again" in spoken or kinds == {Kind.BOX}
    if Kind.SHOW in kinds:
        count(page, data)
    elif middle in ("Count it", "B", "Yes", "Throw again"):
        press_twice(page, data, "p")
    elif right and (Kind.CALL in kinds or chance.random() < 0.5 or must_end):
        press_twice(page, data, "e")
    elif middle == "Bid" or (middle == "Confirm" and chance.random() < 0.5):
        press_twice(page, data, "p")
    else:
        before = len(stored(data).moves)
        if Kind.BOX in kinds:  # no button keeps a die
            page.keyboard.press(str(chance.choice(state.tray.live)))
        throw(page, then="e")  # far too soon
        made = stored(data).moves[before:]
        assert not [move for move in made if move.line.startswith(("bank", "stop", "score "))], made
        return False
    return True


def play_hastily(browser, data, game, seed=1, house=None):
    """Returns the stored game, which is over, and how many double presses it took."""
    chance, doubles = Random(seed), 0
    rules = {rule.name: SHORT[rule.name] for rule in GAMES[game].house_rules if rule.name in SHORT}
    with GameStore(data) as store:
        store.save("hasty", Played(game, ("Ann", "Bob"), rules, house={1: house} if house else {}))
    with visiting(browser, data, "--seed", seed) as page:
        while not (state := to_record(stored(data)).end).over:
            if labels(page)[1] == "Faster":
                hurry_the_house(page)
            elif house and state.seat == 1 and not any(option.kind is Kind.SHOW for option in state.options):
                look(page)
            else:
                look(page)
                doubles += take_a_step(page, data, state, chance)
        expect(page.locator("#spoken")).to_contain_text("wins" if state.loser is None else "loses")
    return stored(data), doubles
