"""The training loop, with checkpoints and a log of scores. It runs on a GPU if there is one."""

import copy
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader
from tqdm import tqdm

from vision.training.augment import Batch
from vision.training.dataset import HELD_OUT, Cutter, Dataset
from vision.training.optimiser import Optimiser
from vision.training.replay import ReplayBuffer
from vision.training.shards import Shards
from vision.training.weights import export

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
# Half precision doubles the speed on processors that have it, and ruins it on the rest.
_HAS_BFLOAT16 = DEVICE.type == "cuda" or torch.cpu._is_avx512_bf16_supported()
_PEAK_RATE = 4e-3
_WARM_UP = 0.01  # of a run
_FROZEN = 0.9  # of a run, after which batch statistics are fixed, as they will be in use
_SAVES = 16


@dataclass(frozen=True)
class Task:
    """What some networks are trained on side by side."""

    networks: Mapping[str, nn.Module]
    cut: Cutter
    augment: Callable[[Tensor, Tensor, Tensor], Batch]
    loss_of: Callable[[Tensor, Tensor, Tensor], Tensor]
    batch_size: int
    memory: float  # bytes of examples that are kept


@dataclass(frozen=True)
class Run:
    shards: Shards[Any]
    count: int  # of shards
    steps: int  # after each of them
    workers: int
    work: Path
    log: Callable[[str], None]


class _Trainee:
    """One network, with its checkpoint."""

    def __init__(self, name: str, task: Task, work: Path) -> None:
        self.name, self.shards_done = name, 0
        self._loss_of, self._network, self._checkpoint = (
            task.loss_of,
            task.networks[name],
            work / f"{name}.pt",
        )
        if self._checkpoint.exists():
            saved = torch.load(self._checkpoint, "cpu")
            self._network.load_state_dict(saved["network"])
            self.shards_done = saved["shards"]
        self._network.to(DEVICE, memory_format=torch.channels_last)
        self._optimiser = Optimiser(self._network)

    def learn(self, batch: Batch, progress: float) -> None:
        self._network.train(progress < _FROZEN)
        self._network.zero_grad()
        self._loss(batch).backward()
        self._optimiser.step(_PEAK_RATE * min(progress / _WARM_UP, 1.005 - progress))

    @torch.no_grad()
    def score(self, batches: Sequence[Batch]) -> float:
        self._network.eval()
        return float(sum(map(self._loss, batches)) / len(batches))

    def save(self, shards_done: int, example: Tensor) -> None:
        part = self._checkpoint.with_suffix(".part")
        export(copy.deepcopy(self._network).cpu(), example.cpu().contiguous(), part)
        part.replace(self._checkpoint.with_suffix(".onnx"))
        torch.save({"network": self._network.state_dict(), "shards": shards_done}, part)
        part.replace(self._checkpoint)

    def _loss(self, batch: Batch) -> Tensor:
        inputs, target, weight = batch
        with torch.autocast(DEVICE.type, torch.bfloat16, _HAS_BFLOAT16):
            output = self._network(inputs.contiguous(memory_format=torch.channels_last))
        return self._loss_of(output.float(), target, weight)


class _Course:
    """A task under way."""

    def __init__(self, task: Task, work: Path) -> None:
        self.trainees = [_Trainee(name, task, work) for name in task.networks]
        self.buffer, self.held_out = ReplayBuffer(task.memory, DEVICE), list[Batch]()
        self._task = task

    def hold_out(self, examples: Sequence[Tensor]) -> None:
        """In batches of the usual size, as each other size costs a compilation."""
        for chosen in torch.randint(len(examples[0]), (3, self._task.batch_size)):
            self.held_out.append(self._task.augment(*(one[chosen].to(DEVICE) for one in examples)))

    def learn(self, progress: float) -> None:
        batch = self._task.augment(*self.buffer.sample(self._task.batch_size))
        for trainee in self.trainees:
            trainee.learn(batch, progress)


def fit(tasks: Sequence[Task], run: Run) -> None:
    """Other processes render and cut the next shards meanwhile. Leaves the networks in `run.work`."""
    torch.backends.cudnn.benchmark = True
    courses = [_Course(task, run.work) for task in tasks]
    done = min(trainee.shards_done for course in courses for trainee in course.trainees)
    if done >= run.count:
        return
    dataset: Any = Dataset(run.shards, [task.cut for task in tasks], run.count)
    loader = DataLoader(
        dataset, None, num_workers=run.workers, prefetch_factor=3, multiprocessing_context="fork"
    )
    for number, shard in enumerate(tqdm(loader, run.shards.folder.name, unit="shard", disable=None), 1):
        for course, examples in zip(courses, shard, strict=True):
            (course.hold_out if number <= HELD_OUT else course.buffer.add)(examples)
        if number <= max(done, HELD_OUT):
            continue
        for step in range(run.steps):
            for course in courses:
                course.learn((number - 1 - HELD_OUT + step / run.steps) / (run.count - HELD_OUT))
        if number * _SAVES // run.count > (number - 1) * _SAVES // run.count:
            _save(courses, number, run)


def _save(courses: Sequence[_Course], number: int, run: Run) -> None:
    for course in courses:
        for trainee in course.trainees:
            run.log(f"{trainee.name}: shard {number}, held-out loss {trainee.score(course.held_out):.4f}")
            trainee.save(number, course.held_out[0][0][:1])
