"""Trains the reader of floor plans on generated ones, and writes its weights into the library.

A run that was stopped goes on from its checkpoint.
"""

import argparse
import copy
import time
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from dice import Dice, Picture
from export import export
from generate import READABLE, USUAL_DOOR, generate
from network import CLASSES, Network, cells_of, input_of

BATCH = 6
# A batch has so many new plans. The others are recent ones, turned and recolored, since plans take time to make.
FRESH = 2
KEPT = 3000
RATE = 4e-3
WARM_UP = 60
# By class. Doors and windows are few, and decide where one can go.
CLASS_WEIGHTS = torch.tensor((1.0, 2.0, 4.0, 5.0, 0.6))
# How much the labels of a plan count that is not at a readable scale.
UNREADABLE_WEIGHT = 0.25
# How much the scale counts where it is usual, and where not. Usual ones are many, and would pull every guess.
SCALE_WEIGHTS = (0.05, 0.3)
MOST_SURENESS = 2.0
# The weights that are shipped are an average over about so many steps.
AVERAGED_STEPS = 200

Sample = tuple[Picture, Picture, float]


def varied(dice: Dice, sample: Sample) -> Sample:
    picture, labels, door = sample
    turns, is_flipped = dice.choice((0, 0, 0, 1, 2, 3)), dice.chance(0.5)
    picture, labels = (np.rot90(image[:, ::-1] if is_flipped else image, turns) for image in (picture, labels))
    return picture[..., dice.sample(range(3), 3)] if dice.chance(0.3) else picture, labels, door


def loss_of(network: Network, batch: list[Sample]) -> Tensor:
    pictures, labels = (torch.from_numpy(np.stack([np.asarray(sample[part]) for sample in batch])) for part in (0, 1))
    doors = torch.tensor([sample[2] for sample in batch])
    outputs, scales = network(input_of(pictures))
    outputs = outputs.permute(0, 2, 3, 1)
    targets = cells_of(labels[..., None]).long()
    # Classes come first, which is several times quicker for so few.
    scores = outputs[..., : 4 * CLASSES].reshape(len(batch), -1, CLASSES).transpose(1, 2)
    errors = functional.cross_entropy(scores, targets.flatten(1), CLASS_WEIGHTS, reduction="none").mean(1)
    is_readable = (doors > 0.7 * READABLE[0]) & (doors < 1.4 * READABLE[1])
    # The scale is read where there are walls, doors or windows.
    is_built = functional.max_pool2d(((labels > 0) & (labels < CLASSES - 1)).float(), 32)
    wanted = torch.log(doors / USUAL_DOOR)[:, None, None].expand_as(is_built)
    # A Laplace likelihood (Kendall and Gal, 2017): a door's swing tells the scale surely, and a bare wall does not.
    sureness = scales[:, 1].clamp(max=MOST_SURENESS)
    misses = functional.smooth_l1_loss(scales[:, 0], wanted, reduction="none", beta=0.1)
    miss = ((misses * sureness.exp() - sureness) * is_built).sum((1, 2)) / (is_built.sum((1, 2)) + 2)
    scale_weights = torch.where((doors > READABLE[0]) & (doors < READABLE[1]), *SCALE_WEIGHTS)
    losses: Tensor = errors * torch.where(is_readable, 1, UNREADABLE_WEIGHT) + miss * scale_weights
    return losses.mean()


def train(steps: int, seed: int, checkpoint: Path) -> Network:
    torch.manual_seed(seed)
    dice = Dice(seed)
    network = Network().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    average = copy.deepcopy(network)
    optimizer = torch.optim.AdamW(network.parameters(), RATE, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    seeds = [dice.getrandbits(48) for _ in range(20 * BATCH + FRESH * steps)]
    parts: dict[str, torch.nn.Module | torch.optim.Optimizer] = {
        "network": network,
        "average": average,
        "optimizer": optimizer,
    }
    first = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        if (saved["steps"], saved["seed"]) != (steps, seed):
            raise SystemExit(
                f"{checkpoint} is from a run with other steps or another seed. Remove it, or name another."
            )
        first = saved["step"]
        dice.setstate(saved["dice"])
        for name, part in parts.items():
            part.load_state_dict(saved[name])
    made = 20 * BATCH + FRESH * first
    kept = [generate(each) for each in seeds[max(0, made - KEPT) : made]]
    began, recent = time.monotonic(), 0.0
    for step in range(first, steps):
        kept = kept[-KEPT:] + [generate(each) for each in seeds[made : made + FRESH]]
        made += FRESH
        batch = [varied(dice, sample) for sample in kept[-FRESH:] + dice.sample(kept, BATCH - FRESH)]
        for group in optimizer.param_groups:
            group["lr"] = RATE * min((step + 1) / WARM_UP, 1, 0.02 + 1.6 * (1 - step / steps))
        loss = loss_of(network, batch)
        optimizer.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimizer.step()
        for mean, value in zip(average.state_dict().values(), network.state_dict().values(), strict=True):
            if mean.is_floating_point():
                mean.lerp_(value, max(1 / AVERAGED_STEPS, 8 / (step + 8)))
        recent += loss.item()
        if (step + 1) % 100 == 0:
            print(f"step {step + 1} of {steps}, {time.monotonic() - began:.0f} s, loss {recent / 100:.4f}", flush=True)
            states = {name: part.state_dict() for name, part in parts.items()}
            torch.save({"steps": steps, "seed": seed, "step": step + 1, "dice": dice.getstate(), **states}, checkpoint)
            recent = 0
    trained: Network = average.eval()
    return trained


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=12000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--checkpoint", type=Path, default=Path("out/plan-reader.pt"))
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(arguments.threads)
    torch.set_flush_denormal(True)
    arguments.checkpoint.parent.mkdir(parents=True, exist_ok=True)
    export(train(arguments.steps, arguments.seed, arguments.checkpoint))
