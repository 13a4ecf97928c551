// Who takes part in `wayfolk crowd`, and where they start.
import { checkPositive, checkWholeNumber } from '../base/check.js'
import { checkAgentCount } from '../base/limits.js'
import { hypot } from '../base/math.js'
import { MinHeap } from '../base/min-heap.js'
import {
  Crowd,
  type CrowdOptions,
  castRay,
  clearanceAt,
  findRoute,
  Mind,
  type Point,
  type SpeciesName,
  Walkers,
  WayfolkError,
  type World,
} from '../index.js'
import { loadScenario } from '../node/load.js'
import { whereIn } from './ends.js'
import { endsOf } from './openings.js'
import { showPoint } from './output.js'

export interface CastFlags extends CrowdOptions {
  from?: string[]
  to?: string[]
  scenario?: string
  agents?: number
  species?: SpeciesName
  radius?: number
  speed?: number
}

export interface Cast {
  group: Crowd | Walkers
  /** In world units, for the drawings. */
  radius?: number
  /** In seconds: of one step, and of a run that is given no limit. */
  tick: number
  patience: number
}

interface LatticePoint {
  column: number
  row: number
  point: Point
  /** The last point on the way here where a body fits. */
  lastFit?: Point
}

const USUAL_COUNT = 100
/** In radii: how far apart bodies start, which is about 2.4 people on a square meter. */
const SPACING = 2.6
/** How many points of the lattice lie within that spacing. With fewer, it would miss passages that a body just fits. */
const FINENESS = 4
/** In seconds. */
const CROWD_TICK = 0.1
/** A run may take so many times a lone walk, and so many seconds more for each agent and for the whole. */
const PATIENCE = { walks: 3, perAgent: 2, seconds: 60 }
const MOST_WALKER_STEPS = 2000
const SIDEWAYS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
]

const keyOf = (column: number, row: number): number => row * (1 << 26) + column

/** Bodies that start round each --from in equal shares, and leave by the nearest --to. */
export function castCrowd(world: World, flags: CastFlags): Cast {
  const { agents = USUAL_COUNT, species = 'human', seed, costs, forbid } = flags
  checkAgentCount(checkWholeNumber(agents, 1, '--agents'))
  const group = new Crowd(world, { seed, costs, forbid })
  const usual = new Mind(world, { species }).species
  const radius = checkPositive(flags.radius ?? usual.width / 2 / world.metersPerUnit, '--radius')
  const speed = checkPositive(flags.speed ?? usual.speed / world.metersPerUnit, '--speed')
  const ends = endsOf(world, { from: flags.from?.[0], to: flags.to }, ', or --scenario')
  const locate = (text: string, flag: string): Point => world.locate(whereIn(world, text, flag))
  const starts = (flags.from ?? [ends.from]).map((text) => locate(text, '--from'))
  const goal = ends.to.map((text) => locate(text, '--to'))
  const walks = starts.map((start) => {
    const { reason, message, cost } = findRoute(world, start, goal, { costs, forbid })
    if (reason !== undefined && /-(outside|blocked)$/.test(reason)) throw new WayfolkError('invalid-argument', message)
    return cost ?? 0
  })
  for (const [at, start] of starts.entries()) {
    const share = Math.ceil((agents - at) / starts.length)
    for (const position of spotsAround(world, start, share, radius, { costs, forbid }))
      group.add({ position, goal, species, radius, speed })
  }
  const patience = (PATIENCE.walks * Math.max(...walks)) / speed + PATIENCE.perAgent * agents + PATIENCE.seconds
  return { group, radius, tick: CROWD_TICK, patience }
}

/** Walkers with four neighbors, as multi-agent scenarios mean them, for the file's first queries. */
export async function castScenario(world: World, scenario: string, flags: CastFlags): Promise<Cast> {
  const stray = (['from', 'to', 'species', 'radius', 'speed'] as const).find((name) => flags[name] !== undefined)
  if (stray !== undefined)
    throw new WayfolkError('invalid-option', `--${stray} does not go with --scenario. Leave it out.`)
  const queries = await loadScenario(scenario)
  const { agents = Math.min(USUAL_COUNT, queries.length), seed, costs, forbid } = flags
  if (checkWholeNumber(agents, 1, '--agents') > queries.length)
    throw new WayfolkError('invalid-option', `--agents is ${agents}, but ${scenario} has only ${queries.length}.`)
  const group = new Walkers(world, { movement: 'orthogonal', seed, costs, forbid })
  const { columns, rows } = world.size
  for (const { from, to, line, mapSize = world.size } of queries.slice(0, agents)) {
    const fault = (text: string): Error => new WayfolkError('invalid-argument', `Line ${line} of ${scenario} ${text}.`)
    if (mapSize.columns !== columns || mapSize.rows !== rows)
      throw fault(`is for a map of ${mapSize.columns} by ${mapSize.rows} cells, but this one has ${columns} by ${rows}`)
    const position = world.centerOf(from)
    const start = group.agent(group.add({ position, goal: world.centerOf(to) })).position
    if (showPoint(start) !== showPoint(position))
      throw fault(`starts at ${showPoint(position)}, which is blocked or taken`)
  }
  return { group, tick: 1, patience: MOST_WALKER_STEPS }
}

/**
 * The nearest points of a square lattice where a body fits and keeps its distance. It spreads from point to point, but
 * never through a wall, nor into a room that the body could not leave.
 */
function spotsAround(world: World, center: Point, count: number, radius: number, filter: CrowdOptions): Point[] {
  const pitch = (SPACING * radius) / FINENESS
  const spots: Point[] = []
  const found: LatticePoint[] = [{ column: 0, row: 0, point: center }]
  const seen = new Set([keyOf(0, 0)])
  const crowded = new Set<number>()
  const reached = new Set<number>()
  const isReached = ({ column, row, point, lastFit }: LatticePoint): boolean =>
    lastFit === undefined ||
    SIDEWAYS.some(([right, down]) => reached.has(keyOf(column + right, row + down))) ||
    findRoute(world, point, lastFit, { ...filter, movement: 'any-angle', radius }).status === 'found'
  const open = new MinHeap()
  open.push(0, 0)
  while (spots.length < count && open.size > 0) {
    const here = found[open.pop()]
    const fits = clearanceAt(world, here.point, filter) >= radius
    if (fits && !isReached(here)) continue
    if (fits) reached.add(keyOf(here.column, here.row))
    if (fits && !crowded.has(keyOf(here.column, here.row))) {
      spots.push(here.point)
      for (let right = 1 - FINENESS; right < FINENESS; right++)
        for (let down = 1 - FINENESS; down < FINENESS; down++) crowded.add(keyOf(here.column + right, here.row + down))
    }
    for (const [right, down] of SIDEWAYS) {
      const [column, row] = [here.column + right, here.row + down]
      if (seen.has(keyOf(column, row))) continue
      const point = { ...center, x: center.x + column * pitch, y: center.y + row * pitch }
      if (!world.contains(point) || clearanceAt(world, point, filter) <= 0) continue
      if (castRay(world, here.point, { x: right, y: down }, { ...filter, seeThrough: false, maxDistance: pitch }))
        continue
      seen.add(keyOf(column, row))
      const next = { column, row, point, lastFit: fits ? here.point : here.lastFit }
      open.push(found.push(next) - 1, hypot(column, row))
    }
  }
  if (spots.length === count) return spots
  const room = `There is room for only ${spots.length} of ${count} agents round ${showPoint(center)}.`
  throw new WayfolkError('too-large', `${room} Give fewer --agents, a smaller --radius, or the map's --scale.`)
}
