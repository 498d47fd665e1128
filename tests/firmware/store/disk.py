"""Makes SQLite itself fail as it does on a bad disk. File permissions cannot, when the tests run as root."""

import sqlite3
from contextlib import suppress


class Disk:
    def __init__(self, monkeypatch):
        self._pragmas = []
        self._connections = []
        connect = sqlite3.connect

        def watched(*args, **kwargs):
            self._connections.append(connect(*args, **kwargs))
            self._apply(self._connections[-1])
            return self._connections[-1]

        monkeypatch.setattr(sqlite3, "connect", watched)

    def fill(self):
        """No file may grow by another page."""
        self._set("max_page_count=1")

    def make_read_only(self):
        self._set("query_only=ON")

    def repair(self):
        self._set("max_page_count=1000000", "query_only=OFF")

    def _set(self, *pragmas):
        self._pragmas = pragmas
        for connection in self._connections:
            with suppress(sqlite3.ProgrammingError):  # it has been closed
                self._apply(connection)

    def _apply(self, connection):
        for pragma in self._pragmas:
            connection.execute(f"PRAGMA {pragma}")
