"""The process that `link` starts: it runs the scoreboard and the updater until the tray closes or dies."""

import contextlib
import logging
import os
import signal
import socket
import sys
import threading
from multiprocessing.connection import Connection
from pathlib import Path

from firmware.pubnight.handover import handed_sockets
from firmware.pubnight.mqtt.topics import table_title
from firmware.pubnight.records.intake import readable_report
from firmware.pubnight.records.summary import Summary, cards
from firmware.pubnight.updater import RecordsUpdater
from firmware.pubnight.wire import Asker, TrayState
from firmware.setup.log import keep_log
from firmware.table.events import HouseNews, SeatsNamed
from hardware.settings import Settings

NICENESS = 10
TICK = 2.0  # seconds between looks at the code's age and the tray's address
# Each write to a phone gives up the interpreter. At Python's usual 5 ms to get it back from a thread that
# is working out odds, a hundred phones would wait half a second.
SWITCH_INTERVAL = 0.0003


def serve(pipe: Connection, listeners: list[socket.socket], settings: Settings, data: Path) -> None:
    """`listeners` are the scoreboard's and then the owner's page's, as far as they are open."""
    sending = threading.Lock()

    def post(event: object, uid: str | None = None) -> None:
        with sending, contextlib.suppress(OSError):
            pipe.send((event, uid))

    def on_records(summary: Summary, regulars: list[str]) -> None:
        post(HouseNews(tuple(regulars), cards(summary)))
        if scoreboard:
            scoreboard.show_records(summary, regulars)

    def on_renamed(names: tuple[str, ...], uid: str) -> None:
        post(SeatsNamed(names, updater.renamed_from), uid)

    asker = Asker(post)
    with contextlib.ExitStack() as running:
        # aiohttp is 20 MB that records alone can spare, so its users are imported at need.
        if settings.venue.host:
            from firmware.pubnight.hosting import host_venue

            host_venue(running, settings, data)
        scoreboard = None
        updater = RecordsUpdater(settings, data, on_records, on_renamed)
        if listeners:
            from firmware.pubnight.web.owner import OwnerRoutes
            from firmware.pubnight.web.scoreboard import Scoreboard

            scoreboard = Scoreboard(settings, data, listeners[0], post, asker.ask)
            for listener in listeners[1:]:
                owner = OwnerRoutes(listener, scoreboard.server, settings, data, asker.ask, updater)
                running.enter_context(contextlib.closing(owner.server)).start()
        updater.start()
        running.callback(updater.close)
        if scoreboard:
            scoreboard.start()
            running.callback(scoreboard.close)
        state = TrayState()
        while not state.closing:
            if pipe.poll(TICK) and (newest := _newest_state(pipe, asker)):
                state, game = newest, newest.game
                report = readable_report(game, table_title(settings.table.name)) if game else None
                if scoreboard:
                    scoreboard.disputes.show(game.played if game and report else None)
                    scoreboard.show(report, game.played.seconds_left if game else None, state.idle)
                    scoreboard.show_throws(state.throws)
                updater.show(report)
                updater.show_throws(state.throws)
            if scoreboard:
                scoreboard.invite()


def _newest_state(pipe: Connection, asker: Asker) -> TrayState | None:
    """Reads all that is waiting, and hands on the answers among it."""
    state = None
    while not (state and state.closing) and pipe.poll():
        if isinstance(message := pipe.recv(), TrayState):
            state = message
        else:
            asker.take(message)
    return state


def _die_with_any_thread(failure: threading.ExceptHookArgs) -> None:
    """The tray then starts a whole new process, where this one would have limped on."""
    threading.__excepthook__(failure)
    os._exit(1)


def main() -> None:
    if hasattr(os, "nice"):  # Windows has none
        os.nice(NICENESS)
    sys.setswitchinterval(SWITCH_INTERVAL)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # systemd signals the whole service; the tray closes this
    threading.excepthook = _die_with_any_thread
    logging.basicConfig(format="dicetray: %(message)s")
    pipe, *listeners = handed_sockets()
    with Connection(pipe.detach()) as tray, contextlib.suppress(EOFError, ConnectionError):
        settings, data = tray.recv()
        with keep_log(data, "pub-night"):
            serve(tray, listeners, settings, data)


if __name__ == "__main__":
    main()
