"""All that the owner's page can ask of the tray. None of it is a throw, a press or an undo."""

import re
import secrets
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from firmware.admin import devices, health, logos
from firmware.admin.clock import known_zone
from firmware.admin.service import AdminService
from firmware.admin.wifi import PARTING, Wifi
from firmware.doctor.bug_report import write_report
from firmware.errors import FormError, NotAuthorised, UserError
from firmware.messages import REPORT_FILE, OwnerRequest, text_in
from firmware.mqtt.join_code import join_code, read_code
from firmware.network import reachable_host
from firmware.runtime.scenes import SceneReporter
from firmware.table.events import MotionSeen
from hardware.settings import Settings

Form = Mapping[str, Any]


def _fault_in_code(code: str) -> str | None:
    try:
        read_code(code)
    except FormError as refusal:
        return str(refusal)
    return None


class OwnerApi:
    def __init__(
        self,
        data: Path,
        admin: AdminService,
        scenes: SceneReporter,
        restart_sidecar: Callable[[Settings], None],
    ) -> None:
        self._data, self._admin, self._scenes, self._restart_sidecar = data, admin, scenes, restart_sidecar
        self._settings = admin.configuration
        self._actions: dict[str, Callable[[Form], Any]] = {
            "check": lambda _: None,
            "state": self._state,
            "health": self._health,
            "picture": self._picture,
            "report": self._report,
            "settings": self._settings.change,
            "reload": self._reload,
            "logos": self._logos,
            "forget-logos": self._forget_logos,
            "devices": lambda form: devices.answer(data, self._settings.settings, form),
            "venue": self._change_venue,
            "clock": self._set_clock,
            "networks": self._networks,
            "join": self._join,
            "hotspot": self._hotspot,
        }

    def answer(self, request: OwnerRequest) -> Any:
        """Raises `UserError`."""
        try:
            return self._answer(request.action, request.token, request.form)
        finally:
            self._admin.post_status()

    def _answer(self, action: str, token: str, form: Form) -> Any:
        auth = self._admin.auth
        if action == "enter":
            return {"token": auth.enter(text_in(form, "key"))}
        if action == "admit":
            auth.admit(token, text_in(form, "pin"))
        admitted = auth.is_admitted(token)
        if action in ("admit", "door"):
            return {"admitted": admitted, "has_pin": bool(self._admin.pin.digits)}
        if not admitted:
            raise NotAuthorised("Give the PIN first.")
        if action == "pin":
            auth.change_pin(token, text_in(form, "old"), text_in(form, "pin"))
        elif action == "renew":
            auth.renew(token)
        elif action == "leave":
            auth.leave(token)
        elif action in self._actions:
            return self._actions[action](form) or {}
        else:
            raise FormError("The owner's page cannot do that.")
        return {}

    def _state(self, _: Form) -> Form:
        admin, settings = self._admin, self._settings.settings
        wifi, clock = admin.wifi and admin.wifi.state, admin.system_clock
        venue, host = settings.venue, reachable_host(settings.scoreboard.host)
        return {
            "sections": self._settings.described(),
            "wifi": wifi
            and wifi.radio
            and {**vars(wifi), "hotspot": wifi.hotspot and wifi.hotspot._asdict()},
            "clock": {
                "shows": time.strftime("%A %d %B %Y, %H:%M %Z"),
                "settable": clock is not None,
                "trusted": clock is None or clock.trusted,
            },
            "venue": {
                "role": "host" if venue.host else "guest" if venue.join else None,
                "code": venue.host and join_code(settings, self._data, host),
                "fault": _fault_in_code(venue.join) if venue.join and not venue.host else None,
                "board": venue.host and host and f"http://{host}:{venue.port}/",
            },
        }

    def _health(self, _: Form) -> Form:
        found = health.findings(self._data, self._admin.warnings, self._scenes)
        return {"findings": [{**vars(each), "detail": self._pathless(each.detail)} for each in found]}

    def _pathless(self, text: str) -> str:
        """The data folder's path is no use on a phone."""
        folder = re.escape(str(self._data))
        return re.sub(f" for {folder}$|{folder}/", "", text)

    def _picture(self, _: Form) -> bytes:
        self._admin.post(MotionSeen())  # which turns the light on
        return health.camera_picture(self._scenes)

    def _report(self, form: Form) -> None:
        found = health.findings(self._data, self._admin.warnings, self._scenes)
        write_report(self._data, self._data / REPORT_FILE, found, uncut=form.get("uncut") is True)

    def _reload(self, _: Form) -> Form:
        self._admin.review_night()
        try:
            self._settings.reload()
        except UserError as error:
            return {"note": f"Its settings are not used: {error}"}
        return {"note": ""}

    def _logos(self, _: Form) -> Form:
        try:
            return {"logos": logos.taught(self._data)}
        except UserError as error:  # the page still offers to forget them
            return {"error": f"{self._pathless(str(error))}."}

    def _forget_logos(self, form: Form) -> Form:
        if form.get("all") is True:
            logos.forget_all(self._data)
        else:
            logos.forget(self._data, text_in(form, "id"))
        return self._logos(form)

    def _change_venue(self, form: Form) -> None:
        """To host, to join with a code, or with neither to stand alone. Each hosting has a new code."""
        host, code = form.get("host") is True, text_in(form, "code").strip()
        if "code" in form and not code:
            raise FormError("Type the code that the other tray shows.", "venue.join")
        password = secrets.token_urlsafe(16) * host
        self._settings.change({"venue.host": host, "venue.password": password, "venue.join": code})

    def _set_clock(self, form: Form) -> None:
        now = form.get("now")
        if self._admin.system_clock is None:
            raise FormError("This computer keeps its own time.")
        if not isinstance(now, int | float):
            raise FormError("The time must be a number.")
        self._admin.system_clock.set(now, known_zone(text_in(form, "zone"), form.get("offsets"), now))
        time.tzset()
        self._admin.review_night()
        self._restart_sidecar(self._settings.settings)  # a process learns its time zone as it starts

    def _wifi(self) -> Wifi:
        if self._admin.wifi is None:
            raise FormError("This computer looks after its own Wi-Fi.")
        return self._admin.wifi

    def _networks(self, _: Form) -> Form:
        wifi = self._wifi()
        wifi.poll()
        return {"networks": [each.name for each in wifi.networks()]}

    def _join(self, form: Form) -> None:
        self._wifi().join(text_in(form, "name"), text_in(form, "password"))

    def _hotspot(self, form: Form) -> None:
        self._wifi().switch_hotspot(form.get("on") is True, PARTING)
