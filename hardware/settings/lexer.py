"""Splits settings text into assignments, each with its line.

tomllib reads every line that is proper TOML. It knows no line numbers for values, and refuses what people
often type (`True`, a word without quotes, curly quotes), so it is given one line at a time.
"""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass

_HEADING = re.compile(r"\[\s*([^\[\]]+?)\s*\]\s*(?:[#;].*)?")
_ASSIGNMENT = re.compile(r"(\w[\w.\s-]*)[=:](.*)")
_QUOTED = re.compile(r"""["“”„](.*?)["“”]\s*(?:#.*)?|['‘’](.*?)['‘’]\s*(?:#.*)?""")
_COMMENT = re.compile(r"(?:^|\s)[#;].*")
_COMMENT_AFTER_WORDS = re.compile(r"\s(?:;|#(?:\s+\D|\s*$)).*")  # so not the # of "Table #3"
LONGEST_LINE = 1000


class SettingsError(ValueError):
    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"line {line}: {reason}")
        self.line, self.reason = line, reason


@dataclass(frozen=True)
class SettingLine:
    """A `[heading]`, whose value is None, or an assignment under one."""

    line: int
    path: tuple[str, ...]
    value: object = None
    quoted: bool = False


def read_entries(text: str) -> Iterator[SettingLine]:
    heading: tuple[str, ...] = ()
    for number, raw in enumerate(re.split(r"\r\n|\r|\n", text), start=1):
        if len(raw) > LONGEST_LINE:
            raise SettingsError(number, f"is longer than {LONGEST_LINE} characters; is this a settings file?")
        for entry in read_line(number, heading, raw):
            heading = entry.path if entry.value is None else heading
            yield entry


def read_line(number: int, heading: tuple[str, ...], raw: str) -> list[SettingLine]:
    line = raw.lstrip("\ufeff").strip()
    if not line or line.startswith(("#", ";", "```")):  # the last is pasted along with an example
        return []
    if match := _HEADING.fullmatch(line):
        return [SettingLine(number, _names(match[1].strip("\"'")))]
    try:
        return list(_flatten(number, heading, tomllib.loads(line)))
    except (tomllib.TOMLDecodeError, RecursionError):
        return [_read_loosely(number, heading, line)]


def _names(dotted: str) -> tuple[str, ...]:
    return tuple(re.sub(r"[\s-]+", "_", name.strip().lower()) for name in dotted.split("."))


def _flatten(number: int, path: tuple[str, ...], table: dict[str, object]) -> Iterator[SettingLine]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(number, path + _names(key), value)
        else:
            yield SettingLine(number, path + _names(key), value, quoted=isinstance(value, str))


def _read_loosely(number: int, heading: tuple[str, ...], line: str) -> SettingLine:
    match = _ASSIGNMENT.fullmatch(line)
    if not match:
        raise SettingsError(number, "expected a [section] or `name = value`; start a comment with #")
    path, value = heading + _names(match[1]), match[2].strip()
    if quoted := _QUOTED.fullmatch(value):
        return SettingLine(number, path, quoted[1] or quoted[2] or "", quoted=True)
    if value.startswith(tuple("\"“”„'‘’")):
        raise SettingsError(number, f"the value of {path[-1]} must end with its closing quote")
    if bare := _COMMENT.sub("", value).strip():
        in_words = path == ("table", "name")
        return SettingLine(number, path, _COMMENT_AFTER_WORDS.sub("", value).strip() if in_words else bare)
    raise SettingsError(number, f"{path[-1]} has no value; give it one, or take the line out")
