"""The training loop, with checkpoints and a log of scores."""

import itertools
import shutil
import statistics
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader, IterableDataset
from tqdm import tqdm

from vision.training.dataset import Dataset, Example
from vision.training.optimiser import Optimiser

_PEAK_RATE = 2e-3
_WARM_UP = 100
_SAVE_EVERY = 1000
_LATER = 0.75  # its share of an average


@dataclass(frozen=True)
class Task:
    """What some networks are trained on side by side."""

    networks: Mapping[str, nn.Module]
    loss_of: Callable[[Tensor, Tensor, Tensor], Tensor]
    dataset: Dataset

    @torch.no_grad()
    def score(self, network: nn.Module) -> float:
        network.eval()
        batches = map(_tensors, self.dataset.held_out)
        losses = [self.loss_of(network(inputs), *rest) for inputs, *rest in batches]
        network.train()
        return float(sum(losses) / len(losses))


class _Feed(IterableDataset[tuple[Tensor, Tensor, Tensor]]):
    """For a loader, which cuts the next batches in another process while the network learns."""

    def __init__(self, batches: Iterator[Example]) -> None:
        self._batches = batches

    def __iter__(self) -> Iterator[tuple[Tensor, Tensor, Tensor]]:
        return map(_tensors, self._batches)


class _Trainee:
    """One network, with its checkpoint."""

    def __init__(self, name: str, task: Task, work: Path) -> None:
        self.name, self.steps = name, 0
        self._task, self._network, self._checkpoint = task, task.networks[name], work / f"{name}.pt"
        if self._checkpoint.exists():
            saved = torch.load(self._checkpoint)
            self._network.load_state_dict(saved["network"])
            self.steps = saved["step"]
        self._network.to(memory_format=torch.channels_last)
        self._optimiser, self._compiled = Optimiser(self._network), torch.compile(self._network)
        self._losses: list[float] = []

    def learn(self, inputs: Tensor, target: Tensor, weight: Tensor, rate: float) -> None:
        # Half precision doubles the speed on processors that have it, and ruins it on the rest.
        with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
            output = self._compiled(inputs.contiguous(memory_format=torch.channels_last))
        loss = self._task.loss_of(output.float(), target, weight)
        self._network.zero_grad()
        loss.backward()
        self._optimiser.step(rate)
        self._losses.append(loss.item())

    def save(self, step: int) -> str:
        """Returns a line for the log."""
        torch.save(
            {"network": self._network.state_dict(), "step": step}, self._checkpoint.with_suffix(".part")
        )
        self._checkpoint.with_suffix(".part").replace(self._checkpoint)
        mean, self._losses = statistics.mean(self._losses), []
        held_out = self._task.score(self._network)
        return f"{self.name}: step {step}, loss {mean:.4f}, held-out loss {held_out:.4f}"


def fit(task: Task, steps: int, work: Path, log: Callable[[str], None]) -> None:
    """Train until `steps` in all have been taken. A finished run goes on if it is given more steps."""
    trainees = [_Trainee(name, task, work) for name in task.networks]
    names, done = " and ".join(task.networks), min(trainee.steps for trainee in trainees)
    if done >= steps:
        return
    log(f"{names}: from step {done} to {steps}")
    feed = _Feed(itertools.islice(task.dataset.from_step(done), steps - done))
    remaining = DataLoader(feed, None, num_workers=1, prefetch_factor=32, multiprocessing_context="fork")
    for step, (inputs, target, weight) in enumerate(
        tqdm(remaining, names, steps, initial=done, disable=None), done + 1
    ):
        for trainee in trainees:
            trainee.learn(
                inputs, target, weight, _PEAK_RATE * min((step - done) / _WARM_UP, 1 - step / steps + 0.005)
            )
            if step % _SAVE_EVERY == 0 or step == steps:
                log(trainee.save(step))
    for name in task.networks:
        shutil.copy(work / f"{name}.pt", work / f"{name}-{steps}.pt")


def average(task: Task, earlier: int, later: int, work: Path) -> None:
    """Weight averaging of two finished runs, which wins back some of what fine-tuning forgets."""
    for name, network in task.networks.items():
        first, last = (torch.load(work / f"{name}-{steps}.pt")["network"] for steps in (earlier, later))
        network.load_state_dict({key: (1 - _LATER) * first[key] + _LATER * last[key] for key in first})


def _tensors(batch: Example) -> tuple[Tensor, Tensor, Tensor]:
    inputs, target, weight = map(torch.from_numpy, batch)
    return inputs, target, weight
