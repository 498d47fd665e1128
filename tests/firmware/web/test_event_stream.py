"""The event stream and the overlay, as docs/events.md shows them."""

import contextlib
import http.client
import io
import json
import os
import re
import subprocess
import sys
import threading
from dataclasses import replace

import pytest
from PIL import Image
from playwright.sync_api import expect

from firmware.network import listen
from firmware.table.effects import FreeThrow
from firmware.web.event_stream import MOST_KEPT, PATH, EventStream
from firmware.web.server import PublicServer
from hardware.settings import ScoreboardSettings
from tests.firmware.screens.gallery import DOCS
from tests.firmware.sidecar.night import TIMEOUT, cargo, first_moves
from tests.hardware.markdown import table_rows

MANUAL = DOCS.parent / "events.md"
GAME = cargo({"Ann": 7, "Bob": 4})


def connect(port, **headers):
    link = http.client.HTTPConnection("127.0.0.1", port, timeout=TIMEOUT)
    link.request("GET", PATH, headers={"Connection": "close", **headers})
    return link.getresponse()


def next_event(stream):
    while True:
        fields = dict(line.decode().strip().split(": ", 1) for line in iter(stream.readline, b"\n"))
        if fields["event"] != "beat":
            return fields["event"], json.loads(fields["data"]), fields["id"]


def test_every_event_has_the_fields_that_the_manual_lists(board):
    board.show(None)
    with connect(board.port) as stream:
        assert next_event(stream)[:2] == ("state", {"game": None})
        board.show(GAME)
        board.show(first_moves(GAME, -1))
        seen = {name: list(data) for name, data, _ in (next_event(stream) for _ in range(9))}
    with connect(board.port) as stream:
        seen["state"] = list(next_event(stream)[1])
    listed = {
        name.strip("`"): re.findall(r"`(\w+)`", fields) for name, _, fields in table_rows(MANUAL, "Event")
    }
    assert seen | {"beat": []} == listed


def test_a_reader_that_comes_back_gets_what_it_missed_or_else_the_state(board):
    board.show(first_moves(GAME, 0))
    with connect(board.port) as stream:
        *_, last = next_event(stream)
    board.show(first_moves(GAME, 2))
    with connect(board.port, **{"Last-Event-ID": last}) as stream:
        assert [next_event(stream)[0] for _ in range(3)] == ["throw", "move", "turn"]
    board.show(GAME, throws=tuple(FreeThrow(number, (1,)) for number in range(MOST_KEPT)))
    for stale in (last, "0-1", "rubbish", last + "9999"):
        with connect(board.port, **{"Last-Event-ID": stale}) as stream:
            assert next_event(stream)[0] == "state"


@pytest.mark.parametrize(
    ("headers", "status", "allowed"),
    [
        ({}, 200, None),
        ({"Origin": "https://bar.example"}, 200, "https://bar.example"),
        ({"Origin": "https://bar.example.com"}, 403, None),
        ({"Origin": "null"}, 403, None),
        ({"Host": "other.example"}, 403, None),
    ],
)
def test_only_listed_sites_may_read(headers, status, allowed):
    with listen("127.0.0.1", 0, "") as listener, contextlib.closing(PublicServer(listener, {}, ())) as server:
        EventStream(server, ScoreboardSettings(origins="http://localhost:3000, https://Bar.example/"))
        server.start()
        with connect(server.port, **headers) as stream:
            assert (stream.status, stream.headers["Access-Control-Allow-Origin"]) == (status, allowed)


def test_the_example_prints_each_throw(board, monkeypatch):
    (example,) = re.findall(r"(?s)```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"))
    assert len(example.splitlines()) == 10
    server, reading = board.scoreboard.server, threading.Event()
    stream = server.stream

    def noted(request, events, headers):
        return stream(request, lambda: (events(), reading.set())[0], headers)

    monkeypatch.setattr(server, "stream", noted)
    board.show(first_moves(GAME, 0))
    command, environment = [sys.executable, "-c", example, board.url], os.environ | {"no_proxy": "*"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as program:
        try:
            assert reading.wait(TIMEOUT)
            board.show(GAME)
            said = [program.stdout.readline() for _ in range(2)]
        finally:
            program.kill()
    assert said == ["Ann threw [3, 4, 4, 5, 6]\n", "Bob threw [2, 2, 4, 5, 6]\n"]


@pytest.mark.browser
def test_the_overlay_is_transparent_and_follows_the_game(board, page):
    def shown():
        return (
            Image.open(io.BytesIO(page.screenshot(omit_background=True)))
            .convert("RGBA")
            .getchannel("A")
            .getbbox()
        )

    page.set_viewport_size({"width": 1280, "height": 720})
    board.show(replace(first_moves(GAME, 3), players=("<b>Ann", "Bob")))
    page.goto(f"{board.url}overlay")
    expect(page.locator("#scores li")).to_have_text(["<b>Ann7", "Bob0"])
    expect(page.get_by_role("img", name="2, 2, 4, 5, 6")).to_be_visible()
    assert shown()[1] > 720 * 2 / 3
    board.show(None, throws=(FreeThrow(1, (3, 6)),))
    expect(page.locator("#throw")).to_have_text("Total 9")
    board.show(GAME, idle=True)
    expect(page.locator("#throw")).to_be_empty()
    expect(page.locator("#scores")).to_be_empty()
    assert shown() is None
