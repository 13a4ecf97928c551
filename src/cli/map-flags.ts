// The flags of every command that reads a map.
import { parse } from 'node:path'
import { type Command, Option } from 'commander'
import { describe } from '../base/describe.js'
import type { ReadOptions } from '../formats/index.js'
import {
  type Graph,
  type HexLayout,
  type Legend,
  linkFloors,
  type Navigable,
  type Point,
  WayfolkError,
  World,
} from '../index.js'
import { loadMap } from '../node/load-map.js'
import type { Outputs } from '../node/write-file.js'
import { whereIn } from './ends.js'
import { printNote, printProgress } from './output.js'
import { addLegend, addLink, addNamed, addNames, type LinkText, type Named, parseNumber, parsePoint } from './parse.js'
import { addReadFlags, type ReadFlags, readOptionsOf } from './read-flags.js'

export interface MapFlags extends ReadFlags {
  legend?: Legend
  cellSize?: number
  origin?: Point
  yAxis?: 'down' | 'up'
  hex?: HexLayout
  scale?: number
  cells?: boolean
  floor?: Named[]
  firstFloor?: string
  place?: Named[]
  district?: Named[]
  link?: LinkText[]
  linkFloors?: boolean
  artwork?: boolean
  coordinates?: string
}

const GRID_FLAGS = {
  legend: '--legend',
  cellSize: '--cell-size',
  origin: '--origin',
  hex: '--hex',
  cells: '--cells',
  floor: '--floor',
  firstFloor: '--first-floor',
  place: '--place',
  district: '--district',
  link: '--link',
  linkFloors: '--link-floors',
} as const

/** The flags that say what a map's symbols mean and where its cells lie. */
export function addFrameFlags(command: Command): void {
  command
    .optionsGroup('The map:')
    .option('--legend <entries>', "what symbols stand for, such as '~=water:3,T=wall'", addLegend)
    .option(
      '--cell-size <distance>',
      'the side of a cell in world units; on a picture, in pixels (default: 1; on polygons, by their detail)',
      parseNumber,
    )
    .option('--origin <x,y>', 'the outer corner of the first cell', parsePoint)
    .addOption(new Option('--y-axis <name>', 'where y points (default: down)').choices(['down', 'up']))
    .option('--hex <name>', 'hexagons, with odd-rows, even-rows, odd-columns or even-columns shifted')
    .option('--scale <meters>', 'meters in one world unit', parseNumber)
}

export function addMapFlags(command: Command): void {
  addFrameFlags(command)
  command
    .option('--cells', 'points, distances and results are in cells, counted from the top left')
    .option('--floor <name>=<file>', 'another floor; the first is named as its file, without the ending', addNamed)
    .option('--first-floor <name>', 'with --floor: another name for the first floor')
    .option('--place <name>=<where>', 'name a point, such as Lobby=3,2', addNamed)
    .option('--district <name>=<where>', 'name the district round a point; add :TAGS, as in Cellar=3,2:dark', addNamed)
    .option(
      '--link <kind>:<from>:<to>',
      'join two points, such as stairs:3,2:3,2@upper; add a cost as :8, :12m or :30s',
      addLink,
    )
    .option('--link-floors', 'join the stairs and lifts that have one name on several floors')
    .option('--coordinates <file>', "a DIMACS graph's .co file (default: the one beside it)")
  addReadFlags(command)
}

export function loadOptionsOf(flags: MapFlags): ReadOptions {
  const { legend, cellSize, origin, yAxis, hex, scale, artwork } = flags
  return {
    artwork,
    legend,
    hex,
    scale,
    cellSize,
    origin,
    yAxis,
    ...readOptionsOf(flags),
    ...(flags.plan && { onProgress: printProgress }),
  }
}

/**
 * Loads the map and prints its notes. With `--cells` the world's unit is the cell, so that messages count cells too.
 * It refuses to go on if one of the `outputs`, which the command will write, is among the files that it reads.
 */
export async function openMap(file: string, flags: MapFlags, outputs: Outputs = []): Promise<Navigable> {
  const options = loadOptionsOf(flags)
  const loaded = await loadMap(file, options, { coordinates: flags.coordinates, outputs })
  const map =
    loaded instanceof World
      ? await furnish(loaded, file, (other) => loadMap(other, options, { outputs }), flags)
      : checkGraphFlags(loaded, file, flags)
  for (const note of map.notes) printNote(`Note: ${note}`)
  return map
}

async function furnish(
  first: World,
  file: string,
  load: (file: string) => Promise<Navigable>,
  flags: MapFlags,
): Promise<World> {
  const { floor = [], place = [], district = [], link = [] } = flags
  if (flags.coordinates !== undefined) {
    throw new WayfolkError('invalid-option', `--coordinates is for DIMACS graphs, but ${file} is a map. Leave it out.`)
  }
  if (flags.firstFloor !== undefined && floor.length === 0) {
    throw new WayfolkError(
      'invalid-option',
      '--first-floor names the first of several floors. Add another with --floor.',
    )
  }
  const floors = new Map([[flags.firstFloor ?? parse(file).name, first]])
  for (const { name, value } of floor) {
    if (floors.has(name)) throw new WayfolkError('duplicate', `There are two floors ${describe(name)}. Rename one.`)
    const loaded = await load(value)
    if (!(loaded instanceof World))
      throw new WayfolkError('unsupported', `${value} is a graph, so it cannot be a floor.`)
    floors.set(name, loaded)
  }
  const joined = floor.length === 0 ? first : World.fromFloorList([...floors])
  if (flags.cells && joined.kind === 'hex') {
    throw new WayfolkError(
      'invalid-option',
      "--cells is for squares, since hexagons' centers are no whole numbers. Leave it out.",
    )
  }
  const world = flags.cells ? joined.inCells() : joined
  const whereOf = (text: string, flag: string): Point | string => whereIn(world, text, flag)
  for (const { name, value } of place) world.addPlace(name, whereOf(value, '--place'))
  for (const { name, value } of district) {
    const [at, ...tags] = value.split(':')
    world.addDistrict({ name, at: whereOf(at, '--district'), tags: tags.flatMap((text) => addNames(text)) })
  }
  for (const { from, to, ...rest } of link)
    world.addLink({ ...rest, from: whereOf(from, '--link'), to: whereOf(to, '--link') })
  if (flags.linkFloors) world.notes.push(...linkFloors(world).notes)
  return world
}

function checkGraphFlags(graph: Graph, file: string, flags: MapFlags): Graph {
  const stray = Object.entries(GRID_FLAGS).find(([name]) => name in flags)
  if (stray === undefined) return graph
  throw new WayfolkError('invalid-option', `${stray[1]} is for maps of cells, but ${file} is a graph. Leave it out.`)
}

/** For a command that has no use for a graph. `refusal` goes on from "FILE is a graph, ". */
export async function openWorld(
  file: string,
  flags: MapFlags & { out?: string; tracks?: string },
  refusal: string,
): Promise<World> {
  const map = await openMap(file, flags, [flags.out, flags.tracks])
  if (map instanceof World) return map
  throw new WayfolkError('unsupported', `${file} is a graph, ${refusal}`)
}
