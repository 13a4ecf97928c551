// Finds the map among some files, and reads it with those that it refers to. A file's name is its path.
import { WayfolkError, type World } from 'wayfolk'
import { type ReadOptions, readWorld } from 'wayfolk/formats'

/** Kinds of file by their names, each before those that it may refer to. The last is anything else. */
const RANKS = [
  /\.wayfolk\.json$/i,
  /\.(ldtk|tmx|tmj|ya?ml)$/i,
  /\.(geo)?json$/i,
  /\.(map|3dmap|png|jpe?g|gif|webp|avif|bmp|p[bgpn]m|tiff?)$/i,
  /\.(txt|csv|tsv)$/i,
  /(?:)/,
]

/** The files that may be the map: those of the highest rank. A tileset can have the same ending as its map. */
export function likelyMaps(files: readonly File[]): File[] {
  return RANKS.map((rank) => files.filter(({ name }) => rank.test(name))).find(({ length }) => length > 0) ?? []
}

/** Gives copies of the files that were used, the map first, since a file on disk may change or go. */
export async function readMap(
  map: File,
  all: readonly File[],
  options: ReadOptions,
): Promise<{ world: World; files: File[]; options: ReadOptions }> {
  const name = map.name.slice(map.name.lastIndexOf('/') + 1)
  const used = new Map([[name, map]])
  const files: Record<string, File> = {}
  for (const file of all.filter((other) => other !== map)) {
    const path = pathFrom(map.name, file.name)
    const get = (): File => {
      used.set(path, file)
      return file
    }
    Object.defineProperty(files, path, { get, enumerable: true, configurable: true })
  }
  let world: World
  try {
    // A plan's picture would go into every link that is shared. A world file keeps what it has.
    world = await readWorld(map, { ...options, name, files, artwork: options.plan ? false : undefined })
  } catch (error) {
    // A tile map that does not say what blocks opens without walls, and the user then chooses them.
    if (choicesOf(error).length > 0 && options.walls === undefined)
      return readMap(map, all, { ...options, walls: 'none' })
    throw forThePage(error, name)
  }
  const copies = [...used].map(async ([path, file]) => new File([await file.arrayBuffer()], path, { type: file.type }))
  return { world, files: await Promise.all(copies), options }
}

/** What could block in a tile map. The reader lists that when it is asked for a layer that cannot exist. */
export function wallChoicesOf([map, ...others]: readonly File[], options: ReadOptions): Promise<string[]> {
  const files = Object.fromEntries(others.map((file) => [file.name, file]))
  return readWorld(map, { ...options, files, walls: 'layer:\0' }).then(() => [], choicesOf)
}

function choicesOf(error: unknown): string[] {
  return error instanceof WayfolkError ? (error.choices ?? []).filter((choice) => choice !== 'none') : []
}

function pathFrom(map: string, file: string): string {
  const [from, to] = [map.split('/').slice(0, -1), file.split('/')]
  while (from.length > 0 && from[0] === to[0]) for (const parts of [from, to]) parts.shift()
  return [...from.map(() => '..'), ...to].join('/')
}

/** The library's advice is for a program, which has options and functions that the page has not. */
function forThePage(error: unknown, name: string): Error {
  if (!(error instanceof WayfolkError)) return new Error(`${name}: It cannot be read (${String(error)}).`)
  return new Error(
    error.message
      .replace(/Add it to the option files.*/s, 'Open that file now, or both together.')
      .replace(/If it is a graph, read it with.*/s, 'If it is a graph, use the command wayfolk route.'),
  )
}
