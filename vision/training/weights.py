"""Networks to ONNX files, and back again to be trained further."""

from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

_USUAL_WEIGHT = 0.05  # about where training leaves a kernel, so that a learning rate means the same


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


@torch.no_grad()
def adopt(network: nn.Module, path: Path, pictures: Tensor) -> None:
    """Make the network answer as the exported one does. Outputs that the file lacks stay as they are.

    The export folded each normalisation into its convolution; they are measured afresh on `pictures`.
    """
    graph = onnx.load(path).graph
    stored = {each.name: torch.tensor(numpy_helper.to_array(each)) for each in graph.initializer}
    *inner, (kernel, bias) = [
        (stored[node.input[1]], stored[node.input[2]]) for node in graph.node if node.op_type == "Conv"
    ]
    *convolutions, head = [layer for layer in network.modules() if isinstance(layer, nn.Conv2d)]
    head.weight[: len(bias)], head.bias[: len(bias)] = kernel, bias
    norms = [layer for layer in network.modules() if isinstance(layer, nn.BatchNorm2d)]
    folded = {}
    for convolution, norm, (kernel, bias) in zip(convolutions, norms, inner, strict=True):
        gain = kernel.square().mean((1, 2, 3)).sqrt().clamp(min=1e-8) / _USUAL_WEIGHT
        convolution.weight.copy_(kernel / gain[:, None, None, None])
        folded[norm] = gain, bias

    def unfold(norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
        gain, bias = folded[norm]
        norm.running_mean.copy_(inputs[0].mean((0, 2, 3)))
        norm.running_var.copy_(inputs[0].var((0, 2, 3)))
        norm.weight.copy_(gain * (norm.running_var + norm.eps).sqrt())
        norm.bias.copy_(bias + gain * norm.running_mean)

    hooks = [norm.register_forward_pre_hook(unfold) for norm in norms]
    network.eval()(pictures)
    for hook in hooks:
        hook.remove()
