"""The training loop, with checkpoints and a log of scores."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader, IterableDataset
from tqdm import tqdm

from vision.training.batches import Example
from vision.training.optimiser import Optimiser
from vision.training.weights import adopt

_PEAK_RATE = 2e-3
_GENTLER = 0.45  # share of that rate for weights that have been trained before
_WARM_UP = 100
_SAVE_EVERY = 500


@dataclass(frozen=True)
class Course:
    """What one network is taught, and the batches, never taught, that it is scored on."""

    network: nn.Module
    loss_of: Callable[[Tensor, Tensor, Tensor], Tensor]
    batches: Iterator[Example]
    held_out: Sequence[Example]

    @torch.no_grad()
    def score(self) -> float:
        self.network.eval()
        losses = [self.loss_of(self.network(inputs), *rest) for inputs, *rest in map(_tensors, self.held_out)]
        self.network.train()
        return float(sum(losses) / len(losses))


class _Lessons(IterableDataset[tuple[Tensor, Tensor, Tensor]]):
    """For a loader, which cuts the next batches in another process while the network learns."""

    def __init__(self, batches: Iterator[Example]) -> None:
        self._batches = batches

    def __iter__(self) -> Iterator[tuple[Tensor, Tensor, Tensor]]:
        return map(_tensors, self._batches)


def fit(course: Course, steps: int, checkpoint: Path, log: Callable[[str], None], start: Path | None) -> None:
    """Train until `steps` in all have been taken. A finished run goes on if it is given more steps.

    With no checkpoint yet, the weights are those of the ONNX file `start`, or else random.
    """
    network, done = course.network, 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        done = saved["step"]
    elif start:
        adopt(network, start, torch.cat([_tensors(batch)[0] for batch in course.held_out[:4]]))
    if done >= steps:
        return
    network.to(memory_format=torch.channels_last)
    log(f"{checkpoint.stem}: from step {done} to {steps}, held-out loss {course.score():.4f}")
    optimiser, compiled = Optimiser(network), torch.compile(network)
    peak = _PEAK_RATE * (_GENTLER if start else 1)
    # Half precision doubles the speed on processors that have it, and ruins it on the rest.
    half_precision = torch.cpu._is_avx512_bf16_supported()

    lessons, losses = _Lessons(itertools.islice(course.batches, steps - done)), []
    remaining = DataLoader(lessons, None, num_workers=1, prefetch_factor=32, multiprocessing_context="fork")
    for step, (inputs, target, weight) in enumerate(
        tqdm(remaining, checkpoint.stem, steps, initial=done, disable=None), done + 1
    ):
        with torch.autocast("cpu", enabled=half_precision):
            output = compiled(inputs)
        loss = course.loss_of(output.float(), target, weight)
        network.zero_grad()
        loss.backward()
        optimiser.step(peak * min((step - done) / _WARM_UP, 1 - step / steps + 0.005))
        losses.append(loss.item())
        if step % _SAVE_EVERY == 0 or step == steps:
            mean, losses = sum(losses) / len(losses), []
            log(f"{checkpoint.stem}: step {step}, loss {mean:.4f}, held-out loss {course.score():.4f}")
            torch.save({"network": network.state_dict(), "step": step}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)


def _tensors(batch: Example) -> tuple[Tensor, Tensor, Tensor]:
    inputs, target, weight = map(torch.from_numpy, batch)
    return inputs.permute(0, 3, 1, 2), target, weight
