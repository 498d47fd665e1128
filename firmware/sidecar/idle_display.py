"""What the sidecar's threads have for the table's display between games."""

import threading
from collections.abc import Callable
from dataclasses import replace

from firmware.table.events import GameOffer, HouseRecords, TableDrawn
from firmware.table.view import RecordCard


class IdleDisplay:
    def __init__(self, send: Callable[[HouseRecords | TableDrawn], None]) -> None:
        self.offer: GameOffer | None = None
        self._send, self._lock = send, threading.Lock()
        self._records: HouseRecords | None = None
        self._league: tuple[RecordCard, ...] = ()

    def show_offer(self, offer: GameOffer | None) -> None:
        self.offer = offer
        self._send(TableDrawn(offer))

    def show_records(self, records: HouseRecords) -> None:
        with self._lock:
            self._records = records
            self._send_cards()

    def show_league(self, cards: tuple[RecordCard, ...]) -> None:
        with self._lock:
            if cards != self._league:
                self._league = cards
                self._send_cards()

    def _send_cards(self) -> None:
        if self._records:
            self._send(replace(self._records, records=self._league + self._records.records))
