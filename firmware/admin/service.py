"""Does what the owner's menu asks, off the table's thread, and reports the owner's status to the table."""

import contextlib
import math
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from firmware.admin.auth import Auth
from firmware.admin.clock import SystemClock
from firmware.admin.configuration import Configuration
from firmware.admin.dbus import SystemBus
from firmware.admin.night_prompt import LONG_IDLE, NightPrompt
from firmware.admin.nmcli import Nmcli
from firmware.admin.pin import Pin
from firmware.admin.wifi import Wifi, WifiState
from firmware.errors import FormError
from firmware.sidecar.ports import Ports
from firmware.table.effects import OwnerCommand, TryPin
from firmware.table.events import OwnerStatus, PinTried, Post
from firmware.table.flow import Step
from firmware.workers import Job, Worker
from hardware.settings import ScoreboardSettings

# Seconds between looks at the system: often while the network and its time may still be coming up.
SOON, SELDOM, STARTING = 10.0, 600.0, 120.0
RECONNECT = 60.0


class AdminService:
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
        self.auth = Auth(self.pin, clock)
        self.wifi = Wifi(Nmcli(bus), self.post_status) if bus else None
        self.system_clock = SystemClock(bus, data) if bus else None
        self.warnings: Mapping[str, str] = {}  # those on the display
        self._night_prompt = NightPrompt(data)
        self._clock_trusted = False
        self._was_idle = True  # and nothing has been done about it yet
        self._idle = False
        self._started, self._poll_at, self._status_at = clock(), -math.inf, -math.inf
        self._reconnect_at = clock() + RECONNECT
        self._posting = threading.Lock()
        self._posted: OwnerStatus | None = None
        self._worker = Worker("admin", backlog=32)
        self._system_worker = Worker("system", backlog=2)  # so that a slow NetworkManager holds up no PIN
        self.post_status()

    def close(self) -> None:
        self._system_worker.close()
        self._worker.close()

    def follow(self, step: Step) -> None:
        table = step.table
        self.warnings = table.faults
        idle = table.now - table.active_at >= LONG_IDLE
        if idle and not self._idle:
            self._was_idle, self._poll_at = True, -math.inf
        self._idle = idle
        for effect in step.effects:
            if isinstance(effect, TryPin):
                self._later(partial(self._try_pin, effect.pin))
            elif isinstance(effect, OwnerCommand):
                self._later(partial(self._obey, effect))

    def check(self, now: float) -> None:
        """Call this often."""
        if now >= self._poll_at:
            self._poll_at = now + (SOON if now - self._started < STARTING else SELDOM)
            self._system_worker.submit(self._poll_system)
        if self.wifi and now >= self._reconnect_at:
            self._reconnect_at = now + RECONNECT
            self._system_worker.submit(self.wifi.reconnect)
        if now >= self._status_at:
            self._status_at = now + 1  # a key runs out, the address changes, or a command sets the PIN
            self.post_status()

    def review_night(self) -> None:
        """After the clock has been set, or games have been restored with a night of their own."""
        self._clock_trusted, self._was_idle = False, True
        self._later(self._settle_night)

    def post_status(self) -> None:
        """From any thread."""
        with self._posting:
            status = self._status()
            if status != self._posted:
                self._posted = status
                self.post(status)

    def _status(self) -> OwnerStatus:
        wifi = self.wifi.state if self.wifi else WifiState()
        board = self.configuration.settings.scoreboard
        status = OwnerStatus(
            self.pin.digits,
            board.enabled,
            address_is_set=bool(board.address) or board.host != ScoreboardSettings.host,
            radio=wifi.radio,
            hotspot=wifi.hotspot,
            wifi_note=f"{wifi.doing}…" if wifi.doing else wifi.problem,
            night_in_doubt=self._night_prompt.in_doubt,
            needs_pin=self._public and not self.pin.digits,
        )
        if (key := self.auth.key) is None:
            return replace(status, page_note="The code has been used, or has run out.")
        if (url := self._ports.owner_url) and (certificate := self._ports.certificate):
            return replace(status, page_url=f"{url}#{key}", fingerprint=certificate.fingerprint.hex().upper())
        if not self._ports.listeners:
            return replace(status, page_note="Waiting for the scoreboard to start…")
        if self._ports.certificate is None:
            return replace(status, page_note="The page could not start. The disk may be full.")
        return replace(status, page_note="The tray is on no network." + " Start its hotspot." * wifi.radio)

    def _later(self, job: Job) -> None:
        self._worker.submit(job)
        self._worker.submit(self.post_status)

    def _try_pin(self, pin: str) -> None:
        try:
            self.pin.check(pin)
        except FormError as refusal:
            self.post(PinTried(str(refusal)))
        else:
            self.post(PinTried(None))

    def _obey(self, command: OwnerCommand) -> None:
        match command:
            case OwnerCommand.NEW_NIGHT | OwnerCommand.SAME_NIGHT:
                self._night_prompt.answer(command is OwnerCommand.NEW_NIGHT)
            case OwnerCommand.PHONES_ON | OwnerCommand.PHONES_OFF:
                self._switch_phones(command is OwnerCommand.PHONES_ON)
            case OwnerCommand.OWNERS_PAGE:
                self._switch_phones(True)
                self.auth.new_key()
            case OwnerCommand.OWN_ADDRESS:
                self.configuration.force_scoreboard(host=ScoreboardSettings.host, address="")
                self.auth.new_key()
            case OwnerCommand.HOTSPOT_ON | OwnerCommand.HOTSPOT_OFF if self.wifi:
                if command is OwnerCommand.HOTSPOT_ON:
                    self._switch_phones(True)
                with contextlib.suppress(FormError):  # it is busy, and the display says with what
                    self.wifi.switch_hotspot(command is OwnerCommand.HOTSPOT_ON)

    def _switch_phones(self, on: bool) -> None:
        """A scoreboard that could not start gets another try."""
        if on != self.configuration.settings.scoreboard.enabled or (on and self._ports.certificate is None):
            self.configuration.force_scoreboard(enabled=on)

    def _poll_system(self) -> None:
        if self.system_clock:
            self.system_clock.poll()
        self._later(self._settle_night)
        if self.wifi:
            self.wifi.poll()

    def _settle_night(self) -> None:
        after_idle, self._was_idle = self._was_idle, False
        settings = self.configuration.settings
        if self.system_clock is None or self.system_clock.trusted:
            if not self._clock_trusted:
                self._clock_trusted = True
                self._night_prompt.trust_the_clock()
        elif after_idle and settings.needs_sidecar:
            self._night_prompt.after_idle(settings.records.night_ends)
