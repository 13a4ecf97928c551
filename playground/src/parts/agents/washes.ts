// The heat map and the fog, as grids of bounded size however large the map is.
import type { Explorers, World } from 'wayfolk'
import { type Drawing, fromPage } from 'wayfolk/draw'
import type { Wash } from './protocol.js'

/** In squares along the longer side. */
const MOST_HEAT_SQUARES = 300
const MOST_FOG_SQUARES = 480
/** This share of the walked ground is cooler than the top of the scale, so that one jam does not make all else pale. */
const BELOW_HOTTEST = 0.99

function gridOver(bounds: Drawing['bounds'], side: number): Pick<Wash, 'bounds' | 'columns' | 'rows'> {
  const count = (length: number): number => Math.max(1, Math.round(length / side))
  return { bounds, columns: count(bounds.width), rows: count(bounds.height) }
}

/** Where agents on their way have spent their time. */
export class Heat {
  private readonly grid: ReturnType<typeof gridOver>
  private readonly visits: Float32Array

  constructor({ bounds }: Drawing, radius: number) {
    this.grid = gridOver(bounds, Math.max(radius, Math.max(bounds.width, bounds.height) / MOST_HEAT_SQUARES))
    this.visits = new Float32Array(this.grid.columns * this.grid.rows)
  }

  warm(x: number, y: number): void {
    const { bounds, columns, rows } = this.grid
    const column = Math.floor(((x - bounds.x) / bounds.width) * columns)
    const row = Math.floor(((y - bounds.y) / bounds.height) * rows)
    for (let line = Math.max(0, row - 1); line <= Math.min(rows - 1, row + 1); line++)
      for (let at = Math.max(0, column - 1); at <= Math.min(columns - 1, column + 1); at++)
        this.visits[line * columns + at] += (line === row ? 2 : 1) * (at === column ? 2 : 1)
  }

  wash(): Wash {
    const walked = this.visits.filter((count) => count > 0).sort()
    const hottest = walked[Math.floor(BELOW_HOTTEST * walked.length)] ?? 1
    const levels = new Uint8Array(this.visits.length)
    for (let at = 0; at < levels.length; at++) levels[at] = 255 * Math.sqrt(Math.min(1, this.visits[at] / hottest))
    return { kind: 'heat', ...this.grid, levels }
  }
}

/** Gives what the first explorer, and so its team, has not seen of each floor. */
export function fogOf(explorers: Explorers, page: Drawing): () => Wash[] {
  const floors = (page.panels ?? []).map(({ floor, bounds }) => {
    const finest = Math.max(bounds.width, bounds.height) / MOST_FOG_SQUARES
    const { kind, cellSize } = explorers.world
    const grid = gridOver(bounds, kind === 'hex' ? finest : Math.max(finest, cellSize))
    return { floor, grid, cells: cellsUnder(grid, explorers.world, page, floor) }
  })
  return () =>
    floors.map(({ floor, grid, cells }) => {
      const known = explorers.knownTo(explorers.ids[0], floor).cells
      const levels = new Uint8Array(cells.length)
      for (let at = 0; at < levels.length; at++) if (cells[at] >= 0 && known[cells[at]] === 0) levels[at] = 255
      return { kind: 'fog', ...grid, levels }
    })
}

/** For each square, the index of the cell under its center, or -1 off the map. */
function cellsUnder(grid: ReturnType<typeof gridOver>, world: World, page: Drawing, floor?: string): Int32Array {
  const { x, y, width, height } = grid.bounds
  const { columns, rows } = world.sizeOf(floor)
  return new Int32Array(grid.columns * grid.rows).map((_, at) => {
    const across = ((at % grid.columns) + 0.5) / grid.columns
    const down = (Math.floor(at / grid.columns) + 0.5) / grid.rows
    const { column, row } = world.cellAt(fromPage(page, { x: x + across * width, y: y + down * height }))
    return column >= 0 && column < columns && row >= 0 && row < rows ? row * columns + column : -1
  })
}
