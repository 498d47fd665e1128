"""What a tray will take from a broker."""

import contextlib
import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware.errors import FormError
from firmware.mqtt import protocol
from firmware.mqtt.protocol import Malformed, from_message, offer_from, offer_message, to_message
from firmware.stats.league.organiser import Organiser
from firmware.stats.regulars import Regulars
from firmware.store.model import FIXTURE, Source
from firmware.table.events import TableDrawn
from firmware.web.owner_league import LeaguePage
from games import GAMES
from tests.firmware.league.club import PLAN
from tests.firmware.mqtt.test_mqtt import JSON, Listener
from tests.firmware.sidecar.night import Inbox, Mosquitto, Sidecar, cargo, report, settings
from tests.firmware.table.mashing import DRAWN

VERSION_1 = b"""{"version":1,"offer":{"title":"Round 1, table 2","game":"cargo","players":["Cy","Ann","Bob"],\
"rules":{"rounds":"1"},"fixture":"f1"}}"""


def test_version_1_of_an_offer_is_read_and_is_what_is_sent():
    assert offer_from(json.loads(VERSION_1)) == DRAWN and protocol.encode(offer_message(DRAWN)) == VERSION_1
    assert offer_from(offer_message(None)) is None


@given(st.sampled_from(["title", "game", "players", "rules", "fixture"]), JSON)
def test_an_offer_is_a_game_that_the_rules_would_start_or_is_dropped(field, value):
    message = json.loads(VERSION_1)
    message["offer"][field] = value
    try:
        offer = offer_from(message)
    except Malformed:
        return
    assert GAMES[offer.game].start(offer.players, offer.rules).players == offer.players and offer.fixture


def test_a_game_brings_its_fixture_and_its_corrections_to_the_board():
    sent = to_message(
        report(replace(cargo({"Ann": 9, "Bob": 4}, source=Source.FIXED), extra={FIXTURE: "f1"}))
    )
    heard = from_message(json.loads(protocol.encode(sent)))
    assert (sent["typed"], heard.marks, heard.fixture) == (True, ["fixed"], "f1")


@pytest.mark.slow
def test_a_tray_on_a_broker_that_it_has_not_joined_by_code_takes_no_offer(tmp_path):
    events = Inbox()
    with Mosquitto(tmp_path) as broker, contextlib.closing(Listener(broker)) as other:
        other.publish("dicetray/snug/offer", VERSION_1, retain=True)
        other.next_on("dicetray/snug/offer")
        with contextlib.closing(Sidecar(settings(broker=broker.url), tmp_path, events.put)):
            state = json.loads(other.next_on("dicetray/snug/state", b'"log":"'))
            wanted = {"version": 1, "log": state["log"], "after": 0}
            other.publish("dicetray/snug/wanted", json.dumps(wanted))
            other.next_on("dicetray/snug/backlog")  # so it has had all that it subscribed to before
    assert "takes_offers" not in state and not any(isinstance(event, TableDrawn) for event in events.items)


def test_a_tray_that_has_joined_a_board_sends_its_owner_to_the_host(tmp_path):
    page = LeaguePage(Organiser(tmp_path, "Window"), Regulars(tmp_path, "Window"), tmp_path, joined=True)
    with pytest.raises(FormError, match="the tray that hosts it"):
        page.answer(PLAN)
