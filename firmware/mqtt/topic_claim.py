"""Which topic is this tray's: the one that its name gives, unless another tray turns out to have that."""

import contextlib
import logging
import uuid
from dataclasses import replace
from pathlib import Path

from firmware.mqtt.protocol import Claim, StateMessage, table_level
from firmware.store.database import StoreError
from firmware.store.identity import load_identity, save_identity
from firmware.store.repair import open_games

log = logging.getLogger(__name__)


class TopicClaim:
    def __init__(self, table_setting: str, data: Path) -> None:
        self._data, self._identity = data, load_identity(data)
        self._named = table_level(table_setting, self._identity.tag)
        self.own = Claim(0, uuid.uuid4().hex)  # of this run, as a copied card has the same identity
        with contextlib.suppress(StoreError), open_games(data) as store:
            self.own.games = len(store)

    @property
    def tray(self) -> str:
        return self._identity.id

    @property
    def level(self) -> str:
        return f"{self._named}-{self.tray[:6]}" if self._identity.ceded == self._named else self._named

    def yields_to(self, state: StateMessage) -> bool:
        """The tray with more history keeps the topic, as does one too old to move."""
        return state.claim is None or state.claim > self.own

    def cede(self, state: StateMessage) -> None:
        taken = self.level
        needs_new_id = state.tray == self.tray or taken != self._named
        new_id = uuid.uuid4().hex if needs_new_id else self.tray
        self._identity = replace(self._identity, id=new_id, ceded=self._named)
        save_identity(self._data, self._identity)
        log.warning(
            "Another table has this one's MQTT topic, so this one's now ends in -%s. "
            "Give each table a name of its own, in letters or digits.",
            self.tray[:6],
        )
