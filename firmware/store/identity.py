"""What tells this tray from every other, through restarts, renamings and changes of network."""

import contextlib
import json
import re
import socket
import uuid
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from pathlib import Path

from firmware.store.files import write_atomic

FILE_NAME = "identity.json"
VERSION = 1


@dataclass(frozen=True)
class Identity:
    id: str  # 32 hexadecimal digits
    tag: str  # 4 of them, which end the topic of a table that has no name
    ceded: str = ""  # the topic level that its name would give it, if another tray turned out to have that


def stored_identity(data: Path) -> Identity | None:
    with contextlib.suppress(OSError, ValueError, TypeError, KeyError):
        stored = json.loads((data / FILE_NAME).read_bytes())
        identity = Identity(stored["id"], stored["tag"], str(stored["ceded"]))
        if re.fullmatch("[0-9a-f]{32} [0-9a-f]{4}", f"{identity.id} {identity.tag}"):
            return identity
    return None


def load_identity(data: Path) -> Identity:
    """Makes and stores one if there is none. Never raises."""
    if stored := stored_identity(data):
        return stored
    # Version 0.1.0 worked this tag out at every start, so its topic stays the same.
    identity = Identity(uuid.uuid4().hex, sha256(str(uuid.getnode()).encode()).hexdigest()[:4])
    if save_identity(data, identity):
        return identity
    # One that cannot be stored must at least be the same next time.
    place = ascii((socket.gethostname(), uuid.getnode(), str(data.absolute())))
    return replace(identity, id=uuid.uuid5(uuid.NAMESPACE_URL, place).hex)


def save_identity(data: Path, identity: Identity) -> bool:
    """Says whether the disk took it."""
    try:
        data.mkdir(parents=True, exist_ok=True)
        write_atomic(data / FILE_NAME, json.dumps({"version": VERSION, **asdict(identity)}).encode())
    except OSError:
        return False
    return True
