"""The port that a page is served on, and the address at which others can reach it."""

import contextlib
import errno
import os
import socket
import struct
import sys
from urllib.parse import urlsplit

from firmware.errors import UserError

EVERYWHERE = ("0.0.0.0", "::")
SIOCGIFADDR = 0x8915


def listen(host: str, port: int, cure: str) -> socket.socket:
    """`cure` says where the owner chooses another host or port."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=256)
    except (OSError, OverflowError, TypeError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE:
            raise UserError(f"Port {port} is in use by another program. Stop that, or {cure}.") from error
        cause = os.strerror(number) if number > 0 else "no such address"
        raise UserError(f"Cannot serve the page on {host} port {port} ({cause}): {cure}.") from error


def page_url(listener: socket.socket, given: str = "") -> str | None:
    """None while the machine is on no network."""
    if given := given.strip().partition("#")[0]:
        return (given if "://" in given else f"http://{given}").rstrip("/") + "/"
    host, port = listener.getsockname()[:2]
    host = reachable_host(host)
    return host and _front_page("http", host, port)


def moved_to(url: str, scheme: str, port: int) -> str:
    """The front page of another port on the same host."""
    return _front_page(scheme, urlsplit(url).hostname or "", port)


def _front_page(scheme: str, host: str, port: int) -> str:
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{port}/"


def reachable_host(listening_on: str) -> str | None:
    return _own_address() if listening_on in EVERYWHERE else listening_on


def _own_address() -> str | None:
    if sys.platform != "linux":
        return socket.gethostname()
    import fcntl

    # Wi-Fi, then Ethernet, before any bridge or tunnel: phones are on the Wi-Fi.
    names = sorted(
        (name for _, name in socket.if_nameindex()), key=lambda name: (name[0] != "w", name[0] != "e")
    )
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as asker:
        for name in names:
            with contextlib.suppress(OSError):  # it has no address
                answer = fcntl.ioctl(asker, SIOCGIFADDR, struct.pack("256s", name.encode()))
                if not (address := socket.inet_ntoa(answer[20:24])).startswith("127."):
                    return address
    return None
