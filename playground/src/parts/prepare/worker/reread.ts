// Reads a floor's file again, and lays all that is the user's own over the new reading.
import type { Place, Point, World } from 'wayfolk'
import type { ReadOptions } from 'wayfolk/formats'
import { defaultEnds } from '../../../engine/default-ends.js'
import { type FloorSource, type Reading, scaled } from '../../../engine/floor-source.js'
import type { Ends } from '../../../engine/protocol.js'
import { session } from '../../../engine/session.js'
import { readMap } from '../../open/read-files.js'
import { paintStroke } from './brush.js'
import { hasGuessedScale, type LooseFloor, looseFloors, onto, rebuild, scaleOf, shareTerrains } from './rebuild.js'

interface Rereading {
  /** Default: those that it has. */
  options?: ReadOptions
  /** More files that the map refers to. */
  files?: File[]
  dropsPaint?: boolean
}

/** In units of a file: a place that is nearer than this to where it was read has not been moved. */
const UNMOVED = 1e-6

export const rereadCommands = {
  /** Does nothing if no floor has that reading any more. */
  async reread(id: string, { options, files = [], dropsPaint = false }: Rereading, ends: Ends): Promise<void> {
    const floors = looseFloors()
    const isRead = ({ source }: LooseFloor): boolean => source.reading?.id === id
    const first = floors.find(isRead)
    const old = first?.source.reading
    if (first === undefined || old === undefined) return
    const chosen = options ?? old.options
    // A drawing's cells are sized in meters, so its reader is told the user's scale.
    const scale = old.kind === 'drawing' &&
      !hasGuessedScale(first) && { scale: undefined, metersPerUnit: scaleOf(first) }
    const read = await readMap(old.files[0], [...old.files, ...files], { ...chosen, ...scale })
    session.progress('Drawing the map')
    // What the options say of a terrain counts where they have changed it. Otherwise the user's costs stay.
    const news = read.world.terrains.filter((terrain) => old.terrains[terrain.name] !== JSON.stringify(terrain))
    const next = floors.map((floor) => {
      const source = read.floors.find(({ reading }) => reading?.floor === floor.source.reading?.floor)
      if (!isRead(floor) || source?.reading === undefined) return floor
      const world = source.reading.floor === undefined ? read.world : read.world.extractFloor(source.reading.floor)
      const paint = dropsPaint ? [] : floor.source.paint
      return overlaid(floor, world, { ...source, paint }, { ...source.reading, id, options: chosen })
    })
    shareTerrains(
      news,
      next.map(({ world }) => world),
    )
    if (isRead(floors[0])) followGuess(floors[0], next)
    // Ends that the user never moved suit only the old reading, in which doors were shut or open.
    const areStale = chosen.plan !== old.options.plan && pointsOf(ends) === pointsOf(defaultEnds(session.world))
    rebuild(next, areStale ? undefined : ends, session.isEdited)
  },
}

function pointsOf({ start, goals }: Ends): string {
  return [start, ...goals].map(({ x, y, floor }) => [x, y, floor]).join()
}

function overlaid(before: LooseFloor, world: World, source: FloorSource, reading: Reading): LooseFloor {
  const { stretch, drawnWalls, reading: old = reading } = before.source
  const inFile = ({ x, y }: Point): Point => scaled({ x, y }, 1 / stretch)
  const isKnown = (name: string): boolean => world.terrains.some((terrain) => terrain.name === name)
  const isWanted = (name: string): boolean =>
    !Object.hasOwn(old.terrains, name) || isKnown(name) || source.paint.some(({ terrain }) => terrain === name)
  shareTerrains(
    before.world.terrains.filter(({ name }) => isWanted(name)),
    [world],
  )
  for (const stroke of source.paint) paintStroke(world, stroke)
  for (const { rings } of before.world.obstacles) world.addObstacle(rings.map((ring) => ring.map(inFile)))
  for (const { name, tags, ring, at } of before.world.districts) {
    world.addDistrict({ name, tags, ring: ring?.map(inFile), at: at && onto(world, inFile(at)) })
  }
  const places = before.world.places.map((place) => ({ ...place, position: inFile(place.position) }))
  const dropped = [...new Set([...old.dropped, ...without(old.places, places).map(({ name }) => name)])]
  const own = without(places, old.places)
  const gone = new Set([...dropped, ...own.map(({ name }) => name)])
  for (const { name } of world.places) if (gone.has(name)) world.removePlace(name)
  for (const { name, position, kind } of own) world.addPlace(name, onto(world, position), { kind })
  const isGuessed = hasGuessedScale(before)
  if (!isGuessed) world.metersPerUnit = scaleOf(before)
  const guess = isGuessed ? source.guess : undefined
  return { name: before.name, world, source: { ...source, guess, drawnWalls, reading: { ...reading, dropped } } }
}

function without(places: readonly Place[], others: readonly Place[]): Place[] {
  const byName = new Map(others.map((other) => [other.name, other]))
  return places.filter(({ name, kind, position: { x, y } }) => {
    const twin = byName.get(name)
    return twin === undefined || twin.kind !== kind || Math.hypot(twin.position.x - x, twin.position.y - y) > UNMOVED
  })
}

/** Floors that only took over the first floor's guess take its new one too. */
function followGuess(before: LooseFloor, [first, ...others]: LooseFloor[]): void {
  for (const floor of others) {
    if (!hasGuessedScale(before) || !hasGuessedScale(floor) || floor.source.guess !== before.source.guess) continue
    floor.world.metersPerUnit = scaleOf(first) / floor.source.stretch
    floor.source = { ...floor.source, guess: scaleOf(floor) }
  }
}
