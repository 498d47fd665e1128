"""The port that a page is served on, the address at which others can reach it, and rate limits."""

import contextlib
import errno
import os
import re
import socket
import time
from collections.abc import Callable
from urllib.parse import urlsplit

import ifaddr

from firmware.errors import UserError

EVERYWHERE = ("0.0.0.0", "::")
MOST_KEYS = 4096


def listen(host: str, port: int, advice: str) -> socket.socket:
    """`advice` says where the owner chooses another host or port."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=256)
    except (OSError, OverflowError, TypeError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE:
            raise UserError(f"Port {port} is in use by another program. Stop that, or {advice}.") from error
        cause = os.strerror(number) if number > 0 else "no such address"
        raise UserError(f"Cannot serve the page on {host} port {port} ({cause}): {advice}.") from error


def page_url(listener: socket.socket, given: str = "") -> str | None:
    """None while the machine is on no network."""
    if given := given.strip().partition("#")[0]:
        return (given if "://" in given else f"http://{given}").rstrip("/") + "/"
    host, port = listener.getsockname()[:2]
    host = reachable_host(host)
    return host and front_page("http", host, port)


def moved_to(url: str, scheme: str, port: int) -> str:
    """The front page of another port on the same host."""
    return front_page(scheme, urlsplit(url).hostname or "", port)


def front_page(scheme: str, host: str, port: int) -> str:
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{port}/"


def host_of(address: str) -> str | None:
    with contextlib.suppress(ValueError):
        return urlsplit(address if "://" in address else f"//{address}").hostname
    return None


def reachable_host(listening_on: str) -> str | None:
    return _own_address() if listening_on in EVERYWHERE else listening_on


def _own_address() -> str | None:
    adapters = sorted(ifaddr.get_adapters(), key=lambda adapter: _rank(adapter.nice_name))
    addresses = (str(ip.ip) for adapter in adapters for ip in adapter.ips if ip.is_IPv4)
    return next((address for address in addresses if not address.startswith(("127.", "169.254."))), None)


def _rank(adapter: str) -> int:
    """Wi-Fi, then Ethernet, before any bridge or tunnel: phones are on the Wi-Fi. Windows names the make."""
    if re.search("virtual|vpn|tunnel", adapter, re.IGNORECASE):
        return 3
    if re.search("^w[lw]|(?i:wi-?fi|wireless|wlan)", adapter):
        return 0
    return 1 if re.search("^e|(?i:ethernet|gbe)", adapter) else 2


class RateLimiter:
    """A token bucket for each key: `burst` at once, and `rate` a second after that."""

    def __init__(self, burst: int, rate: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._burst, self._rate, self._clock = burst, rate, clock
        self._levels: dict[str, tuple[float, float]] = {}  # the least recently used first

    def take(self, key: str) -> bool:
        now = self._clock()
        tokens, then = self._levels.pop(key, (self._burst, now))
        tokens = min(self._burst, tokens + (now - then) * self._rate)
        allowed = tokens >= 1
        self._levels[key] = tokens - allowed, now
        if len(self._levels) > MOST_KEYS:
            del self._levels[next(iter(self._levels))]
        return allowed
