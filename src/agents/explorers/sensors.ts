// The only way from the world into an occupancy grid.
import { checkChoice, checkOptionNames, checkPositive, invalidOption, isRecord } from '../../base/check.js'
import { cos, sin } from '../../base/math.js'
import { readInCells } from '../check-calls.js'
import type { FloorPlan } from './cell-layout.js'
import type { OccupancyGrid } from './occupancy-grid.js'

/** Touch feels the neighboring cells, sonar has a few rays, a laser has many, and a camera also tells terrains apart. */
export type SensorKind = 'touch' | 'sonar' | 'laser' | 'camera'

/** A sensor with a range or an angle of its own. */
export interface SensorOptions {
  /** How it senses. */
  kind: SensorKind
  /** In world units, up to 1,000 cells. Default: 6 cells for sonar, 20 for a laser, 12 for a camera. */
  range?: number
  /** The width of its view in degrees, up to 360. Default: 90 for a camera, and else 360. */
  angle?: number
}

export interface Sensor {
  /** In cells. */
  readonly range: number
  /** Of each ray from the heading, in radians. */
  readonly bearings: readonly number[]
  readonly seesGround: boolean
}

/** In cells: how far past its range lie the centers of the cells that a sensor shows. */
export const PAST_RANGE = 1.5

const KINDS: readonly SensorKind[] = ['touch', 'sonar', 'laser', 'camera']
const USUAL_RANGES = { sonar: 6, laser: 20, camera: 12 }
const OPTION_NAMES: ReadonlySet<string> = new Set<keyof SensorOptions>(['kind', 'range', 'angle'])
const CAMERA_ANGLE = 90
const LONGEST_RANGE = 1000
/** In radians: a ring of 16 transducers. */
const SONAR_SPACING = Math.PI / 8
/** In cells: how far apart a dense sensor's rays end, so that no cell slips between them. */
const RAY_GAP = 0.7

export function readSensor(given: SensorKind | SensorOptions, cellSize: number): Sensor {
  const options = (isRecord(given) ? given : { kind: given }) as SensorOptions
  checkOptionNames(options, OPTION_NAMES, 'A sensor')
  const kind = checkChoice(options.kind, KINDS, 'The sensor')
  if (kind === 'touch') {
    checkOptionNames(options, new Set(['kind']), 'Touch')
    return { range: 0, bearings: [], seesGround: false }
  }
  const { angle = kind === 'camera' ? CAMERA_ANGLE : 360 } = options
  const range =
    options.range === undefined ? USUAL_RANGES[kind] : readInCells(options.range, cellSize, LONGEST_RANGE, 'range')
  if (checkPositive(angle, 'angle') > 360) throw invalidOption('angle', 'at most 360 degrees', angle)
  const half = (angle * Math.PI) / 360
  const aSide = Math.ceil(half / (kind === 'sonar' ? SONAR_SPACING : RAY_GAP / range))
  const length = 2 * aSide + (angle === 360 ? 0 : 1)
  const bearings = Array.from({ length }, (_, ray) => half * (ray / aSide - 1))
  return { range, bearings, seesGround: kind === 'camera' }
}

/** Records what is felt and seen from a node. `heading` is in radians on the lattice. */
export function sense(occupancyGrid: OccupancyGrid, node: number, heading: number, sensor: Sensor): void {
  const level = occupancyGrid.layout.levelOf(node)
  look(occupancyGrid, level, node, true)
  // Every explorer feels all that its next move could meet.
  for (const move of level.moves) {
    for (const way of level.table.moves[move].ways)
      way.reduce((cell, side) => (cell < 0 ? cell : reach(occupancyGrid, level, cell, side, true, false)), node)
  }
  for (const bearing of sensor.bearings) castRay(occupancyGrid, level, node, heading + bearing, sensor)
}

/** Records a cell, and returns whether it is open. */
export function look(
  occupancyGrid: OccupancyGrid,
  { floor, first }: FloorPlan,
  node: number,
  seesGround: boolean,
): boolean {
  const id = floor.grid.terrain[node - first]
  const cost = floor.terrains.costs[id]
  if (cost === Infinity) occupancyGrid.recordGround(node, cost, floor.terrains.seeThrough[id])
  else occupancyGrid.recordGround(node, seesGround ? cost : undefined)
  return cost < Infinity
}

/** Records a side and what lies across it. Returns that node if the sense goes on there, or else -1. */
function reach(
  occupancyGrid: OccupancyGrid,
  level: FloorPlan,
  node: number,
  side: number,
  seesGround: boolean,
  isRay: boolean,
): number {
  const { boundaries } = level.floor
  const cell = node - level.first
  const next = occupancyGrid.layout.across(level, node, side)
  if (next < 0) return -1
  const isClosed = (boundaries.closedSidesOf(cell) & (1 << side)) !== 0
  const isWall = isClosed && boundaries.isWall(cell, side)
  occupancyGrid.recordSide(node, side, isClosed)
  const back = level.backSides[side]
  occupancyGrid.recordSide(next, back, (boundaries.closedSidesOf(next - level.first) & (1 << back)) !== 0)
  if (isWall) return -1
  return look(occupancyGrid, level, next, seesGround) || (isRay && occupancyGrid.seeThrough.has(next)) ? next : -1
}

/**
 * Goes from cell to cell by their sides, so it never slips between two walls that touch. It does without `walkLattice`,
 * whose care at corners would make sensing on hexagons five times as slow.
 */
function castRay(
  occupancyGrid: OccupancyGrid,
  level: FloorPlan,
  start: number,
  angle: number,
  { range, seesGround }: Sensor,
): void {
  const { sides } = level.floor.frame.lattice
  const [dx, dy] = [cos(angle), sin(angle)]
  // The present cell's center, seen from the start.
  let [x, y] = [0, 0]
  for (let node = start; node >= 0; ) {
    let exit = 0
    let distance = Infinity
    for (let side = 0; side < sides.length; side++) {
      const normal = sides[side]
      const approach = dx * normal.x + dy * normal.y
      const meeting = (0.5 + x * normal.x + y * normal.y) / approach
      if (approach <= 0 || meeting >= distance) continue
      exit = side
      distance = meeting
    }
    if (distance > range) return
    x += sides[exit].x
    y += sides[exit].y
    node = reach(occupancyGrid, level, node, exit, seesGround, true)
  }
}
