import contextlib
import json
import logging
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from firmware.mqtt import protocol
from firmware.mqtt.address import read_address
from firmware.mqtt.connection import BrokerConnection
from firmware.mqtt.protocol import Malformed, from_message, to_message
from firmware.store.backup import write_backup
from firmware.store.restore import restore_backup
from firmware.web.game_json import whole_board
from games import GAMES
from tests.firmware.mqtt.venue import Tray, VenueBoard, results, rough_night
from tests.firmware.sidecar.night import (
    Inbox,
    Mosquitto,
    Sidecar,
    cargo,
    first_moves,
    live,
    random_game,
    report,
    settings,
)
from tests.firmware.table.pub import Pub
from tests.needs import need

ANN_WINS = cargo({"Ann": 9, "Bob": 4})
SAMPLE = json.loads((Path(__file__).parent / "samples" / "game-1.json").read_text())


@pytest.fixture
def running():
    with contextlib.ExitStack() as stack:
        yield lambda thing: stack.enter_context(contextlib.closing(thing))


@pytest.fixture
def broker(tmp_path):
    with Mosquitto(tmp_path) as broker:
        yield broker


@pytest.fixture
def logged():
    lines, handler = Inbox(), logging.Handler()
    handler.emit = lambda record: lines.put(record.getMessage())
    logging.getLogger("firmware").addHandler(handler)
    yield lines
    logging.getLogger("firmware").removeHandler(handler)


class Listener:
    """As Home Assistant would be."""

    def __init__(self, broker):
        self.messages, ready = Inbox(), Inbox()
        address = read_address(settings(broker=broker.url).mqtt)
        self._broker = BrokerConnection(
            address, ["#"], lambda _: None, lambda got: self.messages.put((got.topic, got.payload))
        )
        self._broker.client.on_subscribe = ready.put
        self._broker.start()
        self.publish, self.close = self._broker.client.publish, self._broker.close
        ready.wait_for()

    def next_on(self, topic, holding=b""):
        return self.messages.wait_for(lambda message: message[0] == topic and holding in message[1])[1]


@pytest.mark.parametrize("game", GAMES)
def test_a_game_survives_the_journey(game):
    sent = report(random_game(game, ['Zoë + "Z"', "山田/太郎"]))
    assert whole_board(from_message(protocol.decode(protocol.encode(to_message(sent))))) == whole_board(sent)


def test_version_1_of_a_game_is_still_read_and_is_what_is_sent():
    assert from_message(SAMPLE).state.scores == (9, 4)
    assert (
        json.loads(protocol.encode(to_message(report(ANN_WINS, SAMPLE["id"], 5, SAMPLE["time"])))) == SAMPLE
    )


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(codec=None)),
    lambda inner: st.lists(inner, max_size=2),
    max_leaves=3,
)


@hypothesis_settings(max_examples=200)
@given(st.sampled_from([*sorted(SAMPLE), "history"]), JSON)
def test_any_value_in_any_field_is_refused_or_harmless(name, value):
    with contextlib.suppress(Malformed):
        received = from_message({**SAMPLE, name: value})
        assert received.state.scores == (9, 4) and 0 <= received.time < 2**35
        assert protocol.encode([whole_board(received), received.table])


@pytest.mark.parametrize(
    ("name", "level"), [("The Snug", "the-snug"), ("a/+/#b", "a-b"), ("$SYS", "sys"), ("Stübli", "stübli")]
)
def test_a_name_is_one_plain_level_of_a_topic(name, level):
    assert protocol.table_level(name) == level
    assert protocol.table_level("#") != protocol.table_level("+")


@pytest.mark.slow
def test_fifty_trays_lose_and_double_no_game_when_the_broker_and_the_board_restart(tmp_path):
    assert rough_night(tmp_path, tables=50, games_a_stretch=1) > 200


def test_the_state_is_retained_and_each_finished_game_is_published_once(tmp_path, broker, running):
    home = running(Listener(broker))
    tray = running(Tray(tmp_path, "The Snug", broker=broker.url))
    tray.play(first_moves(ANN_WINS, 3), "one")
    home.next_on("dicetray/the-snug/state", b'"turn":"Bob"')
    state = json.loads(running(Listener(broker)).next_on("dicetray/the-snug/state"))
    assert (state["game"]["scores"], state["game"]["last_throw"]) == ([9, 0], [2, 2, 4, 5, 6])
    tray.play(ANN_WINS, "one")
    game = json.loads(home.next_on("dicetray/the-snug/game"))
    assert (game["id"], game["revision"], game["winners"]) == ("one", 2, ["Ann"])
    tray.switch_off()
    assert home.next_on("dicetray/the-snug/status") == b"offline"
    tray.switch_on()
    tray.play(ANN_WINS, "two")
    assert json.loads(home.next_on("dicetray/the-snug/game"))["id"] == "two"


@pytest.mark.slow
def test_a_tray_that_dies_leaves_its_last_will(tmp_path, broker, running):
    home = running(Listener(broker))
    pub = running(Sidecar(settings(broker=broker.url), tmp_path, lambda event: None))
    assert home.next_on("dicetray/snug/status") == b"online"
    pub.process.kill()
    assert home.next_on("dicetray/snug/status") == b"offline"


def test_a_new_board_fetches_a_long_history_and_hears_of_a_rename(tmp_path, broker, running):
    home, tray = running(Listener(broker)), running(Tray(tmp_path, "Snug", broker=broker.url))
    tray.store.add_all([(ANN_WINS, 1000)] * 120)
    tray.play(cargo({"Cy": 9, "Bob": 4}), "last")
    home.next_on("dicetray/snug/game", b'"last"')
    board = running(VenueBoard(tmp_path, broker=broker.url))
    board.wait_for_results({"Ann": (120, 120), "Bob": (121, 0), "Cy": (1, 1)})
    tray.store.change_players(["last"], lambda _: ["Ann", "Bob"])
    board.wait_for_results({"Ann": (121, 121), "Bob": (121, 0)})


@pytest.mark.parametrize("board_is_on", [True, False])
def test_the_board_follows_a_restore_and_the_renames_after_it(tmp_path, broker, running, board_is_on):
    board = running(VenueBoard(tmp_path, broker=broker.url))
    tray, other = (running(Tray(tmp_path, name, broker=broker.url)) for name in ("Snug", "Bar"))
    other.play(cargo({"Di": 9, "Bob": 4}))
    tray.play(ANN_WINS, "kept")
    write_backup(tray.data, tmp_path / "snug.zip")
    for name in ("Anna", "Anne", "Cy"):
        tray.store.change_players(["kept"], lambda _, name=name: [name, "Bob"])
    tray.play(cargo({"Cy": 9, "Bob": 4}), "undone")
    board.wait_for_results({"Cy": (2, 2), "Bob": (3, 0), "Di": (1, 1)})
    if not board_is_on:
        board.close()
        tray.play(cargo({"Cy": 9, "Bob": 4}), "queued")
    restore_backup(tray.data, tmp_path / "snug.zip")
    tray.wake()
    if not board_is_on:
        board.start()
    board.wait_for_results({"Ann": (1, 1), "Bob": (2, 0), "Di": (1, 1)})
    tray.store.change_players(["kept"], lambda _: ["Annie", "Bob"])
    tray.wake()
    board.wait_for_results({"Annie": (1, 1), "Bob": (2, 0), "Di": (1, 1)})


def test_a_new_card_with_an_old_backup_leaves_later_games_on_the_board(tmp_path, broker, running):
    board = running(VenueBoard(tmp_path, broker=broker.url))
    with contextlib.closing(Tray(tmp_path, "Snug", broker=broker.url)) as tray:
        tray.play(ANN_WINS, "kept")
        write_backup(tray.data, tmp_path / "snug.zip")
        tray.store.change_players(["kept"], lambda _: ["Cy", "Bob"])
        tray.play(cargo({"Di": 9, "Bob": 4}))
        board.wait_for_results({"Cy": (1, 1), "Bob": (2, 0), "Di": (1, 1)})
    restore_backup(tmp_path / "new card" / "Snug", tmp_path / "snug.zip")
    running(Tray(tmp_path / "new card", "Snug", broker=broker.url))
    board.wait_for_results({"Ann": (1, 1), "Bob": (2, 0), "Di": (1, 1)})


def test_games_reach_a_board_that_comes_back_after_the_tray_is_switched_off(tmp_path, broker, running):
    board, tray = (
        running(VenueBoard(tmp_path, broker=broker.url)),
        running(Tray(tmp_path, "Snug", broker=broker.url)),
    )
    board.wait_for_tables(1)
    board.close()
    for _ in range(3):
        tray.play(ANN_WINS)
    tray.switch_off()
    board.start()
    board.wait_for_results({"Ann": (3, 3), "Bob": (3, 0)})


def test_malformed_messages_are_dropped_and_logged(tmp_path, broker, running, logged):
    board, tray = (
        running(VenueBoard(tmp_path, broker=broker.url)),
        running(Tray(tmp_path, "Snug", broker=broker.url)),
    )
    board.wait_for_tables(1)
    other = running(Listener(broker))
    cheat = {**SAMPLE, "record": SAMPLE["record"].replace("roll 4", "roll 9")}
    for topic, payload, reason in [
        ("x/game", b"\xff{", "not JSON"),
        ("x/game", b"[" * 100_000, "not JSON"),
        ("x/game", b" " * 1_000_001, "larger than"),
        ("x/game", json.dumps(cheat), "record: "),
        ("x/game", json.dumps({**SAMPLE, "version": 2}), "version 2"),
        ("x/state", b'{"version": 1, "table": 5}', "Expected `str`, got `int` - at `$.table`"),
        ("x/status", b"dancing", "online or offline"),
        (
            "x/backlog",
            b'{"version": 1, "log": "a", "after": 0, "upto": 1, "games": [1]}',
            "Expected `object`, got `int`",
        ),
        ("snug/wanted", b'{"version": 1, "log": "a", "after": -1}', "Expected `int` >= 0 - at `$.after`"),
    ]:
        other.publish(f"dicetray/{topic}", payload)
        line = logged.wait_for()
        assert f"Dropped a message on 'dicetray/{topic}'" in line and reason in line
    tray.play(ANN_WINS)
    assert len(board.wait_for_results({"Ann": (1, 1), "Bob": (1, 0)})["recent"]) == 1


def test_a_password_and_tls(tmp_path, running, logged):
    need("openssl")
    need("mosquitto")
    key, certificate, passwords = (str(tmp_path / name) for name in ("key.pem", "ca.pem", "passwords"))
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=broker -addext"
    subprocess.run(
        [*request.split(), "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate],
        check=True,
        capture_output=True,
    )
    subprocess.run(["mosquitto_passwd", "-b", "-c", passwords, "tray", "p#ss word"], check=True)
    with Mosquitto(tmp_path, f"password_file {passwords}\ncertfile {certificate}\nkeyfile {key}") as broker:
        mqtt = {
            "broker": broker.url.replace("mqtt", "mqtts"),
            "username": "tray",
            "password": "p#ss word",
            "ca_file": certificate,
        }
        for fault, reason in [
            ({"password": "wrong"}, "username and password"),
            ({"ca_file": ""}, "self-signed"),
        ]:
            with contextlib.closing(VenueBoard(tmp_path, **mqtt | fault)):
                assert "p#ss" not in logged.wait_for(lambda line, reason=reason: reason in line)
        board = running(VenueBoard(tmp_path, **mqtt))
        running(Tray(tmp_path, "Snug", **mqtt)).play(ANN_WINS)
        board.wait_for_results({"Ann": (1, 1), "Bob": (1, 0)})


@pytest.mark.slow
def test_dicetray_venue_prints_its_address_and_waits_for_the_broker(tmp_path, broker, running):
    broker.kill()
    running(Tray(tmp_path, "Snug", broker=broker.url)).play(ANN_WINS)
    words = [
        "venue",
        "--broker",
        broker.url,
        "--host",
        "127.0.0.1",
        "--port",
        "0",
        "--data",
        tmp_path / "venue",
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-m", "firmware", *words], **pipes) as venue:
        try:
            url = venue.stdout.readline().split()[-1]
            assert (
                venue.stderr.readline()
                == f"dicetray: Waiting for the broker at {broker.url} (Connection refused).\n"
            )
            assert live(url, "venue") == {"broker": False, "tables": []}
            broker.start()
            assert results(live(url, "records", results)) == {"Ann": (1, 1), "Bob": (1, 0)}
            assert live(url, "venue", lambda shown: shown["tables"])["tables"][0]["name"] == "Snug"
        finally:
            venue.terminate()
        assert venue.wait() == 0 and "Traceback" not in venue.stderr.read()


@pytest.mark.slow
def test_a_throw_outside_a_game_reaches_the_broker_and_the_scoreboard(running, broker, tmp_path):
    listener, table = running(Listener(broker)), Pub()
    pub = running(Sidecar(settings(scoreboard=True, broker=broker.url), tmp_path, lambda _: None))
    listener.next_on("dicetray/snug/status", b"online")
    table.throw(3, 4)
    pub.outbox.follow(table.step)
    throw = {"number": 1, "dice": [3, 4], "total": 7}
    assert json.loads(listener.next_on("dicetray/snug/throw")) == {"version": 1, "table": "Snug", **throw}
    assert live(pub.url, "throws") == [throw]
