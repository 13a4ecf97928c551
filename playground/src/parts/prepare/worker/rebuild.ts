// A world has one unit and cannot change its floors, so it is taken apart and joined again, with all that lies on it.
import { type Point, type Terrain, World } from 'wayfolk'
import { type FloorSource, scaled } from '../../../engine/floor-source.js'
import type { Ends } from '../../../engine/protocol.js'
import { session } from '../../../engine/session.js'

/** A floor by itself. Its source's `stretch` is the units of `world` in one unit of its file. */
export interface LooseFloor {
  /** Nothing for a map's only floor. */
  name: string | undefined
  world: World
  source: FloorSource
}

/** Scales that differ by less than this share are the same but for rounding. */
const ROUNDING = 1e-9

export const isSame = (a: number, b: number): boolean => Math.abs(a / b - 1) < ROUNDING

/** The meters in one unit of its file. */
export const scaleOf = ({ world, source }: LooseFloor): number => world.metersPerUnit * source.stretch

export function hasGuessedScale(floor: LooseFloor): boolean {
  return floor.source.guess !== undefined && isSame(floor.source.guess, scaleOf(floor))
}

/** Copies of the floors on screen, without links. */
export function looseFloors(): LooseFloor[] {
  return session.source.floors.map((source, at) => {
    const name: string | undefined = session.world.floors[at]
    const world = session.world.extractFloor(name)
    for (const { id } of world.links) world.removeLink(id)
    // Setting it says that it is sure, so that joining keeps each floor's size in meters.
    world.metersPerUnit = session.world.metersPerUnit
    return { name, world, source }
  })
}

/** Shows the world of these floors. The links and the ends stay where they were on those that are left. Without ends, it gets its own. */
export function rebuild(floors: readonly LooseFloor[], old: Ends | undefined, isEdited = true): void {
  const before = session.world
  const isFlat = floors[0].name === undefined
  const world = isFlat
    ? floors[0].world
    : World.fromFloors(Object.fromEntries(floors.map((one) => [one.name, one.world])))
  const sources = new Map(
    floors.map((floor): [string | undefined, FloorSource] => {
      const stretch = (floor.source.stretch * stepOf(world, floor.name)) / stepOf(floor.world)
      const guess = hasGuessedScale(floor) ? world.metersPerUnit * stretch : undefined
      return [floor.name, { ...floor.source, stretch, guess }]
    }),
  )
  const factorOn = (floor: string | undefined): number | undefined => {
    const then = session.source.floors[Math.max(0, before.floors.indexOf(floor ?? ''))]
    const now = sources.get(floor ?? floors[0].name)
    return now && now.stretch / then.stretch
  }
  const moved = (point: Point): Point => onto(world, world.locate(scaled(point, factorOn(point.floor) ?? 1)))
  const isKept = ({ floor }: Point): boolean => factorOn(floor) !== undefined
  for (const { id: _, from, to, cost, ...link } of before.links) {
    if (!isKept(from) || !isKept(to)) continue
    // Between floors a link keeps its meters. On one floor it is measured like the ground round it.
    const factor = from.floor === to.floor ? (factorOn(from.floor) ?? 1) : before.metersPerUnit / world.metersPerUnit
    world.addLink({ ...link, from: moved(from), to: moved(to), cost: cost * factor })
  }
  // A new reading may put a room's name on another spot, and an end that was on that place goes with it.
  const followed = (end: Point): Point => {
    const place = before.places.find(
      ({ position: { x, y, floor } }) => x === end.x && y === end.y && floor === end.floor,
    )
    const point = moved(end)
    return (
      world.places.find(({ name, position }) => name === place?.name && position.floor === point.floor)?.position ??
      point
    )
  }
  const ends =
    old && [old.start, ...old.goals].every(isKept)
      ? { start: followed(old.start), goals: old.goals.map(followed) }
      : undefined
  const ordered = isFlat ? [...sources.values()] : world.floors.flatMap((name) => sources.get(name) ?? [])
  session.replace(world, { ...session.source, floors: ordered }, { ends, isEdited })
}

/** Floors can be joined only if they agree on their terrains. */
export function shareTerrains(terrains: readonly Terrain[], worlds: readonly World[]): void {
  for (const world of worlds) {
    for (const terrain of terrains) world.defineTerrain({ height: Infinity, seeThrough: false, ...terrain })
  }
}

/** The point, or the nearest cell's center if a new reading no longer reaches so far. */
export function onto(world: World, point: Point): Point {
  if (world.contains(point)) return point
  const [cell, { columns, rows }] = [world.cellAt(point), world.sizeOf(point.floor)]
  const within = (number: number, count: number): number => Math.max(0, Math.min(number, count - 1))
  return world.centerOf({ ...cell, column: within(cell.column, columns), row: within(cell.row, rows) })
}

/** From a cell's center to the next in its row. */
export function stepOf(world: World, floor?: string): number {
  const [a, b] = [0, 1].map((column) => world.centerOf({ column, row: 0, floor }))
  return Math.hypot(b.x - a.x, b.y - a.y)
}
