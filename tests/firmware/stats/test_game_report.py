from firmware.stats.game_report import overview, report_of
from firmware.store.model import StoredGame
from firmware.web.game_json import calls
from tests.firmware.table.pub import Pub


def report(pub):
    return report_of(StoredGame(1, "uid", 1, 1, 0, 0, pub.step.played), "Snug")


def test_the_pages_count_the_selected_keep_as_the_display_does():
    pub = Pub("farkle")
    pub.throw(1, 1, 2, 3, 4, 5)
    assert overview(report(pub))["turn"] == pub.screen.preview.status == "This turn 250"
    pub.to_rail(1)
    assert overview(report(pub))["turn"] == pub.screen.preview.status == "This turn 100"


def test_the_pages_have_the_hand_to_beat_and_who_holds_the_discs():
    moves = ["roll 1 1 5", "stop", "roll 2 3 5", "roll 1 4 5", "keep 1", "roll 1 3", "stop"]
    shown = overview(report(Pub("schocken", moves=moves)))
    assert (shown["turn"], shown["throw"]["dice"]) == (
        "To beat: Bob's Schock 3 · 2 throws left · Stock 8",
        (1, 1, 3),
    )
    assert [player["standing"] for player in shown["players"]] == ["0 discs", "5 discs"]


def test_the_pages_and_the_caller_name_the_loser():
    ended = report(Pub("mexico", 3, rules={"lives": "1"}, moves=["roll 1 2", "stop", "roll 1 3", "roll 5 6"]))
    assert [player["loser"] for player in overview(ended)["players"]] == [False, True, False]
    assert calls(ended.record)[-1][2] == "Bob loses a life. Cat had 65. Bob loses, and buys the round."
