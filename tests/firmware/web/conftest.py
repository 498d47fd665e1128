import contextlib

import pytest
from playwright.sync_api import expect

from tests.browser import chromium
from tests.firmware.sidecar.night import TIMEOUT
from tests.firmware.web.boards import PHONE, Board


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=1000 * TIMEOUT)
    with chromium() as browser:
        yield browser


@pytest.fixture
def board(tmp_path):
    with contextlib.closing(Board(tmp_path)) as board:
        yield board


@pytest.fixture
def page(browser):
    faults, requests = [], []
    with browser.new_page(viewport=PHONE) as page:
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda request: requests.append(request.url))
        yield page
    assert not faults and all(url.startswith("http://127.0.0.1:") for url in requests)
