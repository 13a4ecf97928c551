// Paints shapes straight into a palette picture, which is several times quicker to compress than full color.
import { checkCellCount } from '../base/limits.js'
import type { Point } from '../geometry/point.js'
import type { IndexedPicture } from '../picture/encode-png.js'
import { COLORS, rgbOf } from './colors.js'
import { COVERAGE_STEPS, Palette } from './palette.js'
import type { CellsShape, Color, Drawing, Shape } from './shapes.js'
import { Viewport } from './viewport.js'

export function rasterize(drawing: Drawing): IndexedPicture {
  const view = new Viewport(drawing)
  checkCellCount([view.width, view.height], 'The drawing')
  const raster = new Raster(view, drawing.shapes)
  for (const shape of drawing.shapes) raster.paint(shape)
  return { width: view.width, height: view.height, indexes: raster.indexes, palette: raster.palette.colors }
}

class Raster {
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
    for (const shape of shapes) if (shape.kind !== 'cells') this.palette.indexOf(rgbOf(shape.color))
  }

  paint(shape: Shape): void {
    if (shape.kind === 'cells') this.paintCells(shape)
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

  private stroke(points: readonly Point[], radius: number, color: Color): void {
    const { indexes, coverage, palette, view } = this
    const pixels = points.map((point) => view.toPixels(point))
    const covered: number[] = []
    pixels.forEach((end, at) => {
      this.coverSegment(pixels[Math.max(0, at - 1)], end, radius * view.scale, covered)
    })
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
        const distance = Math.sqrt((across - along * dx) ** 2 + (down - along * dy) ** 2)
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
