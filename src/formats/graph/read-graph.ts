import { checkFlag, checkOptionNames, checkPositive } from '../../base/check.js'
import type { Graph } from '../../route/graph.js'
import { checkName } from '../options.js'
import { nameOf } from '../source.js'
import { StreamInput, type StreamSource } from '../stream.js'
import { graphOfArcs, readArcs, readPositions } from './read-dimacs.js'
import { readJson } from './read-json.js'
import { inMeters } from './road-degrees.js'

/** How to read a graph file. */
export interface ReadGraphOptions {
  /** What messages call the file. Default: its path, or the name of a `File`. */
  name?: string
  /** For DIMACS: the content of the `.co` file. Default: none, and all nodes lie at the origin. */
  coordinates?: StreamSource
  /** For DIMACS: with `false`, each arc leads both ways. Default `true`. */
  directed?: boolean
  /**
   * For DIMACS: whether the positions are longitude and latitude, which become meters. Default: `true` if they are
   * whole numbers too large for meters on Earth (past 20,040,000), if a comment says "TIGER/Line" or "longitude and
   * latitude", or if they are decimals that look like degrees.
   */
  lonLat?: boolean
  /** How many meters one world unit is. Default: what the file says, or 1. */
  metersPerUnit?: number
}

const OPTIONS: ReadonlySet<string> = new Set(['name', 'coordinates', 'directed', 'lonLat', 'metersPerUnit'])

/**
 * Makes a graph from wayfolk's JSON or from DIMACS, recognized by content, and plain or gzipped. DIMACS must be UTF-8,
 * and is parsed as it arrives. A stream is closed after an error.
 */
export async function readGraph(source: StreamSource, options: ReadGraphOptions = {}): Promise<Graph> {
  checkGraphOptions(options, 'readGraph')
  const { coordinates, name = nameOf(source, 'The input') } = options
  const findCoordinates = async (): Promise<NamedSource | undefined> =>
    coordinates === undefined ? undefined : { source: coordinates, name: nameOf(coordinates, 'The coordinates') }
  return graphFrom({ source, name }, findCoordinates, options)
}

export interface NamedSource {
  source: StreamSource
  name: string
}

export function checkGraphOptions(options: Omit<ReadGraphOptions, 'coordinates'>, owner: string): void {
  checkOptionNames(options, OPTIONS, owner)
  checkName(options.name)
  checkFlag(options.directed, 'directed')
  checkFlag(options.lonLat, 'lonLat')
  if (options.metersPerUnit !== undefined) checkPositive(options.metersPerUnit, 'metersPerUnit')
}

/** `findCoordinates` is called only if the file is DIMACS. */
export function graphFrom(
  file: NamedSource,
  findCoordinates: () => Promise<NamedSource | undefined>,
  { directed, lonLat, metersPerUnit, coordinates }: ReadGraphOptions,
): Promise<Graph> {
  return StreamInput.use(file.source, file.name, async (input) => {
    // A comment or a Markdown fence before JSON is best refused by the JSON reader.
    if (/^[{/`]/.test(input.opening)) {
      if (directed === undefined && coordinates === undefined && !lonLat) return readJson(input, { metersPerUnit })
      throw input.error(
        'invalid-option',
        'coordinates, directed and lonLat are options for DIMACS, but this is JSON, which says them itself. Leave them out.',
      )
    }
    if (!/^[acpv]/i.test(input.opening)) {
      const fault = input.opening === '' ? 'The file is empty' : 'The content is no graph'
      throw input.error('unknown-format', `${fault}. Give JSON with "nodes" and "edges", or a DIMACS .gr file.`, 1)
    }
    const arcs = await readArcs(input)
    const found = await findCoordinates()
    const positions =
      found &&
      (await StreamInput.use(found.source, found.name, async (co) =>
        inMeters(await readPositions(co, arcs.nodeCount), { lonLat, metersPerUnit }, co),
      ))
    return graphOfArcs(arcs, positions, { directed, metersPerUnit })
  })
}
