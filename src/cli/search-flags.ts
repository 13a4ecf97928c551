// The options of `findRoute` as flags.
import type { Command } from 'commander'
import { prepare, type RouteOptions, type TravelOptions, type World } from '../index.js'
import { addCosts, addNames, parseNumber, parseSize } from './parse.js'

export interface SearchFlags extends RouteOptions {
  prepare?: boolean
}

export function addSearchFlags(command: Command): void {
  command
    .optionsGroup('The search:')
    .option('--movement <kind>', 'orthogonal or diagonal (default: diagonal)')
    .option('--cut-corners', 'let a diagonal step pass one blocked side cell')
    .option('--algorithm <name>', 'such as a-star, dijkstra or jump-point (default: auto, the fastest)')
    .option('--radius <distance>', 'keep this far from every wall', parseNumber)
    .option('--footprint <columns>x<rows>', 'a unit of several cells, placed by its top left cell', parseSize)
    .option('--costs <entries>', 'other costs by terrain, such as water=3,mud=2', addCosts)
    .option('--forbid <terrains>', 'terrains not to use, such as water,mud', addNames)
    .option('--closest', 'if the goal cannot be reached, go as near as possible')
    .option('--within <distance>', 'stop this near to the goal, with the goal in sight', parseNumber)
    .option('--smooth', 'straighten the route')
    .option('--fewest-turns', 'of the cheapest routes, take one with the fewest turns')
    .option('--budget <nodes>', 'the most nodes to expand', parseNumber)
    .option('--prepare', 'spend time first for faster answers; worth it for many queries')
}

export function routeOptionsOf(flags: SearchFlags): RouteOptions {
  const { algorithm, closest, within, smooth, fewestTurns, budget } = flags
  return { ...travelOptionsOf(flags), algorithm, closest, within, smooth, fewestTurns, budget }
}

export function prepareIfAsked(world: World, flags: SearchFlags): void {
  if (flags.prepare) prepare(world, travelOptionsOf(flags))
}

function travelOptionsOf({ movement, cutCorners, radius, footprint, costs, forbid }: SearchFlags): TravelOptions {
  return { movement, cutCorners, radius, footprint, costs, forbid }
}
