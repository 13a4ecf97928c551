import { checkOptionNames, checkPositive, checkShare, checkWholeNumber, invalidOption } from '../../base/check.js'
import { checkCellCount } from '../../base/limits.js'
import { cos, sin } from '../../base/math.js'
import { checkSeed, seededRandom } from '../../base/random.js'
import type { Point } from '../../geometry/point.js'
import { World } from '../world.js'
import { blockRings } from './block-rings.js'
import { type Blocks, carvePerfectMaze, openDeadEnds } from './carve.js'

/** Options of `generateMaze`. */
export interface MazeOptions {
  /** How many cells the maze is wide, each as wide as a corridor. */
  columns: number
  /** How many of its cells the maze is high. */
  rows: number
  /** A whole number. A seed gives the same maze at any angle and any widths. Default 1. */
  seed?: number
  /** From 0 to 1: the share of dead ends that are opened, which makes loops. Default 0, a perfect maze. */
  braid?: number
  /**
   * In degrees, from x toward y: turns the maze about its outer corner at (0, 0). Any angle, even 0, makes a world of
   * polygons. Default: none.
   */
  angle?: number
  /** The corridors' width in world units. Default 1. Unless it and `wall` are whole numbers, the world is one of polygons. */
  corridor?: number
  /** The walls' width in world units. Default 1. */
  wall?: number
}

type Widths = Required<Pick<MazeOptions, 'corridor' | 'wall'>>

const OPTION_NAMES: ReadonlySet<string> = new Set(['columns', 'rows', 'seed', 'braid', 'angle', 'corridor', 'wall'])

/**
 * A uniform random maze, walled all round, with the places `'start'` and `'goal'` in opposite corners. It is
 * `columns × (corridor + wall) + wall` world units wide. The outer wall is never opened, not even by `braid`.
 */
export function generateMaze(options: MazeOptions): World {
  checkOptionNames(options, OPTION_NAMES, 'generateMaze')
  const { braid = 0, angle, corridor = 1, wall = 1 } = options
  const counts = [checkWholeNumber(options.columns, 1, 'columns'), checkWholeNumber(options.rows, 1, 'rows')]
  const widths = { corridor: checkPositive(corridor, 'corridor'), wall: checkPositive(wall, 'wall') }
  checkShare(braid, 'braid')
  if (angle !== undefined && !Number.isFinite(angle)) throw invalidOption('angle', 'a finite number of degrees', angle)
  const isOfCells = angle === undefined && Number.isInteger(corridor) && Number.isInteger(wall)
  const sides = counts.map((count) => (isOfCells ? edgeOf(2 * count + 1, widths) : 2 * count + 1))
  checkCellCount(sides, 'The maze')

  const random = seededRandom(checkSeed(options.seed))
  const blocks = carvePerfectMaze(counts[0], counts[1], random)
  openDeadEnds(blocks, braid, random)
  return isOfCells ? cellMaze(blocks, widths) : polygonMaze(blocks, widths, ((angle ?? 0) * Math.PI) / 180)
}

/** Where a column or a row of blocks begins. */
function edgeOf(block: number, { corridor, wall }: Widths): number {
  return Math.ceil(block / 2) * wall + Math.floor(block / 2) * corridor
}

function cellMaze(blocks: Blocks, widths: Widths): World {
  const { across, down, isOpen } = blocks
  const pitch = widths.corridor + widths.wall
  const blockAt = (cell: number): number => 2 * Math.floor(cell / pitch) + (cell % pitch < widths.wall ? 0 : 1)
  const size = { columns: edgeOf(across, widths), rows: edgeOf(down, widths) }
  const world = World.fromCallback(size, ({ column, row }) => !isOpen[blockAt(row) * across + blockAt(column)])
  return withEnds(world, blocks, widths, ({ x, y }) => ({ x: x + world.origin.x, y: y + world.origin.y }))
}

function polygonMaze(blocks: Blocks, widths: Widths, radians: number): World {
  const [cosine, sine] = [cos(radians), sin(radians)]
  const turned = ({ x, y }: Point): Point => ({ x: x * cosine - y * sine, y: x * sine + y * cosine })
  const rings = blockRings(blocks).map((ring) =>
    ring.map(({ x, y }) => turned({ x: edgeOf(x, widths), y: edgeOf(y, widths) })),
  )
  return withEnds(World.fromPolygons(rings), blocks, widths, turned)
}

function withEnds(world: World, { across, down }: Blocks, widths: Widths, toWorld: (point: Point) => Point): World {
  const middleOf = (block: number): number => edgeOf(block, widths) + widths.corridor / 2
  world.addPlace('start', toWorld({ x: middleOf(1), y: middleOf(1) }))
  world.addPlace('goal', toWorld({ x: middleOf(across - 2), y: middleOf(down - 2) }))
  return world
}
