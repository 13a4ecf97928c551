import { basename, extname } from 'node:path'
import type { Command } from 'commander'
import { checkPositive } from '../base/check.js'
import type { CrowdRecorder } from '../draw/index.js'
import { WayfolkError } from '../index.js'
import { saveAnimation } from '../node/save-animation.js'
import { saveDrawing } from '../node/save-drawing.js'
import { checkNotInput, writeWholeFiles } from '../node/write-file.js'
import { type Cast, type CastFlags, castCrowd, castScenario } from './crowd-cast.js'
import { describeCrowd, runCrowd, Tracks } from './crowd-run.js'
import { addMapFlags, type MapFlags, openWorld } from './map-flags.js'
import { EXIT, printJson, printNote, printResult } from './output.js'
import { addCosts, addNames, addText, parseNumber } from './parse.js'
import { checkPictureName, isAnimation } from './picture-name.js'
import { ProgressLine } from './progress.js'

interface CrowdFlags extends MapFlags, CastFlags {
  seconds?: number
  json?: boolean
  out?: string
  tracks?: string
  interval?: number
}

/** In seconds: about one stride of a person. */
const USUAL_INTERVAL = 0.5

const HELP_FOOTER = `
Examples:
  wayfolk crowd plan.png --scale 0.05 --agents 200 --from 300,200 --to 20,310 --to 900,310 --out heat.png
  wayfolk crowd den520d.map --scenario den520d-random-1.scen --agents 500 --out run.gif --tracks tracks.csv

This is no certified evacuation model.
Exit status: 0 all arrived, 1 some did not, 2 bad input.`

export function addCrowdCommand(program: Command): void {
  const command = program
    .command('crowd')
    .description('send many agents to their goals at once, and measure how they get there')
    .argument('<file>', 'any map that route reads, except a graph')
    .option(
      '--from <where>',
      "they start round X,Y or a place; repeat it to split them (default: a maze's opening)",
      addText,
    )
    .option('--to <where>', "an exit; repeat it, and each takes the nearest (default: a maze's opening)", addText)
    .option('--scenario <file>', 'in place of --from and --to: a Moving AI scenario, walked cell by cell')
    .option('--agents <count>', 'how many take part (default: 100)', parseNumber)
    .option('--species <name>', 'what they are (default: human)')
    .option('--radius <distance>', "of each body (default: the species')", parseNumber)
    .option('--speed <distance>', "covered in a second (default: the species')", parseNumber)
    .option('--costs <entries>', 'other costs by terrain or kind of link, such as mud=3,stairs=40', addCosts)
    .option('--forbid <names>', 'terrains and kinds of link not to use, such as water,stairs', addNames)
    .option('--seed <number>', 'a whole number; the same seed gives the same run (default: 1)', parseNumber)
    .option(
      '--seconds <seconds>',
      'stop after this much simulated time (default: by the route and the count)',
      parseNumber,
    )
    .option('--json', 'print only the result, as JSON')
    .option('--out <file>', 'draw a heat map into an .svg or .png file, or the run into a .gif file')
    .option('--tracks <file>', "write every agent's positions into a .csv file")
    .option('--interval <seconds>', 'between two rows of an agent in the tracks (default: 0.5)', parseNumber)
    .addHelpText('after', HELP_FOOTER)
    .action(async (file: string, flags: CrowdFlags) => {
      process.exitCode = await simulate(file, flags)
    })
  addMapFlags(command)
}

async function simulate(file: string, flags: CrowdFlags): Promise<number> {
  const { out, scenario, interval = USUAL_INTERVAL } = flags
  await checkFlags(flags)
  const world = await openWorld(file, flags, 'but a crowd needs a map with walls. Use wayfolk route.')
  const cast = scenario === undefined ? castCrowd(world, flags) : await castScenario(world, scenario, flags)
  const recorder = out === undefined ? undefined : await recorderFor(cast, out)
  const tracks = flags.tracks === undefined ? undefined : { path: flags.tracks, rows: new Tracks(cast.group, interval) }
  const result = runCrowd(cast, flags.seconds ?? cast.patience, () => {
    recorder?.record()
    tracks?.rows.record()
  })
  if (out !== undefined && recorder !== undefined) await draw(out, recorder, `A crowd in ${basename(file)}`)
  if (tracks !== undefined) await writeWholeFiles([[tracks.path, tracks.rows.bytes]])
  if (flags.json) printJson(result)
  else {
    printResult(describeCrowd(result))
    if (out !== undefined) printNote(`Drawn in ${out}`)
    if (tracks !== undefined) printNote(`Tracks in ${tracks.path}`)
  }
  return result.status === 'done' ? EXIT.done : EXIT.noRoute
}

async function checkFlags({ out, tracks, interval, seconds, scenario }: CrowdFlags): Promise<void> {
  if (scenario !== undefined) await checkNotInput([out, tracks], scenario)
  checkPictureName(out)
  if (seconds !== undefined) checkPositive(seconds, '--seconds')
  if (interval !== undefined) checkPositive(interval, '--interval')
  if (tracks === undefined) {
    if (interval !== undefined)
      throw new WayfolkError('invalid-option', '--interval is for tracks. Add --tracks tracks.csv.')
    return
  }
  if (extname(tracks).toLowerCase() !== '.csv')
    throw new WayfolkError('unknown-format', `Tracks are written as CSV. End the name ${tracks} in .csv.`)
}

async function recorderFor({ group, radius }: Cast, out: string): Promise<CrowdRecorder> {
  const { CrowdRecorder } = await import('../draw/index.js')
  return new CrowdRecorder(group, { radius, maxFrames: isAnimation(out) ? undefined : 2 })
}

async function draw(out: string, recorder: CrowdRecorder, title: string): Promise<void> {
  const { drawCrowdFrames, drawHeatMap } = await import('../draw/index.js')
  if (isAnimation(out)) await saveAnimation(out, ProgressLine.counting(drawCrowdFrames(recorder, { title }), 'Frame'))
  else await saveDrawing(out, drawHeatMap(recorder, { title }))
}
