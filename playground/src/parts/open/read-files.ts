// The one way to read a file: for a new map, for another floor, and again with other options. A file's name is its path.
import { artworkOf, WayfolkError, type World } from 'wayfolk'
import { drawPlan } from 'wayfolk/draw'
import { type ReadOptions, readWorld, type TileLayout } from 'wayfolk/formats'
import { type Doubt, type FloorSource, newId, type Reading } from '../../engine/floor-source.js'
import { page, session } from '../../engine/session.js'
import { isSvg, kindOf } from './file-kinds.js'

export interface ReadMap {
  world: World
  /** One for each floor, and each has a reading. */
  floors: FloorSource[]
  /** Copies of the files that were used, the map first, since a file on disk may change or go. */
  files: File[]
  layout?: TileLayout
}

/** Kinds of file by their names, each before those that it may refer to. The last is anything else. */
const RANKS = [
  /\.wayfolk\.json$/i,
  /\.(ldtk|tmx|tmj|ya?ml)$/i,
  /\.(geo)?json$/i,
  /\.(pdf|dxf|map|3dmap|png|jpe?g|gif|webp|avif|bmp|p[bgpn]m|tiff?|svg)$/i,
  /\.(txt|csv|tsv)$/i,
  /(?:)/,
]
/** In cells. An SVG that is smaller has lines finer than its pixels, so it gets smaller cells. */
const LEAST_SVG_SIDE = 500

/**
 * Reads the first of the likely maps that can be read: a tileset can have the same ending as its map. It takes the options of
 * `like` if that is a file of its kind, since the floors of one building are drawn alike.
 */
export async function readLikelyMap(all: readonly File[], like?: Reading): Promise<ReadMap> {
  const likely = RANKS.map((rank) => all.filter(({ name }) => rank.test(name))).find(({ length }) => length > 0) ?? []
  let firstError: unknown
  for (const map of likely) {
    for (const options of optionsToTry(await kindOf(map), like)) {
      try {
        return await readFinely(map, all, options)
      } catch (error) {
        if (map === likely[0]) firstError = error
      }
    }
  }
  throw firstError ?? new Error('There is no file in that. Choose a map or a picture.')
}

/** A PDF or a DXF is mostly a floor plan. */
function optionsToTry(kind: Reading['kind'], like: Reading | undefined): ReadOptions[] {
  const own = kind === 'drawing' ? [{ plan: true }, {}] : [{}]
  if (like === undefined || kind === 'other' || kind !== like.kind) return own
  const { page: _, cellSize = 1, ...options } = like.options
  return [cellSize > 1 ? { ...options, cellSize } : options, ...own]
}

async function readFinely(map: File, all: readonly File[], options: ReadOptions): Promise<ReadMap> {
  const read = await readMap(map, all, options)
  const side = Math.max(read.world.size.columns, read.world.size.rows)
  if (side >= LEAST_SVG_SIDE || options.cellSize !== undefined || !(await isSvg(map))) return read
  return readMap(map, all, { ...options, cellSize: 2 ** Math.floor(Math.log2(side / LEAST_SVG_SIDE)) })
}

export async function readMap(map: File, all: readonly File[], options: ReadOptions): Promise<ReadMap> {
  const name = baseNameOf(map.name)
  session.progress(`Reading ${name}`)
  const others = new Map(all.filter((file) => file !== map).map((file) => [pathFrom(map.name, file.name), file]))
  const used = new Map([[name, map]])
  const files: Record<string, File> = {}
  for (const [path, file] of others) {
    Object.defineProperty(files, path, { get: () => used.set(path, file).get(path), enumerable: true })
  }
  const kind = await kindOf(map)
  const told: TileLayout[] = []
  let world: World
  try {
    world = await readWorld(map, {
      ...options,
      name,
      files,
      // The page shows a PDF, a DXF or an SVG by its artwork.
      artwork: kind === 'drawing' || (await isSvg(map)) || undefined,
      drawSvg: (svg) => page.pixelsOfSvg(svg),
      pdfLibrary: () => import('unpdf/pdfjs'),
      onProgress: options.plan ? (share) => session.progress('Reading the plan', share) : undefined,
      onTiles: (layout) => told.push(layout),
    })
  } catch (error) {
    if (!(error instanceof WayfolkError)) throw new Error(`${name}: It cannot be read (${String(error)}).`)
    // A tile map that does not say what blocks opens without walls, and the user then chooses them.
    if (error.choices?.includes('none') && options.walls === undefined)
      return readMap(map, all, { ...options, walls: 'none' })
    throw error
  }
  const layout = told.at(0)
  const floorNames = world.floors.length > 0 ? world.floors : [undefined]
  const pictures = new Set<string>()
  for (const floor of floorNames) layout?.forEachTile(({ art }) => art && pictures.add(baseNameOf(art.image)), floor)
  for (const [path, file] of others) if (pictures.has(baseNameOf(path))) used.set(path, file)
  const copies = await Promise.all(
    [...used].map(async ([path, file]) => new File([await file.arrayBuffer()], path, { type: file.type })),
  )
  const shared = {
    id: newId(),
    kind: layout === undefined ? kind : ('tiles' as const),
    files: copies,
    options,
    terrains: Object.fromEntries(world.terrains.map((terrain) => [terrain.name, JSON.stringify(terrain)])),
    doubts: options.plan ? doubtsOf(world) : [],
  }
  const floors = floorNames.map((floor): FloorSource => {
    const places = world.places.filter(({ position }) => position.floor === floor)
    const reading = { ...shared, dropped: [], floor, places }
    return { stretch: 1, guess: world.metersPerUnit, paint: [], notes: [...world.notes], reading }
  })
  return { world, floors, files: copies, layout }
}

export function baseNameOf(path: string): string {
  return path.replace(/^.*[\\/]/s, '')
}

/** `drawPlan` marks them in the pixels of the artwork. */
function doubtsOf(world: World): Doubt[] {
  const [sheet, ...marks] = drawPlan(world).shapes
  const corners = artworkOf(world)?.corners
  if (sheet.kind !== 'cells' || corners === undefined) return []
  const { topLeft, topRight, bottomLeft } = corners
  return marks.flatMap((mark) => {
    if (mark.kind !== 'disc' || !/^(sealed|uncertain)/.test(mark.label ?? '')) return []
    const [across, down] = [(mark.center.x + 0.5) / sheet.columns, (mark.center.y + 0.5) / sheet.rows]
    const along = (axis: 'x' | 'y'): number =>
      topLeft[axis] + across * (topRight[axis] - topLeft[axis]) + down * (bottomLeft[axis] - topLeft[axis])
    return { label: mark.label ?? '', position: { x: along('x'), y: along('y') } }
  })
}

function pathFrom(map: string, file: string): string {
  const [from, to] = [map.split('/').slice(0, -1), file.split('/')]
  while (from.length > 0 && from[0] === to[0]) for (const parts of [from, to]) parts.shift()
  return [...from.map(() => '..'), ...to].join('/')
}
