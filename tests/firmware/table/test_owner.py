import pytest

from firmware.table.effects import OwnerCommand, TryPin
from firmware.table.events import Hotspot, OwnerStatus, PinTried, ScoreboardUrl
from firmware.table.menus.owner import LEFT_OPEN
from tests.firmware.table.pub import END_TURN, Pub

HOTSPOT = Hotspot("dicetray-abcd", 'a;b:c\\d,e"f')


def at_the_menu(game="cargo", **news):
    pub = Pub(game, owner=True)
    pub.send(OwnerStatus(**news))
    pub.hold_together(3.2)
    return pub


def type_pin(pub, pin):
    for digit in pin:
        pub.select(digit)


def test_one_item_turns_the_phones_on():
    pub = at_the_menu()
    assert "Hotspot" not in pub.items
    pub.select("Phones")
    assert pub.effects[-1] is OwnerCommand.PHONES_ON


def test_with_a_pin_only_shutting_down_is_open_to_all():
    pub = at_the_menu(pin_digits=4, radio=True)
    assert pub.items == ["Enter the PIN", "Shut down"]
    pub.send(PinTried(None))
    pub.select("Enter the PIN")
    type_pin(pub, "00")
    pub.send(PinTried(None))
    assert pub.screen.title == "PIN: • • _ _"
    type_pin(pub, "93")
    assert pub.effects[-1] == TryPin("0093") and "0093" not in repr((pub.effects, pub.step.table.pages))
    pub.send(PinTried("That is not the PIN."))
    assert (pub.screen.title, pub.screen.note) == ("PIN: _ _ _ _", "That is not the PIN.")
    type_pin(pub, "1111")
    pub.send(PinTried(None))
    assert {"Calibrate", "Owner's page", "Phones", "Hotspot"} < set(pub.items)


@pytest.mark.parametrize("leave", [lambda pub: pub.press(END_TURN), lambda pub: pub.wait(LEFT_OPEN + 1)])
def test_the_menu_locks_when_it_is_closed_or_left(leave):
    pub = at_the_menu(pin_digits=4)
    pub.select("Enter the PIN")
    type_pin(pub, "1111")
    pub.send(PinTried(None))
    leave(pub)
    assert pub.step.table.pages == ()
    pub.hold_together(3.2)
    assert pub.items == ["Enter the PIN", "Shut down"]


def test_players_are_shown_how_to_join_the_hotspot_and_then_the_scoreboard():
    pub = Pub("cargo")
    pub.send(OwnerStatus(hotspot=HOTSPOT))
    pub.send(ScoreboardUrl("http://10.42.0.1:8080/"))
    pub.menu("Phones")
    assert pub.screen.url == r"WIFI:T:WPA;S:dicetray-abcd;P:a\;b\:c\\d\,e\"f;;"
    pub.answer("Next")
    assert pub.screen.url == "http://10.42.0.1:8080/"


def test_new_night_is_asked_between_games_and_never_during_one():
    playing, idle = Pub("cargo"), Pub()
    for pub in (playing, idle):
        pub.send(OwnerStatus(night_in_doubt=True))
    assert "New night" not in playing.labels and idle.screen.title == "New night?"
    idle.answer("New night")
    assert idle.effects[-1] is OwnerCommand.NEW_NIGHT and idle.screen.title == "Fancy a game?"
