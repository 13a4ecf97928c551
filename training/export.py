"""Writes a network's weights for the library, and its outputs for the test that holds the library to them."""

import base64
import json
import sys
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn

from generate import generate
from network import Network, input_of

ROOT = Path(__file__).parent.parent
# In two halves, since bundlers warn of a file of over 500 KB.
WEIGHTS = [ROOT / f"src/picture/plan/weights-{half}.ts" for half in (1, 2)]
FIXTURES = ROOT / "test/picture/plan-reader"
# The test's plan, and which of its outputs are kept.
TEST_SEED = 9
TEST_STRIDE = 197


def quantized(conv: nn.Conv2d) -> bytes:
    """Rounds a layer to a byte a weight.

    Gives each output's step and bias as floats, then the weights by row, column, input and output.
    """
    assert conv.bias is not None
    steps = conv.weight.abs().amax((1, 2, 3), keepdim=True).clamp(min=1e-12) / 127
    levels = (conv.weight / steps).round()
    conv.weight.copy_(levels * steps)
    floats = torch.cat((steps.flatten(), conv.bias)).numpy().astype("<f4")
    return bytes(floats.tobytes() + levels.permute(2, 3, 1, 0).numpy().astype(np.int8).tobytes())


@torch.no_grad()
def export(network: Network) -> None:
    layers = network.layers()
    data = base64.b64encode(b"".join(quantized(layer) for layer in layers)).decode()
    for path, half in zip(WEIGHTS, (data[: len(data) // 2], data[len(data) // 2 :]), strict=True):
        path.write_text(f"// Written by training/train.py.\nexport const WEIGHTS: string =\n  '{half}'\n")
    for layer, conv in zip(network.normalized_layers(), layers, strict=False):
        layer.replace_by(conv)
    picture = generate(TEST_SEED)[0]
    outputs, scales = network(input_of(torch.from_numpy(picture[None])))
    FIXTURES.mkdir(exist_ok=True)
    cv2.imwrite(str(FIXTURES / "input.png"), picture[..., ::-1])
    kept = {"scores": outputs.permute(0, 2, 3, 1).flatten()[::TEST_STRIDE], "scales": scales[:, 0].flatten()}
    rounded = {name: [round(value, 4) for value in values.tolist()] for name, values in kept.items()}
    (FIXTURES / "outputs.json").write_text(json.dumps({"stride": TEST_STRIDE, **rounded}) + "\n")


if __name__ == "__main__":
    trained = Network()
    trained.load_state_dict(torch.load(sys.argv[1])["average"])
    export(trained.eval())
