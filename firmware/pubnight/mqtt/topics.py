"""The names of tables and of their topics, and the messages' common form."""

import hashlib
import json
import re
import socket
import unicodedata
import uuid
from typing import Any

from firmware.pubnight.report import LONGEST_TABLE_NAME, Malformed

LARGEST_MESSAGE = 1_000_000  # bytes

STATUS, STATE, GAME, WANTED, BACKLOG = "status", "state", "game", "wanted", "backlog"
THROW = "throw"
ONLINE, OFFLINE = b"online", b"offline"


def table_title(setting: str) -> str:
    return " ".join((setting.strip() or socket.gethostname()).split())[:LONGEST_TABLE_NAME]


def table_level(setting: str, stored_tag: str = "") -> str:
    """The table's level in a topic. No name can make it a wildcard or add a level."""
    level = re.sub(r"[\W_]+", "-", unicodedata.normalize("NFKC", table_title(setting)).casefold()).strip("-")
    if setting.strip() and level:
        return level
    # Every new Pi has the same host name, and a name of symbols alone leaves nothing.
    tag = hashlib.sha256((setting.strip() or str(uuid.getnode())).encode()).hexdigest()[:4]
    return f"{level or 'table'}-{tag if setting.strip() else stored_tag or tag}"


def encode(message: object) -> bytes:
    return json.dumps(message, ensure_ascii=False, separators=(",", ":")).encode()


def decode(payload: bytes) -> Any:
    if len(payload) > LARGEST_MESSAGE:
        raise Malformed(f"it is larger than {LARGEST_MESSAGE:,} bytes")
    try:
        return json.loads(payload)
    except (ValueError, RecursionError) as error:
        raise Malformed("it is not JSON") from error
