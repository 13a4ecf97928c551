// What the text of --from, --to and the like names on a map.
import { InvalidArgumentError } from 'commander'
import { describe, listChoices } from '../base/describe.js'
import { type Endpoint, type Graph, type Navigable, type Point, WayfolkError, World } from '../index.js'
import { pointOnGlobe } from './degrees.js'
import { parsePoint } from './parse.js'

/** A place's name or a node's id comes first, so that one may look like a point. */
export function endOf(map: Navigable, text: string, flag: string): Endpoint {
  return map instanceof World ? whereIn(map, text, flag) : nodeIn(map, text, flag)
}

/** A point without a floor lies on the floor `home`, which is by default the first. */
export function whereIn(world: World, text: string, flag: string, home = world.floors.at(0)): Point | string {
  const places = [...new Set(world.places.map(({ name }) => name))]
  if (places.includes(text) || world.state.places.has(text)) return text
  const orPlace = places.length > 0 ? ` Or name a place: ${listChoices(places)}.` : ''
  const point = pointOf(text, world, (advice) => invalidEnd(flag, text, advice + orPlace))
  if (world.kind === 'voxel' && point.z === undefined) throw invalidEnd(flag, text, 'This is a voxel map. Give X,Y,Z.')
  if (world.kind !== 'voxel' && point.z !== undefined) throw invalidEnd(flag, text, 'This map is flat. Give X,Y.')
  if (world.floors.length === 0 && point.floor !== undefined) {
    throw invalidEnd(flag, text, 'This map has no floors. Leave out the floor, or add some with --floor.')
  }
  return home === undefined ? point : { floor: home, ...point }
}

function nodeIn(graph: Graph, text: string, flag: string): Endpoint {
  const id = [text, ...(text.trim() === '' ? [] : [Number(text)])].find((candidate) => graph.hasNode(candidate))
  if (id !== undefined) return id
  return pointOf(text, graph, (advice) => {
    if (graph.projection !== undefined && text.includes(',')) return invalidEnd(flag, text, advice)
    const ids = graph.nodes().map((node) => String(node.id))
    return invalidEnd(flag, text, `The graph has no such node. Give a point as X,Y, or one of ${listChoices(ids)}.`)
  })
}

function pointOf(text: string, map: Navigable, refusal: (advice: string) => Error): Point {
  try {
    return map.projection === undefined ? parsePoint(text) : pointOnGlobe(text, map, map.projection)
  } catch (error) {
    throw error instanceof InvalidArgumentError ? refusal(error.message) : error
  }
}

function invalidEnd(flag: string, text: string, advice: string): WayfolkError {
  return new WayfolkError('invalid-argument', `${flag} ${describe(text)} is invalid. ${advice}`)
}
