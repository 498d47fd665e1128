"""The virtual tray's page in Chromium. Run this module to remake the docs' pictures of it."""

import base64
import contextlib
import io
import tempfile

from PIL import Image
from playwright.sync_api import expect

from firmware.table.buttons import LOCKOUT
from tests.browser import chromium
from tests.end_to_end.program import serving
from tests.firmware.screens.gallery import DOCS

TIMEOUT = 60_000  # milliseconds: on a busy computer the dice roll in slow motion
TAP = """const tap = (key) => ["keydown", "keyup"].forEach(
    (edge) => document.body.dispatchEvent(new KeyboardEvent(edge, { key, bubbles: true })));"""

expect.set_options(timeout=TIMEOUT)


@contextlib.contextmanager
def visiting(browser, data, *words, **options):
    """Starts the program and opens its page. Any error in the page, or request to elsewhere, fails."""
    options = {"viewport": {"width": 1280, "height": 690}} | options
    with serving(data, *words) as tray, browser.new_page(**options) as page:
        faults = []
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(tray.url) or faults.append(request.url))
        page.goto(tray.url)
        expect(page.locator("#spoken")).not_to_be_empty()
        yield page
        assert faults == []


def display_of(page):
    url = page.locator("#display").evaluate("canvas => canvas.toDataURL()")
    return Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGB")


@contextlib.contextmanager
def answered(page):
    """Waits, after the block, for the display to say something else."""
    spoken = page.locator("#spoken")
    before = spoken.text_content()
    yield
    expect(spoken).not_to_have_text(before)


def look(page):
    """As a player does, for longer than a button rests."""
    page.wait_for_timeout(LOCKOUT * 1000 + 100)


def push(page, key):
    look(page)
    page.keyboard.press(key, delay=60)


def tap_twice(page, key, apart):
    """The page keeps the time, in milliseconds: a busy test could put any gap between two commands."""
    page.evaluate(
        f"""async ([key, apart]) => {{
            {TAP}
            tap(key);
            await new Promise((resolve) => setTimeout(resolve, apart));
            tap(key);
        }}""",
        [key, apart],
    )


def throw(page, then=None):
    """Clicks Throw, at once taps the key `then`, and waits until the dice have been read."""
    expect(page.locator("#throw")).to_have_attribute("aria-disabled", "false")
    page.evaluate(
        f"""then => {{
            {TAP}
            const {{ body }} = document;
            body.dataset.began = false;
            new MutationObserver((_, watch) => {{
                if (!body.classList.contains("throwing")) return;
                body.dataset.began = true;
                watch.disconnect();
            }}).observe(body, {{ attributeFilter: ["class"] }});
            document.querySelector("#throw").click();
            if (then) tap(then);
        }}""",
        then,
    )
    expect(page.locator("body[data-began=true]:not(.throwing)")).to_be_attached()
    look(page)


def main():
    game = ("play", "share-the-wealth", "--players", "Ann,Bob,Cat", "--seed", 4)
    with tempfile.TemporaryDirectory() as data, chromium() as browser, visiting(browser, data, *game) as page:
        for key in ("Space", "p", "Space", "Space", "Space"):
            with answered(page):
                push(page, key)
        expect(page.locator("#marks")).to_have_css("opacity", "1")
        picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    palette = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3)
    picture.quantize(palette=palette, dither=Image.Dither.FLOYDSTEINBERG).save(
        DOCS / "tray.png", optimize=True
    )


if __name__ == "__main__":
    main()
