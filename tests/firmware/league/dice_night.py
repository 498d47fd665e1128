"""A dice night of 13 players on two trays and a paper table, run from a phone and shown on a TV.

Run this module to play it on two whole programs, and to remake the docs' pictures of it.
"""

import contextlib
import io
import json
import re
import subprocess
import tempfile
from collections import Counter
from datetime import date, timedelta
from fractions import Fraction
from pathlib import Path
from random import Random

from PIL import Image
from playwright.sync_api import expect

from firmware.mqtt.join_code import join_code
from firmware.stats.league.storage import change_league
from firmware.stats.regulars import Regulars
from firmware.store.games import GameStore
from firmware.store.records import to_record
from firmware.store.settings_file import load_settings
from tests.browser import chromium
from tests.end_to_end.program import DICETRAY
from tests.firmware.admin.evening import PIN, Phone, strip
from tests.firmware.admin.landlord import ON_LOOPBACK
from tests.firmware.league.club import NAMES, paper_season
from tests.firmware.league.trays import WholeTray, latest_game, play_out, take_a_step
from tests.firmware.screens.gallery import DOCS, save_small
from tests.firmware.sidecar.night import TIMEOUT, free_port
from tests.firmware.web.boards import TV

REGULARS, NEWCOMERS, LATE = NAMES[:10], ("Kit", "Lou"), "Margaret"
EARLIER_NIGHTS, BEST = 2, 2


def count_apart(tables):
    """From each table's scores by name: 12 points, shared out over the others whom a player beat or tied."""
    points = Counter()
    for scores in tables:
        for name, score in scores.items():
            halves = sum((score > other) + (score >= other) for other in scores.values()) - 1
            points[name] += Fraction(12 * halves, 2 * (len(scores) - 1))
    return points


def points_shown(page, where):
    rows = page.locator(f"{where} tbody tr").evaluate_all(
        "rows => rows.map((row) => [...row.cells].map((cell) => cell.textContent))"
    )
    return {name: float(points) for _, name, points, *_ in rows}


def to_two_decimals(points):
    return {name: round(float(each), 2) for name, each in points.items()}


class Night:
    def __init__(self, stack, folder, make_tray, look):
        self.look, self.tables, port = look, [], free_port()  # each table is scores by name
        hosting = f'[venue]\nhost = true\nport = {port}\nbroker_port = {free_port()}\npassword = "ours"\n'
        self.data, self.board = self._settings(folder, "Snug", hosting), f"http://127.0.0.1:{port}/"
        code = join_code(load_settings(self.data), self.data, "127.0.0.1")
        Regulars(self.data, "Snug").add_missing(REGULARS)
        with GameStore(self.data) as store:
            self.earlier = change_league(store, lambda _: paper_season(REGULARS, EARLIER_NIGHTS)).nights
        folders = self.data, self._settings(folder, "Window", f'[venue]\njoin = "{code}"\n')
        self.host, self.guest = (
            stack.enter_context(contextlib.closing(make_tray(data, seed)))
            for seed, data in enumerate(folders, 1)
        )
        browser = stack.enter_context(chromium())
        self.owner, self.player, self.tv = (
            stack.enter_context(contextlib.closing(Phone(browser, look))) for _ in range(3)
        )
        self.tv.page.set_viewport_size(TV)

    def _settings(self, folder, name, venue):
        (folder / name).mkdir()
        (folder / name / "settings.toml").write_text(
            f'{ON_LOOPBACK}enabled = true\n[table]\nname = "{name}"\n{venue}'
        )
        return folder / name

    def card(self, title):
        return self.owner.page.locator(".fixture", has=self.owner.page.get_by_role("heading", name=title))

    def begin(self):
        owner = self.owner
        owner.become_owner(self.host.owners_code())
        owner.open("Seasons")
        last = max(date.today(), date(2027, 3, 1)) + timedelta(30)
        season = {"Season’s name": "Winter league", "First day": "2020-01-01", "Nights that count": str(BEST)}
        owner.send("Add the season", season)
        owner.refused("Last day", "Give a date")
        owner.send("Add the season", {"Last day": str(last)})
        owner.sees("The season is added.")
        owner.open("Dice night", "Begin a new night")
        owner.send("Begin the night", {"Rounds": "2", "Seats at a table": "9"})
        owner.refused("Seats at a table", "from 2 to 5")
        plan = {"Date": str(last), "Seats at a table": "5", "In the final": "4", "Tables on paper": "1"}
        for label, text in plan.items():
            owner.field(label).fill(text)
        owner.page.get_by_text("Begin a new night").evaluate("node => node.scrollIntoView()")
        owner.look("plan")
        owner.send("Begin the night")
        for name in REGULARS[1:]:
            owner.page.get_by_role("button", name=name, exact=True).click()
        owner.send("Check in", {"New names": ", ".join([REGULARS[0].lower(), *NEWCOMERS])})
        owner.page.get_by_text("12 players checked in").first.scroll_into_view_if_needed()
        owner.page.locator("#night").evaluate("node => node.scrollIntoView()")
        owner.look("check-in")
        expect(owner.page.locator("#night")).to_contain_text("Window (free)")

    def draw(self, button, sizes):
        self.owner.page.get_by_role("button", name=button).dblclick()
        cards = self.owner.page.locator(".fixture:visible")
        expect(cards.first).to_contain_text(button.removeprefix("Draw "), ignore_case=True)
        expect(cards.first).to_contain_text("At Snug")
        assert [card.locator("li").count() for card in cards.all()] == sizes

    def start(self, tray, title):
        names = self.card(title).locator("li").all_text_contents()
        tray.until(lambda: "Next table" in tray.buttons or title in tray.words)
        if "Next table" in tray.buttons:
            tray.push("Next table")
        assert tray.words.startswith(f"{title}. Cargo: {', '.join(names)}.")
        self.look("display offer", tray.display)
        tray.push("Start")

    def type_result(self, title, places):
        card = self.card(title)
        card.get_by_text("Type the result").click()
        names = card.locator("li").all_text_contents()
        card.get_by_role("button", name="Save the result").click()
        self.owner.sees("Give this player a place")
        for name, place in zip(names, places, strict=True):
            card.get_by_label(name, exact=True).select_option(str(place))
        card.evaluate("node => node.scrollIntoView()")
        self.owner.look("result")
        card.get_by_role("button", name="Save the result").click()
        expect(card).to_contain_text("Typed in")
        self.tables.append({name: -place for name, place in zip(names, places, strict=True)})

    def note(self, tray):
        end = to_record(latest_game(tray).played).end
        self.tables.append(dict(zip(end.players, end.scores, strict=True)))

    def agrees(self):
        counted = to_two_decimals(count_apart(self.tables))
        for name, points in counted.items():
            row = self.player.page.locator("#night tr", has=self.player.page.get_by_text(name, exact=True))
            expect(row.locator("td").nth(1)).to_have_text(f"{points:g}")

    def fix_after_the_game(self, tray):
        """Changes dice of the last throw, and plays on if need be, until the points are different."""
        before = count_apart([self.tables.pop()])
        chance = Random(1)
        for _ in range(40):
            tray.from_the_menu("Fix a die")
            for label in (*["Next die"] * chance.randrange(3), "This one", *["Change"] * chance.randrange(5)):
                if label in tray.buttons:  # a throw of one die has none to pick
                    tray.push(label)
            tray.push(tray.buttons[1])
            play_out(tray)
            self.note(tray)
            if count_apart(self.tables[-1:]) != before:
                return
            self.tables.pop()
        raise AssertionError("no fix changed the places")

    def first_round(self):
        self.draw("Draw round 1", [4, 4, 4])
        for phone in (self.player, self.tv):
            phone.page.goto(f"{self.board}league")
        name = self.card("Round 1, table 2").locator("li").first.text_content()
        self.player.field("Where do I sit?").select_option(name)
        self.player.sees(re.compile("Round 1, table 2At Window"))
        self.player.look("seat")
        self.start(self.host, "Round 1, table 1")
        self.start(self.guest, "Round 1, table 2")
        self.owner.open("12 players")
        self.owner.send("Check in", {"New names": LATE})
        self.type_result("Round 1, table 3", [1, 2, 2, 4])
        for tray in (self.host, self.guest):
            play_out(tray)
            self.note(tray)
        self.agrees()
        self.fix_after_the_game(self.guest)
        self.agrees()

    def second_round(self):
        """The host is killed in mid-game, and the other tray plays its whole game while it is away."""
        self.draw("Draw round 2", [5, 4, 4])
        self.start(self.host, "Round 2, table 1")
        take_a_step(self.host)
        self.guest.until(lambda: "Next table" in self.guest.buttons or "table 2" in self.guest.words)
        self.tv.page.reload()  # back to its first page
        expect(self.tv.page.locator("#draw")).to_contain_text("playing")
        self.tv.look("tv draw")
        self.host.kill()
        self.start(self.guest, "Round 2, table 2")
        play_out(self.guest)
        self.note(self.guest)
        self.host.switch_on()
        play_out(self.host)
        self.note(self.host)
        self.owner.page.goto(self.host.owners_code(PIN))
        self.owner.send("Open", {"PIN": PIN})
        self.owner.open("Dice night")
        self.type_result("Round 2, table 3", [3, 1, 4, 2])
        self.agrees()

    def final(self):
        points = count_apart(self.tables)
        self.draw("Draw the final", [4])
        finalists = self.card("The final").locator("li").all_text_contents()
        assert sorted(map(points.get, finalists)) == sorted(points.values())[-4:]
        self.start(self.host, "The final")
        play_out(self.host)
        self.note(self.host)
        self.agrees()
        expect(self.tv.page.locator("#subtitle")).to_contain_text(re.compile("the night"))
        champion = self.tv.page.locator("#night tbody th").first.text_content()
        assert self.tables[-1][champion] == max(self.tables[-1].values())
        self.tv.look("tv standings")

    def check_the_season(self):
        nights = [
            count_apart(
                {name: -place for name, place in zip(t.fixture.players, t.fixture.typed, strict=True)}
                for t in night.listed()
            )
            for night in self.earlier
        ] + [tonight := count_apart(self.tables)]
        season = {name: sum(sorted(night[name] for night in nights)[-BEST:]) for name in tonight}
        assert len(season) == 13 and points_shown(self.player.page, "#season") == to_two_decimals(season)
        self.player.page.locator("#season").evaluate("node => node.scrollIntoView()")
        self.player.look("season")
        command = [*DICETRAY, "league", "--json", "--night", str(len(nights)), "--data", self.data]
        exported = Counter()
        for row in map(json.loads, subprocess.check_output(command).splitlines()):
            exported[row["player"]] += row["points"]
        assert to_two_decimals(exported) == to_two_decimals(tonight)


def run_the_night(folder, make_tray, look):
    """`look` gets a name and a page, or a display's PNG if the tray has one, at each step worth a look."""
    expect.set_options(timeout=1000 * TIMEOUT)
    with contextlib.ExitStack() as stack:
        night = Night(stack, folder, make_tray, look)
        for part in (night.begin, night.first_round, night.second_round, night.final, night.check_the_season):
            part()


def main():
    seen = {}

    def keep(name, page):
        png = page if isinstance(page, bytes) else page.screenshot()
        seen.setdefault(name, Image.open(io.BytesIO(png)).convert("RGB"))

    with tempfile.TemporaryDirectory() as folder:
        run_the_night(Path(folder), WholeTray, keep)
    save_small(
        strip([seen[name] for name in ("plan", "check-in", "result", "seat")]), DOCS / "league-phones.png"
    )
    for name in ("tv draw", "tv standings", "display offer"):
        save_small(seen[name], DOCS / f"league-{name.replace(' ', '-')}.png")
    print("The night agrees with the count made apart.")


if __name__ == "__main__":
    main()
