import json
from dataclasses import fields

from hardware.settings.schema import VERSION, Settings, typed_name


def settings_template() -> str:
    """A starter file. Each default is commented out, so that a later release can improve it."""
    lines = [
        "# Settings of the dice tray. To change one, take away the # before it, then restart the tray.",
        f"version = {VERSION}",
    ]
    defaults = Settings()
    for section in fields(defaults):
        values = getattr(defaults, section.name)
        lines += ["", f"[{section.name}]  # {values.__doc__}"]
        for setting in fields(values):
            assignment = f"# {typed_name(setting.name)} = {json.dumps(setting.default)}"
            lines.append(f"{assignment:<32}# {setting.metadata['note']}")
    return "\n".join(lines) + "\n"
