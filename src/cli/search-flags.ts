// The options of `findRoute` as flags.
import type { Command } from 'commander'
import { type Navigable, prepare, type RouteOptions, type TravelOptions } from '../index.js'
import { addCosts, addNames, parseNumber, parseSize } from './parse.js'

export interface SearchFlags extends RouteOptions {
  prepare?: boolean
}

export function addSearchFlags(command: Command): void {
  command
    .optionsGroup('The search:')
    .option('--movement <name>', 'orthogonal, diagonal or any-angle (default: diagonal; on polygons, any-angle)')
    .option('--cut-corners', 'let a diagonal step pass one blocked side cell')
    .option(
      '--algorithm <name>',
      'auto (the default), a-star, dijkstra, bidirectional, jump-point, breadth-first, wavefront, depth-first or depth-limited',
    )
    .option('--heuristic <name>', "A*'s estimate: manhattan, octile or euclidean")
    .option('--max-depth <count>', 'for depth-limited: the most steps in a route', parseNumber)
    .option('--radius <distance>', 'keep this far from every wall', parseNumber)
    .option('--footprint <columns>x<rows>', 'a unit of several cells, placed by its top left cell', parseSize)
    .option('--costs <entries>', 'other costs by terrain, such as water=3,mud=2', addCosts)
    .option('--speeds <entries>', 'speeds by terrain, such as road=2,mud=0.5; the cost is then the time', addCosts)
    .option('--forbid <names>', 'terrains and kinds of link not to use, such as water,stairs', addNames)
    .option('--closest', 'if the goal cannot be reached, go as near as possible')
    .option('--within <distance>', 'stop this near to the goal, with the goal in sight', parseNumber)
    .option('--smooth', 'straighten the route')
    .option('--fewest-turns', 'of the cheapest routes, take one with the fewest turns')
    .option('--budget <count>', 'the most nodes to expand', parseNumber)
    .option('--prepare', 'spend time first for faster answers; worth it for many queries')
}

export function routeOptionsOf(flags: SearchFlags): RouteOptions {
  const { algorithm, heuristic, maxDepth, closest, within, smooth, fewestTurns, budget } = flags
  return { ...travelOptionsOf(flags), algorithm, heuristic, maxDepth, closest, within, smooth, fewestTurns, budget }
}

export function prepareIfAsked(map: Navigable, flags: SearchFlags): void {
  if (flags.prepare) prepare(map, travelOptionsOf(flags))
}

function travelOptionsOf({
  movement,
  cutCorners,
  radius,
  footprint,
  costs,
  speeds,
  forbid,
}: SearchFlags): TravelOptions {
  return { movement, cutCorners, radius, footprint, costs, speeds, forbid }
}
