"""The pages, served in this process and opened in Chromium. Run this module to remake the docs' pictures."""

import contextlib
import io
import os
import tempfile
import time
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from firmware.messages import TrayState
from firmware.network import listen, page_url
from firmware.stats.game_report import overview
from firmware.stats.league.organiser import Organiser
from firmware.stats.summary import regulars, summarise
from firmware.stats.sync import current_results
from firmware.stats.tonight import Night
from firmware.store.games import GameStore
from firmware.store.model import StoredGame
from firmware.table import flow
from firmware.table.events import NamesOffered, ScoreboardUrl, SeatsNamed
from firmware.web.league import LeagueRoutes
from firmware.web.records import RecordsRoutes
from firmware.web.scoreboard import Scoreboard
from firmware.web.server import PublicServer
from firmware.web.venue import PAGES
from tests.browser import check_accessible, chromium
from tests.firmware.screens.gallery import DOCS, save_small
from tests.firmware.sidecar.night import Inbox, first_moves, random_game, report, settings

TV, PHONE = {"width": 1280, "height": 720}, {"width": 360, "height": 740}
FOUR = ("Ann", "Bob", "Cy", "Dee")


class Board:
    """A tray's scoreboard, with an inbox where the table would be."""

    def __init__(self, data, port=0, pictures=False):
        self.data, self.posted = data, Inbox()
        self.send, self._game = self.posted.put, None
        self._listener = listen("127.0.0.1", port, "")
        self.port, self.url = self._listener.getsockname()[1], page_url(self._listener)
        chosen = replace(settings(), scoreboard=replace(settings().scoreboard, pictures=pictures))
        self.scoreboard = Scoreboard(chosen, data, self._listener, self, os.urandom(16), lambda: False)
        self.organiser = Organiser(data, "Snug")
        LeagueRoutes(self.scoreboard.server, lambda: self.url, self.organiser)
        self.scoreboard.server.start()

    def ask(self, request):
        """As the table would judge the names."""
        table = flow.start(0, seed=1, played=self._game).table
        offer = NamesOffered(1, table.match.played.extra["id"], request.typed, request.seen)
        (judged,), answer = flow.step(table, offer, 0).effects, Future()
        if judged.refusal is None:
            self.posted.put(SeatsNamed(judged.names))
        answer.set_result(judged)
        return answer

    def close(self):
        self.scoreboard.server.close()
        self._listener.close()

    def show(self, game, uid="game", revision=1, **state):
        self._game, stored = game, game and StoredGame(1, uid, revision, 1, 0, 0, game)
        self.scoreboard.show(game and report(game, uid, revision), TrayState(stored, **state))

    def scan(self, code="url"):
        self.scoreboard.invite()
        return getattr(self.posted.wait_for(lambda event: isinstance(event, ScoreboardUrl)), code)

    def store(self, games):
        """Stores the games, the last four of them tonight."""
        now = time.time()
        with GameStore(self.data) as store:
            store.add_all((game, now - 3600 * (len(games) - i)) for i, game in enumerate(games))
        with current_results(self.data, "Snug") as ledger:
            summary = summarise(ledger, Night(now - 4.5 * 3600, now + 3600))
            self.scoreboard.records.show({**summary, "regulars": [each.name for each in regulars(ledger)]})
        return summary


def a_season():
    games = ("share-the-wealth", "cargo", "crunch-time-qb")
    return [random_game(games[seed % 3], FOUR[seed % 2 :], seed) for seed in range(18)]


@contextlib.contextmanager
def venue_board(summary):
    """Three tables, one of them switched off. Gives the page's address."""
    games = {
        "Snug": first_moves(random_game("cargo", FOUR[:3], 1), 31),
        "Window": random_game("crunch-time-qb", FOUR[2:], 2),
        "Garden": first_moves(random_game("frozen", ("Player 1", "Player 2"), 3), 40),
    }
    tables = [
        {"name": name, "online": name != "Garden", "game": overview(report(game))}
        for name, game in games.items()
    ]
    with (
        listen("127.0.0.1", 0, "") as listener,
        contextlib.closing(PublicServer(listener, PAGES, ())) as server,
    ):
        RecordsRoutes(server).show(summary)
        server.publish("venue", {"broker": True, "tables": tables})
        server.start()
        yield page_url(listener)


def check_usable(page):
    check_accessible(page)
    assert page.locator("img, canvas, video").count() == 0


def main():
    with (
        tempfile.TemporaryDirectory() as data,
        chromium() as browser,
        contextlib.closing(Board(Path(data))) as board,
    ):

        def picture(url, size, ready):
            with browser.new_page(viewport=size) as page:
                page.goto(url)
                expect(page.locator(ready).first).to_be_visible(timeout=60_000)
                return Image.open(io.BytesIO(page.screenshot())).convert("RGB")

        summary = board.store(a_season())
        board.show(first_moves(random_game("share-the-wealth", FOUR, 5), 101))
        save_small(picture(board.url, TV, ".runner text"), DOCS / "scoreboard-tv.png")
        phones = [picture(board.url, PHONE, ".scores")]
        board.show(first_moves(random_game("cargo", ("Ann", "Player 2", "Player 3")), 1), "next")
        phones += [picture(board.scan(), PHONE, "input"), picture(f"{board.url}records", PHONE, "table")]
        phones += [picture(f"{board.url}dice", PHONE, ".bar")]
        strip = Image.new("RGB", (4 * 372 - 12, PHONE["height"]), "white")
        for i, phone in enumerate(phones):
            strip.paste(phone, (372 * i, 0))
        save_small(strip, DOCS / "scoreboard-phones.png")
        board.show(random_game("cargo", FOUR, 8), "last")
        save_small(picture(board.url, TV, "#review table"), DOCS / "scoreboard-review.png")
        with venue_board(summary) as url:
            save_small(picture(url, TV, ".scores"), DOCS / "venue.png")


if __name__ == "__main__":
    main()
