"""A tray that hosts the venue board, with the real Mosquitto."""

import contextlib
from dataclasses import replace

import pytest

from firmware.errors import UserError
from firmware.mqtt.connection import try_connecting
from firmware.mqtt.join_code import broker_address, join_code
from firmware.store.games import GameStore
from firmware.table.events import Fault
from hardware.settings.schema import VenueSettings
from tests.firmware.mqtt.venue import results
from tests.firmware.sidecar.night import Inbox, Sidecar, cargo, free_port, live, settings

pytestmark = pytest.mark.slow


def test_two_trays_share_records_through_a_broker_that_wants_the_code_and_dies_with_its_host(tmp_path):
    hosting = replace(settings("Snug"), venue=VenueSettings(True, free_port(), free_port(), "any text"))
    joining = replace(
        settings("Window"), venue=VenueSettings(join=join_code(hosting, tmp_path / "Ann", "127.0.0.1"))
    )
    board, address = f"http://127.0.0.1:{hosting.venue.port}/", broker_address(hosting, tmp_path / "Ann")
    events = Inbox()
    with contextlib.ExitStack() as stack:
        trays = {}
        for name, chosen in (("Ann", hosting), ("Bob", joining)):
            with GameStore(tmp_path / name) as store:
                store.save(name, cargo({name: 9, "Cy": 4}))
            post = events.put if chosen is hosting else Inbox().put
            trays[name] = stack.enter_context(contextlib.closing(Sidecar(chosen, tmp_path / name, post)))
        events.wait_for(lambda news: getattr(news, "regulars", None))
        live(
            board, "records", lambda summary: results(summary) == {"Ann": (1, 1), "Bob": (1, 1), "Cy": (2, 0)}
        )
        try_connecting(address)
        for wrong in ({"password": "guess"}, {"username": "", "password": None}, {"fingerprint": bytes(8)}):
            with pytest.raises(UserError, match="no longer good"):
                try_connecting(address._replace(**wrong))
        with pytest.raises(UserError, match="No tray answers"):
            try_connecting(address._replace(tls=False, fingerprint=b""))
        trays["Ann"].process.kill()
        events.wait_for(lambda news: not hasattr(news, "regulars"))
        events.wait_for(lambda news: getattr(news, "regulars", None))
        live(board, "venue", lambda shown: sum(table["online"] for table in shown["tables"]) == 2)
    with pytest.raises(UserError, match="No tray answers"):
        try_connecting(address)


def test_a_tray_that_joined_before_tls_keeps_its_games_and_says_what_to_do(tmp_path, caplog):
    joined = replace(
        settings("Window"), venue=VenueSettings(join="P4AA-AAIH-LQDM-QPX4-2IJQ")
    )  # of version 0.2.0
    with GameStore(tmp_path) as store:
        store.save("one", cargo({"Ann": 9, "Cy": 4}))
    events = Inbox()
    with contextlib.closing(Sidecar(joined, tmp_path, events.put)):
        assert events.wait_for() == Fault("mqtt", "Venue board: join with its new code")
        assert events.wait_for(lambda news: getattr(news, "regulars", None)).regulars == ("Ann", "Cy")
    assert "type the new code" in caplog.text
