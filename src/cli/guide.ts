import { basename } from 'node:path'
import type { Command } from 'commander'
import { type Guide, type GuideEnd, guide, type World } from '../index.js'
import { checkDrawingPath, saveDrawing } from '../node/save-drawing.js'
import { whereIn } from './ends.js'
import { addMapFlags, type MapFlags, openWorld } from './map-flags.js'
import { EXIT, printJson, printNote, printResult, showCount } from './output.js'
import { parseNumber } from './parse.js'

interface GuideFlags extends MapFlags {
  from: string
  to: string
  stepFree?: boolean
  width?: number
  json?: boolean
  out?: string
}

const HELP_FOOTER = `
Examples:
  wayfolk guide building.json --from Lobby --to 2102
  wayfolk guide building.json --from Lobby --to toilets --step-free --out way.png
  wayfolk guide hotel.png --plan --place Desk=150,120 --from Desk --to 540,630 --json

Exit status: 0 done, 1 no way, 2 bad input.`

export function addGuideCommand(program: Command): void {
  const command = program
    .command('guide')
    .description('tell a visitor the way through a building, in a few steps')
    .argument('<file>', 'a building, a floor plan, or any flat map that route reads')
    .requiredOption('--from <where>', "the start: a place's name, X,Y or X,Y@FLOOR")
    .requiredOption('--to <where>', 'the goal; of a name on several floors, the nearest')
    .option('--step-free', 'avoid stairs, and doors too narrow for a wheelchair')
    .option('--width <meters>', 'the narrowest gap to pass (default: 0.5; step-free, 0.8)', parseNumber)
    .option('--json', 'print only the result, as JSON')
    .option('--out <file>', 'draw the route and its steps into an .svg or .png file')
    .addHelpText('after', HELP_FOOTER)
    .action(async (file: string, flags: GuideFlags) => {
      process.exitCode = await answer(file, flags)
    })
  addMapFlags(command)
}

async function answer(file: string, flags: GuideFlags): Promise<number> {
  const { out, stepFree, width } = flags
  if (out !== undefined) checkDrawingPath(out)
  const world = await openWorld(file, flags, 'but a guide needs a map with walls. Use wayfolk route.')
  const way = guide(world, endIn(world, flags.from, '--from'), endIn(world, flags.to, '--to'), { stepFree, width })
  if (out !== undefined) {
    const { drawGuide } = await import('../draw/index.js')
    await saveDrawing(out, drawGuide(world, way, { title: `From ${flags.from} to ${flags.to} in ${basename(file)}` }))
  }
  if (flags.json) printJson(way, world.projection)
  else printResult(linesOf(way))
  if (out !== undefined && !flags.json) printNote(`Drawn in ${out}`)
  return way.route.status === 'found' ? EXIT.done : EXIT.noRoute
}

/** Only numbers with a comma between them are a point, as a room's name is often a number. */
function endIn(world: World, text: string, flag: string): GuideEnd {
  return /^\s*[-+.\d][-+.\de]*\s*,\s*[-+.\d]/.test(text) ? whereIn(world, text, flag) : text
}

function linesOf({ route, steps, meters, seconds }: Guide): string[] {
  if (meters === null || seconds === null) return [`No way: ${route.message}`]
  const time = seconds < 45 ? 'under a minute' : `about ${showCount(Math.round(seconds / 60), 'minute')}`
  return [...steps.map(({ text }, at) => `${at + 1}. ${text}`), `${Math.round(meters)} m, ${time}`]
}
