"""Seeded draws."""

import math
import random

import numpy as np
from numpy.typing import NDArray

Color = tuple[int, int, int]
Picture = NDArray[np.uint8]
WHITE: Color = (255, 255, 255)


class Dice(random.Random):
    def chance(self, share: float) -> bool:
        return self.random() < share

    def spread(self, least: float, most: float) -> float:
        """Evenly on a logarithmic scale."""
        return math.exp(self.uniform(math.log(least), math.log(most)))

    def among(self, **weights: float) -> str:
        return self.choices(list(weights), list(weights.values()))[0]

    def sign(self) -> int:
        return self.choice((-1, 1))

    def gray(self, least: int, most: int) -> Color:
        level = self.randint(least, most)
        return (level, level, level)

    def color(self, least: int, most: int) -> Color:
        return (self.randint(least, most), self.randint(least, most), self.randint(least, most))

    def vivid(self) -> Color:
        levels = [self.randint(0, 50), self.choice((0, 255, self.randint(0, 255))), self.randint(150, 255)]
        self.shuffle(levels)
        return (levels[0], levels[1], levels[2])

    def noise(self, *shape: int) -> NDArray[np.float32]:
        return np.random.default_rng(self.getrandbits(32)).standard_normal(shape, dtype=np.float32)
