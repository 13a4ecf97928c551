"""The conventions of one drawing. Widths of walls are in doors, and pens in pixels."""

from dice import WHITE, Color, Dice


class Style:
    def __init__(self, dice: Dice, door: float) -> None:
        self.walls = dice.among(solid=44, hollow=24, filled=9, hatched=4, line=10, laser=2, light=7)
        is_plain = self.walls == "solid" and dice.chance(0.5)
        self.paper = WHITE if dice.chance(0.78) else dice.choice((dice.gray(170, 250), dice.color(175, 255)))
        self.ink = dice.choice((dice.gray(0, 20), dice.gray(0, 50), dice.gray(0, 50), dice.color(0, 130)))
        if dice.chance(0.14):
            self.ink = dice.choice((dice.gray(70, 170), dice.gray(70, 170), dice.vivid()))
        # Strokes grow with the picture, but a coarse one has none under a pixel.
        self.pen = max(0.5, dice.spread(0.5, 1.9) * (door / 26) ** 0.8)
        self.thin = self.ink if dice.chance(0.6) else dice.choice((dice.gray(0, 80), dice.gray(60, 185)))
        has_layers = self.walls in ("hollow", "line") and dice.chance(0.35)
        self.door_ink, self.window_ink, self.furniture_ink, self.text_ink = (
            dice.vivid() if dice.chance(0.7 if has_layers else 0.04) else self.thin for _ in range(4)
        )
        if dice.chance(0.7) and not has_layers:
            self.text_ink = dice.gray(0, 50)
        if has_layers and dice.chance(0.4):
            self.ink = dice.vivid()
        self.wall_pen = self.pen * dice.choice((1, 1, 1.5, 2.2))
        if self.walls == "filled" and dice.chance(0.4):
            self.pen *= 1.5
            self.wall_pen, self.thin = self.pen, self.ink
        self.wall_fill: Color = dice.choice((dice.gray(90, 225), dice.color(90, 235)))
        self.inner = dice.spread(0.085, 0.24) if self.walls in ("solid", "light") else dice.spread(0.09, 0.26)
        self.outer = self.inner * dice.choice((1, dice.uniform(1.2, 2), dice.uniform(1.6, 3)))
        if self.walls in ("line", "laser"):
            self.inner = dice.spread(0.025, 0.085)
            self.outer = self.inner * dice.choice((1, 1, 1.6))
            self.pen = min(self.pen, max(0.5, self.inner * door))
        self.floors = "paper" if is_plain else dice.among(paper=45, one=15, pastel=22, vivid=10, patterned=10)
        if self.walls == "light":
            self.floors, self.paper = "vivid", dice.choice((WHITE, dice.color(90, 190)))
        self.doors = dice.among(swing=52, ajar=16, leaf=6, wedge=4, gap=13, sill=4, closed=5)
        self.sills = dice.choice((0, 0, 0, 0, 1, 2))
        self.leaf = dice.choice((0, 0, dice.uniform(0.03, 0.07)))
        self.leaf_pen = self.pen * dice.choice((1, 1, 1.5, 2))
        self.has_dashed_arcs = dice.chance(0.08)
        self.panes = dice.choice(
            (
                (0, 1),
                (0, 1),
                (0, 0.5, 1),
                (0, 0.5, 1),
                (0, 0.4, 0.6, 1),
                (0.3, 0.7),
                (0.5,),
                (0, 0.3),
                (0, 0.25, 1),
                (0,),
            )
        )
        self.glass = dice.choice((WHITE, WHITE, self.paper, None, dice.gray(170, 240), (150, 205, 245)))
        # Hairlines come out pale beside the lettering.
        self.fading = dice.uniform(0.15, 0.6) if self.walls in ("hollow", "line") and dice.chance(0.3) else 1
        self.has_blocks = self.walls == "solid" and dice.chance(0.6 if self.doors == "gap" else 0.03)
        self.has_columns = dice.chance(0.3 if self.walls in ("hollow", "light") else 0.05)
        self.furnishing = dice.choice((0, 0.3, 0.3, 0.7, 1.3))
        self.furniture_fill = dice.choice((None, None, WHITE, WHITE, dice.gray(170, 240), dice.color(130, 255)))
        self.font = dice.choice((0, 0, 0, 0, 1, 2, 2, 3, 4))
        self.text_height = dice.spread(0.22, 0.8)
        self.is_bold = dice.chance(0.45)
        self.has_text = dice.chance(0.85)
        self.has_arrowheads = dice.chance(0.35)
        self.has_dimensions = dice.chance(0.2)
        self.has_signs = dice.chance(0.14)
        self.is_freehand = dice.chance(0.12 if self.walls == "line" else 0.03)
        # A diagram has walls and blocks of one color, and little else.
        if self.walls == "solid" and dice.chance(0.1):
            self.doors, self.sills, self.furnishing, self.has_blocks = "gap", 0, 0, True
            self.ink = dice.choice((self.ink, dice.gray(60, 170)))
        if self.walls == "laser":
            self.paper, self.floors, self.doors, self.sills = dice.gray(120, 215), "white", "gap", 0
            self.has_text = self.has_arrowheads = self.has_dimensions = self.has_signs = False
            self.furnishing, self.is_freehand, self.ink = 0, True, dice.gray(0, 30)
