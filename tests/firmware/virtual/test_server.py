import asyncio
import queue
import re
from contextlib import ExitStack, closing

import aiohttp
import pytest

from firmware.cli import main
from firmware.launch.tray import LaunchOptions, _page
from firmware.network import listen, page_url
from firmware.virtual.bridge import PAGE
from firmware.web.server import LONGEST_MESSAGE, Server
from hardware.settings import Settings


@pytest.fixture
def heard():
    return queue.Queue()


@pytest.fixture
def server(heard):
    with listen("127.0.0.1", 0, "") as listener:
        server = Server(listener, {"/": "index.html"}, folder=PAGE, own_names=["localhost"])
        server.add_socket("/live", lambda page, message: heard.put(message or "left"))
        server.url = page_url(listener)
        with closing(server):
            server.start()
            yield server


def visit(conversation):
    async def run():
        async with aiohttp.ClientSession() as client, asyncio.timeout(10):
            return await conversation(client)

    return asyncio.run(run())


def status_of(url, **headers):
    async def get(client):
        async with client.get(url, headers=headers) as response:
            return response.status

    return visit(get)


def test_it_listens_on_loopback_only_and_names_a_busy_port(tmp_path, capsys):
    with listen("127.0.0.1", 0, "") as first:
        port = first.getsockname()[1]
        assert main(["--port", str(port), "--data", str(tmp_path)]) == 1
    assert re.search(f"Port {port} is in use.*--port", capsys.readouterr().err)
    with ExitStack() as stack:
        assert _page(stack, LaunchOptions(tmp_path, 0), Settings(), rendered=False).url.startswith(
            "http://127.0.0.1:"
        )


def test_every_file_is_served_and_none_names_another_site(server):
    for file in PAGE.iterdir():
        assert status_of(f"{server.url}static/{file.name}") == (404 if file.suffix == ".html" else 200)
        assert not re.search(r"https?://(?!www\.w3\.org/2000/svg)", file.read_text(encoding="utf-8"))
    assert status_of(server.url) == 200
    assert status_of(server.url + "static/..%2Fserver.py") == 404


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "tray.example"},
        {"Origin": "http://tray.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
    ],
)
def test_other_hosts_and_origins_are_refused(server, headers):
    assert status_of(server.url, **headers) == 403
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        visit(lambda client: client.ws_connect(server.url + "live", headers=headers))


def test_a_page_that_opens_late_gets_only_the_newest_of_each_topic(server):
    for number in range(100):
        server.publish("lamps", [number])
    server.publish("camera", lambda: b"picture")

    async def conversation(client):
        async with client.ws_connect(server.url + "live", origin=server.url.rstrip("/")) as link:
            first = [await link.receive_json(), await link.receive_bytes()]
            server.publish("lamps", [99])
            server.publish("tone", 440)
            return [*first, await link.receive_json()]

    assert visit(conversation) == [{"lamps": [99]}, b"picture", {"tone": 440}]


def test_rubbish_is_ignored_and_an_overlong_message_ends_the_link(server, heard):
    async def conversation(client):
        async with client.ws_connect(server.url + "live") as link:
            for text in ("{", "[1]", "[" * 1000, '{"do": "throw"}', f'{{"do": "{"x" * LONGEST_MESSAGE}"}}'):
                await link.send_str(text)
            return (await link.receive()).type

    assert visit(conversation) in (aiohttp.WSMsgType.CLOSE, aiohttp.WSMsgType.CLOSED)
    assert [heard.get(timeout=10), heard.get(timeout=10)] == [{"do": "throw"}, "left"]
