// A graph from JSON. `Graph` checks the values; this file unfolds the short spellings and names the line of a fault.
import { checkFlag, invalidOption, isRecord } from '../../base/check.js'
import { describe, listChoices } from '../../base/describe.js'
import { WayfolkError } from '../../base/errors.js'
import { type EdgeDefinition, Graph, type GraphOptions, type NodeDefinition } from '../../route/graph.js'
import type { NodeId } from '../../world/node-table.js'
import type { TerrainDefinition } from '../../world/terrain.js'
import { readProjection } from '../globe/projections.js'
import { JsonFile } from '../json-file.js'
import { parseOrExplain } from '../parse-json.js'
import type { StreamInput } from '../stream.js'
import { decodeText, LOST_CHARACTER, notesOnNames, withoutDosEnd } from '../text.js'
import { checkData, FORMAT_NAME, FORMAT_VERSION } from './json-data.js'

const GRAPH_FIELDS = [
  'format',
  'version',
  'directed',
  'metersPerUnit',
  'yAxis',
  'projection',
  'terrains',
  'nodes',
  'edges',
]
const NODE_FIELDS = ['id', 'position', 'data']
const EDGE_FIELDS = ['from', 'to', 'cost', 'blocked', 'terrain']

export async function readJson(input: StreamInput, options: GraphOptions): Promise<Graph> {
  const text = withoutDosEnd(decodeText(await input.bytes()))
  const document = parseOrExplain(text, input) as Record<string, unknown>
  const file = new JsonFile(input, text)
  const forEachIn = (field: string, add: (entry: unknown) => void): void => {
    const entries = file.at([field], () => checkList(document[field] ?? [], field))
    for (let index = 0; index < entries.length; index++) file.at([field, index], () => add(entries[index]))
  }

  file.at(['format'], () => checkFormat(document))
  file.at(['version'], () => checkVersion(document.version ?? FORMAT_VERSION))
  for (const field of Object.keys(document)) file.at([field], () => checkField(field, GRAPH_FIELDS, 'A graph'))
  const directed = file.at(['directed'], () => checkFlag(document.directed, 'directed'))
  const metersPerUnit = options.metersPerUnit ?? (document.metersPerUnit as number | undefined)
  const yAxis = file.at(['yAxis'], () => new Graph({ yAxis: document.yAxis as 'up' | undefined }).yAxis)
  const graph = file.at(['metersPerUnit'], () => new Graph({ directed, metersPerUnit, yAxis }))
  if (document.projection !== undefined)
    graph.projection = file.at(['projection'], () => readProjection(document.projection))
  forEachIn('terrains', (entry) => graph.defineTerrain(entry as TerrainDefinition))
  forEachIn('nodes', (entry) => addNode(graph, entry))
  forEachIn('edges', (entry) => addEdge(graph, entry))
  graph.notes.push(...notesOnNames(text.includes(LOST_CHARACTER) ? graph.nodes().map(({ id }) => id) : []))
  return graph
}

function checkFormat({ format, nodes }: Record<string, unknown>): void {
  if (format === FORMAT_NAME || (format === undefined && nodes !== undefined)) return
  const fault = format === undefined ? 'has no "nodes"' : `has the format ${describe(format)}`
  throw new WayfolkError(
    'unknown-format',
    `This JSON ${fault}, so it is no ${FORMAT_NAME}. Give { "nodes": […], "edges": […] }.`,
  )
}

function checkVersion(version: unknown): void {
  if (version === 1 || version === FORMAT_VERSION) return
  if (typeof version !== 'number' || version < FORMAT_VERSION)
    throw invalidOption('version', `1 or ${FORMAT_VERSION}`, version)
  throw new WayfolkError(
    'unsupported',
    `The file is a ${FORMAT_NAME} of version ${version}, but this wayfolk reads up to version ${FORMAT_VERSION}. Update wayfolk.`,
  )
}

/** An entry is `{ id, position, data }`, or just the id. */
function addNode(graph: Graph, entry: unknown): void {
  const fields = isRecord(entry) ? checkFields(entry, NODE_FIELDS, 'A node') : { id: entry }
  const id = graph.addNode({ ...fields, position: positionOf(fields.position) } as NodeDefinition)
  if (fields.data !== undefined) checkData(fields.data, id)
}

function positionOf(position: unknown): unknown {
  if (!Array.isArray(position)) return position
  const [x, y, z] = position
  if (position.length === 2 || position.length === 3) return { x, y, z }
  throw new WayfolkError('invalid-point', `A position must be [x, y] or [x, y, z], not a list of ${position.length}.`)
}

/** An entry is `{ from, to, cost, blocked, terrain }`, `[from, to]` or `[from, to, cost]`. */
function addEdge(graph: Graph, entry: unknown): void {
  const isShort = Array.isArray(entry) && entry.length <= 3
  const fields = isShort ? { from: entry[0], to: entry[1], cost: entry[2] } : entry
  if (!isRecord(fields) || fields.from === undefined || fields.to === undefined) {
    throw new WayfolkError('broken-file', 'An edge must be { "from": …, "to": … }, [from, to] or [from, to, cost].')
  }
  const { from, to, cost, blocked, terrain } = checkFields(fields, EDGE_FIELDS, 'An edge')
  for (const id of [from, to]) {
    if (graph.hasNode(id as NodeId)) continue
    const message = `There is no node ${describe(id)}. List it under "nodes", or correct the id; a number and a text are different ids.`
    throw new WayfolkError('unknown-node', message)
  }
  const definition = { cost: checkFlag(blocked, 'blocked') ? Infinity : cost, terrain } as EdgeDefinition
  graph.addEdge(from as NodeId, to as NodeId, definition)
}

function checkList(value: unknown, field: string): unknown[] {
  if (Array.isArray(value)) return value
  throw invalidOption(`"${field}"`, 'a list', value)
}

function checkFields(entry: Record<string, unknown>, known: readonly string[], owner: string): Record<string, unknown> {
  for (const field in entry) checkField(field, known, owner)
  return entry
}

function checkField(field: string, known: readonly string[], owner: string): void {
  if (known.includes(field)) return
  throw new WayfolkError(
    'broken-file',
    `${owner} has no field ${describe(field)}. Its fields are ${listChoices(known)}.`,
  )
}
