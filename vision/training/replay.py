"""Rendering is far slower than learning, so each example is kept and shown many times."""

from collections.abc import Sequence

import torch
from torch import Tensor


class ReplayBuffer:
    """Holds as many of the latest examples as fit in `memory` bytes."""

    def __init__(self, memory: float, device: torch.device) -> None:
        self._memory, self._device = memory, device
        self._columns: list[Tensor] = []
        self._added = 0

    def add(self, examples: Sequence[Tensor]) -> None:
        if not self._columns:
            rows = int(self._memory / sum(column[0].nbytes for column in examples))
            self._columns = [one.new_empty((rows, *one.shape[1:]), device=self._device) for one in examples]
        count = len(examples[0])
        places = torch.arange(self._added, self._added + count, device=self._device) % len(self._columns[0])
        for column, new in zip(self._columns, examples, strict=True):
            column[places] = new.to(self._device)
        self._added += count

    def sample(self, count: int) -> list[Tensor]:
        chosen = torch.randint(min(self._added, len(self._columns[0])), (count,), device=self._device)
        return [column.index_select(0, chosen) for column in self._columns]
