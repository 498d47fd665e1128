"""The base of the table's immutable values."""

from dataclasses import dataclass, field
from typing import dataclass_transform


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Value:
    """Every subclass is a frozen dataclass, so it can be compared, and is changed only by `replace`."""

    def __init_subclass__(cls, **options: bool) -> None:
        dataclass(frozen=True, **options)(cls)
