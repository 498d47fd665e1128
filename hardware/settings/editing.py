"""Writes the starter settings file, and changes values in one, leaving the rest as its owner wrote it."""

import contextlib
import json
import re
from collections.abc import Mapping
from dataclasses import fields

from hardware.settings.lexer import SettingLine, SettingsError, read_entries, read_line
from hardware.settings.schema import VERSION, Settings, typed_name

Key = tuple[str, ...]  # a section, and a setting's name as it is typed


def edited(text: str, changes: Mapping[Key, object]) -> str:
    """`text` has plain line ends, and each of its lines can be read."""
    for key, value in changes.items():
        lines = text.removesuffix("\n").split("\n")
        entries = list(read_entries(text))
        if entry := next((entry for entry in entries if entry.path == key), None):
            _change(lines, entries, entry, value)
        else:
            _add(lines, entries, key, value)
        text = "\n".join(lines) + "\n"
    return text


def _assignment(path: Key, value: object) -> str:
    return f"{'.'.join(path)} = {json.dumps(value, ensure_ascii=False)}".replace("\x7f", r"\u007f")


def _heading(entries: list[SettingLine], line: int) -> Key:
    return next((each.path for each in reversed(entries) if each.value is None and each.line < line), ())


def _change(lines: list[str], entries: list[SettingLine], entry: SettingLine, value: object) -> None:
    """An inline table becomes a line for each of its settings."""
    old, heading = lines[entry.line - 1], _heading(entries, entry.line)
    first, *rest = (
        _assignment(each.path[len(heading) :], value if each is entry else each.value)
        for each in entries
        if each.line == entry.line
    )
    lines[entry.line - 1 : entry.line] = [_with_comment(first, old, heading), *rest]


def _add(lines: list[str], entries: list[SettingLine], key: Key, value: object) -> None:
    section, new = key[:1], _assignment(key[1:], value)
    for at, line in enumerate(lines):
        # The starter file's own line for it, with the default commented out.
        if (
            re.match(rf"# {key[1]} = (\"\w[^\"]*\"|\"\"|\w+) *# ", line)
            and _heading(entries, at + 1) == section
        ):
            lines[at] = _with_comment(new, f"  {line[2:]}", section)
            return
    own = [each.line for each in entries if section in (each.path, _heading(entries, each.line + 1))]
    if own:
        lines.insert(own[-1], new)
    else:
        lines += ["", f"[{section[0]}]", new]


def _with_comment(new: str, old: str, heading: Key) -> str:
    """The old line's comment starts at the first # or ; that can go with no change to its meaning."""
    meaning = read_line(0, heading, old)
    for mark in re.finditer("[#;]", old):
        with contextlib.suppress(SettingsError):
            if read_line(0, heading, old[: mark.start()]) == meaning:
                return f"{new + '  ':<{mark.start()}}#{old[mark.end() :]}"
    return new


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
