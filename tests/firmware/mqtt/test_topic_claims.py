"""Each tray has a topic of its own, and Home Assistant is told of it."""

import contextlib
import json
import shutil
import uuid
from hashlib import sha256

import jinja2
import pytest

from firmware.mqtt import protocol
from firmware.mqtt.topic_claim import TopicClaim
from firmware.store.identity import load_identity
from tests.firmware.mqtt.test_mqtt import Listener
from tests.firmware.mqtt.venue import Tray, VenueBoard
from tests.firmware.sidecar.night import Mosquitto, cargo

ANN_WINS = cargo({"Ann": 9, "Bob": 4})


@pytest.fixture
def house(tmp_path):
    with Mosquitto(tmp_path) as broker, contextlib.ExitStack() as stack:

        def add(kind, *names, folder="."):
            (tmp_path / folder).mkdir(exist_ok=True)
            thing = (
                Listener(broker) if kind is Listener else kind(tmp_path / folder, *names, broker=broker.url)
            )
            return stack.enter_context(contextlib.closing(thing))

        yield add


def online(shown):
    return {table["name"]: table["online"] for table in shown["tables"]}


def cards(board):
    return {table["id"]: table for table in board.wait_for_tables(2)["tables"]}


def test_an_unnamed_tray_keeps_the_topic_that_it_had_when_the_network_changes(tmp_path, monkeypatch):
    first = protocol.table_level("", sha256(str(uuid.getnode()).encode()).hexdigest()[:4])  # as 0.1.0 had it
    assert TopicClaim("", tmp_path).level == first
    monkeypatch.setattr("uuid.getnode", lambda: 12345)
    assert TopicClaim("", tmp_path).level == first != TopicClaim("", tmp_path / "another").level


@pytest.mark.parametrize(("first", "second"), [("Table", "Table"), ("Table 🔴", "Table 🔵")])
def test_the_newer_of_two_tables_moves_for_good_and_each_has_its_card(house, first, second, caplog):
    board, old = house(VenueBoard), house(Tray, first, folder="old")
    old.play(ANN_WINS)
    old.switch_off()
    old.switch_on()
    new = house(Tray, second, folder="new")
    moved = f"table-{load_identity(new.data).id[:6]}"
    assert set(cards(board)) == {"table", moved}
    names = {f"{first} (table)", f"{second} ({moved})"} if first == second else {first, second}
    board.tables.put(board._venue._shown)
    board.tables.wait_for(lambda shown: {table["name"] for table in shown["tables"]} == names)
    assert "Give each table a name of its own" in caplog.text
    assert (TopicClaim(first, old.data).level, TopicClaim(second, new.data).level) == ("table", moved)
    assert TopicClaim("Snug", new.data).level == "snug"


def test_a_copied_card_takes_a_new_identity(house, tmp_path):
    board, one = house(VenueBoard), house(Tray, "Snug", folder="one")
    (tmp_path / "two" / "Snug").mkdir(parents=True)
    shutil.copy(one.data / "identity.json", tmp_path / "two" / "Snug")
    two = house(Tray, "Snug", folder="two")
    assert "snug" in cards(board)
    assert load_identity(one.data).id != load_identity(two.data).id


def test_a_released_tray_keeps_its_topic_but_one_that_has_gone_does_not(house):
    released = protocol.encode({"version": 1, "table": "Snug", "log": None, "latest": 0, "game": None})
    listener = house(Listener)
    listener.publish("dicetray/snug/state", released, retain=True)
    listener.next_on("dicetray/snug/state")
    tray = house(Tray, "Snug")
    tray.play(ANN_WINS)
    listener.next_on("dicetray/snug/game")
    listener.publish("dicetray/snug/state", released)
    listener.next_on(f"dicetray/snug-{load_identity(tray.data).id[:6]}/status", b"online")


def test_a_renamed_tray_leaves_no_card_behind(house, tmp_path):
    board, before = house(VenueBoard), house(Tray, "Snug")
    board.wait_for_tables(1)
    before.switch_off()
    (tmp_path / "Bar").mkdir()
    shutil.copy(before.data / "identity.json", tmp_path / "Bar")
    listener, after = house(Listener), house(Tray, "Bar")
    board.tables.wait_for(lambda shown: [table["name"] for table in shown["tables"]] == ["Bar"])
    listener.messages.wait_for(lambda message: message == ("dicetray/snug/state", b""))
    after.switch_off()
    for each in (board, house(VenueBoard, folder="later")):
        shown = each.tables.wait_for(lambda shown: {"Bar": False}.items() <= online(shown).items())
        assert online(shown) == {"Bar": False}


def test_home_assistant_finds_a_device_whose_templates_read_the_state(house):
    listener, tray = house(Listener), house(Tray, "The Snug")
    idle = json.loads(listener.next_on("dicetray/the-snug/state"))
    node = f"dicetray_{load_identity(tray.data).id}"
    keys = ("game", "status", "turn", "last_throw", "tone", "winners")
    sensors = [json.loads(listener.next_on(f"homeassistant/sensor/{node}/{key}/config")) for key in keys]
    tray.play(ANN_WINS)
    won = json.loads(listener.next_on("dicetray/the-snug/state", b"Ann"))

    def read(template, state):
        return jinja2.Template(template, undefined=jinja2.StrictUndefined).render(value_json=state)

    assert [read(sensor["value_template"], idle) for sensor in sensors] == ["None"] * 6
    values = [read(sensor["value_template"], won) for sensor in sensors]
    assert values == ["cargo", "over", "None", "2 2 4 5 6", "good", "Ann"]
    assert json.loads(read(sensors[0]["json_attributes_template"], won))["scores"] == [9, 4]
    assert len({sensor["unique_id"] for sensor in sensors}) == 6
    assert {(s["device"]["name"], s["state_topic"], s["availability_topic"]) for s in sensors} == {
        ("The Snug", "dicetray/the-snug/state", "dicetray/the-snug/status")
    }
