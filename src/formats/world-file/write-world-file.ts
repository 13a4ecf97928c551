import { isRecord } from '../../base/check.js'
import type { CellGrid } from '../../world/cell-grid.js'
import { drawnDoorsOf } from '../../world/drawn-doors.js'
import type { Floor } from '../../world/floor.js'
import { Frame } from '../../world/frame.js'
import { LINK_KINDS, type LinkTable } from '../../world/links.js'
import { GROUND, isStandardTerrain } from '../../world/terrain.js'
import type { World } from '../../world/world.js'
import { storedProjectionOf } from '../globe/projections.js'
import { rowsOfGrid } from '../write/rows.js'
import { packCells } from './packed-cells.js'
import type { MapEntry, WorldFile } from './schema.js'
import { storedArtworkOf } from './stored-artwork.js'
import { FORMAT_NAME, versionOfWorld } from './version.js'

/** In cells. Up to 100 × 100, rows of text can be read, edited and compared by a person. */
const MOST_DRAWN_CELLS = 10_000
const SYMBOLS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ'
/** In characters. A list or object that is longer gets a line for each entry. */
const LONGEST_LINE = 160
/** In cells. An overhang this small is rounding. */
const CELL_ROUNDING = 1e-9

/** The text of a *.wayfolk.json file, from which the same world is read again. */
export async function writeWorldFile(world: World): Promise<string> {
  return textOfDocument(await documentOf(world, { artwork: true }))
}

/** It reads all of the world before it first waits, since a game goes on editing meanwhile. */
export async function documentOf(world: World, keeps: { artwork: boolean }): Promise<WorldFile> {
  const { floors, links, wallRule } = world.state
  const others = world.terrains.slice(2).map(({ name }) => name)
  const symbols = others.length <= SYMBOLS.length ? symbolsFor(others) : undefined
  const maps: (MapEntry | Promise<MapEntry>)[] = []
  let hasDrawn = false
  for (const floor of floors) {
    const { grid, frame, painted, shapes } = floor
    const rings = shapes?.area?.copyRings()
    const artwork = keeps.artwork ? storedArtworkOf(world, floor.name) : undefined
    const doors = drawnDoorsOf(floor)
    if (needsNoCells(floor)) {
      maps.push({ cellSize: frame.cellSize, yAxis: frame.yAxis === 'up' ? 'up' : undefined, rings, doors, artwork })
      continue
    }
    const { columns, rows, layers } = grid
    const isDrawn = symbols !== undefined && columns * rows * Math.max(1, layers) <= MOST_DRAWN_CELLS
    const head = { ...frameOf(floor), rings, doors }
    if (isDrawn) maps.push({ ...head, ...drawCells(painted, symbols), artwork })
    else maps.push(packCells(painted, others.length + 2).then((cells) => ({ ...head, cells, artwork })))
    hasDrawn ||= isDrawn
  }
  const hasLegend = symbols !== undefined && others.length > 0 && hasDrawn
  const before: WorldFile = {
    format: FORMAT_NAME,
    version: versionOfWorld(world),
    metersPerUnit: world.metersPerUnit,
    projection: storedProjectionOf(world.projection),
    terrains: unlessEmpty(terrainsOf(world)),
    legend: hasLegend ? Object.fromEntries(others.map((name, index) => [symbols[index], name])) : undefined,
  }
  const after: WorldFile = {
    boundaries: unlessEmpty(world.boundaries),
    ...obstaclesOf(world),
    places: unlessEmpty(world.places),
    districts: unlessEmpty(districtsOf(world)),
    ...linksOf(links),
    notes: unlessEmpty(world.notes),
    wallRule,
  }
  const entries = await Promise.all(maps)
  const named = world.floors.map((name, index) => ({ name, ...entries[index] }))
  return { ...before, ...(named.length > 0 ? { floors: named } : entries[0]), ...after }
}

export function textOfDocument(document: WorldFile): string {
  return `${layOut(document, '', '')}\n`
}

/** Whether the floor is polygons on just the cells that `World.fromPolygons` would put under them. */
function needsNoCells({ painted, frame, shapes }: Floor): boolean {
  if (shapes?.area === undefined || frame.lattice.hex !== undefined || frame.axes !== undefined) return false
  const { left, top, right, bottom } = shapes.area.bounds
  const { columns, rows, counts } = painted
  const cellsAlong = (length: number): number => Math.ceil(length / frame.cellSize - CELL_ROUNDING)
  const isFitted = columns === cellsAlong(right - left) && rows === cellsAlong(bottom - top)
  return isFitted && frame.origin.x === left && frame.origin.y === top && counts[GROUND] === columns * rows
}

/** A terrain's initial where that is still free. */
function symbolsFor(names: readonly string[]): string[] {
  const free = new Set(SYMBOLS)
  return names.map((name) => {
    const [symbol] = free.has(name[0]) ? name : free
    free.delete(symbol)
    return symbol
  })
}

function drawCells(grid: CellGrid, symbols: readonly string[]): MapEntry {
  const rows = rowsOfGrid(grid, ['#', '#', '.', ...symbols])
  if (grid.layers === 0) return { rows }
  const layerAt = (layer: number): string[] => rows.slice(layer * grid.rows, (layer + 1) * grid.rows)
  return { layers: Array.from({ length: grid.layers }, (_, layer) => layerAt(layer)) }
}

function frameOf({ grid, frame }: Floor): MapEntry {
  const { cellSize, axes, origin, yAxis, lattice } = frame
  const shape = { hex: lattice.hex, yAxis: yAxis === 'up' ? yAxis : undefined }
  if (axes !== undefined) return { ...shape, axes, origin }
  const standard = new Frame(grid, shape).origin
  const isStandard = cellSize === 1 && origin.x === standard.x && origin.y === standard.y && origin.z === standard.z
  return isStandard ? shape : { ...shape, cellSize, origin }
}

function terrainsOf(world: World): NonNullable<WorldFile['terrains']> {
  return world.terrains
    .filter((terrain) => !isStandardTerrain(terrain))
    .map(({ name, cost, ...rest }) => (cost === Infinity ? { name, blocked: true, ...rest } : { name, cost, ...rest }))
}

function districtsOf(world: World): NonNullable<WorldFile['districts']> {
  return world.districts.map(({ name, floor, tags, ring, at }) => ({
    name,
    floor,
    tags: unlessEmpty([...tags]),
    ring: ring && [...ring],
    at: at && { x: at.x, y: at.y },
  }))
}

function idAfter(id: number | undefined): number {
  return id === undefined ? 0 : id + 1
}

function obstaclesOf({ obstacles, state }: World): WorldFile {
  const entries = obstacles.map(({ id, floor, rings }, index) => {
    return { id: id === idAfter(obstacles[index - 1]?.id) ? undefined : id, floor, rings }
  })
  const { nextId } = state.obstacles
  return {
    obstacles: unlessEmpty(entries),
    nextObstacleId: nextId === idAfter(obstacles.at(-1)?.id) ? undefined : nextId,
  }
}

function linksOf(table: LinkTable): WorldFile {
  const ids = [...table.byId.keys()]
  const links = ids.map((id, index) => {
    const { kind, from, to, cost, oneWay, open, height, rise } = table.definitionOf(id)
    return {
      id: id === idAfter(ids[index - 1]) ? undefined : id,
      kind,
      from,
      to,
      cost: cost === Infinity ? ('Infinity' as const) : cost,
      oneWay: oneWay || undefined,
      open: open && undefined,
      height,
      rise,
    }
  })
  return {
    links: unlessEmpty(links),
    linkKinds: unlessEmpty([...table.kinds].slice(LINK_KINDS.length)),
    nextLinkId: table.nextId === idAfter(ids.at(-1)) ? undefined : table.nextId,
  }
}

function unlessEmpty<Item>(list: Item[]): Item[] | undefined {
  return list.length > 0 ? list : undefined
}

/** JSON with a line for each row, ring, link and place, so that a map looks like one and a change shows as one line. */
function layOut(value: unknown, key: string, indent: string): string {
  const flat = JSON.stringify(value)
  const inner = `${indent}  `
  if ((key === 'rings' || key === 'ring') && Array.isArray(value) && isRecord(value[0])) return flat
  if (key === 'tags') return flat
  if (Array.isArray(value)) return `[\n${value.map((item) => inner + layOut(item, key, inner)).join(',\n')}\n${indent}]`
  if (!isRecord(value) || (key !== '' && key !== 'floors' && flat.length <= LONGEST_LINE)) return flat
  const fields = Object.entries(value)
    .filter(([, field]) => field !== undefined)
    .map(([name, field]) => `${inner}${JSON.stringify(name)}: ${layOut(field, name, inner)}`)
  return `{\n${fields.join(',\n')}\n${indent}}`
}
