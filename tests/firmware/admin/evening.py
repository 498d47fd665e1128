"""A landlord's first evening, on a phone 360 px wide. Run this module to remake the docs' pictures of it."""

import contextlib
import io
import re
import ssl
import tempfile
import time
import zipfile
from hashlib import sha256
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import Error, expect

from firmware.store.games import GameStore
from firmware.store.settings_file import load_settings
from tests.browser import chromium
from tests.firmware.admin.landlord import ON_LOOPBACK, new_tray
from tests.firmware.admin.system import NETWORKS, mock_system
from tests.firmware.screens.gallery import DOCS, save_small
from tests.firmware.sidecar.night import TIMEOUT, free_port, live
from tests.firmware.web.boards import PHONE

PIN = "0110"
MARKUP = "<b>Bob</b> ☃"
GAME = ("play", "cargo", "--players", "Ann,Player 2", "--rule", "rounds=1", "--seed", 3)


class Phone:
    """`look` is called with a name and the page at each step that is worth a look."""

    def __init__(self, browser, look):
        self.page = browser.new_page(viewport=PHONE, timezone_id="Europe/Dublin")
        self.faults, self._look = [], look
        self.page.on("pageerror", self.faults.append)
        self.page.on("console", lambda said: "Security Policy" in said.text and self.faults.append(said.text))
        self.page.on("dialog", lambda dialog: dialog.accept())

    def close(self):
        self.page.close()
        assert not self.faults

    def look(self, name):
        self._look(name, self.page)

    def open(self, *titles):
        for title in titles:
            self.page.locator(
                "summary", has_text=re.compile(f"^{re.escape(title).replace('/', '.')}")
            ).click()

    def field(self, label):
        return self.page.get_by_label(label, exact=True).locator("visible=true")

    def send(self, button, typed=None, within="body"):
        for label, text in (typed or {}).items():
            self.field(label).fill(text)
        self.page.locator(within).get_by_role("button", name=button, exact=True).last.click()

    def sees(self, words):
        expect(self.page.get_by_text(words).locator("visible=true").first).to_be_in_viewport()

    def refused(self, label, words):
        expect(self.field(label)).to_have_accessible_description(re.compile(re.escape(words)))
        self.sees(words)

    def download(self, button, folder):
        with self.page.expect_download() as download:
            self.send(button)
        download.value.save_as(file := folder / download.value.suggested_filename)
        return file

    def go_past_the_warning(self, url):
        """As an owner must, the first time. Returns the SHA-256 of the certificate that the browser got."""
        with pytest.raises(Error, match="ERR_CERT_AUTHORITY_INVALID"):
            self.page.goto(url)
        self.page.locator("#error-code").click()
        shown = self.page.locator("#error-debugging-info").text_content()
        self.page.locator("#details-button").click()
        self.page.locator("#proceed-link").click()
        pem = re.search("-----BEGIN.*END CERTIFICATE-----", shown, re.DOTALL)[0]
        return sha256(ssl.PEM_cert_to_DER_cert(pem)).hexdigest().upper()

    def become_owner(self, url):
        self.go_past_the_warning(url)
        self.send("Set the PIN", {"New PIN": PIN, "The same again": PIN})
        self.sees("Health")


def choose_a_pin(tray, phone):
    tray.owners_menu()
    tray.choose("Hotspot")
    assert re.fullmatch(r"WIFI:T:WPA;S:dicetray-\w{4};P:\w{10};;", tray.scan("WIFI:"))
    phone.look("display hotspot")
    tray.press("pass")
    url = tray.scan("/owner#")
    phone.look("display code")
    fingerprint = "".join(re.findall(r"\b[0-9A-F]{2}\b", tray.words))
    assert url.startswith("https://") and phone.go_past_the_warning(url)[:16] == fingerprint
    tray.says("The code has been used")
    phone.sees("Choose a PIN")
    phone.look("pin")
    phone.send("Set the PIN", {"New PIN": "12", "The same again": "12"})
    phone.refused("New PIN", "4 to 8 digits, and nothing else")
    phone.send("Set the PIN", {"New PIN": PIN})
    phone.refused("The same again", "The two PINs differ")
    phone.send("Set the PIN", {"The same again": PIN})
    expect(phone.page.get_by_alt_text("What the camera sees now")).to_have_js_property("naturalWidth", 720)
    phone.sees("it reads")
    phone.look("health")
    return url


def by_way_of_the_scoreboard(phone):
    """Returns the scoreboard's address, with the phone back on the owner's page."""
    secure = phone.page.url
    phone.page.get_by_role("link", name="Go to the scoreboard").click()
    phone.sees("Ann")
    board = phone.page.url
    phone.page.goto(f"{board}owner")
    assert board.startswith("http://") and phone.page.url == secure
    return board


def change_settings(data, phone, board):
    phone.open("Name and settings")
    phone.send("Save", {"Name": 'The "Snug" #3'})
    phone.sees("Saved.")
    shown = live(board, "table", lambda shown: shown["name"] == 'The "Snug" #3' and shown["game"])
    assert shown["game"]["throw"], "the game goes on"
    before = (data / "settings.toml").read_text()
    phone.open("Records")
    phone.send("Save", {"Night ends": "25"})
    phone.refused("Night ends", "must be a whole number from 0 to 23, not '25'")
    phone.look("settings")
    assert (data / "settings.toml").read_text() == before
    phone.send("Save", {"Night ends": "4"})
    expect(phone.page.get_by_text("Saved.")).to_have_count(2)
    phone.open("Records", "MQTT")
    phone.send("Save", {"Username": "snug", "Password": "hunter2 #1"})
    expect(phone.page.get_by_text("Saved.")).to_have_count(3)
    phone.page.reload()
    phone.open("Name and settings", "MQTT")
    expect(phone.field("Password")).to_have_value("•••")
    settings = load_settings(data)
    assert (settings.records.night_ends, settings.mqtt.password) == (4, "hunter2 #1")


def manage_regulars(tray, phone):
    phone.open("Regulars")
    for name in ("Bobby", MARKUP, "Cy", "Anna"):
        phone.send("Add", {"New regular": name})
        phone.sees(f"{name} is a regular.")
    phone.send("Add", {"New regular": "A, B"})
    phone.refused("New regular", "cannot have a comma")
    phone.open("Anna")
    phone.send("Rename", {"New name": "cy"})
    phone.refused("New name", "There is already a player called cy")
    phone.look("refused name")
    phone.send("Rename", {"New name": "Anne"})
    phone.sees("Anna is now Anne")
    tray.hold("end_turn", until="Menu")
    tray.choose("Players", "Player 2", "Is Anne")
    tray.close_menus()
    phone.open("Anne")
    phone.send("Rename", {"New name": "Annette"})
    phone.sees("Anne is now Annette in 1 game.")
    tray.says("Annette")
    phone.open(MARKUP)
    phone.field("Is the same person as").select_option("Bobby")
    phone.send("Merge")
    phone.sees(f"{MARKUP} is now Bobby")
    phone.open("Regulars", "Regulars", "Cy")
    phone.sees("New name")
    phone.look("regulars")


def back_up_and_restore(data, phone, downloads):
    phone.open("Backup")
    backup = phone.download("Download a backup", downloads)
    with zipfile.ZipFile(phone.download("Download a bug report", downloads)) as report:
        told = b"".join(map(report.read, report.namelist()))
    assert b"camera" in told and not any(secret in told for secret in (b"hunter2", b"Anne", b"scrypt"))
    phone.open("Regulars", "Cy")
    phone.send("Remove")
    phone.sees("Cy is removed")
    phone.open("Name and settings")
    phone.send("Save", {"Name": "Later"})
    phone.sees("Saved.")
    phone.open("Backup")
    (downloads / "cut.zip").write_bytes(backup.read_bytes()[:-40])
    phone.field("A backup to restore").set_input_files(downloads / "cut.zip")
    phone.send("Restore")
    phone.refused("A backup to restore", "is not a dicetray backup")
    assert load_settings(data).table.name == "Later"
    phone.field("A backup to restore").set_input_files(backup)
    phone.send("Restore")
    phone.sees("Restored 1 game.")
    phone.send("Go back to it")
    expect(phone.field("A backup on the tray").locator("option", has_text="replaced")).to_have_count(2)
    assert load_settings(data).table.name == "Later"
    phone.look("backup")
    phone.send("Go back to it")
    expect(phone.field("A backup on the tray").locator("option", has_text="replaced")).to_have_count(3)
    phone.open("Regulars")
    expect(phone.page.locator("#regulars summary", has_text="Cy")).to_be_visible()
    phone.open("Name and settings")
    expect(phone.field("Name")).to_have_value('The "Snug" #3')


def join_the_wifi_and_set_the_clock(system, phone):
    phone.open("Wi-Fi")
    phone.sees("The tray’s hotspot is on")
    expect(phone.page.locator("#networks option")).to_have_count(len(NETWORKS))
    phone.send("Join", {"Network’s name": "The Crown", "Its password": "short"})
    phone.refused("Its password", "8 to 63 characters")
    phone.send("Join", {"Its password": "not the password"})
    expect(phone.page.locator("#wifi")).to_contain_text(re.compile("hotspot is on.*Could not join The Crown"))
    phone.look("wifi")
    phone.send("Join", {"Its password": NETWORKS["The Crown"]})
    expect(phone.page.locator("#wifi")).to_contain_text("The tray is on The Crown.")
    phone.open("Clock")
    phone.sees("it may be wrong")
    phone.send("Set it from this phone")
    phone.sees("The time and the time zone are set.")
    expect(phone.page.get_by_text("it may be wrong")).to_have_count(0)
    phone.look("clock")
    assert system.clock("Timezone") == "Europe/Dublin"


def share_a_board(folder, phone, other, settings):
    ports = {"Port": str(free_port()), "Broker port": str(free_port())}
    phone.open("Name and settings", "Venue board")
    phone.send("Save", ports)
    phone.sees("Saved.")
    phone.open("Several tables")
    phone.send("Host the board here")
    phone.sees("This tray hosts the board.")
    phone.look("venue")
    code, board = phone.page.locator(".code").inner_text(), phone.page.locator("#venue a").inner_text()
    with new_tray(folder / "second", settings=f'{settings}[table]\nname = "Window"\n') as second:
        other.become_owner(second.owners_code())
        other.open("Several tables")
        other.send("Join the board", {"Or the host’s code": code[:-6]})
        other.refused("Or the host’s code", "That is not a tray's code")
        other.send("Join the board", {"Or the host’s code": f" {code.lower().replace('-', ' ')} "})
        other.sees("It is connected.")
        other.page.goto(board)
        expect(other.page.locator("#tables h2")).to_have_text(['The "Snug" #3', "Window"])
    phone.send("Stop hosting")
    phone.sees("Host the board here")


def come_back_later(tray, phone, stranger, old_url):
    for visit, url in (
        (stranger.go_past_the_warning, old_url),
        (stranger.page.goto, old_url.partition("#")[0]),
    ):
        visit(url)
        stranger.sees("choose Owner's page, and scan its code")
        expect(stranger.page.get_by_role("button")).to_have_count(0)
    stranger.look("locked")
    phone.open("PIN")
    phone.send("Change the PIN", {"Present PIN": PIN, "New PIN": "1001", "The same again": "1001"})
    phone.sees("The PIN is changed")
    phone.send("Lock")
    phone.sees("This page is locked")
    tray.owners_menu()
    tray.choose("Enter the PIN", *PIN)
    tray.says("That is not the PIN")
    tray.choose("1", "0", "0")
    phone.look("display pin")
    tray.choose("1")
    tray.says("Owner's menu. Calibrate")
    tray.press("hold")
    phone.look("display menu")
    tray.choose("Owner's page")
    phone.page.goto(tray.scan("/owner#"))
    phone.send("Open", {"PIN": PIN})
    phone.refused("PIN", "That is not the PIN")
    phone.send("Open", {"PIN": "1001"})
    phone.sees("Health")


def first_evening(folder, look, look_at_display=lambda name, tray: None, settings=ON_LOOPBACK):
    expect.set_options(timeout=1000 * TIMEOUT)
    data = folder / "first"
    with contextlib.ExitStack() as stack:
        system, browser = stack.enter_context(mock_system()), stack.enter_context(chromium())
        tray = stack.enter_context(new_tray(data, *GAME, system=system, settings=settings))

        def looking(name, page):
            return look_at_display(name, tray) if name.startswith("display") else look(name, page)

        phone, other = (stack.enter_context(contextlib.closing(Phone(browser, looking))) for _ in range(2))
        tray.send(do="throw")
        tray.says("Dice:")
        with GameStore(data) as store:
            (before,) = store
        url = choose_a_pin(tray, phone)
        change_settings(data, phone, by_way_of_the_scoreboard(phone))
        tray.close_menus()
        manage_regulars(tray, phone)
        back_up_and_restore(data, phone, folder)
        join_the_wifi_and_set_the_clock(system, phone)
        share_a_board(folder, phone, other, ON_LOOPBACK)
        come_back_later(tray, phone, other, url)
        with GameStore(data) as store:
            assert [(game.uid, game.played.moves) for game in store] == [(before.uid, before.played.moves)]


def strip(pictures, gap=12):
    whole = Image.new("RGB", (sum(each.width + gap for each in pictures) - gap, pictures[0].height), "white")
    for at, picture in enumerate(pictures):
        whole.paste(picture, (at * (picture.width + gap), 0))
    return whole


def main():
    seen = {}

    def keep(name, png):
        seen[name] = Image.open(io.BytesIO(png)).convert("RGB")

    def keep_display(name, tray):
        time.sleep(0.4)  # the picture follows its words
        keep(name, tray.display)

    with tempfile.TemporaryDirectory() as folder:
        first_evening(Path(folder), lambda name, page: keep(name, page.screenshot()), keep_display)
    for file, names in {
        "owner-display": ("display menu", "display hotspot", "display code", "display pin"),
        "owner-page": ("pin", "health", "settings", "regulars"),
        "owner-more": ("wifi", "clock", "venue", "backup"),
    }.items():
        save_small(strip([seen[name] for name in names]), DOCS / f"{file}.png")


if __name__ == "__main__":
    main()
