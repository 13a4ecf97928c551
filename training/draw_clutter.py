"""All that a plan shows and that is no wall: floors, furniture, lettering, dimensions, signs and the margin."""

import cmath
import math

import cv2
import numpy as np

from dice import WHITE, Color, Dice
from draw_walls import hatching
from layout import Cell
from sheet import FINE, FLOOR, Sheet, arc, bar
from style import Style


def draw_floors(dice: Dice, sheet: Sheet, style: Style, cells: list[Cell]) -> None:
    palettes: dict[str, list[Color]] = {
        "paper": [style.paper if dice.chance(0.7) else WHITE],
        "white": [dice.gray(250, 255)],
        "one": [dice.choice((dice.gray(205, 248), dice.color(190, 255)))],
        "pastel": [dice.color(150, 255) for _ in range(5)],
        "vivid": [dice.choice((dice.vivid(), dice.color(70, 220))) for _ in range(3)] + [dice.color(170, 255)],
        "patterned": [WHITE, dice.color(150, 255), dice.color(150, 255)],
    }
    palette = palettes[style.floors]
    for cell in cells:
        own = Dice(cell.room + sum(palette[-1]))
        color = (
            own.choice((own.choice(palette), dice.color(130, 240))) if cell.kind == "balcony" else own.choice(palette)
        )
        sheet.fill(cell.corners, color)
        sheet.mark(sheet.labels, cell.corners, FLOOR)
        share = (
            0.5 if style.floors == "patterned" or cell.kind == "balcony" else 0.2 if style.floors == "vivid" else 0.02
        )
        if own.chance(share) and style.walls != "laser" and sheet.shows(cell.center, abs(cell.size) / 2):
            draw_pattern(own, sheet, cell.corners, color)


def draw_pattern(dice: Dice, sheet: Sheet, corners: list[complex], ground: Color) -> None:
    """Boards, tiles or hatching."""
    inside, lines = sheet.blank(), sheet.blank()
    sheet.mark(inside, corners, 255)
    step = max(4, round(dice.spread(0.12, 0.6) * sheet.door * FINE))
    kind = dice.among(rows=1, columns=1, tiles=2, hatching=1)
    if kind in ("rows", "tiles"):
        lines[::step] = 255
    if kind in ("columns", "tiles"):
        lines[:, ::step] = 255
    if kind == "hatching":
        lines = hatching(dice, sheet, dice.spread(0.12, 0.5))
    if dice.chance(0.3):
        lines = np.asarray(cv2.dilate(lines, np.ones((3, 3), np.uint8)), np.uint8)
    share = dice.uniform(0.3, 0.88)
    sheet.paint(inside & lines, (int(ground[0] * share), int(ground[1] * share), int(ground[2] * share)))


def draw_furniture(dice: Dice, sheet: Sheet, style: Style, cell: Cell) -> None:
    edges = [(a, b) for a, b in cell.edges if abs(b - a) > 0.9]
    room = min(cell.size.real, cell.size.imag)
    if style.walls == "laser":
        for _ in range(dice.randint(0, 12)):
            spot = cell.center + complex(
                cell.size.real * dice.uniform(-0.4, 0.4), cell.size.imag * dice.uniform(-0.4, 0.4)
            )
            sheet.fill(arc(spot, spot + dice.uniform(0.02, 0.07), steps=5), dice.gray(0, 200))
    for _ in range(
        int(style.furnishing * dice.uniform(0, 7) + dice.chance(0.3)) if edges and style.walls != "laser" else 0
    ):
        a, b = dice.choice(edges)
        kind = dice.among(
            counter=3, bath=1.5, toilet=2, shower=1.2, bed=1, sofa=1.2, table=1.2, stairs=0.6, wardrobe=1.5, blob=0.7
        )
        width, depth = SIZES[kind]
        width, depth = (
            min(abs(b - a) - 0.1, width * dice.uniform(0.7, 1.3)),
            min(room - 0.2, depth * dice.uniform(0.8, 1.2)),
        )
        if kind in ("counter", "wardrobe", "bath") and dice.chance(0.4):
            width = min(abs(b - a), 2 * width)
        along = (b - a) / abs(b - a)
        corner = a + along * dice.choice((0, 1, dice.random())) * (abs(b - a) - width) + 1j * along * style.inner / 2
        if kind in ("table", "blob") or dice.chance(0.12):
            corner += 1j * along * dice.uniform(0, max(0, room - depth - 0.3))
        draw_piece(dice, sheet, style, kind, corner, along * width, 1j * along * max(0.3, depth))


# In doors: along the wall, and out from it.
SIZES = {
    "counter": (3, 0.7), "bath": (2, 0.85), "toilet": (0.5, 0.75), "shower": (1, 1), "bed": (1.7, 2.3),
    "sofa": (2, 0.95), "table": (1.6, 1), "stairs": (3, 1.1), "wardrobe": (1.8, 0.68), "blob": (0.8, 0.8),
}  # fmt: skip


def draw_piece(
    dice: Dice, sheet: Sheet, style: Style, kind: str, corner: complex, across: complex, out: complex
) -> None:
    ink, pen, fill = style.furniture_ink, style.pen, style.furniture_fill

    def at(u: float, v: float) -> complex:
        return corner + u * across + v * out

    def box(u: float, v: float, width: float, depth: float) -> None:
        sheet.shape([at(u, v), at(u + width, v), at(u + width, v + depth), at(u, v + depth)], fill, ink, pen)

    def oval(u: float, v: float, width: float, depth: float, power: float = 1, solid: bool = False) -> None:
        turns = [cmath.exp(1j * math.pi * step / 10) for step in range(20)]
        bulge = [
            (math.copysign(abs(t.real) ** power, t.real), math.copysign(abs(t.imag) ** power, t.imag)) for t in turns
        ]
        sheet.shape([at(u + x * width / 2, v + y * depth / 2) for x, y in bulge], ink if solid else fill, ink, pen)

    unit = abs(out) / abs(across)
    if kind not in ("toilet", "blob") and (kind != "table" or dice.chance(0.6)):
        box(0, 0, 1, 1)
    if kind == "counter":
        for place in range(int(1 / unit)):
            u, item = place * unit, dice.among(none=3, hob=1, sink=1, cupboard=1)
            if item != "none":
                box(u + 0.1 * unit, 0.12, 0.8 * unit, 0.76)
            is_solid = dice.chance(0.3)
            for du, v in ((0.3, 0.3), (0.7, 0.3), (0.3, 0.7), (0.7, 0.7)) if item == "hob" else ():
                oval(u + du * unit, v, 0.25 * unit, 0.25, solid=is_solid)
            if item == "sink":
                oval(u + 0.5 * unit, 0.5, 0.6 * unit, 0.55, 0.4)
    elif kind in ("bath", "shower"):
        oval(0.5, 0.5, 0.86, 0.76, dice.uniform(0.2, 0.7))
        oval(0.17, 0.5, 0.08 * unit, 0.08)
    elif kind == "toilet":
        oval(0.5, 0.55, 0.85, 0.85, dice.uniform(0.6, 1))
        oval(0.5, 0.6, 0.55, 0.5)
        box(0, 0, 1, 0.28)
    elif kind == "bed":
        box(0.08, 0.04, 0.38, 0.17)
        box(0.54, 0.04, 0.38, 0.17)
        box(0, 0.28, 1, 0.72)
    elif kind == "sofa":
        seats = dice.randint(1, 3)
        for seat in range(seats):
            box(0.1 + 0.8 * seat / seats, 0.25, 0.8 / seats, 0.78)
    elif kind == "table":
        for u, v in ((0.15, -0.4), (0.6, -0.4), (0.15, 0.95), (0.6, 0.95)):
            box(u, v, 0.27, 0.45)
        oval(0.5, 0.5, 1, 1, dice.choice((0.1, 1)))
    elif kind == "stairs":
        treads = max(2, round(abs(across) / dice.uniform(0.24, 0.36)))
        for tread in range(treads):
            sheet.line([at(tread / treads, 0), at(tread / treads, 1)], ink, pen)
        draw_arrow(sheet, at(0.1, 0.5), at(0.9, 0.5), ink, pen, 0.2)
    elif kind == "blob":
        for _ in range(dice.randint(1, 7)):
            oval(dice.random(), dice.random(), dice.uniform(0.1, 0.7), dice.uniform(0.1, 0.7))
    if kind in ("shower", "wardrobe") and dice.chance(0.4):
        sheet.line([at(0, 0), at(1, 1)], ink, pen)
        sheet.line([at(0, 1), at(1, 0)], ink, pen)
    if kind == "wardrobe" and dice.chance(0.5):
        leaves = max(1, round(abs(across) / 0.6))
        for leaf in range(leaves):
            hinge, shut = at((leaf + leaf % 2) / leaves, 1), at((leaf + 1 - leaf % 2) / leaves, 1)
            sheet.line([*arc(hinge, shut, (1 - 2 * (leaf % 2)) * 0.8, 6), hinge], style.door_ink, pen)


def draw_arrow(sheet: Sheet, a: complex, b: complex, ink: Color, pen: float, head: float) -> None:
    back = (a - b) / (abs(a - b) or 1) * head
    sheet.line([a, b + back / 2], ink, pen)
    sheet.fill([b, b + back * (1 + 0.45j), b + back * (1 - 0.45j)], ink)


def draw_notes(dice: Dice, sheet: Sheet, style: Style, cell: Cell) -> None:
    """What is written and measured in a room."""
    center, size = cell.center, cell.size
    room = min(size.real, size.imag)
    if style.has_text and dice.chance(0.8 if room > 1.6 else 0.2):
        height = min(style.text_height, max(0.2, size.real / dice.uniform(4.5, 7)))
        shift = complex(dice.uniform(-0.1, 0.1) * size.real, dice.uniform(-0.2, 0.2) * size.imag)
        sheet.text(dice, center + shift, height, style.text_ink, style.font, style.is_bold)
    for a, b in cell.edges if room > 2 else []:
        if abs(b - a) < 1:
            continue
        inward = 1j * (b - a) / abs(b - a)
        foot = a + (b - a) * dice.uniform(0.2, 0.8) + inward * style.inner / 2
        if style.has_arrowheads and dice.chance(0.7):
            draw_arrow(
                sheet,
                foot + inward * dice.choice((0.2, 0.2, 0.6)),
                foot,
                style.text_ink,
                style.pen,
                dice.uniform(0.15, 0.33),
            )
        if style.has_dimensions and dice.chance(0.25):
            draw_arrow(sheet, foot + inward * room, foot, style.thin, style.pen, 0.15)
        elif dice.chance(0.025):
            sheet.dashes(foot, foot + inward * room, style.thin, style.pen, dice.uniform(0.12, 0.45))


def draw_signs(dice: Dice, sheet: Sheet, cells: list[Cell]) -> None:
    """Escape routes, and the pictograms of a fire plan."""
    green, red = (dice.randint(0, 60), dice.randint(130, 200), dice.randint(0, 100)), (dice.randint(200, 255), 20, 25)
    route = green if dice.chance(0.75) else dice.vivid()
    pen, size, is_dashed = dice.spread(0.05, 0.22) * sheet.door, dice.uniform(0.4, 1), dice.chance(0.3)
    head = dice.choice((0, 3.5, 3.5)) * pen / sheet.door
    for cell in cells:
        a = cell.center
        for _ in range(dice.randint(0, 3)):
            b = a + dice.choice((1, -1, 1j, -1j)) * dice.uniform(1, 0.7 * max(1.5, abs(cell.size)))
            if is_dashed:
                sheet.dashes(a, b, route, pen, 0.5)
            draw_arrow(sheet, b + (a - b) * (0.1 if is_dashed else 1), b, route, pen, head)
            a = b
        if dice.chance(0.5):
            spot = dice.choice((a, cell.center + dice.uniform(-0.3, 0.3) * cell.size))
            sheet.fill(
                bar(spot, spot + size * dice.choice((1, 1.8)), -size / 2, size / 2),
                dice.choice((green, red, dice.vivid())),
            )
            for _ in range(3):
                ends = [spot + size * complex(dice.uniform(0.2, 0.8), dice.uniform(-0.3, 0.3)) for _ in range(3)]
                sheet.line(ends, WHITE, 0.08 * size * sheet.door)


def draw_margin(dice: Dice, sheet: Sheet, style: Style, size: complex) -> None:
    """Titles, a compass, a scale bar, frames, paving and dimension chains. The building is drawn over them."""
    for _ in range(dice.randint(0, 7) if style.walls != "laser" else 0):
        out = dice.choice((1, -1, 1j, -1j))
        half, length = (size.real / 2, size.imag) if out.imag == 0 else (size.imag / 2, size.real)
        spot = out * (half + dice.uniform(0.9, 4)) + 1j * out * length * dice.uniform(-0.5, 0.5)
        kind = dice.among(
            text=6,
            compass=1.5,
            bar=0.7,
            frame=1.2,
            legend=1,
            paving=0.7,
            chain=6 if style.has_dimensions else 0.2,
            arrow=1,
        )
        if kind == "text":
            sheet.text(dice, spot, dice.spread(0.3, 1.1), style.text_ink, style.font, dice.chance(0.6))
        elif kind == "compass":
            tip = cmath.rect(dice.uniform(0.5, 1.1), dice.uniform(0, 7))
            sheet.line(arc(spot, spot + 0.8 * tip), style.text_ink, style.pen * dice.choice((1, 2.5)))
            for turn in (1, 1j, -1, -1j)[: dice.choice((1, 4))]:
                sheet.fill([spot + tip * turn, spot + 0.3j * tip * turn, spot - 0.2 * tip * turn], style.text_ink)
        elif kind == "bar":
            for part in range(4):
                sheet.shape(
                    bar(spot + part, spot + part + 1, 0, 0.2), (WHITE, style.ink)[part % 2], style.ink, style.pen
                )
        elif kind == "frame":
            far = out * (half + dice.uniform(1.2, 4))
            sheet.shape(
                bar(far + 30j * out, far - 30j * out, 0, dice.choice((3, 40))),
                dice.choice((None, None, dice.color(130, 255))),
                style.thin,
                style.pen * dice.choice((1, 2)),
            )
        elif kind == "legend":
            reach = dice.uniform(1.5, 4)
            middle = spot + out * reach
            sheet.shape(bar(middle - reach, middle + reach, -reach, reach), WHITE, style.thin, style.pen)
            for row in range(-int(reach) + 1, int(reach)):
                sheet.text(dice, middle + 1j * row, 0.28, style.text_ink, style.font, style.is_bold)
                key = middle + 1j * row - 0.9 * reach
                sheet.fill(bar(key, key + 0.5, -0.2, 0.2), dice.vivid())
        elif kind == "paving":
            corners = bar(spot - 3 * out, spot + 2 * out, -dice.uniform(1, 4), dice.uniform(1, 4))
            color = dice.choice((dice.gray(170, 240), dice.color(130, 250)))
            sheet.fill(corners, color)
            if dice.chance(0.5):
                draw_pattern(dice, sheet, corners, color)
        elif kind == "chain":
            a, b = (out * (half + 1.2) + 1j * out * length * end for end in (-0.5, 0.5))
            draw_arrow(sheet, a, b, style.thin, style.pen, 0.2)
            for share in (0, dice.random(), dice.random(), 1):
                sheet.line(
                    [a + (b - a) * share + 0.3 * out, a + (b - a) * share - dice.uniform(0.2, 1) * out],
                    style.thin,
                    style.pen,
                )
            sheet.text(dice, (a + b) / 2 + 0.4 * out, 0.35, style.text_ink, style.font, False)
        else:
            draw_arrow(
                sheet, spot, spot - 0.7 * out, dice.choice((style.ink, dice.gray(120, 200))), 0.15 * sheet.door, 0.45
            )


def draw_no_plan(dice: Dice, sheet: Sheet, style: Style) -> None:
    """Blotches as in a photograph, shapes, or a page of text."""
    kind = dice.among(blotches=3, shapes=1, text=1)
    span = sheet.side / abs(sheet.scale)
    if kind == "blotches":
        field = np.zeros((sheet.side, sheet.side, 3), np.float32)
        for cells in (3, 9, 30, 120):
            layer = dice.noise(cells, cells, 1) + dice.uniform(0, 0.7) * dice.noise(cells, cells, 3)
            smooth = cv2.resize(layer, (sheet.side, sheet.side), interpolation=cv2.INTER_CUBIC)
            field += np.tanh(smooth * dice.spread(0.5, 12)) * dice.spread(4, 60)
        sheet.picture[:] = np.clip(field + dice.uniform(70, 200), 0, 255)
    for _ in range(0 if kind == "blotches" and dice.chance(0.5) else 25):
        spot = sheet.center + span * complex(dice.uniform(-0.5, 0.5), dice.uniform(-0.5, 0.5))
        if kind == "text":
            sheet.text(dice, spot, style.text_height, style.text_ink, style.font, style.is_bold)
        else:
            sheet.fill(
                arc(spot, spot + cmath.rect(dice.spread(0.2, 3), dice.uniform(0, 7)), steps=dice.choice((3, 4, 16))),
                dice.color(0, 255),
            )
