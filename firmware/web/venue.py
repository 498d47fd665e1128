"""The venue's board: for `dicetray venue`, and for a tray that hosts it with a broker of its own."""

import logging
import socket
from contextlib import ExitStack, closing
from pathlib import Path

from firmware.errors import UserError
from firmware.mqtt.address import Address
from firmware.mqtt.join_code import broker_address
from firmware.mqtt.mosquitto import HostedBroker
from firmware.mqtt.subscriber import VenueSubscriber
from firmware.network import listen, page_url
from firmware.stats.league.organiser import Organiser
from firmware.web.league import LeagueRoutes
from firmware.web.records import RecordsRoutes
from firmware.web.server import PublicServer, names_of_this_host
from hardware.settings import Settings

log = logging.getLogger(__name__)

PAGES = {"/": "venue.html", "/records": "records.html", "/league": "league.html"}


def serve_board(
    stack: ExitStack,
    listener: socket.socket,
    address: Address,
    data: Path,
    settings: Settings,
    organiser: Organiser | None = None,
) -> None:
    """Until `stack` is closed."""
    server = PublicServer(listener, PAGES, names_of_this_host(settings.scoreboard.address))
    night_ends = settings.records.night_ends
    records = RecordsRoutes(server)
    LeagueRoutes(server, lambda: page_url(listener), organiser)
    venue = VenueSubscriber(
        address, data, night_ends, lambda tables: server.publish("venue", tables), records.show, organiser
    )
    stack.enter_context(closing(server)).start()
    stack.enter_context(closing(venue)).start()


def host_venue(stack: ExitStack, settings: Settings, data: Path, organiser: Organiser) -> None:
    """The tray's own records and pages go on, whatever becomes of this."""
    host = settings.scoreboard.host
    try:
        address = broker_address(settings, data)
        assert address is not None
        stack.enter_context(closing(HostedBroker(data, host, address)))
        listener = stack.enter_context(listen(host, settings.venue.port, "change [venue] in the settings"))
        serve_board(stack, listener, address, data, settings, organiser)
    except (UserError, OSError) as error:
        log.warning("The venue board could not start. %s", error)
