import asyncio
import contextlib
import json
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import aiohttp
import cv2
import numpy as np
import pytest

from firmware.cli import main
from firmware.errors import UserError
from firmware.sidecar.supervisor import Outbox
from firmware.store.games import GameStore
from firmware.store.model import StoredGame
from firmware.table.events import HouseRecords, NamesOffered, ScoreboardUrl, SeatsNamed
from firmware.virtual.bridge import DISPLAY
from hardware.settings import RecordsSettings, ScoreboardSettings
from tests.firmware.sidecar.night import TIMEOUT, Inbox, Sidecar, cargo, fetch, first_moves, live, settings
from tests.firmware.table.pub import Pub

pytestmark = pytest.mark.slow

GAME = cargo({"Ann": 9, "Bob": 4})


def has_code(event):
    return isinstance(event, ScoreboardUrl) and "#" in (event.url or "")


def test_the_sidecar_and_its_pages_start_without_numpy():
    """It starts again at every change of settings, and a Pi has little memory."""
    modules = "firmware.sidecar.main, firmware.web.owner, firmware.web.scoreboard, firmware.web.venue"
    program = f"import sys, {modules}; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"


def test_a_code_still_names_seats_after_new_settings_and_a_killed_process_and_records_follow(
    tmp_path, monkeypatch
):
    monkeypatch.setattr("firmware.sidecar.supervisor.LAST_WORK", TIMEOUT)  # a busy computer starves it
    events = Inbox()
    with (
        GameStore(tmp_path) as store,
        contextlib.closing(Sidecar(settings(scoreboard=True), tmp_path, events.put)) as pub,
    ):
        table = Pub("cargo", rules=GAME.rules, moves=[GAME.moves[0].line])
        pub.show(store.save("one", table.step.played))
        first = events.wait_for(has_code).url.partition("#")[2]
        pub.outbox.restart(settings("Renamed", scoreboard=True))
        events.wait_for(has_code)
        pub.process.kill()
        events.wait_for(lambda event: event == ScoreboardUrl(None))
        url, code = events.wait_for(has_code).url.partition("#")[0], first
        assert url == pub.url and live(url, "table")["game"]["throw"]["dice"] == [4, 4, 5, 5, 6]
        with ThreadPoolExecutor() as phone:
            asked = phone.submit(fetch, f"{url}api/names", {"code": code, "names": [None, "Cy"]})
            table.send(events.wait_for(lambda event: isinstance(event, NamesOffered)))
            pub.outbox.follow(table.step)
            with asked.result() as answer:
                assert json.load(answer) == {"names": ["Ann", "Cy"]}
        pub.show(store.save("one", GAME))
        news = events.wait_for(lambda event: isinstance(event, HouseRecords) and event.regulars)
        assert news.regulars == ("Ann", "Bob") and ("Best game", "Ann, 9") in news.records[0].rows
    assert pub.process.exitcode == 0


def test_records_alone_open_no_port_and_follow_the_owners_commands(tmp_path):
    events = Inbox()
    with GameStore(tmp_path) as store:
        on_the_table = store.save("one", GAME)
    only_records = replace(settings(), records=RecordsSettings(enabled=True))
    with contextlib.closing(Sidecar(only_records, tmp_path, events.put)) as pub:
        pub.show(on_the_table)
        events.wait_for(lambda news: news.regulars == ("Ann", "Bob"))
        main(["players", "remove", "Ann", "--data", str(tmp_path)])
        events.wait_for(lambda event: isinstance(event, HouseRecords) and event.regulars == ("Bob",))
        events.wait_for(lambda event: event == SeatsNamed(("Player 1", "Bob")))
        assert pub.url is None


def test_the_address_in_the_qr_code_can_be_set_and_a_port_in_use_is_named(tmp_path):
    board = ScoreboardSettings(True, 0, "127.0.0.1", "tray.local:8080")
    with contextlib.closing(Sidecar(replace(settings(), scoreboard=board), tmp_path, Inbox().put)) as named:
        assert named.url == "http://tray.local:8080/"
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(UserError, match=r"in use.*\[scoreboard\]"),
    ):
        Sidecar(replace(settings(), scoreboard=replace(board, port=taken.getsockname()[1])), tmp_path, print)


def test_dicetray_itself_shows_its_game_and_takes_names_from_the_code_on_its_display(tmp_path):
    (tmp_path / "settings.toml").write_text('[scoreboard]\nenabled = true\nhost = "127.0.0.1"\nport = 0\n')
    words = ["play", "cargo", "--players", "Player 1,Player 2", "--port", "0", "--data", tmp_path]
    with subprocess.Popen(
        [sys.executable, "-m", "firmware", *words, "--seed", "1"], stdout=subprocess.PIPE, text=True
    ) as tray:
        try:
            page, board = (re.search(r"http://\S+", tray.stdout.readline())[0] for _ in range(2))
            asyncio.run(asyncio.wait_for(scan_name_and_throw(page, board), TIMEOUT))
        finally:
            tray.terminate()
    with GameStore(tmp_path) as store:
        assert store.recent(1)[0].played.players == ("Zoë", "山田")


async def scan_name_and_throw(page, board):
    async with (
        aiohttp.ClientSession() as session,
        session.ws_connect(f"{page}live", origin=page.rstrip("/")) as tray,
    ):
        async for message in tray:
            if message.type is aiohttp.WSMsgType.BINARY and message.data.startswith(DISPLAY):
                picture = cv2.imdecode(np.frombuffer(message.data[1:], np.uint8), cv2.IMREAD_GRAYSCALE)
                scanned = cv2.QRCodeDetector().detectAndDecode(cv2.resize(picture, None, fx=3, fy=3))[0]
                if "#" in scanned:
                    break
        url, _, code = scanned.partition("#")
        assert url == board
        await session.post(f"{url}api/names", json={"code": code, "names": ["Zoë", "山田"]})
        await tray.send_json({"do": "throw"})
        shown = await asyncio.to_thread(live, url, "table", lambda shown: shown["game"]["throw"])
    assert len(shown["game"]["throw"]["dice"]) == 5 and shown["game"]["players"][1]["name"] == "山田"


def test_a_game_is_dated_once_as_it_ends_and_not_if_it_was_over_when_the_tray_started():
    outbox, ends = Outbox(settings()), []
    for game in (GAME, first_moves(GAME, -1), GAME, replace(GAME, players=("Cy", "Bob"))):
        outbox.show(StoredGame(1, "one", 1, 1, 0, 0, game))
        ends.append(outbox.state.ended_at)
    assert ends[:2] == [None, None] and ends[3] == ends[2] is not None
