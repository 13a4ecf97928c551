import { listChoices } from '../../base/describe.js'
import { formatPoint } from '../../geometry/point.js'
import { Frame } from '../../world/frame.js'
import { GROUND, WALL } from '../../world/terrain.js'
import type { Place, World } from '../../world/world.js'

/** What a file of just walls and ground leaves out of a world of one flat floor, as sentences. */
export function lossesOf(world: World): string[] {
  const hasPolygons = world.state.obstacles.byId.size > 0 || world.state.floors[0].shapes?.hasArea
  return withAdvice([
    ...(hasPolygons ? ['The polygons were written as cells. A cell is wall if any part of it is.'] : []),
    ...terrainLosses(world),
    ...extraLosses(world, { places: world.places }),
    ...frameLosses(world),
  ])
}

/** What GeoJSON leaves out of a world of one flat floor. */
export function lossesOfGeoJson(world: World): string[] {
  const kinds = world.places.filter(({ kind }) => kind !== undefined)
  return withAdvice([...terrainLosses(world), ...extraLosses(world, { 'kinds of places': kinds })])
}

function withAdvice(losses: readonly string[]): string[] {
  return losses.length > 0 ? [...losses, 'A .wayfolk.json file would keep everything.'] : []
}

function terrainLosses(world: World): string[] {
  const { floors, terrains } = world.state
  const namesOf = (isBlocked: boolean): string[] =>
    terrains.names.filter(
      (_, id) =>
        id > WALL &&
        floors[0].painted.counts[id] > 0 &&
        (id !== GROUND || terrains.costs[id] !== 1) &&
        (terrains.costs[id] === Infinity) === isBlocked,
    )
  const [blocked, open] = [namesOf(true), namesOf(false)]
  return [
    ...(blocked.length > 0 ? [`Terrains that block were written as wall: ${listChoices(blocked)}.`] : []),
    ...(open.length > 0 ? [`Terrains were written as plain ground, without their costs: ${listChoices(open)}.`] : []),
  ]
}

function extraLosses(world: World, ofPlaces: Readonly<Record<string, readonly Place[]>>): string[] {
  const { boundaries, links, districts, floors, terrains } = world
  const heights = terrains.filter(({ height }) => height !== undefined)
  const counts = {
    'thin walls and one-way steps': boundaries,
    links,
    ...ofPlaces,
    districts,
    'heights of terrains': heights,
    'floor names': floors,
    artwork: world.state.floors.filter(({ artwork }) => artwork),
  }
  const lost = Object.entries(counts).flatMap(([name, { length }]) => (length > 0 ? `${name} (${length})` : []))
  return lost.length > 0 ? [`Left out: ${lost.join(', ')}.`] : []
}

function frameLosses(world: World): string[] {
  const { frame, grid } = world.state.floors[0]
  const { hex } = frame.lattice
  const standard = new Frame(grid, { hex }).origin
  const isMoved = frame.origin.x !== standard.x || frame.origin.y !== standard.y
  const lost = [
    frame.axes === undefined ? frame.cellSize !== 1 && `the cell size (${frame.cellSize})` : 'the axes',
    isMoved && `the origin ${formatPoint(frame.origin)}`,
    world.projection !== undefined && 'longitude and latitude',
    frame.yAxis === 'up' && 'that y points up',
    world.metersPerUnit !== 1 / frame.cellSize && `the scale (${world.metersPerUnit} meters a unit)`,
  ].filter((loss) => loss !== false)
  return [
    ...(hex === undefined ? [] : [`The hexagons were written as squares. Read the file with hex "${hex}".`]),
    ...(lost.length > 0 ? [`Points in the file are columns and rows. Left out: ${lost.join(', ')}.`] : []),
  ]
}
