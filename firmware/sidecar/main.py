"""The sidecar's own end: joins its parts together, and runs them until the tray closes or dies."""

import contextlib
import logging
import os
import signal
import socket
import sys
import threading
from contextlib import closing
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TYPE_CHECKING, Any

from firmware.log import log_to_file
from firmware.messages import Channel, TrayState
from firmware.mqtt.join_code import has_joined
from firmware.network import page_url
from firmware.sidecar.idle_display import IdleDisplay
from firmware.sidecar.records_updater import RecordsUpdater
from firmware.stats.league.organiser import HERE, Organiser
from firmware.stats.league.summary import league_cards
from firmware.stats.summary import Summary, cards
from firmware.stats.sync import readable_report
from firmware.table.events import HouseRecords
from hardware.settings import Settings

if TYPE_CHECKING:
    from firmware.web.server import Server

TICK = 2.0  # seconds between looks at the code's age and the tray's address
# Each write to a phone gives up the interpreter. At Python's usual 5 ms to get it back from a thread that
# is working out odds, a hundred phones would wait half a second.
SWITCH_INTERVAL = 0.0003


def serve(
    pipe: Connection, listeners: list[socket.socket], settings: Settings, data: Path, secret: bytes
) -> None:
    """`listeners` are the scoreboard's and then the owner's page's, as far as they are open."""
    sys.setswitchinterval(SWITCH_INTERVAL)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # systemd signals the whole service; the tray closes this
    threading.excepthook = _die_with_any_thread
    logging.basicConfig(format="dicetray: %(message)s")
    channel, scoreboard = Channel(pipe), None
    organiser, idle = Organiser(data, settings.table.title), IdleDisplay(channel.send)
    joined = has_joined(settings)

    def on_league(shown: dict[str, Any] | None) -> None:
        idle.show_league(league_cards(shown))
        idle.show_offer(organiser.offers.get(HERE))

    if joined:  # the host runs the night, and this tray's own nights wait until it leaves the board
        idle.show_offer(None)
    else:
        organiser.watch(on_league)

    def on_records(summary: Summary, regulars: list[str]) -> None:
        idle.show_records(HouseRecords(tuple(regulars), cards(summary)))
        if scoreboard:
            scoreboard.records.show({**summary, "regulars": regulars})

    with log_to_file(data, "pub-night"), contextlib.ExitStack() as running:
        # aiohttp is 20 MB that records alone can spare, so its users are imported at need.
        if settings.venue.host:
            from firmware.web.venue import host_venue

            host_venue(running, settings, data, organiser)
        updater = RecordsUpdater(
            settings, data, on_records, channel.send, organiser.refresh, idle.show_offer if joined else None
        )
        servers: list[Server] = []
        if listeners:
            from firmware.web.league import LeagueRoutes
            from firmware.web.owner import OwnerRoutes
            from firmware.web.scoreboard import Scoreboard

            scoreboard = Scoreboard(
                settings, data, listeners[0], channel, secret, lambda: idle.offer is not None
            )
            url = partial(page_url, listeners[0], settings.scoreboard.address)
            LeagueRoutes(scoreboard.server, url, None if joined else organiser)
            servers.append(scoreboard.server)
            for listener in listeners[1:]:
                servers.append(
                    OwnerRoutes(
                        listener, scoreboard.server, settings, data, channel, updater, organiser
                    ).server
                )
        running.enter_context(closing(updater)).start()
        for server in servers:
            running.enter_context(closing(server)).start()
        state = TrayState()
        while not state.closing:
            states = [message for message in channel.receive(TICK) if isinstance(message, TrayState)]
            for state in states[-1:]:
                report = readable_report(state.game, settings.table.title) if state.game else None
                if scoreboard:
                    scoreboard.show(report, state)
                updater.show(report, state.throws)
            if scoreboard:
                scoreboard.invite()


def _die_with_any_thread(failure: threading.ExceptHookArgs) -> None:
    """The tray then starts a whole new process, where this one would have limped on."""
    threading.__excepthook__(failure)
    os._exit(1)
