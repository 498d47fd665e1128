"""What keeps the table easy to follow."""

import dataclasses
from pathlib import Path

from radon.complexity import cc_visit

from firmware import table
from firmware.table import flow  # noqa: F401 - it imports every command and page
from firmware.table.state import Page
from tests.firmware.table.mashing import kinds_of


def test_no_function_is_tangled():
    blocks = [
        block for path in Path(table.__file__).parent.rglob("*.py") for block in cc_visit(path.read_text())
    ]
    assert len(blocks) > 100
    assert [block.name for block in blocks if block.complexity > 15] == []


def test_pages_are_values_that_can_be_compared():
    kinds = [kind for kind in kinds_of(Page) if not kind.__abstractmethods__]
    assert len(kinds) > 30
    for kind in kinds:
        assert vars(kind)["__dataclass_params__"].frozen, kind
        assert not any("Callable" in str(field.type) for field in dataclasses.fields(kind)), kind
