import { checkChoice, checkOptionNames } from '../../base/check.js'
import { describe } from '../../base/describe.js'
import { WayfolkError } from '../../base/errors.js'
import { Graph } from '../../route/graph.js'
import { World } from '../../world/world.js'
import { writeArcs, writePositions } from './write-dimacs.js'
import { writeJson } from './write-json.js'

/** Options of `writeGraph`. */
export interface WriteGraphOptions {
  /** `'json'` loses nothing. `'dimacs'` is a `.gr` file, and `'dimacs-coordinates'` its `.co` file. Default `'json'`. */
  format?: 'json' | 'dimacs' | 'dimacs-coordinates'
}

const WRITERS = { json: writeJson, dimacs: writeArcs, 'dimacs-coordinates': writePositions }

/** The text of a file that `readGraph` reads. */
export function writeGraph(graph: Graph, options: WriteGraphOptions = {}): string {
  if ((graph as unknown) instanceof World)
    throw new WayfolkError(
      'unsupported',
      'Only a Graph can be written here, not a world. Use writeWorld, or graphFromWorld first.',
    )
  if (!(graph instanceof Graph))
    throw new WayfolkError('invalid-argument', `Only a Graph can be written, not ${describe(graph)}.`)
  checkOptionNames(options, new Set(['format']), 'writeGraph')
  const formats = Object.keys(WRITERS) as (keyof typeof WRITERS)[]
  return WRITERS[checkChoice(options.format ?? 'json', formats, 'format')](graph)
}
