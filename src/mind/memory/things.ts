/** Links and obstacles. Unlike the ground, each is known whole as soon as any part of it is seen. */
import type { Polygon } from '../../geometry/polygons/polygon.js'
import { CellScanner } from '../../world/cell-scanner.js'
import type { Link } from '../../world/links.js'
import type { WorldState } from '../../world/world-state.js'
import type { Tiling } from './tiling.js'

/** A link or an obstacle at one time. */
export type Thing = {
  readonly id: number
  readonly patches: readonly number[]
  /** Equal for equal things. A door that was shut and opened again is a new record of the same link. */
  readonly print: string
} & ({ readonly link: Link } | { readonly link?: undefined; readonly polygon: Polygon; readonly floorIndex: number })

/** Links have the even keys and obstacles the odd ones. */
export type Things = ReadonlyMap<number, Thing>

export function keyOfLink(id: number): number {
  return 2 * id
}

/** The things of a world or of a copy of it. Those that are as in `earlier` stay the same objects. */
export function readThings(state: WorldState, tilings: readonly Tiling[], earlier: Things | undefined): Things {
  const things = new Map<number, Thing>()
  for (const [id, link] of state.links.byId) {
    const known = earlier?.get(keyOfLink(id))
    const print = known?.link === link ? known.print : JSON.stringify(link)
    const ends = [link.from, link.to].map((end) => tilings[state.floors.indexOf(state.floorOf(end))].patchAt(end))
    things.set(keyOfLink(id), known?.print === print ? known : { id, link, print, patches: ends })
  }
  for (const [id, { floor, polygon }] of state.obstacles.byId) {
    const known = earlier?.get(2 * id + 1)
    const floorIndex = state.floors.indexOf(floor)
    const isKnown = known !== undefined && known.link === undefined && known.polygon === polygon
    const print = isKnown && known.floorIndex === floorIndex ? known.print : JSON.stringify([floorIndex, polygon.rings])
    things.set(
      2 * id + 1,
      known?.print === print
        ? known
        : { id, polygon, floorIndex, print, patches: patchesUnder(polygon, tilings[floorIndex]) },
    )
  }
  return things
}

export function isSameThing(one: Thing | undefined, other: Thing | undefined): boolean {
  return one?.print === other?.print
}

export function haveSameThings(one: Things, other: Things): boolean {
  if (one === other) return true
  if (one.size !== other.size) return false
  for (const [key, thing] of one) if (!isSameThing(other.get(key), thing)) return false
  return true
}

function patchesUnder({ outline }: Polygon, tiling: Tiling): number[] {
  const patches = new Set<number>()
  const add = (cell: number): void => void patches.add(tiling.patchOfIndex(cell))
  new CellScanner(tiling.floor.grid, tiling.floor.frame).scan(outline, add, add)
  return [...patches]
}
