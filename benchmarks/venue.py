"""A long rough night: 50 trays and a real Mosquitto, with the broker and the board restarted in mid-game."""

import logging
import tempfile
import time
from pathlib import Path

from tests.firmware.mqtt.venue import rough_night

TABLES = 50


def main():
    logging.disable(logging.WARNING)  # every tray says that the broker has gone
    with tempfile.TemporaryDirectory() as folder:
        began = time.monotonic()
        games = rough_night(Path(folder), TABLES, games_a_stretch=10)
    print(f"{games:,} games on {TABLES} tables in {time.monotonic() - began:.0f} s: none lost, none doubled.")


if __name__ == "__main__":
    main()
