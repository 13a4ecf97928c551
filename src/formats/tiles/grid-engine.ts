/** What grid-engine reads from a Tiled map beside `ge_collide`: shut sides, character layers, and cells without a tile. */
import { listChoices } from '../../base/describe.js'
import { oppositeSide } from '../../world/lattice.js'
import type { World } from '../../world/world.js'
import { isTrue } from './fields.js'
import type { Properties } from './marks.js'
import { GROUND_PAINT, type TerrainPalette } from './palette.js'
import type { TileGrid } from './tile-grid.js'
import type { TiledLayer } from './tiled-layers.js'

/** By the sides of a square, clockwise from north. grid-engine names them as they lie on the screen. */
const SQUARE_SIDES = ['up', 'right', 'down', 'left'].map((side) => `ge_collide_${side}`)
const DIAMOND_SIDES = ['up-right', 'down-right', 'down-left', 'up-left'].map((side) => `ge_collide_${side}`)
const HAS_TILE = 1 << SQUARE_SIDES.length
const DIRECTED_MARK = /^ge_(collide|cost)_/

/** The layers above the lowest character layer, which is where grid-engine puts a character. Their marks do not stop it. */
export function upperLayersOf(layers: readonly TiledLayer[]): TiledLayer[] {
  const lowest = layers.findIndex(({ properties }) => properties.has('ge_charLayer'))
  return lowest < 0 ? [] : layers.slice(lowest + 1)
}

export function withoutGridEngineMarks(properties: Properties): Properties {
  return new Map([...properties].filter(([name]) => !name.startsWith('ge_')))
}

/** Gathers a map's tiles, and then gives their sides to the world. */
export class GridEngineTiles {
  /** For each cell: the sides by which it cannot be entered, one bit each, and `HAS_TILE`. */
  private readonly cells: Uint8Array
  private readonly sideNames: readonly string[]
  private readonly directedMarks = new Set<string>()
  private hasFloorTiles = false

  constructor(
    private readonly grid: TileGrid,
    orientation: string,
  ) {
    this.cells = new Uint8Array(grid.paints.length)
    const isDiamond = orientation === 'isometric' || orientation === 'staggered'
    this.sideNames = orientation === 'hexagonal' ? [] : isDiamond ? DIAMOND_SIDES : SQUARE_SIDES
  }

  /** Gives a function that lays one kind of tile on a cell. */
  brushFor(properties: Properties): (cell: number) => void {
    const marks = [...properties].flatMap(([name, value]) => (name.startsWith('ge_') && isTrue(value) ? name : []))
    this.hasFloorTiles ||= marks.length === 0
    let bits = HAS_TILE
    for (const name of marks) {
      if (this.sideNames.includes(name)) bits |= 1 << this.sideNames.indexOf(name)
      if (DIRECTED_MARK.test(name)) this.directedMarks.add(name)
    }
    return (cell) => {
      if (cell >= 0) this.cells[cell] |= bits
    }
  }

  /** A map with no plain tiles has its floor elsewhere, as in a picture, so there its empty cells stay open. */
  blockEmptyCells(palette: TerrainPalette): void {
    if (!this.hasFloorTiles) return
    const { paints } = this.grid
    let empty: number | undefined
    for (let cell = 0; cell < paints.length; cell++) {
      if (this.cells[cell] !== 0 || paints[cell] !== GROUND_PAINT) continue
      empty ??= palette.paintOf('empty', Infinity)
      paints[cell] = empty
    }
    if (empty !== undefined)
      palette.notes.add('Cells with no tile got the terrain "empty", which blocks as in grid-engine.')
  }

  /** A side is shut to those who enter. Those on the tile may leave by it. */
  shutSides(world: World): void {
    const { boundaries, grid } = world.state.floors[0]
    const { columns } = this.grid.layout
    for (const [at, bits] of this.cells.entries()) {
      if (bits <= HAS_TILE) continue
      const cell = grid.indexOf(at % columns, Math.floor(at / columns))
      for (const side of this.sideNames.keys()) {
        const neighbor = bits & (1 << side) ? boundaries.neighborOf(cell, side) : -1
        if (neighbor >= 0) boundaries.setSide(neighbor, oppositeSide(this.grid.lattice, side), true)
      }
    }
    const read = this.sideNames.filter((name) => this.directedMarks.has(name))
    const unread = [...this.directedMarks].filter((name) => !read.includes(name))
    if (read.length > 0) world.notes.push(`Tiles with ${listChoices(read)} cannot be entered by that side.`)
    if (unread.length > 0)
      world.notes.push(`Marks for corners, and costs by direction, were left out: ${listChoices(unread)}.`)
  }
}
