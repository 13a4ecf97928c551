// The options of `withGravity` as flags.
import { type Command, InvalidArgumentError } from 'commander'
import { type GravityOptions, type Navigable, WayfolkError, World, withGravity } from '../index.js'
import { addNames, parseNumber } from './parse.js'

export interface GravityFlags extends Omit<GravityOptions, 'height'> {
  gravity?: boolean
  bodyHeight?: number
}

/** In cells: those of a platform game's usual hero. */
const USUAL_JUMP = { distance: 4, height: 2 }
const ABILITY_FLAGS = {
  bodyHeight: 'body-height',
  jump: 'jump',
  drop: 'drop',
  climb: 'climb',
  platforms: 'platforms',
  steps: 'steps',
}

export function addGravityFlags(command: Command): void {
  command
    .optionsGroup('Gravity, with sizes in cells:')
    .option('--gravity', 'walk, jump, drop and climb, in a side view or on voxels')
    .option('--body-height <cells>', 'the height of the body (default: 1)', parseHeight)
    .option('--jump <distance>,<height>', 'how far and how high it jumps; 0,0 for not at all (default: 4,2)', parseJump)
    .option('--drop <cells>', 'how far it may fall (default: any distance)', parseDrop)
    .option('--climb <names>', 'the terrains that are ladders (default: ladder, if the map has it)', addNames)
    .option(
      '--platforms <names>',
      'the terrains to stand on and jump through (default: platform, if the map has it)',
      addNames,
    )
    .option('--steps', 'walk up and down steps of one cell')
}

export function underGravityIfAsked(map: Navigable, flags: GravityFlags): Navigable {
  if (!flags.gravity) {
    const stray = Object.entries(ABILITY_FLAGS).find(([name]) => flags[name as keyof GravityFlags] !== undefined)
    if (stray === undefined) return map
    throw new WayfolkError('invalid-option', `--${stray[1]} is an ability under gravity. Add --gravity.`)
  }
  if (!(map instanceof World))
    throw new WayfolkError('unsupported', '--gravity is for maps of cells, and this is a graph. Give a level.')
  const ifKnown = (terrain: string): string[] => (map.terrains.some(({ name }) => name === terrain) ? [terrain] : [])
  const { bodyHeight, jump = USUAL_JUMP, drop = Infinity, steps } = flags
  const { climb = ifKnown('ladder'), platforms = ifKnown('platform') } = flags
  return withGravity(map, { height: bodyHeight, jump, drop, climb, platforms, steps })
}

function parseHeight(text: string): number {
  const cells = parseNumber(text)
  if (cells > 0) return cells
  throw new InvalidArgumentError('Give a number of cells above 0.')
}

function parseDrop(text: string): number {
  return text === 'Infinity' ? Infinity : parseNumber(text)
}

function parseJump(text: string): { distance: number; height: number } {
  const parts = text.split(/[,x]/)
  if (parts.length !== 2) throw new InvalidArgumentError('Give a distance and a height in cells, such as 4,2.')
  return { distance: parseNumber(parts[0]), height: parseNumber(parts[1]) }
}
