"""The settings in use, and changes to them: checked, then written, then applied."""

import re
import threading
from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from firmware.admin.settings_checks import try_settings
from firmware.errors import Refusal, UserError
from firmware.setup.settings import SETTINGS_FILE, load_settings, settings_text
from firmware.store.files import write_whole
from hardware.addresses import HIDDEN
from hardware.camera import shown_source
from hardware.settings import Settings, SettingsError, parse_settings, settings_template
from hardware.settings.editing import edited
from hardware.settings.parser import checked_value

WIRING = "pins"
LONGEST_TEXT = 300


class Configuration:
    """`apply` is called with the old settings and the new. May be used from several threads."""

    def __init__(self, data: Path, settings: Settings, apply: Callable[[Settings, Settings], None]) -> None:
        self.settings, self._data, self._apply = settings, data, apply
        self._lock = threading.RLock()

    def described(self) -> list[dict[str, Any]]:
        """For the page, with no password."""
        sections = ((each.name, getattr(self.settings, each.name)) for each in fields(Settings))
        return [
            {"name": name, "note": values.__doc__, "settings": list(_described(values))}
            for name, values in sections
            if name != WIRING
        ]

    def change(self, typed: Mapping[str, object]) -> None:
        """All or none. The keys are such as "table.name", and so is the field of a `Refusal`."""
        changes = {tuple(key.split(".")): _checked(key, value) for key, value in typed.items()}
        with self._lock:
            load_settings(self._data)  # a mistake that is there already is told with its line
            text = edited(settings_text(self._data) or settings_template(), changes)
            try:
                settings = parse_settings(text)
            except SettingsError as error:
                raise Refusal(f"That {error.reason}.") from error
            if "scoreboard.enabled" not in typed:
                settings = _with_scoreboard(settings, enabled=self.settings.scoreboard.enabled)
            try_settings(self.settings, settings, self._data)
            try:
                write_whole(self._data / SETTINGS_FILE, text.encode())
            except OSError as error:
                raise Refusal(f"The settings cannot be saved: {error.strerror}.") from error
            self._adopt(settings)

    def insist(self, **scoreboard: Any) -> None:
        """For the owner's menu. If the file cannot be changed, this holds until the next start."""
        with self._lock:
            try:
                self.change({f"scoreboard.{name}": value for name, value in scoreboard.items()})
            except UserError:
                self._adopt(_with_scoreboard(self.settings, **scoreboard))

    def reload(self) -> None:
        """After a restore. Until the next start, the page stays where the owner has it open."""
        with self._lock:
            loaded, board = load_settings(self._data), self.settings.scoreboard
            self._adopt(_with_scoreboard(loaded, enabled=board.enabled, host=board.host, port=board.port))

    def _adopt(self, settings: Settings) -> None:
        old, self.settings = self.settings, settings
        self._apply(old, settings)


def _with_scoreboard(settings: Settings, **changes: Any) -> Settings:
    return replace(settings, scoreboard=replace(settings.scoreboard, **changes))


def _described(values: Any) -> Iterator[dict[str, Any]]:
    for setting in fields(values):
        value, allowed = getattr(values, setting.name), setting.metadata["allowed"]
        if isinstance(value, str):
            value = (
                HIDDEN * bool(value) if setting.metadata["secret"] else _without_password(setting.name, value)
            )
        choices = [] if isinstance(allowed, range) else list(allowed)
        yield {"name": setting.name, "value": value, "note": setting.metadata["note"], "choices": choices}


def _without_password(name: str, value: str) -> str:
    """The dots show that there is more, which saving the field as it stands would lose."""
    if name not in ("source", "broker") or shown_source(value) == value.removesuffix("/"):
        return value
    return f"{shown_source(value)}/{HIDDEN}"


def _checked(key: str, value: object) -> object:
    section, _, name = key.partition(".")
    if section == WIRING:
        raise Refusal("The wiring is changed in the file only.", key)
    if isinstance(value, str):
        if len(value) > LONGEST_TEXT or re.search("[\0-\x1f\ud800-\udfff]", value):
            raise Refusal(f"{name} must be one line of at most {LONGEST_TEXT} characters.", key)
        if HIDDEN in value:
            raise Refusal(f"Type it again in full: {HIDDEN} stands for what is not shown.", key)
    try:
        return checked_value(section, name, value)
    except SettingsError as error:
        raise Refusal(f"{error.reason}.", key) from error
