"""Writes the installer's choices into the settings, and prints which build they then name.

Its arguments are the data folder, the build and the camera. An empty one changes nothing.
"""

import sys
from pathlib import Path

from firmware.errors import UserError
from firmware.store.files import write_atomic
from firmware.store.settings_file import SETTINGS_FILE, load_settings, settings_text
from hardware.settings.editing import Key, edited


def configure(data: Path, build: str, camera: str) -> str:
    try:
        settings = load_settings(data)
    except UserError as error:
        if build or camera:
            sys.exit(str(error))
        return ""  # an upgrade goes on, and leaves the build as it is
    changes: dict[Key, object] = {}
    # Only what differs, as an older release refuses a setting that it does not know.
    if build not in ("", settings.console.kind):
        changes["console", "kind"] = build
    if camera not in ("", settings.camera.source):
        changes["camera", "source"] = camera
    if changes:
        write_atomic(data / SETTINGS_FILE, edited(settings_text(data), changes).encode())
    return build or settings.console.kind


if __name__ == "__main__":
    print(configure(Path(sys.argv[1]), *sys.argv[2:]))
