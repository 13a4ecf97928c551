"""Walls, doors and windows, with their labels."""

import cmath
import math

import cv2
import numpy as np

from dice import WHITE, Dice, Picture
from layout import Cell, Opening, Wall
from sheet import DOOR, FINE, WALL, WINDOW, Sheet, arc, bar
from style import Style

# In pixels: the least width of a label, so that a hairline makes a wall with no holes.
LEAST_LABEL = 2.6


def draw_walls(dice: Dice, sheet: Sheet, style: Style, walls: list[Wall], cells: list[Cell]) -> None:
    ink, label = sheet.blank(), sheet.blank()
    least = LEAST_LABEL / sheet.door / 2
    placed = []
    for wall in walls:
        if not sheet.shows((wall.a + wall.b) / 2, wall.length / 2 + 2):
            continue
        half = (style.outer if wall.is_outer else style.inner) / 2
        if style.walls != "line" and dice.chance(0.15):
            half *= dice.uniform(0.65, 1.9)
        if wall.is_railing:
            draw_railing(dice, sheet, style, wall, label, least)
            continue
        placed.append((wall, half))
        for mask, reach in ((ink, max(0, half - 0.4 / FINE / sheet.door)), (label, max(half, least))):
            beyond = wall.along * min(reach, max(style.inner / 2, least) if wall.outer else reach)
            sheet.mark(mask, bar(wall.a - beyond, wall.b + beyond, -reach, reach), 255)
            add_piers(Dice(hash((wall.a, wall.b))), sheet, style, wall, mask)
    for shape in blocks_of(dice, style, walls, cells):
        sheet.mark(ink, shape, 255)
        sheet.mark(label, shape, 255)
    sheet.labels[label > 0] = WALL
    for wall, half in placed:
        for opening in wall.openings:
            a, b = wall.a + wall.along * opening.start, wall.a + wall.along * opening.end
            reach = max(half, least) + 0.3 / sheet.door
            sheet.mark(ink, bar(a, b, -reach, reach), 0)
            sheet.mark(sheet.labels, bar(a, b, -reach, reach), WINDOW if opening.kind == "window" else DOOR)
    for wall, half in placed:
        for opening in wall.openings:
            draw = draw_window if opening.kind == "window" else draw_door
            draw(dice, sheet, style, wall, opening, half)
    paint_walls(dice, sheet, style, ink)


def blocks_of(dice: Dice, style: Style, walls: list[Wall], cells: list[Cell]) -> list[list[complex]]:
    """Columns at the corners of rooms, and solid things that stand in them, such as showcases."""
    side = dice.uniform(0.2, 0.35)
    shapes = [
        bar(wall.a - side, wall.a + side, -side, side) for wall in walls if style.has_columns and dice.chance(0.25)
    ]
    for cell in cells if style.has_blocks else []:
        for _ in range(dice.randint(0, 2) if min(cell.size.real, cell.size.imag) > 3 else 0):
            spot = cell.center + complex(
                cell.size.real * dice.uniform(-0.2, 0.2), cell.size.imag * dice.uniform(-0.2, 0.2)
            )
            end, half = spot + dice.choice((1, 1j, 0.7 + 0.7j)) * dice.uniform(0.4, 1.8), dice.uniform(0.1, 0.5)
            shapes.append(arc(spot, spot + 2 * half) if dice.chance(0.25) else bar(spot, end, -half, half))
    return shapes


def add_piers(dice: Dice, sheet: Sheet, style: Style, wall: Wall, mask: Picture) -> None:
    """Chimney breasts, pillars, stubs of wall, and columns that stand free."""
    if not dice.chance(0.2) or wall.length < 1.5:
        return
    is_stub = style.walls == "line" or dice.chance(0.35)
    width = style.inner if is_stub else dice.spread(0.3, min(2, wall.length / 2))
    start = dice.choice((0, dice.uniform(0, wall.length - width)))
    if any(start < o.end + 0.2 and start + width > o.start - 0.2 for o in wall.openings):
        return
    a, b = wall.a + wall.along * start, wall.a + wall.along * (start + width)
    gap = (
        dice.uniform(1, 2)
        if not is_stub and min(wall.inner.size.real, wall.inner.size.imag) > 4 and dice.chance(0.2)
        else 0
    )
    sheet.mark(mask, bar(a, b, gap, gap + (dice.uniform(0.4, 1.1) if is_stub else dice.uniform(0.3, 0.75))), 255)


def paint_walls(dice: Dice, sheet: Sheet, style: Style, ink: Picture) -> None:
    if style.walls == "laser":
        ink = np.asarray(
            cv2.blur(ink, (3, 3)) + 70 * dice.noise(*ink.shape) * (cv2.blur(ink, (5, 5)) > 0) > 110, np.uint8
        )
    if style.walls == "light" and style.paper == WHITE:
        sheet.paint(np.asarray(cv2.dilate(ink, np.ones((3, 3), np.uint8)), np.uint8), dice.gray(60, 190))
    sheet.paint(ink, dice.gray(225, 255) if style.walls == "light" else style.ink)
    if style.walls not in ("hollow", "filled", "hatched"):
        return
    pen = max(1, round(FINE * style.wall_pen))
    pen = min(pen, max(1, int(FINE * style.inner * sheet.door / 3)))
    core = np.asarray(cv2.erode(ink, np.ones((2 * pen + 1, 2 * pen + 1), np.uint8)), np.uint8)
    sheet.paint(core, style.wall_fill if style.walls == "filled" else dice.choice((WHITE, style.paper)))
    if style.walls == "hatched":
        sheet.paint(core & hatching(dice, sheet, dice.uniform(0.07, 0.2)), style.thin)
    # In a hollow drawing, partitions are often solid.
    if dice.chance(0.25) and style.outer > 1.5 * style.inner:
        thick = round(FINE * sheet.door * style.inner * 1.3)
        outer = np.asarray(cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((thick, thick), np.uint8)), np.uint8)
        sheet.paint(np.asarray(ink & ~outer, np.uint8), style.ink)


def hatching(dice: Dice, sheet: Sheet, spacing: float) -> Picture:
    mask = sheet.blank()
    step = max(4, round(spacing * sheet.door * FINE))
    side = sheet.side
    for slope in dice.choice(((1,), (-1,), (1, -1))):
        for x in range(-side, 2 * side, step):
            cv2.line(mask, (x, 0), (x + slope * side, side), (255,))
    return mask


def draw_railing(dice: Dice, sheet: Sheet, style: Style, wall: Wall, label: Picture, least: float) -> None:
    half = Dice(wall.inner.room + round(1000 * style.pen)).choice((0, 0, 0.05))
    sheet.shape(bar(wall.a, wall.b, -half, half), None, dice.choice((style.thin, style.ink)), style.pen)
    beyond = wall.along * least
    sheet.mark(label, bar(wall.a - beyond, wall.b + beyond, -half - least, half + least), 255)


def draw_window(dice: Dice, sheet: Sheet, style: Style, wall: Wall, opening: Opening, half: float) -> None:
    a, b = wall.a + wall.along * opening.start, wall.a + wall.along * opening.end
    if style.walls in ("line", "laser"):
        half = dice.choice((half, 0.06))
    half = max(0, half - style.pen / sheet.door / 2)
    offsets = [half * (2 * pane - 1) for pane in style.panes]
    if style.glass is not None:
        sheet.fill(bar(a, b, -half, half), style.glass)
    for offset in offsets:
        sheet.line(bar(a, b, offset, offset)[:2], style.window_ink, style.pen)
    count = dice.choice((1, 1, 2, max(1, round(abs(b - a) * 1.3))))
    for at in range(1, count):
        middle = a + (b - a) * at / count
        mullion = bar(middle, middle + wall.along * dice.choice((0.01, 0.06)), min(offsets), max(offsets))
        sheet.shape(mullion, style.window_ink, style.window_ink, style.pen)
    if dice.chance(0.1):
        sheet.shape(
            bar(a - 0.08 * wall.along, b + 0.08 * wall.along, -half - 0.08, -half), None, style.window_ink, style.pen
        )


def draw_door(dice: Dice, sheet: Sheet, style: Style, wall: Wall, opening: Opening, half: float) -> None:
    a, b = wall.a + wall.along * opening.start, wall.a + wall.along * opening.end
    kind = (
        style.doors
        if dice.chance(0.85) or style.walls == "laser"
        else dice.among(gap=5, swing=2, slide=2, fold=1.5, dashes=0.7)
    )
    # In an outer wall, plain lines across a gap are a window.
    if wall.is_outer and kind in ("sill", "slide", "fold", "dashes"):
        kind = "slide" if wall.outer is not None else "swing"
    ink, pen, left = style.door_ink, style.pen, 1j * wall.along
    side = dice.sign() if wall.outer is not None or dice.chance(0.3) else 1
    sills = 0 if kind in ("gap", "slide", "fold", "dashes") else style.sills or (kind == "sill") * dice.randint(1, 2)
    if kind in ("swing", "ajar") and wall.is_outer and dice.chance(0.25):
        sills = dice.randint(1, 2)
    if sills == 2 and dice.chance(0.5):
        sheet.fill(bar(a, b, -half, half), WHITE)
    for offset in ((), (dice.choice((-half, 0, half)),), (-half, half))[sills]:
        sheet.line([a + left * offset, b + left * offset], ink, pen)
    if kind == "slide":
        middle = (a + b) / 2
        for ends, depth in (((a, middle + 0.08 * wall.along), 0.06), ((middle - 0.08 * wall.along, b), -0.06)):
            sheet.shape(bar(*ends, 0, depth), WHITE, ink, pen)
    elif kind == "dashes":
        sheet.dashes(a, b, ink, pen, 0.18)
    elif kind == "fold":
        for post, toward in ((a, b - a), (b, a - b)):
            sheet.line([post, post + toward * 0.17 + side * left * 0.3, post + toward * 0.35], ink, style.leaf_pen)
    elif kind not in ("gap", "sill"):
        shift = left * side * half * dice.choice((1, 1, 0))
        hinges = [(a, b, side), (b, a, -side)]
        is_double = abs(b - a) > 1.3 or dice.chance(0.06)
        angle = math.pi / 2 if kind in ("swing", "closed") or dice.chance(0.2) else dice.uniform(0.35, 1.2)
        for hinge, post, turn in hinges if is_double else [dice.choice(hinges)]:
            tip = (hinge + post) / 2 if is_double else post
            draw_leaf(sheet, style, kind, hinge + shift, tip + shift, turn * angle)


def draw_leaf(sheet: Sheet, style: Style, kind: str, hinge: complex, shut: complex, angle: float) -> None:
    ink = style.door_ink
    tip = hinge + (shut - hinge) * cmath.exp(1j * angle)
    sheet.shape(
        bar(hinge, tip, 0, style.leaf), WHITE if style.leaf else None, ink, style.pen if style.leaf else style.leaf_pen
    )
    if kind == "closed":
        sheet.line([hinge, shut], ink, style.leaf_pen)
    if kind == "wedge":
        sheet.line([shut, tip], ink, style.pen)
    elif kind != "leaf":
        points = arc(hinge, shut, angle, 15)
        for part in [points[at : at + 2] for at in range(0, 15, 2)] if style.has_dashed_arcs else [points]:
            sheet.line(part, ink, style.pen)
