"""Simulated trays, with the real store, records and publisher, and a venue board that hears them."""

import contextlib
import random
from collections import Counter
from itertools import count

from firmware.mqtt.address import read_address
from firmware.mqtt.subscriber import VenueSubscriber
from firmware.sidecar.records_updater import RecordsUpdater
from firmware.stats.game_report import report_of
from firmware.store.games import GameStore, new_uid
from tests.firmware.sidecar.night import Inbox, Mosquitto, cargo, first_moves, report, settings


class Tray:
    def __init__(self, folder, name, **mqtt):
        self.name, self.data, self._settings = name, folder / name.replace("/", ""), settings(name, **mqtt)
        self.store = GameStore(self.data)
        self.switch_on()

    def switch_on(self):
        self._updater = RecordsUpdater(self._settings, self.data, Inbox().put, Inbox().put)
        self._updater.start()

    def wake(self):
        self._updater.wake()

    def switch_off(self):
        self._updater.close()

    def close(self):
        self.switch_off()
        self.store.close()

    def play(self, game, uid=None):
        self._updater.show(report_of(self.store.save(uid or new_uid(), game), self.name))


class VenueBoard:
    def __init__(self, folder, **mqtt):
        self._address, self._data = read_address(settings(**mqtt).mqtt), folder / "venue"
        self.start()

    def start(self):
        self.tables, self.records = Inbox(), Inbox()
        self._venue = VenueSubscriber(self._address, self._data, 6, self.tables.put, self.records.put)
        self._venue.start()

    def close(self):
        self._venue.close()

    def wait_for_tables(self, online):
        return self.tables.wait_for(lambda shown: sum(table["online"] for table in shown["tables"]) == online)

    def wait_for_results(self, expected):
        """`expected` has each player's games played and won."""
        return self.records.wait_for(lambda summary: results(summary) == expected)


def results(summary):
    return {p["name"]: (p["played"], p["wins"]) for game in summary["all_time"] for p in game["players"]}


def rough_night(folder, tables, games_a_stretch):
    """Every table is in mid-game each time that the broker, the board, or both go away or come back.

    Fails unless the board ends with exactly the games that were played. Returns how many that was.
    """
    chance, played, won = random.Random(6), Counter(), Counter()
    with contextlib.ExitStack() as running:
        broker = running.enter_context(Mosquitto(folder))
        board = running.enter_context(contextlib.closing(VenueBoard(folder, broker=broker.url)))
        trays = [Tray(folder, f"Table {number}", broker=broker.url) for number in range(tables)]
        for tray in trays:
            running.callback(tray.close)
        in_play, visitors = {}, count()

        def begin(tray):
            # A name found in no other game shows that game lost or doubled, whatever happens to the others.
            names = [f"{tray.name} regular", f"Visitor {next(visitors)}"]
            in_play[tray] = new_uid(), cargo(dict(zip(names, chance.sample(range(2, 13), 2), strict=True)))
            tray.play(first_moves(in_play[tray][1], 2), in_play[tray][0])

        def finish(tray):
            uid, game = in_play[tray]
            tray.play(game, uid)
            if (
                chance.random() < 0.3
            ):  # undone past the end, and then won by the other player or never finished
                tray.play(first_moves(game, 1), uid)
                if chance.random() < 0.5:
                    return
                game = cargo(dict(zip(game.players, reversed(report(game).state.scores), strict=True)))
                tray.play(game, uid)
            played.update(game.players)
            won.update(game.players[seat] for seat in report(game).state.winners)

        def stretch():
            for tray in trays * games_a_stretch:
                if tray in in_play:
                    finish(tray)
                begin(tray)

        board.wait_for_tables(tables)
        stretch()
        broker.kill()
        stretch()
        broker.start()
        board.tables.wait_for(lambda shown: not shown["broker"])
        board.wait_for_tables(tables)
        stretch()
        board.close()
        stretch()
        # What the broker has accepted and kept for the board is now lost.
        broker.kill()
        broker.start()
        stretch()
        board.start()
        stretch()
        board.wait_for_results({name: (played[name], won[name]) for name in played})
    return won.total()
