"""Makes one labelled picture of a floor plan from a seed. `python generate.py FILE` draws a few side by side."""

import cmath
import math
import sys

import cv2
import numpy as np

from dice import Dice, Picture
from draw_clutter import draw_floors, draw_furniture, draw_margin, draw_no_plan, draw_notes, draw_signs
from draw_walls import draw_walls
from layout import building
from sheet import FINE, Sheet
from style import Style

SIDE = 256
# In pixels: the width of a door at which plans are read, and the range within which they are read well.
USUAL_DOOR = 22
READABLE = (15, 32)
# Some plans are outside that, so that the network learns to tell their scale.
TOO_SMALL, TOO_LARGE = (4.5, READABLE[0]), (READABLE[1], 95)


def generate(seed: int) -> tuple[Picture, Picture, float]:
    """The picture, its labels, and a door's width in pixels."""
    dice = Dice(seed)
    door = dice.spread(*(dice.choice((TOO_SMALL, TOO_LARGE)) if dice.chance(0.3) else READABLE))
    span = SIDE / door
    size = complex(*(min(48, max(6, span * dice.spread(0.6, 1.7))) for _ in range(2)))
    center = complex(size.real * dice.uniform(-0.33, 0.33), size.imag * dice.uniform(-0.33, 0.33))
    angle = (
        dice.choice((math.pi / 4, dice.uniform(0, math.pi), dice.uniform(0, math.pi)))
        if dice.chance(0.18)
        else dice.uniform(-0.04, 0.04) * dice.chance(0.1)
    )
    sheet, style = Sheet(SIDE, door, center, cmath.exp(1j * angle)), Style(dice, door)
    cv2.rectangle(sheet.picture, (0, 0), (sheet.side, sheet.side), style.paper, -1)
    if dice.chance(0.025):
        draw_no_plan(dice, sheet, style)
    else:
        draw_plan(dice, sheet, style, size)
    if style.is_freehand or dice.chance(0.04):
        warp(dice, sheet, wobble=style.is_freehand)
    picture = np.asarray(cv2.resize(sheet.picture, (SIDE, SIDE), interpolation=cv2.INTER_AREA), np.uint8)
    return stretched(worn(dice, picture)), np.ascontiguousarray(sheet.labels[::FINE, ::FINE]), door


def draw_plan(dice: Dice, sheet: Sheet, style: Style, size: complex) -> None:
    cells, walls = building(dice, size)
    shown = [cell for cell in cells if sheet.shows(cell.center, abs(cell.size) / 2)]
    draw_margin(dice, sheet, style, size)
    draw_floors(dice, sheet, style, shown)
    for cell in shown:
        if cell.kind == "room":
            draw_furniture(dice, sheet, style, cell)
    if style.has_signs and dice.chance(0.6):
        draw_signs(dice, sheet, shown)
    draw_walls(dice, sheet, style, walls, shown)
    if style.has_signs:
        draw_signs(dice, sheet, shown[::2])
    if style.fading < 1:
        paper = np.full_like(sheet.picture, style.paper)
        sheet.picture = np.asarray(cv2.addWeighted(sheet.picture, style.fading, paper, 1 - style.fading, 0), np.uint8)
    for cell in shown:
        draw_notes(dice, sheet, style, cell)


def warp(dice: Dice, sheet: Sheet, wobble: bool) -> None:
    """A hand's tremor, or a bend that makes the walls curved."""
    side = sheet.side
    knots, reach = (dice.randint(8, 40), dice.uniform(0.7, 2)) if wobble else (3, dice.uniform(15, 45))
    shift = cv2.resize(dice.noise(knots, knots, 2) * reach, (side, side), interpolation=cv2.INTER_CUBIC)
    places = np.asarray(np.dstack(np.meshgrid(np.arange(side), np.arange(side))) + shift, np.float32)
    x, y = places[..., 0], places[..., 1]
    sheet.picture = np.asarray(
        cv2.remap(sheet.picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT), np.uint8
    )
    sheet.labels = np.asarray(cv2.remap(sheet.labels, x, y, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REFLECT), np.uint8)


def worn(dice: Dice, picture: Picture) -> Picture:
    """As it comes from a scanner, a camera or a web page, which may have been coarser than it is read at."""
    side = round(SIDE * dice.uniform(0.45, 0.95)) if dice.chance(0.35) else SIDE
    image = cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA).astype(np.float32)
    if dice.chance(0.3):
        soft = cv2.GaussianBlur(image, (0, 0), dice.uniform(0.4, 0.9))
        image = image + (soft - image) * dice.choice((1, -1))
    if dice.chance(0.1):
        light = cv2.resize(dice.noise(3, 3), (side, side), interpolation=cv2.INTER_CUBIC)[..., None]
        image = image * (dice.uniform(0.65, 1) + dice.uniform(0.01, 0.09) * light) + dice.noise(
            side, side, 1
        ) * dice.spread(1, 10)
    if dice.chance(0.08):
        image = 255 - (255 - image) * dice.uniform(0.2, 0.7)
    result = np.clip(image, 0, 255).astype(np.uint8)
    if dice.chance(0.55):
        _, data = cv2.imencode(".jpg", result, (cv2.IMWRITE_JPEG_QUALITY, dice.randint(35, 95)))
        result = np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR), np.uint8)
    return np.asarray(cv2.resize(result, (SIDE, SIDE), interpolation=cv2.INTER_LINEAR), np.uint8)


def stretched(picture: Picture) -> Picture:
    """Darkens a pale drawing until its darkest pixels are black. The library does the same."""
    darkest = float(np.quantile(picture[::2, ::2].min(axis=2), 0.005))
    return np.asarray(np.clip(255 - (255.0 - picture) * (255 / max(32, 255 - darkest)), 0, 255), np.uint8)


if __name__ == "__main__":
    colors = np.array([(255, 255, 255), (0, 0, 0), (255, 140, 0), (0, 0, 255), (200, 200, 200)], np.uint8)
    pairs = [np.hstack((picture, colors[labels])) for picture, labels, _ in map(generate, range(24))]
    cv2.imwrite(sys.argv[1], np.vstack([np.hstack(pairs[row : row + 4]) for row in range(0, 24, 4)]))
