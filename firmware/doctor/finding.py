"""The result of one check."""

from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import Protocol


class Verdict(StrEnum):
    OK = "ok"
    WARN = "warn"  # works, but could be better
    FAIL = "FAIL"
    SKIP = "skip"  # not tried


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    part: str
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.verdict:<5} {self.part:<16} {self.detail}".rstrip()


ok, warning, failure, skipped = (partial(Finding, verdict) for verdict in Verdict)


class Operator(Protocol):
    """The person at the tray, who sees and hears what the Pi cannot."""

    def tell(self, request: str) -> None: ...
    def confirms(self, question: str) -> bool: ...
