"""A U-Net (Ronneberger, Fischer and Brox, 2015) that starts at half resolution and adds its skips.

src/picture/plan/network.ts runs the same layers, in the order of `layers`.
"""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

CHANNELS = (16, 32, 48, 72, 96)
CLASSES = 5
# Each class for each of a cell's four pixels, and four that fill the last vector.
OUTPUTS = 24
# For each 32 x 32 pixels: the logarithms of a door's width and of how sure that is, and six that fill the vectors.
SCALE_OUTPUTS = 8


class Layer(nn.Module):
    """A convolution. Its batch normalization is folded into it on export."""

    def __init__(self, inputs: int, outputs: int, kernel: int = 3) -> None:
        super().__init__()
        self.conv = nn.Conv2d(inputs, outputs, kernel, padding=kernel // 2, bias=False)
        self.norm: nn.Module = nn.BatchNorm2d(outputs, momentum=0.03)

    def forward(self, x: Tensor) -> Tensor:
        return torch.relu_(self.norm(self.conv(x)))

    def folded(self) -> nn.Conv2d:
        assert isinstance(self.norm, nn.BatchNorm2d)
        folded: nn.Conv2d = nn.utils.fusion.fuse_conv_bn_eval(self.conv, self.norm)
        return folded

    def replace_by(self, folded: nn.Conv2d) -> None:
        self.conv, self.norm = folded, nn.Identity()


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        inputs = (12, *CHANNELS[:-1])
        self.down = nn.ModuleList(
            nn.Sequential(Layer(a, b), Layer(b, b)) for a, b in zip(inputs, CHANNELS, strict=True)
        )
        self.bottom = Layer(CHANNELS[-1], CHANNELS[-1])
        self.narrow = nn.ModuleList(Layer(a, b, 1) for a, b in pairwise(CHANNELS[::-1]))
        self.up = nn.ModuleList(Layer(b, b) for b in CHANNELS[-2::-1])
        self.head = nn.Conv2d(CHANNELS[0], OUTPUTS, 1)
        self.scale = nn.Conv2d(CHANNELS[-1], SCALE_OUTPUTS, 1)

    def normalized_layers(self) -> list[Layer]:
        order = [*(layer for level in self.down for layer in level.children()), self.bottom]
        order += [layer for pair in zip(self.narrow, self.up, strict=True) for layer in pair]
        return [layer for layer in order if isinstance(layer, Layer)]

    def layers(self) -> list[nn.Conv2d]:
        return [layer.folded() for layer in self.normalized_layers()] + [self.head, self.scale]

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        """From the ink of each 2 x 2 pixels to their `OUTPUTS`, and the scales."""
        skips = []
        for level, block in enumerate(self.down):
            x = block(functional.max_pool2d(x, 2) if level else x)
            skips.append(x)
        x = self.bottom(x)
        scales = self.scale(x)[:, :2]
        for narrow, block, skip in zip(self.narrow, self.up, skips[-2::-1], strict=True):
            x = block(functional.interpolate(narrow(x), scale_factor=2.0) + skip)
        return self.head(x), scales


def cells_of(pixels: Tensor) -> Tensor:
    """From (batch, rows, columns, depth) to (batch, rows / 2, columns / 2, 4 * depth), a cell row by row."""
    batch, rows, columns, depth = pixels.shape
    squares = pixels.reshape(batch, rows // 2, 2, columns // 2, 2 * depth).transpose(2, 3)
    return squares.reshape(batch, rows // 2, columns // 2, 4 * depth)


def input_of(pictures: Tensor) -> Tensor:
    """White is 0 and black is 1, so the zeros round a picture are paper."""
    return ((255 - cells_of(pictures)).float() / 255).permute(0, 3, 1, 2)
