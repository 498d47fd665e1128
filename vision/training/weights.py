"""Networks to ONNX files."""

from pathlib import Path

import torch
from torch import Tensor, nn


def export(network: nn.Module, example: Tensor, path: Path) -> None:
    """With the weights inside the file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    torch.onnx.export(
        network.eval().to(memory_format=torch.contiguous_format),
        (example,),
        path,
        input_names=["pictures"],
        output_names=["answers"],
        dynamic_axes={"pictures": {0: "count", 2: "height", 3: "width"}},
        opset_version=13,
        dynamo=False,
    )
