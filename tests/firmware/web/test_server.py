import contextlib
import http.client
import json
import socket
from unittest.mock import Mock

import pytest

from firmware.network import listen
from firmware.table.events import SeatsNamed
from firmware.web import server, venue
from hardware.settings import ScoreboardSettings, Settings
from tests.firmware.sidecar.night import TIMEOUT, cargo, fetch, first_moves, live, random_game
from tests.firmware.web.boards import Board

GAME = first_moves(cargo({"Player 1": 5, "Player 2": 6}), 1)


@pytest.fixture
def limits():
    return {}


@pytest.fixture
def board(tmp_path, monkeypatch, limits):
    for name, value in limits.items():
        monkeypatch.setattr(server, name, value)
    with contextlib.closing(Board(tmp_path)) as board:
        board.show(GAME)
        yield board


def status(*request, **options):
    with fetch(*request, **options) as response:
        return response.status


def status_by_name(port, host, path):
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=TIMEOUT)) as link:
        link.request("GET", f"/{path}", headers={"Host": host})
        with link.getresponse() as response:
            return response.status


def test_the_scanned_code_names_the_seats_and_is_on_no_page(board):
    code = board.scan().partition("#")[2]
    assert status(f"{board.url}api/names", {"code": "23456789", "names": ["Eve", None]}) == 403
    assert status(f"{board.url}api/names", {"code": code, "names": ["Ann", "ann"]}) == 422
    assert status(f"{board.url}api/names", {"code": code, "names": ["Ann", None]}) == 200
    assert board.posted.items == [SeatsNamed(("Ann", "Player 2"))]
    assert code not in json.dumps(live(board.url, "table"))


@pytest.mark.parametrize(
    ("body", "kind", "expected"),
    [
        (b"{", "application/json", 400),
        (b"[" * 4000, "application/json", 400),
        (b"\xff\xfe\xfd", "application/json", 400),
        ([], "application/json", 400),
        ({"code": 1, "names": []}, "application/json", 400),
        ({"code": "", "names": [[]]}, "application/json", 400),
        ({"code": "", "names": ["x" * 5000]}, "application/json", 413),
        (b"code=x", "text/plain", 415),
    ],
    ids=range(8),
)
def test_a_bad_request_is_refused(board, body, kind, expected):
    assert status(f"{board.url}api/names", body, kind=kind) == expected and not board.posted.items


@pytest.mark.parametrize(
    "ending",
    [
        b"Content-Encoding: gzip\r\nContent-Length: 8\r\n\r\nnot gzip",
        b"Content-Encoding: deflate\r\nContent-Length: 3\r\n\r\n\x78\x9c\xff",
        b"Content-Encoding: br\r\nContent-Length: 2\r\n\r\n{}",
        b"Transfer-Encoding: chunked\r\n\r\n1\r\n{\r\nrubbish\r\n",
    ],
    ids=["gzip", "deflate", "brotli", "chunks"],
)
def test_a_body_that_cannot_be_unpacked_is_refused_quietly(board, caplog, ending):
    with socket.create_connection(("127.0.0.1", board.port), TIMEOUT) as phone:
        phone.sendall(
            b"POST /api/names HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n" + ending
        )
        assert b" 400 " in phone.recv(100)
    assert status(board.url) == 200 and not caplog.records


@pytest.mark.parametrize("path", ["", "api/live", "api/fairness"])
def test_a_site_that_points_its_own_name_at_the_board_reads_nothing(board, path):
    hosts = ("other.example", "localhost", f"{socket.gethostname()}.local", f"127.0.0.1:{board.port}")
    assert [status_by_name(board.port, host, path) for host in hosts] == [403, 200, 200, 200]


def test_the_venue_board_answers_to_the_address_in_the_settings_and_to_no_other_name(tmp_path, monkeypatch):
    monkeypatch.setattr(venue, "VenueSubscriber", Mock())
    settings = Settings(scoreboard=ScoreboardSettings(address="http://dice.bar.example:8080"))
    with contextlib.ExitStack() as stack:
        listener = stack.enter_context(listen("127.0.0.1", 0, ""))
        venue.serve_board(stack, listener, Mock(), tmp_path, settings)
        port = listener.getsockname()[1]
        assert status_by_name(port, "dice.bar.example", "api/live") == 200
        assert status_by_name(port, "other.example", "api/live") == 403


def test_guessing_codes_is_cut_off(board):
    answers = [status(f"{board.url}api/names", {"code": "guess", "names": []}) for _ in range(11)]
    assert answers == [403] * 10 + [429]


def test_naming_is_all_that_can_be_sent_and_nothing_but_the_pages_is_served(board):
    for path in ("", "api/live", "api/records", "api/fairness", "records"):
        assert {status(board.url + path, {}, method) for method in ("POST", "PUT", "DELETE")} == {405}
    for path in ("camera", "socket", "static/../scoreboard.py", "static/%2e%2e/server.py", "games.sqlite"):
        assert status(board.url + path) == 404
    with fetch(board.url) as page:
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]


@pytest.mark.parametrize("limits", [{"REQUESTS_AT_ONCE": 3, "REQUESTS_A_SECOND": 0}])
def test_requests_past_the_limit_are_refused(board):
    assert [status(board.url) for _ in range(4)] == [200, 200, 200, 429]


@pytest.mark.parametrize("limits", [{"MOST_STREAMS": 2}, {"STREAMS_AN_ADDRESS": 2}])
def test_listeners_past_the_limit_are_refused(board):
    with fetch(f"{board.url}api/live"), fetch(f"{board.url}api/live"):
        assert status(f"{board.url}api/live") == 503


@pytest.mark.parametrize("limits", [{"STALLED": 0.05}])
def test_a_connection_that_says_nothing_is_closed(board):
    with socket.create_connection(("127.0.0.1", board.port), TIMEOUT) as silent:
        assert silent.recv(1) == b""


@pytest.mark.parametrize("limits", [{"STALLED": 0.3, "MOST_STREAMS": 2}])
def test_a_stalled_phone_holds_up_nobody_and_loses_its_place(board):
    game = random_game("cargo", ["Ann", "Bob", "Cy"], rules={"rounds": "100"})
    with fetch(f"{board.url}api/live"), fetch(f"{board.url}api/live") as reading:
        for turn in range(1000):
            board.show(game if turn % 2 else first_moves(game, -1), f"game{turn}")
            assert any(b'"id":"game%d"' % turn in line for line in reading)
            if status(f"{board.url}api/live") == 200:
                return
    pytest.fail("the stalled phone still has its place")


def test_rubbish_instead_of_http_is_refused_quietly(board, caplog):
    with socket.create_connection(("127.0.0.1", board.port), TIMEOUT) as phone:
        phone.sendall(b"\x16\x03\x01\x02\x00\x01\r\n\r\n")
        assert b" 400 " in phone.recv(100)
    assert not caplog.records


def test_the_records_come_as_json_and_csv_once_they_are_ready(board):
    assert status(f"{board.url}api/records") == 503
    board.store([cargo({"=Ann": 12, f"Bob {n}": 5}) for n in range(25)])
    with fetch(f"{board.url}api/records") as page, fetch(f"{board.url}records.csv") as sheet:
        assert len(json.load(page)["all_time"][0]["players"]) == 26
        rows = sheet.read().decode().splitlines()
    assert sum(row.startswith('"all time","Cargo","wins"') for row in rows) == 26
    assert '"all time","Cargo","wins","","\'=Ann",25,""' in rows
