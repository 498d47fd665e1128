"""Show every table in the house, and their joint records, on one page.

The trays publish to an MQTT broker (see [mqtt] in their settings) and this gathers
what they send. It waits for a broker that is away, and fetches from each tray the
games that it missed. The broker's username, password and ca_file come from [mqtt]
in the settings under --data; DICETRAY_MQTT_PASSWORD overrides the password.

example:
  dicetray venue --broker mqtt://localhost:1883
"""

import argparse
import contextlib
import logging
import os
import signal
import threading
from dataclasses import replace

from firmware.errors import UserError
from firmware.mqtt.address import read_address
from firmware.network import listen, page_url
from firmware.store.settings_file import load_settings
from firmware.web.venue import serve_board


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--broker", metavar="URL", help="mqtt://HOST:PORT, or mqtts://HOST:PORT for TLS")
    parser.add_argument("--username", metavar="NAME", help="for a broker that asks for one")
    parser.add_argument("--ca-file", metavar="FILE", help="the certificate that signed the broker's")
    parser.add_argument("--host", default="0.0.0.0", help="the address to serve on (default: all)")
    parser.add_argument("--port", type=int, default=8090, help="the page's port (default: %(default)s)")


def run(args: argparse.Namespace) -> int:
    settings = load_settings(args.data)
    given = {"broker": args.broker, "username": args.username, "ca_file": args.ca_file}
    given["password"] = os.environ.get("DICETRAY_MQTT_PASSWORD")
    mqtt = replace(settings.mqtt, **{name: value for name, value in given.items() if value})
    if not mqtt.broker:
        raise UserError("Say where the broker is, with --broker mqtt://HOST:PORT.")
    address = read_address(mqtt)
    logging.basicConfig(format="dicetray: %(message)s")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.ExitStack() as stack, contextlib.suppress(KeyboardInterrupt):
        listener = stack.enter_context(listen(args.host, args.port, "choose another with --host and --port"))
        url = page_url(listener) or f"http://localhost:{listener.getsockname()[1]}/"
        serve_board(stack, listener, address, args.data, settings)
        print(f"The venue board is at {url}", flush=True)
        threading.Event().wait()
    return 0
