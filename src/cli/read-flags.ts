// The flags that say how a picture, a drawing, a tile map or GeoJSON becomes walls. Each is the reading option of the same name.
import type { Command } from 'commander'
import type { ReadOptions } from '../formats/index.js'
import { addLegend, addText, parseNumber } from './parse.js'

const NAMES = [
  'threshold',
  'wallColor',
  'floorColor',
  'colorTolerance',
  'invert',
  'colors',
  'bodyRadius',
  'outside',
  'plan',
  'wallWidth',
  'page',
  'walls',
  'level',
  'world',
  'lonLat',
  'unknownGray',
] as const

export type ReadFlags = Pick<ReadOptions, (typeof NAMES)[number]>

export function addReadFlags(command: Command): void {
  command
    .optionsGroup('Pictures, PDF and DXF:')
    .option('--threshold <level>', 'auto (the default), local, alpha, or a level from 0 to 255', (text) =>
      /^[a-z]+$/i.test(text) ? text : parseNumber(text),
    )
    .option('--wall-color <color>', 'only this color is wall, such as #202020')
    .option('--floor-color <color>', 'only this color is floor')
    .option('--color-tolerance <level>', 'how far a pixel may be from a color, of 255', parseNumber)
    .option('--invert', 'swap wall and floor')
    .option('--colors <entries>', "terrains by color, such as '#0000ff=water:3'", addLegend)
    .option('--body-radius <pixels>', 'choose the cell size for a body of this radius', parseNumber)
    .option('--outside <name>', 'the margin round the drawing: auto (the default), open or closed')
    .option('--plan', 'a floor plan: walls, windows and the outside block, and doors and labels do not')
    .option('--wall-width <pixels>', 'with --plan: thinner strokes are no walls', parseNumber)
    .option('--page <number>', 'the page of a PDF, counted from 1', parseNumber)
    .optionsGroup('Tiled, LDtk and GeoJSON:')
    .option(
      '--walls <choice>',
      'what blocks, such as layer:Walls, property:solid, shapes or none; may be repeated',
      addText,
    )
    .option('--level <name>', 'the one LDtk level to read')
    .option('--world <name>', 'the LDtk world to read')
    .option('--lon-lat', 'GeoJSON or DIMACS holds longitude and latitude (default: if it looks so)')
    .option('--no-lon-lat', 'take its coordinates as plain x and y')
    .optionsGroup('ROS:')
    .option('--unknown-gray', 'gray 205 is unknown, as map savers mean it (the default)')
    .option('--no-unknown-gray', 'leave that gray to the thresholds')
}

export function readOptionsOf(flags: ReadFlags): ReadFlags {
  return Object.fromEntries(NAMES.filter((name) => flags[name] !== undefined).map((name) => [name, flags[name]]))
}
