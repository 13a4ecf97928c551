"""A building as convex cells and the walls between them. Points are complex numbers, and a door is one unit wide."""

import cmath
import math
from dataclasses import dataclass, field

from dice import Dice

EPSILON = 1e-6


@dataclass
class Cell:
    corners: list[complex]
    kind: str = "room"  # or corridor, balcony, outside
    room: int = 0  # Cells of one room have no wall between them.

    @property
    def center(self) -> complex:
        return sum(self.corners) / len(self.corners)

    @property
    def edges(self) -> list[tuple[complex, complex]]:
        return list(zip(self.corners, self.corners[1:] + self.corners[:1], strict=True))

    @property
    def size(self) -> complex:
        xs, ys = [p.real for p in self.corners], [p.imag for p in self.corners]
        return complex(max(xs) - min(xs), max(ys) - min(ys))


@dataclass
class Opening:
    kind: str  # door or window
    start: float
    end: float


@dataclass
class Wall:
    """The cell `inner` lies to its left, as multiplying by 1j turns."""

    a: complex
    b: complex
    inner: Cell
    outer: Cell | None
    openings: list[Opening] = field(default_factory=list)

    @property
    def length(self) -> float:
        return abs(self.b - self.a)

    @property
    def along(self) -> complex:
        return (self.b - self.a) / self.length

    @property
    def is_railing(self) -> bool:
        return self.inner.kind == "balcony" and self.outer is None

    @property
    def is_outer(self) -> bool:
        return self.outer is None or "balcony" in (self.outer.kind, self.inner.kind)

    def glaze_beside(self, dice: Dice, door: Opening) -> None:
        """Windows that share a door's opening."""
        width = dice.uniform(0.35, 1.3)
        for start in dice.sample((door.start - width, door.end), dice.randint(1, 2)):
            is_free = all(o is door or start > o.end or start + width < o.start for o in self.openings)
            if is_free and 0.1 < start < self.length - width - 0.1:
                self.openings.append(Opening(kind="window", start=start, end=start + width))

    def open(self, dice: Dice, kind: str, width: float, margin: float) -> None:
        """Adds an opening if it finds room for one. Doors tend to stand beside a corner."""
        spare = self.length - width - 2 * margin
        for _ in range(4 if spare >= 0 else 0):
            share = dice.choice((0, 1)) if kind == "door" and dice.chance(0.45) else dice.random()
            start = margin + share * spare
            if all(start > o.end + 0.12 or start + width < o.start - 0.12 for o in self.openings):
                self.openings.append(Opening(kind, start, start + width))
                return


def clipped(corners: list[complex], point: complex, normal: complex) -> list[complex]:
    """The part of a convex polygon behind a line."""
    kept = []
    for a, b in zip(corners, corners[1:] + corners[:1], strict=True):
        before, after = ((p - point) * normal.conjugate() for p in (a, b))
        if before.real <= EPSILON:
            kept.append(a)
        if before.real * after.real < -EPSILON * EPSILON:
            kept.append(a + (b - a) * before.real / (before.real - after.real))
    return kept


def outline(dice: Dice, size: complex) -> list[complex]:
    x, y = size.real / 2, size.imag / 2
    if dice.chance(0.07):
        count = dice.choice((6, 8, 16, 24))
        turns = [cmath.exp(2j * math.pi * (at + 0.5) / count) for at in range(count)]
        return [complex(1.15 * x * turn.real, 1.15 * y * turn.imag) for turn in turns]
    corners = [complex(-x, -y), complex(x, -y), complex(x, y), complex(-x, y)]
    for corner in list(corners):
        if dice.chance(0.13):
            normal = corner / abs(corner) * cmath.exp(1j * dice.uniform(-0.7, 0.7))
            corners = clipped(corners, corner * dice.uniform(0.6, 0.88), normal)
    return corners


def split(dice: Dice, cell: Cell, largest: float, slant: float) -> list[Cell]:
    size = cell.size
    long, short = max(size.real, size.imag), min(size.real, size.imag)
    if long < 2.4 or (long < largest * dice.uniform(0.6, 1.3) and not dice.chance(0.12)) or dice.chance(0.03):
        return [cell]
    normal: complex = 1 if (size.real > size.imag) != (short > 4 and dice.chance(0.2)) else 1j
    across = size.real if normal == 1 else size.imag
    is_closet = short < 4 and dice.chance(0.3)
    offset = dice.sign() * (across / 2 - dice.uniform(0.7, 1.5)) if is_closet else across * dice.uniform(-0.2, 0.2)
    point = cell.center + normal * offset
    if dice.chance(slant):
        normal *= cmath.exp(1j * dice.uniform(-0.8, 0.8))
    first, rest = clipped(cell.corners, point, normal), clipped(cell.corners, point, -normal)
    parts = [Cell(first), Cell(rest)]
    if across > 7 and dice.chance(0.45):
        beyond = point + normal * dice.uniform(1.15, 2.6)
        parts[1:] = [Cell(clipped(rest, beyond, normal), "corridor"), Cell(clipped(rest, beyond, -normal))]
    if any(len(part.corners) < 3 for part in parts):
        return [cell]
    return [c for part in parts for c in ([part] if part.kind == "corridor" else split(dice, part, largest, slant))]


def walls_of(cells: list[Cell]) -> list[Wall]:
    walls = []
    edges = [(cell, a, b) for cell in cells for a, b in cell.edges if abs(b - a) > 0.01]
    for index, (cell, a, b) in enumerate(edges):
        length = abs(b - a)
        along = (b - a) / length
        shared = []
        for other_index, (other, c, d) in enumerate(edges):
            p = (d - a) / along
            if abs(p.imag) > 1e-4 or other is cell:
                continue
            q = (c - a) / along
            start, end = max(0, p.real), min(length, q.real)
            if abs(q.imag) < 1e-4 and end - start > 0.01:
                shared.append((start, end))
                if index < other_index and other.room != cell.room:
                    walls.append(Wall(a + along * start, a + along * end, cell, other))
        at = 0.0
        for start, end in [*sorted(shared), (length, length)]:
            if start - at > 0.01:
                walls.append(Wall(a + along * at, a + along * start, cell, None))
            at = end
    return walls


def annexes(dice: Dice, walls: list[Wall], cells: list[Cell]) -> list[Cell]:
    """Bay windows and balconies, where they overlap no other cell."""
    added: list[Cell] = []
    for wall in walls:
        if wall.outer is not None or wall.length < 2.6 or not dice.chance(0.11):
            continue
        is_bay = dice.chance(0.5)
        inset = dice.uniform(0.2 if is_bay else 0, (wall.length - 2) / 2)
        a, b = wall.a + wall.along * inset, wall.b - wall.along * inset
        out = -1j * wall.along * (dice.uniform(0.5, 1.1) if is_bay else dice.uniform(0.8, 3))
        taper = wall.along * (dice.choice((0, 0.5, 0.7)) if is_bay else 0)
        corners = [a, a + out + taper, b + out - taper, b]
        probes = [*corners[1:3], (a + b) / 2 + out / 2]
        if not any(holds(cell, probe) for cell in cells + added for probe in probes):
            added.append(Cell(corners, "bay", wall.inner.room) if is_bay else Cell(corners, "balcony", -1 - len(added)))
    return added


def holds(cell: Cell, point: complex) -> bool:
    return all(((point - a) * (b - a).conjugate()).imag >= -0.05 for a, b in cell.edges)


def add_openings(dice: Dice, walls: list[Wall]) -> None:
    glazing = dice.choice((0.1, 0.5, 0.7, 0.9))
    joined: set[tuple[int, int]] = set()
    for wall in dice.sample(walls, len(walls)):
        if wall.is_railing:
            continue
        kinds = (wall.inner.kind, wall.outer.kind if wall.outer else "outside")
        pair = (wall.inner.room, wall.outer.room if wall.outer else -99)
        share = 0.8 if "corridor" in kinds or "balcony" in kinds else 0.5
        if wall.outer is None:
            share = 0 if "bay" in kinds else 0.3 if "corridor" in kinds else 0.1
        for _ in range(1 + int(wall.length / 7)):
            if dice.chance(share * (0.3 if pair in joined else 1)):
                width = dice.uniform(1.35, 2.2) if dice.chance(0.14) else dice.uniform(0.8, 1.15)
                wall.open(dice, "door", min(width, max(0.62, wall.length - 0.4)), dice.uniform(0.1, 0.3))
                joined.add(pair)
        if wall.is_outer and wall.openings and dice.chance(0.3):
            wall.glaze_beside(dice, wall.openings[0])
        if wall.is_outer and (wall.inner.kind == "bay" or dice.chance(0.07)):
            wall.open(dice, "window", max(0.3, wall.length - dice.uniform(0.2, 0.8)), 0.09)
        elif wall.is_outer and dice.chance(glazing):
            width = dice.spread(0.55, 3)
            for _ in range(1 + int(wall.length / 2.5)):
                wall.open(dice, "window", width, 0.3)


def building(dice: Dice, size: complex) -> tuple[list[Cell], list[Wall]]:
    slant = dice.choice((0, 0, 0, 0.05, 0.25))
    cells = split(dice, Cell(outline(dice, size)), dice.spread(4, 8) * (2 if dice.chance(0.1) else 1), slant)
    for index, cell in enumerate(cells):
        cell.room = index
    ragged, open_plan = dice.choice((0, 0.12, 0.25)), dice.uniform(0, 0.22)
    walls = walls_of(cells)
    gone = {wall.inner.room for wall in walls if wall.outer is None and dice.chance(ragged)}
    cells = [cell for cell in cells if cell.room not in gone] or cells
    for wall in walls:
        if wall.outer is not None and dice.chance(
            0.8 if wall.inner.kind == wall.outer.kind == "corridor" else open_plan
        ):
            wall.outer.room = wall.inner.room
    cells += annexes(dice, walls_of(cells), cells)
    walls = walls_of(cells)
    add_openings(dice, walls)
    return cells, walls
