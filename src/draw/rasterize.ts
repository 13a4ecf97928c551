// Paints shapes straight into a palette picture, which is several times quicker to compress than full color.
import { checkCellCount } from '../base/limits.js'
import { hypot } from '../base/math.js'
import type { Point } from '../geometry/point.js'
import type { IndexedPicture } from '../picture/encode-png.js'
import { COVERAGE_STEPS, fillRings } from '../picture/fill-rings.js'
import { COLORS, rgbOf } from './colors.js'
import { HALO_PER_HEIGHT, strokesOf } from './font.js'
import { hexAt } from './hexes.js'
import { Palette } from './palette.js'
import type { CellsShape, Color, Drawing, HexesShape, PolygonShape, Shape, TextShape } from './shapes.js'
import { Viewport } from './viewport.js'

/** As a share of a text's height: the width of the pen that writes it. */
const PEN_PER_HEIGHT = 0.14

export function rasterize(drawing: Drawing): IndexedPicture {
  const view = new Viewport(drawing)
  checkCellCount([view.width, view.height], 'The drawing')
  const raster = new Rasterizer(view, drawing.shapes)
  for (const shape of drawing.shapes) raster.paint(shape)
  return { width: view.width, height: view.height, indexes: raster.indexes, palette: raster.palette.colors }
}

class Rasterizer {
  readonly indexes: Uint8Array
  readonly palette = new Palette()
  /** How much of each pixel the current stroke covers. Gathered first, so that overlapping segments blend once. */
  private readonly coverage: Uint8Array

  constructor(
    private readonly view: Viewport,
    shapes: readonly Shape[],
  ) {
    this.indexes = new Uint8Array(view.width * view.height)
    this.coverage = new Uint8Array(this.indexes.length)
    // The background takes index 0, and strokes get their colors before many terrains can fill the palette.
    this.palette.indexOf(rgbOf(COLORS.halo))
    const colors = new Set(shapes.flatMap((shape) => ('color' in shape ? shape.color : [])))
    for (const color of colors) this.palette.indexOf(rgbOf(color))
  }

  paint(shape: Shape): void {
    if (shape.kind === 'cells') this.paintCells(shape)
    else if (shape.kind === 'hexes') this.paintHexes(shape)
    else if (shape.kind === 'polygon') this.fill(shape)
    else if (shape.kind === 'text') this.write(shape)
    else if (shape.kind === 'segments') this.strokeEach(shape.ends, shape.width / 2, shape.color)
    else if (shape.kind === 'line') this.stroke(shape.points, shape.width / 2, shape.color)
    else this.stroke([shape.center], shape.radius, shape.color)
  }

  private paintCells(shape: CellsShape): void {
    const { width, height, scale } = this.view
    const corner = this.view.topLeftOf(shape)
    const cellAt = (pixel: number, edge: number): number => Math.floor((pixel + 0.5 - edge) / (shape.cellSize * scale))
    const columns = new Int32Array(width).map((_, x) => cellAt(x, corner.x))
    const colors = Uint8Array.from(shape.palette, ({ color }) => this.palette.indexOf(rgbOf(color)))
    for (let y = 0; y < height; y++) {
      const row = cellAt(y, corner.y)
      if (row < 0 || row >= shape.rows) continue
      const cells = shape.indexes.subarray(row * shape.columns, (row + 1) * shape.columns)
      paintRow(this.indexes.subarray(y * width, (y + 1) * width), cells, columns, colors)
    }
  }

  private paintHexes(shape: HexesShape): void {
    const { width, height, scale } = this.view
    const first = this.view.toPixels(shape.first)
    const side = shape.cellSize * scale
    const colors = Uint8Array.from(shape.palette, ({ color }) => this.palette.indexOf(rgbOf(color)))
    const right = Math.min(width, first.x + (shape.columns + 1) * side)
    const bottom = Math.min(height, first.y + (shape.rows + 1) * side)
    for (let y = Math.max(0, Math.floor(first.y - side)); y < bottom; y++) {
      for (let x = Math.max(0, Math.floor(first.x - side)); x < right; x++) {
        const cell = hexAt(shape, (x + 0.5 - first.x) / side, (y + 0.5 - first.y) / side)
        if (cell >= 0) this.indexes[y * width + x] = colors[shape.indexes[cell]]
      }
    }
  }

  private fill({ rings, color }: PolygonShape): void {
    const { view, indexes, palette } = this
    const over = palette.indexOf(rgbOf(color))
    const inPixels = rings.map((ring) => ring.map((point) => view.toPixels(point)))
    fillRings(inPixels, view, (at, steps) => {
      indexes[at] = palette.blend(indexes[at], over, steps)
    })
  }

  private write({ text, center, height, color, halo }: TextShape): void {
    const size = height * this.view.scale
    const strokes = strokesOf(text, this.view.toPixels(center), size)
    const trace = (radius: number, ink: Color): void => {
      const covered: number[] = []
      for (const [a, b] of strokes) this.coverSegment(a, b, radius, covered)
      this.blend(covered, ink)
    }
    if (halo !== undefined) trace(((PEN_PER_HEIGHT + HALO_PER_HEIGHT) * size) / 2, halo)
    trace((PEN_PER_HEIGHT * size) / 2, color)
  }

  private strokeEach(ends: readonly number[], radius: number, color: Color): void {
    const { view } = this
    const covered: number[] = []
    for (let at = 0; at < ends.length; at += 4) {
      const a = view.toPixels({ x: ends[at], y: ends[at + 1] })
      this.coverSegment(a, view.toPixels({ x: ends[at + 2], y: ends[at + 3] }), radius * view.scale, covered)
    }
    this.blend(covered, color)
  }

  private stroke(points: readonly Point[], radius: number, color: Color): void {
    const { view } = this
    const pixels = points.map((point) => view.toPixels(point))
    const covered: number[] = []
    pixels.forEach((end, at) => {
      this.coverSegment(pixels[Math.max(0, at - 1)], end, radius * view.scale, covered)
    })
    this.blend(covered, color)
  }

  private blend(covered: readonly number[], color: Color): void {
    const { indexes, coverage, palette } = this
    const over = palette.indexOf(rgbOf(color))
    for (const at of covered) {
      indexes[at] = palette.blend(indexes[at], over, coverage[at])
      coverage[at] = 0
    }
  }

  /** Covers the pixels within `radius` of a segment, and lists those that were bare. */
  private coverSegment(a: Point, b: Point, radius: number, covered: number[]): void {
    const { coverage } = this
    const { width, height } = this.view
    const reach = radius + 0.5
    const dx = b.x - a.x
    const dy = b.y - a.y
    const lengthSquared = dx * dx + dy * dy || 1
    const bottom = Math.min(height, Math.max(a.y, b.y) + reach)
    for (let y = Math.max(0, Math.floor(Math.min(a.y, b.y) - reach)); y < bottom; y++) {
      // Only the part of the segment within reach of this row matters, which keeps a long diagonal cheap.
      const down = y + 0.5 - a.y
      const x0 = dy === 0 ? a.x : a.x + dx * clampToUnit((down - reach) / dy)
      const x1 = dy === 0 ? b.x : a.x + dx * clampToUnit((down + reach) / dy)
      const right = Math.min(width, Math.max(x0, x1) + reach)
      for (let x = Math.max(0, Math.floor(Math.min(x0, x1) - reach)); x < right; x++) {
        const at = y * width + x
        if (coverage[at] === COVERAGE_STEPS) continue
        const across = x + 0.5 - a.x
        const along = clampToUnit((across * dx + down * dy) / lengthSquared)
        const distance = hypot(across - along * dx, down - along * dy)
        const steps = Math.round(COVERAGE_STEPS * clampToUnit(reach - distance))
        if (steps <= coverage[at]) continue
        if (coverage[at] === 0) covered.push(at)
        coverage[at] = steps
      }
    }
  }
}

function paintRow(pixels: Uint8Array, cells: Uint8Array, columns: Int32Array, colors: Uint8Array): void {
  for (let x = 0; x < pixels.length; x++) {
    const column = columns[x]
    if (column >= 0 && column < cells.length) pixels[x] = colors[cells[column]]
  }
}

function clampToUnit(value: number): number {
  return Math.max(0, Math.min(value, 1))
}
