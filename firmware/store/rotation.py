"""The numbered backups that a tray keeps in its own data folder."""

import re
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Series:
    """They are ordered by number, since a Pi's clock cannot be trusted to."""

    folder: str
    prefix: str

    def newest_first(self, data: Path) -> list[Path]:
        return [path for _, path in sorted(self._numbered(data).items(), reverse=True)]

    def next_file(self, data: Path) -> Path:
        (data / self.folder).mkdir(parents=True, exist_ok=True)
        return data / self.folder / f"{self.prefix}-{max(self._numbered(data), default=0) + 1}.zip"

    def _numbered(self, data: Path) -> dict[int, Path]:
        files = (data / self.folder).glob("*.zip")
        pattern = re.compile(rf"{self.prefix}-([0-9]+)")
        return {int(match[1]): path for path in files if (match := pattern.fullmatch(path.stem))}


DAILY = Series("backups", "daily")
BEFORE_RESTORE = Series("replaced", "before-restore")
