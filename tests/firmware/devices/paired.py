"""A phone and a tablet: as programs that speak to the tray, and as Chromium with a video for its camera."""

import base64
import contextlib
import http.client
import json
import re
import ssl
import time
from pathlib import Path
from urllib.parse import urlsplit

import cv2

from hardware.camera import VideoFile
from tests.browser import chromium
from tests.end_to_end.page import look
from tests.end_to_end.program import DICETRAY, serving
from tests.firmware.sidecar.night import TIMEOUT, free_port

PHONE, TABLET = {"width": 390, "height": 760}, {"width": 1080, "height": 810}
ALLOWED = ["camera", "screen-wake-lock"]
FPS = 30  # at which Chromium plays a file of JPEGs
REEL = Path(__file__).with_name("reel.js")


def on_loopback(data):
    """Writes settings that open no port to the network. Returns the devices' port."""
    data.mkdir(exist_ok=True)
    port = free_port()
    (data / "settings.toml").write_text(
        f'[scoreboard]\nhost = "127.0.0.1"\nport = 0\n[console]\nport = {port}\n'
    )
    return port


def printed_link(stream):
    return next(found[0] for line in stream if (found := re.search(r"https://\S+#\S+", line)))


@contextlib.contextmanager
def inviting(data, *words, program=DICETRAY):
    """The real program, with the `phone` and `tablet` links that it printed."""
    on_loopback(data)
    with serving(data, *words, "--camera", "phone", "--tablet", program=program, encoding="utf-8") as tray:
        if "--scoreboard" in words:
            tray.scoreboard = tray.stdout.readline().split()[-1]
        tray.phone, tray.tablet = printed_link(tray.stdout), printed_link(tray.stdout)
        yield tray


class Device:
    """Keeps its cookie, as a browser does."""

    def __init__(self, url):
        self._place, self.cookie = urlsplit(url), ""
        self._link = self._connect()

    def _connect(self):
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
        return http.client.HTTPSConnection(self._place.netloc, context=tls, timeout=TIMEOUT)

    def close(self):
        self._link.close()

    def post(self, path, body, **headers):
        """The status and the answer."""
        kind = "image/jpeg" if isinstance(body, bytes) else "application/json"
        content = body if isinstance(body, bytes) else json.dumps(body)
        self._link.request("POST", path, content, {"Content-Type": kind, "Cookie": self.cookie, **headers})
        response = self._link.getresponse()
        self.cookie = response.headers.get("Set-Cookie", self.cookie).partition(";")[0]
        return response.status, json.load(response)

    def pair(self, code=None):
        return self.post(f"/api/pair{self._place.path}", {"code": code or self._place.fragment})[0]

    def send(self, jpeg, seconds, run="a", **headers):
        return self.post(f"/api/frames?run={run}&taken={1000 * seconds}", jpeg, **headers)

    def film(self, jpegs, fps):
        """Sends them at a camera's pace, and yields each answer."""
        began = time.monotonic()
        for number, jpeg in enumerate(jpegs):
            time.sleep(max(0, began + number / fps - time.monotonic()))
            self.sent_at = time.monotonic()
            yield self.send(jpeg, number / fps)[1]

    def hold(self, *names, **headers):
        return self.post("/api/buttons", {"page": "a", "held": names}, **headers)[0]

    def listen(self):
        link = self._connect()
        link.request("GET", "/api/live", headers={"Cookie": self.cookie, "Connection": "close"})
        return link.getresponse()


def jpeg_of(picture):
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()


def as_a_phone_films(video):
    """Each frame of an upright video, on its side and at the size that the page sends."""
    with VideoFile(video) as frames:
        for picture, _ in frames:
            scale = 1280 / picture.shape[0]
            small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            yield jpeg_of(cv2.rotate(small, cv2.ROTATE_90_COUNTERCLOCKWISE))


def load_reel(page, jpegs, rest, thrown=True):
    """For a page opened with `REEL`, from when it next starts its camera. The dice lie still from `rest`."""
    order = [0, 1] * (FPS // 2) + list(range(rest + 4)) if thrown else []
    encoded = [base64.b64encode(jpeg).decode() for jpeg in jpegs[: rest + 8]]
    page.evaluate("reel => loadReel(...reel)", [encoded, order, list(range(rest + 4, rest + 8))])


def chromium_filming(file):
    """Its camera plays the file from the start each time that it is opened."""
    return chromium("--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={file}")


@contextlib.contextmanager
def opened(browser, url, size, script=None, **options):
    """On a touch screen of its own, past the certificate's warning. Any error in the page fails."""
    options = {"viewport": size, "has_touch": True, "ignore_https_errors": True} | options
    with browser.new_page(**options) as page:
        faults = []
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Security Policy" in message.text and faults.append(message.text))
        if script:
            page.add_init_script(path=script)
        page.goto(url)
        yield page
        assert faults == []


def set_asleep(page, asleep):
    """As a phone does when its screen goes off: it hides the page and takes the camera away."""
    page.evaluate(
        """asleep => {
            Object.defineProperty(document, "hidden", { value: asleep, configurable: true });
            if (asleep) document.querySelector("video").srcObject.getTracks()[0].stop();
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        asleep,
    )


def touch(page, label):
    button = page.locator("[data-button].lit", has=page.locator("b", has_text=label))
    button.wait_for()
    look(page)
    button.tap()
