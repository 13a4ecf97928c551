// The graphs of the 9th DIMACS Implementation Challenge: arcs in a `.gr` file, and positions in a `.co` file.
// Both hold comments ("c …"), one problem line ("p …") that gives the size, and then one record a line.
import { grown, IntList } from '../../base/arrays.js'
import { checkCost } from '../../base/check.js'
import { describe } from '../../base/describe.js'
import { WayfolkError } from '../../base/errors.js'
import { MAX_COST, MIN_COST } from '../../base/limits.js'
import { Graph, type GraphOptions } from '../../route/graph.js'
import type { StreamInput } from '../stream.js'
import { NAMES_DEGREES, type NodePlaces, type Positions } from './road-degrees.js'

/** The road map of the whole USA has 24 million nodes and 58 million arcs. */
const MOST_NODES = 1 << 25
const MOST_ARCS = 1 << 26
/** In characters: how much of the comments is kept. */
const LONGEST_PREAMBLE = 4096

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i

/** What a `.gr` file lists. Nodes count from 1. */
export interface Arcs {
  nodeCount: number
  /** Two nodes an arc: its tail and its head. */
  ends: Int32Array
  costs: Float64Array
}

interface DimacsLayout {
  header: RegExp
  headerExample: string
  letter: string
  recordExample: string
  records: string
}

const ARC_FILE: DimacsLayout = {
  header: /^p\s+sp\s+(\d+)\s+(\d+)$/i,
  headerExample: 'p sp NODES ARCS',
  letter: 'a',
  recordExample: 'a FROM TO COST',
  records: 'arcs',
}

const COORDINATE_FILE: DimacsLayout = {
  header: /^p\s+aux\s+sp\s+co\s+(\d+)$/i,
  headerExample: 'p aux sp co NODES',
  letter: 'v',
  recordExample: 'v NODE X Y',
  records: 'positions',
}

export async function readArcs(input: StreamInput): Promise<Arcs> {
  const ends = new IntList()
  let costs = new Float64Array(16)
  let nodeCount = 0
  const onHeader = ([nodes, arcs]: number[], line: number): number => {
    if (nodes > MOST_NODES || arcs > MOST_ARCS) {
      const message = `By its header the graph has ${nodes} nodes and ${arcs} arcs, past the limit of ${MOST_NODES} and ${MOST_ARCS}. Take a part of it.`
      throw input.error('too-large', message, line)
    }
    nodeCount = nodes
    return arcs
  }
  await readRecords(input, ARC_FILE, onHeader, ([, from, to, cost], line) => {
    if (ends.length === 2 * costs.length) costs = grown(costs)
    costs[ends.length / 2] = readCost(input, cost, from, to, line)
    ends.push(readNode(input, from, nodeCount, line))
    ends.push(readNode(input, to, nodeCount, line))
  })
  return { nodeCount, ends: ends.view(), costs }
}

export async function readPositions(input: StreamInput, nodeCount: number): Promise<Positions> {
  let positions = new Float64Array()
  const onHeader = ([count]: number[], line: number): number => {
    if (count !== nodeCount) {
      const message = `These are positions of ${count} nodes, but the graph has ${nodeCount}. Give the .co file that belongs to it.`
      throw input.error('broken-file', message, line)
    }
    positions = new Float64Array(2 * count).fill(Number.NaN)
    return count
  }
  const preamble = await readRecords(input, COORDINATE_FILE, onHeader, ([, node, x, y], line) => {
    const at = 2 * (readNode(input, node, nodeCount, line) - 1)
    if (!Number.isNaN(positions[at])) {
      throw input.error('duplicate', `Node ${node} already has a position. Remove one of the two lines.`, line)
    }
    positions[at] = readCoordinate(input, x, line)
    positions[at + 1] = readCoordinate(input, y, line)
  })
  return { coordinates: positions, saysDegrees: NAMES_DEGREES.test(preamble) }
}

/** Of arcs with the same ends the cheapest is kept, since no shortest route takes another. */
export function graphOfArcs(
  { nodeCount, ends, costs }: Arcs,
  places: NodePlaces | undefined,
  options: GraphOptions,
): Graph {
  const { coordinates: positions, projection, notes = [] } = places ?? {}
  const graph = new Graph({ ...options, directed: options.directed ?? true, yAxis: projection && 'up' })
  graph.projection = projection
  graph.notes.push(...notes)
  for (let node = 0; node < nodeCount; node++) {
    graph.addNode({ id: node + 1, position: positions && { x: positions[2 * node], y: positions[2 * node + 1] } })
  }
  let repeats = 0
  for (let arc = 0; 2 * arc < ends.length; arc++) {
    const from = ends[2 * arc]
    const to = ends[2 * arc + 1]
    if (!graph.hasEdge(from, to)) graph.addEdge(from, to, { cost: costs[arc] })
    else {
      repeats++
      if (costs[arc] < graph.edge(from, to).cost) graph.updateEdge(from, to, { cost: costs[arc] })
    }
  }
  if (repeats > 0) {
    graph.notes.push(
      `Arcs that join the same nodes as an earlier one: ${repeats}. The cheapest of each group was kept.`,
    )
  }
  if (positions === undefined)
    graph.notes.push(
      'The graph came without a .co file, so its nodes have no positions and its routes no length, only a cost.',
    )
  return graph
}

/** `onHeader` gives the number of records that the file must hold. Returns the first comments. */
async function readRecords(
  input: StreamInput,
  layout: DimacsLayout,
  onHeader: (counts: number[], line: number) => number,
  onRecord: (fields: string[], line: number) => void,
): Promise<string> {
  let preamble = ''
  let expected: number | undefined
  let count = 0
  let lastLine = 1
  await input.forEachLine((untrimmed, line, isCut) => {
    const text = untrimmed.trim()
    if (text === '') return
    lastLine = line
    if (text[0] === 'c' || text[0] === 'C') {
      if (preamble.length < LONGEST_PREAMBLE) preamble += `${text}\n`
      return
    }
    if (expected === undefined) {
      expected = onHeader(readHeader(input, layout, text, line), line)
      return
    }
    const fields = text.split(/\s+/)
    const hasLetter = fields[0].toLowerCase() === layout.letter
    // Half a record at the very end is left to be reported as truncation.
    if (hasLetter && isCut && fields.length < 4 && count < expected) return
    if (!hasLetter || fields.length !== 4) {
      throw input.error('broken-file', `The line must be "${layout.recordExample}", not ${describe(text)}.`, line)
    }
    if (++count > expected) {
      const message = `The file has more ${layout.records} than the ${expected} that its header gives. Correct the header.`
      throw input.error('broken-file', message, line)
    }
    onRecord(fields, line)
  })
  if (expected === undefined) {
    throw input.error(
      'truncated-file',
      `The file ends before its line "${layout.headerExample}". Copy or export it again.`,
      lastLine,
    )
  }
  if (count < expected) {
    const message = `The file is truncated: it ends after ${count} of the ${expected} ${layout.records} that its header gives. Copy it again, or correct the header.`
    throw input.error('truncated-file', message, lastLine)
  }
  return preamble
}

function readHeader(input: StreamInput, layout: DimacsLayout, text: string, line: number): number[] {
  const counts = layout.header.exec(text)?.slice(1).map(Number)
  if (counts !== undefined) return counts
  if (layout === ARC_FILE && COORDINATE_FILE.header.test(text)) {
    throw input.error('unknown-format', 'This is a .co file, which holds only positions. Give its .gr file.', line)
  }
  const message = `The first line that is no comment must be "${layout.headerExample}", not ${describe(text)}.`
  throw input.error('broken-file', message, line)
}

function readNode(input: StreamInput, text: string, nodeCount: number, line: number): number {
  if (!/^-?\d+$/.test(text))
    throw input.error('broken-file', `A node must be a whole number, not ${describe(text)}.`, line)
  const node = Number(text)
  if (node >= 1 && node <= nodeCount) return node
  throw input.error(
    'unknown-node',
    `There is no node ${text}: by the header, nodes run from 1 to ${nodeCount}. Correct the line or the header.`,
    line,
  )
}

function readCost(input: StreamInput, text: string, from: string, to: string, line: number): number {
  if (!DECIMAL.test(text))
    throw input.error('broken-file', `The cost must be a number, such as 7 or 2.5, not ${describe(text)}.`, line)
  const cost = Number(text)
  if (cost >= MIN_COST && cost <= MAX_COST) return cost
  try {
    return checkCost(cost, `the arc from ${from} to ${to}`)
  } catch (error) {
    throw error instanceof WayfolkError ? input.error(error.code, error.message, line) : error
  }
}

function readCoordinate(input: StreamInput, text: string, line: number): number {
  if (DECIMAL.test(text) && Math.abs(Number(text)) <= MAX_COST) return Number(text)
  throw input.error(
    'broken-file',
    `A coordinate must be a number within ±${MAX_COST.toExponential()}, not ${describe(text)}.`,
    line,
  )
}
