// The flags of every command that reads a map.
import { type Command, Option } from 'commander'
import { checkPositive } from '../base/check.js'
import type { Legend, Point, World } from '../index.js'
import { loadWorld } from '../node/index.js'
import { printNote } from './output.js'
import { addLegend, parseNumber, parsePoint } from './parse.js'

export interface MapFlags {
  legend?: Legend
  cellSize?: number
  origin?: Point
  yAxis?: 'down' | 'up'
  scale?: number
  cells?: boolean
}

export function addMapFlags(command: Command): void {
  command
    .optionsGroup('The map:')
    .option('--legend <entries>', "what symbols stand for, such as '~=water:3,T=wall'", addLegend)
    .option('--cell-size <units>', 'the side of a cell in world units (default: 1)', parseNumber)
    .option('--origin <x,y>', 'the outer corner of the first cell', parsePoint)
    .addOption(new Option('--y-axis <direction>', 'where y points (default: down)').choices(['down', 'up']))
    .option('--scale <meters>', 'meters in one world unit', parseNumber)
    .option('--cells', 'points, distances and results are in cells, counted from the top left')
}

/** Loads the map and prints its notes. With `--cells` the world's unit is the cell, so that messages count cells too. */
export async function openWorld(file: string, flags: MapFlags): Promise<World> {
  const { legend, cellSize, origin, yAxis, scale } = flags
  const world = await loadWorld(file, flags.cells ? { legend, scale } : { legend, scale, cellSize, origin, yAxis })
  if (flags.cells && cellSize !== undefined) {
    checkPositive(cellSize, 'cellSize')
    if (scale !== undefined) world.metersPerUnit = scale * cellSize
  }
  for (const note of world.notes) printNote(`Note: ${note}`)
  return world
}
