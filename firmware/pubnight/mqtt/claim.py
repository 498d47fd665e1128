"""Which topic is this tray's: the one that its name gives, unless another tray turns out to have that."""

import contextlib
import logging
import uuid
from dataclasses import replace
from pathlib import Path
from typing import Any

from firmware.pubnight.mqtt.topics import table_level
from firmware.pubnight.report import id_field, number_field
from firmware.store.database import StoreError
from firmware.store.identity import Identity, load_identity, save_identity
from firmware.store.reading import open_games

log = logging.getLogger(__name__)


class TopicClaim:
    """Without a data folder it is a new tray, and remembers nothing."""

    def __init__(self, table_setting: str, data: Path | None) -> None:
        self._data = data
        self._run = uuid.uuid4().hex  # a copied card has the same id
        self._identity = load_identity(data) if data else Identity(self._run, "")
        self._named = table_level(table_setting, self._identity.tag)
        self._games = 0
        if data:
            with contextlib.suppress(StoreError), open_games(data) as store:
                self._games = len(store)

    @property
    def tray(self) -> str:
        return self._identity.id

    @property
    def level(self) -> str:
        return f"{self._named}-{self.tray[:6]}" if self._identity.ceded == self._named else self._named

    @property
    def mark(self) -> dict[str, Any]:
        """Goes into each state, for another tray on the same topic to judge by."""
        return {"tray": self.tray, "claim": {"games": self._games, "run": self._run}}

    def is_own(self, state: dict[str, Any]) -> bool:
        return bool(state.get("claim") == self.mark["claim"])

    def yields_to(self, state: dict[str, Any]) -> bool:
        """The tray with more history keeps the topic, as does one too old to move. Raises `Malformed`."""
        if "claim" not in state:
            return True
        theirs = number_field(state["claim"], "games"), id_field(state["claim"], "run")
        return theirs > (self._games, self._run)

    def cede(self, state: dict[str, Any]) -> None:
        taken = self.level
        needs_new_id = state.get("tray") == self.tray or taken != self._named
        new_id = uuid.uuid4().hex if needs_new_id else self.tray
        self._identity = replace(self._identity, id=new_id, ceded=self._named)
        if self._data:
            save_identity(self._data, self._identity)
        log.warning(
            "Another table has this one's MQTT topic, so this one's now ends in -%s. "
            "Give each table a name of its own, in letters or digits.",
            self.tray[:6],
        )
