"""Muon for the inner convolutions, which it teaches in far fewer steps, and Adam for the rest.

PyTorch's own Muon works in half precision, which takes longer than the whole step on most processors.
"""

import torch
from torch import Tensor, nn

_MOMENTUM, _DECAY = 0.95, 0.06
_POLYNOMIAL = 3.4445, -4.775, 2.0315  # Keller Jordan's, which takes every singular value towards 1


class Optimiser:
    def __init__(self, network: nn.Module) -> None:
        inner = [weights for weights in network.parameters() if weights.ndim == 4][1:-1]
        self._momenta = {kernel: torch.zeros_like(kernel) for kernel in inner}
        rest = [weights for weights in network.parameters() if weights not in self._momenta]
        self._adam = torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=0, fused=True)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for kernel, momentum in self._momenta.items():
            momentum.lerp_(kernel.grad, 1 - _MOMENTUM)
            way = _orthogonal(kernel.grad.lerp(momentum, _MOMENTUM).flatten(1))
            # Scaled to the size of Adam's steps, so that one rate serves both.
            kernel.mul_(1 - rate * _DECAY).sub_(
                way.view(kernel.shape), alpha=0.2 * rate * way.shape[1] ** 0.5
            )
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()


def _orthogonal(matrix: Tensor) -> Tensor:
    matrix = matrix / (matrix.norm() + 1e-7)
    first, third, fifth = _POLYNOMIAL
    for _ in range(4):
        square = matrix @ matrix.T
        matrix = torch.addmm(matrix, third * square + fifth * square @ square, matrix, beta=first)
    return matrix
