"""The training loop, with checkpoints, and the export to ONNX."""

import itertools
from collections.abc import Callable, Iterator
from pathlib import Path

import torch
from torch import Tensor, nn
from tqdm import tqdm

from vision.training.batches import Example

_PEAK_RATE = 3e-3
_WARM_UP = 200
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
    kernels = [weights for weights in network.parameters() if weights.ndim > 1]
    others = [weights for weights in network.parameters() if weights.ndim == 1]
    groups = [{"params": kernels, "weight_decay": 0.04}, {"params": others, "weight_decay": 0}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    start = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        start = saved["step"]

    # Half precision doubles the speed on processors that have it, and ruins it on the rest.
    half_precision = torch.cpu._is_avx512_bf16_supported()
    total = 0.0
    progress = tqdm(
        itertools.islice(batches, max(steps - start, 0)), checkpoint.stem, steps, initial=start, disable=None
    )
    for step, batch in enumerate(progress, start + 1):
        for group in optimiser.param_groups:
            group["lr"] = _PEAK_RATE * min((step - start) / _WARM_UP, 1, 1.4 * (1 - step / steps) + 0.003)
        inputs, target, weight = map(torch.from_numpy, batch)
        with torch.autocast("cpu", enabled=half_precision):
            output = network(inputs.permute(0, 3, 1, 2))
        loss = loss_of(output.float(), target, weight)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        total += loss.item()
        if step % _SAVE_EVERY == 0 or step == steps:
            progress.write(f"{checkpoint.stem}: step {step}, loss {total / _SAVE_EVERY:.4f}")
            total = 0
            state = {"network": network.state_dict(), "optimiser": optimiser.state_dict(), "step": step}
            torch.save(state, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)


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
