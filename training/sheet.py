"""A picture and its labels, drawn at twice the size. Points are in the building's units, and pens in final pixels."""

import cmath
import math
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from dice import Color, Dice, Picture

FLOOR, WALL, WINDOW, DOOR, OUTSIDE = range(5)
FINE = 2
SHIFT = 4
WORDS = """
Bedroom BEDROOM Kitchen KITCHEN Reception RECEPTION Room Living LOUNGE Hall HALLWAY Bath WC Office Store Dining
MASTER Balcony Entry IN UP DN Lift Floor FIRST Area Approx. Total Utility Study EXIT Lobby II I L T H E
""".split()  # noqa: SIM905


class Sheet:
    def __init__(self, side: int, door: float, center: complex, turn: complex) -> None:
        """`door` is a unit's length in final pixels."""
        self.side = FINE * side
        self.door = door
        self.center = center
        self.scale = FINE * door * turn
        self.picture: Picture = np.zeros((self.side, self.side, 3), np.uint8)
        self.labels: Picture = np.full((self.side, self.side), OUTSIDE, np.uint8)

    def pixel(self, point: complex) -> complex:
        return (point - self.center) * self.scale + complex(self.side, self.side) / 2

    def shows(self, point: complex, reach: float) -> bool:
        offset = (point - self.center) * self.scale
        return max(abs(offset.real), abs(offset.imag)) < self.side / 2 + reach * abs(self.scale)

    def coords(self, points: Sequence[complex]) -> list[NDArray[np.int32]]:
        pixels = [self.pixel(point) * (1 << SHIFT) for point in points]
        return [np.array([(p.real, p.imag) for p in pixels], np.int32)]

    def blank(self) -> Picture:
        return np.zeros((self.side, self.side), np.uint8)

    def mark(self, mask: Picture, points: Sequence[complex], value: int) -> None:
        cv2.fillPoly(mask, self.coords(points), (value,), cv2.LINE_8, SHIFT)

    def fill(self, points: Sequence[complex], color: Color) -> None:
        cv2.fillPoly(self.picture, self.coords(points), color, cv2.LINE_8, SHIFT)

    def line(self, points: Sequence[complex], color: Color, pen: float, closed: bool = False) -> None:
        thickness = max(1, round(FINE * pen) - 1)
        kind = cv2.LINE_AA if 0.7 < pen < 1.3 else cv2.LINE_8
        cv2.polylines(self.picture, self.coords(points), closed, color, thickness, kind, SHIFT)

    def shape(self, points: Sequence[complex], fill: Color | None, color: Color, pen: float) -> None:
        if fill is not None:
            self.fill(points, fill)
        self.line(points, color, pen, closed=True)

    def dashes(self, a: complex, b: complex, color: Color, pen: float, dash: float) -> None:
        count = min(80, int(abs(b - a) / dash) + 1)
        for at in range(count):
            self.line([a + (b - a) * at / count, a + (b - a) * (at + 0.6) / count], color, pen)

    def paint(self, mask: Picture, color: Color) -> None:
        plain = np.empty_like(self.picture)
        cv2.rectangle(plain, (0, 0), (self.side, self.side), color, -1)
        cv2.copyTo(plain, mask, self.picture)

    def text(self, dice: Dice, at: complex, height: float, color: Color, font: int, bold: bool) -> None:
        """A few lines round a point. Font 0 has outlines, 1 is made-up ideographs, and the others are strokes."""
        size = max(6, min(110, round(height * abs(self.scale))))
        if not self.shows(at, 4 * height):
            return
        lines = [
            dice.choice((measures(dice), dice.choice(WORDS), dice.choice(WORDS))) for _ in range(dice.randint(1, 3))
        ]
        stamp: Picture = np.zeros((round(1.25 * size * len(lines)) + 8, 9 * size), np.uint8)
        for row, line in enumerate(lines):
            lettering(dice, stamp, line, round(1.2 * size * (row + 0.85)), size, font, bold)
        if dice.chance(0.5):
            stamp = np.asarray(cv2.resize(stamp, None, fx=dice.uniform(0.7, 1.1), fy=1), np.uint8)
        if dice.chance(0.15):
            stamp = np.rot90(stamp)
        corner = self.pixel(at) - complex(stamp.shape[1], stamp.shape[0]) / 2
        x, y = round(corner.real), round(corner.imag)
        target = self.picture[max(0, y) : max(0, y + stamp.shape[0]), max(0, x) : max(0, x + stamp.shape[1])]
        target[stamp[max(0, -y) :, max(0, -x) :][: target.shape[0], : target.shape[1]] > 110] = color


def measures(dice: Dice) -> str:
    a, b, c, d = (dice.randint(1, 19) for _ in range(4))
    return dice.choice((f"{a}'{b} x {c}'{d}", f"({a}.{b}m x {c}.{d}m)", f"{a}{b}{c}", f"{a}.{b} x {c}.{d}"))


def lettering(dice: Dice, stamp: Picture, line: str, base: int, size: int, font: int, bold: bool) -> None:
    pen = max(1, round(size * (0.14 if bold else 0.06)))
    middle = stamp.shape[1] // 2
    if font == 0:
        image = Image.fromarray(stamp)
        face = ImageFont.load_default(size)
        weight = max(1, round(0.035 * size)) if bold else 0
        ImageDraw.Draw(image).text((middle, base), line, 255, face, "ms", stroke_width=weight)
        stamp[:] = np.asarray(image)
    elif font == 1:
        count = dice.randint(1, 4)
        for left in range(middle - count * size // 2, middle + (count - 1) * size // 2, size):
            for _ in range(dice.randint(4, 8)):
                u, v, w = dice.random(), dice.uniform(0, 0.4), dice.uniform(0.6, 1)
                ends = dice.choice((((v, u), (w, u)), ((u, v), (u, w)), ((u, v), (dice.random(), w))))
                a, b = ((round(left + 0.85 * size * x), round(base - 0.85 * size * y)) for x, y in ends)
                cv2.line(stamp, a, b, (255,), max(1, round(0.75 * pen)))
    else:
        face_number = (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_COMPLEX)[font - 2]
        (width, _), _ = cv2.getTextSize(line, face_number, size / 32, pen)
        cv2.putText(stamp, line, (middle - width // 2, base), face_number, size / 32, (255,), pen)


def bar(a: complex, b: complex, low: float, high: float) -> list[complex]:
    """The rectangle along a segment, between two distances to its left."""
    left = 1j * (b - a) / (abs(b - a) or 1)
    return [a + left * low, b + left * low, b + left * high, a + left * high]


def arc(center: complex, start: complex, angle: float = 2 * math.pi, steps: int = 16) -> list[complex]:
    return [center + (start - center) * cmath.exp(1j * angle * at / steps) for at in range(steps + 1)]
