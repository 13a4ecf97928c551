import { stat } from 'node:fs/promises'
import { extname } from 'node:path'
import { WayfolkError } from '../base/errors.js'
import { checkGraphOptions, graphFrom, type NamedSource, type ReadGraphOptions } from '../formats/graph/read-graph.js'
import { writeGraph } from '../formats/graph/write-graph.js'
import type { StreamSource } from '../formats/stream.js'
import type { Graph } from '../route/graph.js'
import { pathOf } from './paths.js'
import { chunksOfFile } from './read-file.js'
import { writeWholeFiles } from './write-file.js'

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

/** `source` is the content of the file at `path`. */
export function loadGraphFrom(source: StreamSource, path: string, options: LoadGraphOptions): Promise<Graph> {
  const coordinates = options.coordinates === undefined ? undefined : pathOf(options.coordinates)
  return graphFrom({ source, name: options.name ?? path }, () => findCoordinates(path, coordinates), {
    ...options,
    coordinates,
  })
}

/** The `.co` file that is given, or else the one beside a `.gr` file. */
async function findCoordinates(graphPath: string, given: string | undefined): Promise<NamedSource | undefined> {
  const stem = graphPath.replace(/\.gr(\.gz)?$/i, '')
  let path = given
  for (const ending of ['.co', '.co.gz', '.CO']) {
    path ??= await stat(stem + ending).then(
      () => stem + ending,
      () => undefined,
    )
  }
  return path === undefined ? undefined : { source: chunksOfFile(path), name: path }
}

/** Writes a graph by the ending of the name: `.json`, or `.gr` with a `.co` beside it. Whole, or not at all. */
export async function saveGraph(file: string | URL, graph: Graph): Promise<void> {
  const path = pathOf(file)
  const ending = extname(path).toLowerCase()
  if (ending === '.json') return writeWholeFiles([[path, writeGraph(graph)]])
  if (ending !== '.gr') {
    throw new WayfolkError(
      'unknown-format',
      `Cannot tell what kind of graph file ${path} is to be. End its name in .json or .gr.`,
    )
  }
  return writeWholeFiles([
    [path, writeGraph(graph, { format: 'dimacs' })],
    [`${path.slice(0, -ending.length)}.co`, writeGraph(graph, { format: 'dimacs-coordinates' })],
  ])
}
