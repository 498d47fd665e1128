"""The networks and their losses."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.classifier import OBJECTNESS, OUTPUTS, PIPLESS, SCALE, VALUES
from vision.detector import unfold_cells
from vision.tracking.motion import MAPS


def _layer(inputs: int, outputs: int, stride: int = 1, padding: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, 3, stride, padding, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.branch = nn.Sequential(_layer(channels, channels), _layer(channels, channels)[:2])
        nn.init.constant_(self.branch[1][1].weight, 0.3)

    def forward(self, features: Tensor) -> Tensor:
        return torch.relu(features + self.branch(features))


def detector_network() -> nn.Module:
    head = nn.Conv2d(64, 16, 1)
    nn.init.constant_(head.bias[:4], -4)
    return nn.Sequential(
        _layer(3, 16, 2), _layer(16, 32, 2), _layer(32, 32), _layer(32, 64, 2), _Residual(64), head
    )


def classifier_network() -> nn.Module:
    return nn.Sequential(
        _layer(3, 32, 2),
        _layer(32, 48, 2),
        _Residual(48),
        _layer(48, 96, 2),
        _Residual(96),
        _layer(96, 48, 2),
        _layer(48, 64, padding=0),
        nn.Conv2d(64, OUTPUTS, 1),
    )


def fast_classifier_network() -> nn.Module:
    """A ninth of the classifier's work, for the dice that leave no doubt."""
    return nn.Sequential(
        _layer(3, 16, 2),
        _layer(16, 24, 2),
        _layer(24, 32, 2),
        _Residual(32),
        _layer(32, 32, 2),
        _layer(32, 40, padding=0),
        nn.Conv2d(40, OUTPUTS, 1),
    )


class MotionNetwork(nn.Module):
    """Three scales: dice are found at the finest, and a hand is known from the coarsest."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(9, 16, 2), _layer(16, 32, 2), _layer(32, 24))
        self.middle = nn.Sequential(_layer(24, 40, 2), _layer(40, 40))
        self.coarse = nn.Sequential(_layer(40, 48, 2), _Residual(48), nn.Conv2d(48, 40, 1))
        self.up = nn.Sequential(_layer(40, 40), nn.Conv2d(40, 24, 1))
        self.head = nn.Sequential(_layer(24, 16), nn.Conv2d(16, len(MAPS), 1))
        nn.init.constant_(self.head[1].bias, -4)

    def forward(self, frames: Tensor) -> Tensor:
        fine = self.fine(frames)
        middle = self.middle(fine)
        middle = middle + functional.interpolate(self.coarse(middle), scale_factor=2.0)
        return self.head(fine + functional.interpolate(self.up(middle), scale_factor=2.0))


def motion_loss(output: Tensor, target: Tensor, weight: Tensor) -> Tensor:
    missed = functional.binary_cross_entropy_with_logits(output, target, reduction="none")
    # Nearly every cell is plainly empty: attend to those that are not.
    focus = (torch.sigmoid(output) - target).abs().detach() * 0.75 + 0.25
    # Dice are small beside hands, and cups are rare.
    means = (missed * focus * weight).mean((0, 2, 3))
    return torch.stack(
        [mean * cost for mean, cost in zip(means, (70, 200, 70, 10, 30, 80), strict=True)]
    ).sum()


def detector_loss(output: Tensor, target: Tensor, weight: Tensor) -> Tensor:
    cells = unfold_cells(output)
    missed = functional.binary_cross_entropy_with_logits(cells[:, 0], target[:, 0], reduction="none")
    # Nearly every cell is plainly empty: attend to those that are not.
    focus = (torch.sigmoid(cells[:, 0]) - target[:, 0]).abs().detach() * 0.9 + 0.1
    geometry = functional.smooth_l1_loss(cells[:, 1:], target[:, 1:], reduction="none", beta=0.1)
    total = (missed * focus * weight[:, 0]).sum() + (geometry * weight[:, 1:]).sum()
    return total / (target[:, 0] * weight[:, 0]).sum().clamp(min=1)


def classifier_loss(output: Tensor, target: Tensor, weight: Tensor) -> Tensor:
    output = output.flatten(1)
    flags, geometry = slice(OBJECTNESS, SCALE), slice(SCALE, VALUES.start)
    losses = [
        functional.binary_cross_entropy_with_logits(output[:, flags], target[:, flags], reduction="none"),
        functional.smooth_l1_loss(output[:, geometry], target[:, geometry], reduction="none", beta=0.05),
        -target[:, VALUES] * functional.log_softmax(output[:, VALUES], 1),
        functional.binary_cross_entropy_with_logits(
            output[:, PIPLESS:], target[:, PIPLESS:], reduction="none"
        ),
    ]
    return (torch.cat(losses, 1) * weight).sum(1).mean()
