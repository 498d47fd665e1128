"""Does what the owner's menu asks, off the table's thread, and tells the table how things then stand."""

import contextlib
import math
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from firmware.admin.auth import Gate
from firmware.admin.clock import SystemClock
from firmware.admin.configuration import Configuration
from firmware.admin.dbus import SystemBus
from firmware.admin.new_night import LONG_REST, Nights
from firmware.admin.nmcli import Nmcli
from firmware.admin.pin import Pin
from firmware.admin.wifi import Wifi, WifiState
from firmware.errors import Refusal
from firmware.runtime.mailbox import Post
from firmware.runtime.worker import Job, Worker
from firmware.sidecar.ports import Ports
from firmware.table.effects import TryPin, Wish
from firmware.table.events import OwnerNews, PinTried
from firmware.table.flow import Step
from hardware.settings import ScoreboardSettings

# Seconds between looks at the system: often while the network and its time may still be coming up.
SOON, SELDOM, STARTING = 10.0, 600.0, 120.0
RECONNECT = 60.0


class Desk:
    """With no `bus`, the computer looks after its own Wi-Fi, and its clock is believed.

    On a `public` tray, whose buttons anyone can press, the menu stays locked until a PIN is set.
    """

    def __init__(
        self,
        data: Path,
        configuration: Configuration,
        ports: Ports,
        post: Post,
        bus: SystemBus | None,
        clock: Callable[[], float] = time.monotonic,
        *,
        public: bool = False,
    ) -> None:
        self._public = public
        self.configuration, self._ports, self.post = configuration, ports, post
        self.pin = Pin(data, clock=clock)
        self.gate = Gate(self.pin, clock)
        self.wifi = Wifi(Nmcli(bus), self.tell) if bus else None
        self.system_clock = SystemClock(bus, data) if bus else None
        self.warnings: Mapping[str, str] = {}  # those on the display
        self._nights = Nights(data)
        self._believed = False
        self._rested = True  # and nothing has been done about it yet
        self._resting = False
        self._started, self._look_at, self._tell_at = clock(), -math.inf, -math.inf
        self._reconnect_at = clock() + RECONNECT
        self._telling = threading.Lock()
        self._told: OwnerNews | None = None
        self._worker = Worker("desk", backlog=32)
        self._lookout = Worker("system", backlog=2)  # so that a slow NetworkManager holds up no PIN
        self.tell()

    def close(self) -> None:
        self._lookout.close()
        self._worker.close()

    def follow(self, step: Step) -> None:
        table = step.table
        self.warnings = table.troubles
        resting = table.now - table.active_at >= LONG_REST
        if resting and not self._resting:
            self._rested, self._look_at = True, -math.inf
        self._resting = resting
        for effect in step.effects:
            if isinstance(effect, TryPin):
                self._later(partial(self._try_pin, effect.pin))
            elif isinstance(effect, Wish):
                self._later(partial(self._grant, effect))

    def check(self, now: float) -> None:
        """Call this often."""
        if now >= self._look_at:
            self._look_at = now + (SOON if now - self._started < STARTING else SELDOM)
            self._lookout.submit(self._look)
        if self.wifi and now >= self._reconnect_at:
            self._reconnect_at = now + RECONNECT
            self._lookout.submit(self.wifi.reconnect)
        if now >= self._tell_at:
            self._tell_at = now + 1  # a key runs out, the address changes, or a command sets the PIN
            self.tell()

    def review_night(self) -> None:
        """After the clock has been set, or games have been restored with a night of their own."""
        self._believed, self._rested = False, True
        self._later(self._settle_night)

    def tell(self) -> None:
        """From any thread."""
        with self._telling:
            news = self._news()
            if news != self._told:
                self._told = news
                self.post(news)

    def _news(self) -> OwnerNews:
        wifi = self.wifi.state if self.wifi else WifiState()
        board = self.configuration.settings.scoreboard
        news = OwnerNews(
            self.pin.digits,
            board.enabled,
            address_is_set=bool(board.address) or board.host != ScoreboardSettings.host,
            radio=wifi.radio,
            hotspot=wifi.hotspot,
            wifi_note=f"{wifi.doing}…" if wifi.doing else wifi.problem,
            night_in_doubt=self._nights.in_doubt,
            needs_pin=self._public and not self.pin.digits,
        )
        if (key := self.gate.key) is None:
            return replace(news, page_note="The code has been used, or has run out.")
        if (url := self._ports.owner_url) and (certificate := self._ports.certificate):
            return replace(news, page_url=f"{url}#{key}", fingerprint=certificate.fingerprint.hex().upper())
        if not self._ports.listeners:
            return replace(news, page_note="Waiting for the scoreboard to start…")
        if self._ports.certificate is None:
            return replace(news, page_note="The page could not start. The disk may be full.")
        return replace(news, page_note="The tray is on no network." + " Start its hotspot." * wifi.radio)

    def _later(self, job: Job) -> None:
        self._worker.submit(job)
        self._worker.submit(self.tell)

    def _try_pin(self, pin: str) -> None:
        try:
            self.pin.check(pin)
        except Refusal as refusal:
            self.post(PinTried(str(refusal)))
        else:
            self.post(PinTried(None))

    def _grant(self, wish: Wish) -> None:
        match wish:
            case Wish.NEW_NIGHT | Wish.SAME_NIGHT:
                self._nights.answer(wish is Wish.NEW_NIGHT)
            case Wish.PHONES_ON | Wish.PHONES_OFF:
                self._switch_phones(wish is Wish.PHONES_ON)
            case Wish.OWNERS_PAGE:
                self._switch_phones(True)
                self.gate.new_key()
            case Wish.OWN_ADDRESS:
                self.configuration.insist(host=ScoreboardSettings.host, address="")
                self.gate.new_key()
            case Wish.HOTSPOT_ON | Wish.HOTSPOT_OFF if self.wifi:
                if wish is Wish.HOTSPOT_ON:
                    self._switch_phones(True)
                with contextlib.suppress(Refusal):  # it is busy, and the display says with what
                    self.wifi.switch_hotspot(wish is Wish.HOTSPOT_ON)

    def _switch_phones(self, on: bool) -> None:
        """A scoreboard that could not start gets another try."""
        if on != self.configuration.settings.scoreboard.enabled or (on and self._ports.certificate is None):
            self.configuration.insist(enabled=on)

    def _look(self) -> None:
        if self.system_clock:
            self.system_clock.look()
        self._later(self._settle_night)
        if self.wifi:
            self.wifi.look()

    def _settle_night(self) -> None:
        rested, self._rested = self._rested, False
        settings = self.configuration.settings
        if self.system_clock is None or self.system_clock.trusted:
            if not self._believed:
                self._believed = True
                self._nights.trust_the_clock()
        elif rested and settings.pub_night:
            self._nights.rested(settings.records.night_ends)
