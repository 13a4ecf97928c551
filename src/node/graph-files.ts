import { stat } from 'node:fs/promises'
import { extname } from 'node:path'
import { checkOptionNames } from '../base/check.js'
import { WayfolkError } from '../base/errors.js'
import { readPositions } from '../formats/graph/read-dimacs.js'
import { checkGraphOptions, graphFrom, type NamedSource, type ReadGraphOptions } from '../formats/graph/read-graph.js'
import { writeGraph } from '../formats/graph/write-graph.js'
import { StreamInput, type StreamSource } from '../formats/stream.js'
import type { Graph } from '../route/graph.js'
import { pathOf } from './paths.js'
import { chunksOfFile } from './read-file.js'
import { checkNotInput, type Outputs, writeWholeFiles } from './write-file.js'

/** Options of `loadGraph`. */
export interface LoadGraphOptions extends Omit<ReadGraphOptions, 'coordinates'> {
  /** For DIMACS: the path of the `.co` file. Default: the one of the same name beside the `.gr` file, if there is one. */
  coordinates?: string | URL
}

/** Makes a graph from a local file: wayfolk's JSON or DIMACS, plain or gzipped. */
export async function loadGraph(file: string | URL, options: LoadGraphOptions = {}): Promise<Graph> {
  checkGraphOptions(options, 'loadGraph')
  const path = pathOf(file)
  return loadGraphFrom(chunksOfFile(path), path, options)
}

/** `source` is the content of the file at `path`. The `.co` file may be none of the `outputs`. */
export function loadGraphFrom(
  source: StreamSource,
  path: string,
  options: LoadGraphOptions,
  outputs: Outputs = [],
): Promise<Graph> {
  const coordinates = options.coordinates === undefined ? undefined : pathOf(options.coordinates)
  return graphFrom({ source, name: options.name ?? path }, () => findCoordinates(path, coordinates, outputs), {
    ...options,
    coordinates,
  })
}

/** The `.co` file that is given, or else the one beside a `.gr` file. */
async function findCoordinates(
  graphPath: string,
  given: string | undefined,
  outputs: Outputs,
): Promise<NamedSource | undefined> {
  const path = given ?? (await coordinatesBeside(graphPath))
  if (path === undefined) return undefined
  await checkNotInput(outputs, path)
  return { source: chunksOfFile(path), name: path }
}

async function coordinatesBeside(graphPath: string): Promise<string | undefined> {
  const stem = graphPath.replace(/\.gr(\.gz)?$/i, '')
  for (const ending of ['.co', '.co.gz', '.CO']) if (await exists(stem + ending)) return stem + ending
  return undefined
}

function exists(path: string): Promise<boolean> {
  return stat(path).then(Boolean, () => false)
}

/** Options of `saveGraph`. */
export interface SaveGraphOptions {
  /** For DIMACS: the path of the `.co` file, which is replaced if it exists. Default: beside the `.gr` file. */
  coordinates?: string | URL
}

/**
 * Writes a graph by the ending of the name: `.json`, or `.gr` with a `.co` beside it if the nodes have positions. It is
 * written whole or not at all. Returns notes on the `.co` file.
 *
 * An existing `.co` is replaced only together with its `.gr`, or if `coordinates` names it. Otherwise it is kept if it
 * holds the same positions, and the call is refused if it does not. A graph that was read from degrees is written in
 * millionths of a degree.
 */
export async function saveGraph(file: string | URL, graph: Graph, options: SaveGraphOptions = {}): Promise<string[]> {
  checkOptionNames(options, new Set(['coordinates']), 'saveGraph')
  const path = pathOf(file)
  const coordinates = options.coordinates === undefined ? undefined : pathOf(options.coordinates)
  return saveGraphTo(path, graph, { coordinates, replacesPair: await exists(path) })
}

/** With `replacesPair`, the `.co` file beside a `.gr` file counts as a part of it. */
export async function saveGraphTo(
  path: string,
  graph: Graph,
  { coordinates, replacesPair }: { coordinates?: string; replacesPair: boolean },
): Promise<string[]> {
  const ending = extname(path).toLowerCase()
  if (ending !== '.gr' && ending !== '.json') {
    const message = `Cannot tell what kind of graph file ${path} is to be. End its name in .json or .gr.`
    throw new WayfolkError('unknown-format', message)
  }
  if (coordinates !== undefined && (ending !== '.gr' || extname(coordinates).toLowerCase() !== '.co')) {
    const message = `Positions go into a .co file, and only beside a .gr file, but the names are ${path} and ${coordinates}.`
    throw new WayfolkError('unknown-format', message)
  }
  const main: [string, string] = [path, writeGraph(graph, { format: ending === '.gr' ? 'dimacs' : 'json' })]
  const { files, notes } = ending === '.gr' ? await positionsFor(path, graph, coordinates, replacesPair) : NO_POSITIONS
  await writeWholeFiles([main, ...files])
  return [...notes]
}

/** The `.co` file to write, if any. */
interface PositionFiles {
  files: readonly [string, string][]
  notes: readonly string[]
}

const NO_POSITIONS: PositionFiles = { files: [], notes: [] }

async function positionsFor(
  path: string,
  graph: Graph,
  named: string | undefined,
  replacesPair: boolean,
): Promise<PositionFiles> {
  const beside = `${path.slice(0, -'.gr'.length)}.co`
  const target = named ?? beside
  const found = await coordinatesBeside(path)
  if (graph.projection === undefined && graph.nodes().every(({ position }) => position.x === 0 && position.y === 0)) {
    const left = found === undefined ? '' : ` ${found} was left as it is, and will be read with ${path}.`
    return { files: [], notes: [`The nodes have no positions, so no .co file was written.${left}`] }
  }
  const text = writeGraph(graph, { format: 'dimacs-coordinates' })
  if (named !== undefined || found === undefined || replacesPair) {
    return { files: [[target, text]], notes: [`The positions are in ${target}.`] }
  }
  if (await holdsPositions(found, text, graph.nodeCount)) {
    return { files: [], notes: [`The positions are in ${found} already.`] }
  }
  const advice = `Choose another name, or name ${beside} as an output too: last in the command, or in the option coordinates.`
  throw new WayfolkError('cannot-write', `${found} would go with ${path}, but holds something else. ${advice}`)
}

async function holdsPositions(path: string, text: string, nodeCount: number): Promise<boolean> {
  const numbersIn = (source: StreamSource): Promise<Float64Array> =>
    StreamInput.use(source, path, async (input) => (await readPositions(input, nodeCount)).coordinates)
  const existing = await numbersIn(chunksOfFile(path)).catch(() => undefined)
  return existing !== undefined && (await numbersIn(text)).every((number, at) => number === existing[at])
}
