import { basename } from 'node:path'
import type { Command } from 'commander'
import { type Graph, type NamedDistrict, World } from '../index.js'
import { checkDrawingPath, saveDrawing } from '../node/save-drawing.js'
import { addMapFlags, type MapFlags, openMap } from './map-flags.js'
import { printJson, printNote, printResult, showCount, showNumber, showPoint, showSpan } from './output.js'

interface InfoFlags extends MapFlags {
  json?: boolean
  out?: string
}

/** Longer lists are cut for a person. `--json` has them whole. */
const MOST_LISTED = 20

export function addInfoCommand(program: Command): void {
  const command = program
    .command('info')
    .description('tell what was read from a file')
    .argument('<file>', 'any file that wayfolk reads')
    .option('--json', 'print only the facts, as JSON')
    .option('--out <file>', 'draw the map into an .svg or .png file; with --plan, over the picture')
    .action(tell)
  addMapFlags(command)
}

async function tell(file: string, flags: InfoFlags): Promise<void> {
  const { out, json } = flags
  if (out !== undefined) checkDrawingPath(out)
  const map = await openMap(file, flags, [out])
  if (out !== undefined) {
    const { drawPlan, drawWorld } = await import('../draw/index.js')
    await saveDrawing(out, (flags.plan ? drawPlan : drawWorld)(map, { title: basename(file) }))
  }
  if (json) printJson(map instanceof World ? factsOfWorld(map) : factsOfGraph(map), map.projection)
  else printResult(map instanceof World ? describeWorld(map) : describeGraph(map))
  if (out !== undefined && !json) printNote(`Drawn in ${out}`)
}

function factsOfWorld(world: World): object {
  const { kind, size, cellSize, origin, yAxis, metersPerUnit, places, districts, links, boundaries, notes } = world
  const floors = world.floors.map((name) => ({ name, size: world.sizeOf(name) }))
  const terrains = world.terrains.map(({ name, cost, height, seeThrough }) => ({
    name,
    cost,
    height,
    blocked: cost === Infinity,
    seeThrough,
    cells: world.countCells(name),
  }))
  return {
    kind,
    size,
    cellSize,
    origin,
    yAxis,
    metersPerUnit,
    projection: world.projection,
    floors,
    terrains,
    ...countPolygons(world),
    places,
    districts,
    links,
    boundaries: boundaries.length,
    notes,
  }
}

/** Over all floors. */
function countPolygons(world: World): { rings: number; corners: number; obstacles: number } {
  const rings = world.floors.length === 0 ? world.polygons : world.floors.flatMap((name) => world.polygonsOf(name))
  const corners = rings.reduce((sum, ring) => sum + ring.length, 0)
  return { rings: rings.length, corners, obstacles: world.obstacles.length }
}

function factsOfGraph({ directed, nodeCount, edgeCount, metersPerUnit, projection, notes }: Graph): object {
  return { kind: 'graph', directed, nodeCount, edgeCount, metersPerUnit, projection, notes }
}

function describeWorld(world: World): string[] {
  const sizeOf = (floor?: string): string => Object.values(world.sizeOf(floor)).join(' × ')
  const cells = { square: 'cells', hex: 'hexagons', voxel: 'voxels' }[world.kind]
  const terrains = world.terrains.flatMap(({ name, cost, height, seeThrough }) => {
    const count = world.countCells(name)
    const price = (cost === Infinity ? 'blocked' : `cost ${cost}`) + (seeThrough ? ', see-through' : '')
    return count === 0 ? [] : `${name}: ${showCount(count, 'cell')}, ${price}${showMeters('height', height)}`
  })
  const links = world.links.map(
    ({ kind, from, to, oneWay, open, height, rise }) =>
      `${kind}: ${showPoint(from)} ${oneWay ? 'to' : 'and'} ${showPoint(to)}${showMeters('height', height)}${showMeters('rise', rise)}${open ? '' : ', shut'}`,
  )
  const boundaries = world.boundaries.length
  const { rings, corners, obstacles } = countPolygons(world)
  return [
    ...(rings === 0
      ? []
      : [
          `Polygons: ${showCount(rings, 'ring')} of ${corners} corners${world.floors.length === 0 ? `, ${showSpan(world.polygons)}` : ''}`,
        ]),
    ...(obstacles === 0 ? [] : [showCount(obstacles, 'obstacle')]),
    world.floors.length === 0 ? `${sizeOf()} ${cells}` : showCount(world.floors.length, 'floor'),
    `cell size ${showNumber(world.cellSize)}, origin ${showPoint(world.origin)}, y ${world.yAxis}, ${showNumber(world.metersPerUnit)} m a unit`,
    ...list(
      'Floors',
      world.floors.map((name) => `${name}: ${sizeOf(name)}`),
    ),
    ...list('Terrains', terrains),
    ...list(
      'Places',
      world.places.map(
        ({ name, position, kind }) => `${name}: ${showPoint(position, world.projection)}${kind ? `, ${kind}` : ''}`,
      ),
    ),
    ...list('Districts', world.districts.map(describeDistrict)),
    ...list('Links', links),
    ...(boundaries === 0 ? [] : [showCount(boundaries, 'thin wall or one-way step', 'thin walls and one-way steps')]),
  ]
}

function showMeters(name: string, meters: number | undefined): string {
  return meters === undefined ? '' : `, ${name} ${showNumber(meters)} m`
}

function describeDistrict({ name, ring = [], at, floor, tags }: NamedDistrict): string {
  const onFloor = floor === undefined ? '' : ` on floor ${floor}`
  const extent = at === undefined ? `${ring.length} corners, ${showSpan([[...ring]])}${onFloor}` : `at ${showPoint(at)}`
  return `${name}: ${[extent, ...tags].join(', ')}`
}

function describeGraph({ directed, nodeCount, edgeCount }: Graph): string[] {
  return [
    `${directed ? 'A directed' : 'An undirected'} graph of ${showCount(nodeCount, 'node')} and ${showCount(edgeCount, 'edge')}`,
  ]
}

function list(title: string, lines: readonly string[]): string[] {
  if (lines.length === 0) return []
  const more = lines.length > MOST_LISTED ? [`and ${lines.length - MOST_LISTED} more; --json lists them all`] : []
  return [`${title}:`, ...[...lines.slice(0, MOST_LISTED), ...more].map((line) => `  ${line}`)]
}
