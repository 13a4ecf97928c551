// @ts-check
// The files of this folder are plain JavaScript, because "copy as code" gives out their very text.
import { clearanceAt, findRoute, flowField } from 'wayfolk'

/** @import { Point, World } from 'wayfolk' */

/** On a larger map, an even sample of the cells stands for all. */
const MOST_CELLS = 500_000
/** How many random spots are tried for each that is wanted. */
const TRIES = 20

/** The ground that can be walked to the start, and seeded spots on it. */
export class Survey {
  /** @param {World} world @param {Point} start @param {number} seed */
  constructor(world, start, seed) {
    this.world = world
    this.state = seed
    this.start = findRoute(world, start, start, { closest: true }).points[0] ?? start
    this.field = flowField(world, this.start, { movement: 'orthogonal' })
    const stride = Math.ceil(this.field.costs.length / MOST_CELLS)
    this.floors = (world.floors.length > 0 ? world.floors : [undefined]).map((floor) => {
      const costs = floor === undefined ? this.field.costs : this.field.costsOn(floor)
      const cells = []
      for (let cell = 0, seen = 0; cell < costs.length; cell++)
        if (costs[cell] < Infinity && seen++ % stride === 0) cells.push(cell)
      return { floor, cells, ...world.sizeOf(floor) }
    })
    this.sampled = this.floors.reduce((sum, { cells }) => sum + cells.length, 0)
    if (this.sampled === 0) throw new Error('There is no open ground at the start.')
    this.openCells = this.sampled * stride
    /** The longest side of a floor, in cells. */
    this.side = Math.max(...this.floors.flatMap(({ columns, rows }) => [columns, rows]))
  }

  /** From 0 up to 1, by Ettinger's Mulberry32. */
  random() {
    this.state = (this.state + 0x6d2b79f5) | 0
    let bits = Math.imul(this.state ^ (this.state >>> 15), this.state | 1)
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61)
    return ((bits ^ (bits >>> 14)) >>> 0) / 0x1_0000_0000
  }

  /** The center of a random cell. */
  spot() {
    let [at, level] = [Math.floor(this.random() * this.sampled), 0]
    while (at >= this.floors[level].cells.length) at -= this.floors[level++].cells.length
    const { floor, cells, columns } = this.floors[level]
    return this.world.centerOf({ column: cells[at] % columns, row: Math.floor(cells[at] / columns), floor })
  }

  /** A random point up to a distance away. @param {Point} point @param {number} distance */
  near(point, distance) {
    // Drawn from a square until it is in the circle, since engines differ in the last bits of a sine.
    for (;;) {
      const [x, y] = [2 * this.random() - 1, 2 * this.random() - 1]
      if (x * x + y * y <= 1) return { ...point, x: point.x + distance * x, y: point.y + distance * y }
    }
  }

  /** Spots for bodies that touch neither a wall nor each other, if need be fewer. @param {number} count @param {number} radius */
  scatter(count, radius) {
    /** @type {Map<string, Point>} */
    const taken = new Map()
    const gap = 2.2 * radius
    for (let left = TRIES * count; left > 0 && taken.size < count; left--) {
      const spot = this.near(this.spot(), this.world.cellSize / 2)
      const keyAt = (right = 0, down = 0) =>
        `${Math.floor(spot.x / gap) + right} ${Math.floor(spot.y / gap) + down} ${spot.floor}`
      const isCrowded = [-1, 0, 1].some((right) =>
        [-1, 0, 1].some((down) => {
          const other = taken.get(keyAt(right, down))
          if (other === undefined) return false
          const [x, y] = [other.x - spot.x, other.y - spot.y]
          return x * x + y * y < gap * gap
        }),
      )
      if (!isCrowded && !taken.has(keyAt()) && clearanceAt(this.world, spot) >= radius) taken.set(keyAt(), spot)
    }
    return [...taken.values()]
  }
}
