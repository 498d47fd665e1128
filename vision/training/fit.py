"""The training loop, with checkpoints, and the export to ONNX."""

import itertools
from collections.abc import Callable, Iterator
from pathlib import Path

import torch
from torch import Tensor, nn
from tqdm import tqdm

from vision.training.batches import Example

_PEAK_RATE = 2e-3
_WARM_UP = 150
_SAVE_EVERY = 1000


def fit(
    network: nn.Module,
    loss_of: Callable[[Tensor, Tensor, Tensor], Tensor],
    batches: Iterator[Example],
    steps: int,
    checkpoint: Path,
) -> None:
    """Train until `steps` in all have been taken. A finished run goes on if it is given more steps."""
    network.to(memory_format=torch.channels_last)
    start = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        start = saved["step"]
    optimiser, compiled = _Optimiser(network), torch.compile(network)
    # Half precision doubles the speed on processors that have it, and ruins it on the rest.
    half_precision = torch.cpu._is_avx512_bf16_supported()

    total, remaining = 0.0, itertools.islice(batches, max(steps - start, 0))
    progress = tqdm(remaining, checkpoint.stem, steps, initial=start, disable=None)
    for step, batch in enumerate(progress, start + 1):
        inputs, target, weight = map(torch.from_numpy, batch)
        with torch.autocast("cpu", enabled=half_precision):
            output = compiled(inputs.permute(0, 3, 1, 2))
        loss = loss_of(output.float(), target, weight)
        network.zero_grad()
        loss.backward()
        optimiser.step(_PEAK_RATE * min((step - start) / _WARM_UP, 1 - step / steps + 0.005))
        total += loss.item()
        if step % _SAVE_EVERY == 0 or step == steps:
            progress.write(f"{checkpoint.stem}: step {step}, loss {total / _SAVE_EVERY:.4f}")
            total = 0
            torch.save({"network": network.state_dict(), "step": step}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)


class _Optimiser:
    """Muon for the inner convolutions, which it teaches in far fewer steps, and Adam for the rest."""

    def __init__(self, network: nn.Module) -> None:
        inner = [weights for weights in network.parameters() if weights.ndim == 4][1:-1]
        # Muon takes matrices. These share their memory with the kernels, which are stored channels last.
        self._matrices = {
            kernel: nn.Parameter(kernel.data.permute(0, 2, 3, 1).view(len(kernel), -1)) for kernel in inner
        }
        rest = [weights for weights in network.parameters() if weights not in self._matrices]
        self._parts = [
            torch.optim.Muon(
                self._matrices.values(), weight_decay=0.06, ns_steps=4, adjust_lr_fn="match_rms_adamw"
            ),
            torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=0, fused=True),
        ]

    def step(self, rate: float) -> None:
        for kernel, matrix in self._matrices.items():
            matrix.grad = kernel.grad.permute(0, 2, 3, 1).reshape(matrix.shape)
        for part in self._parts:
            part.param_groups[0]["lr"] = rate
            part.step()


def export(network: nn.Module, side: int, path: Path) -> None:
    """Opset 13 with the weights inside the file, as OpenCV 4.6 needs."""
    path.parent.mkdir(parents=True, exist_ok=True)
    torch.onnx.export(
        network.eval().to(memory_format=torch.contiguous_format),
        (torch.zeros(1, 3, side, side),),
        path,
        input_names=["pictures"],
        output_names=["answers"],
        dynamic_axes={"pictures": {0: "count", 2: "height", 3: "width"}},
        opset_version=13,
        dynamo=False,
    )
