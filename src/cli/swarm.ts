import { basename } from 'node:path'
import type { Command } from 'commander'
import type { SwarmRecorder } from '../draw/index.js'
import { Swarm, WayfolkError } from '../index.js'
import { saveAnimation } from '../node/save-animation.js'
import { saveDrawing } from '../node/save-drawing.js'
import { whereIn } from './ends.js'
import { addMapFlags, type MapFlags, openWorld } from './map-flags.js'
import { endsOf } from './openings.js'
import { EXIT, printJson, printNote, printResult, showCount, showNumber, showPoint } from './output.js'
import { parseNumber } from './parse.js'
import { checkPictureName, isAnimation } from './picture-name.js'
import { ProgressLine } from './progress.js'

interface SwarmFlags extends MapFlags {
  from?: string
  to?: string
  agents?: number
  seed?: number
  radius?: number
  speed?: number
  sight?: number
  tolerance?: number
  json?: boolean
  out?: string
  sensors?: boolean
}

/** Few enough for the progress to look alive. */
const STEPS_AT_ONCE = 20

const HELP_FOOTER = `
Examples:
  wayfolk swarm maze.png --out swarm.gif
  wayfolk swarm plan.png --from 40,60 --to 900,310 --agents 20 --seed 3 --out trails.png

Exit status: 0 all arrived, 1 the goal is unreachable or they gave up, 2 bad input.`

export function addSwarmCommand(program: Command): void {
  const command = program
    .command('swarm')
    .description('release agents that know nothing of a map, and let them find the goal together')
    .argument('<file>', 'a picture, or any flat map that route reads')
    .option('--from <where>', "the start: X,Y or a place's name (default: a maze's opening)")
    .option('--to <where>', "the goal (default: a maze's opening)")
    .option('--agents <count>', 'how many are released (default: 10)', parseNumber)
    .option('--seed <number>', 'a whole number; the same seed gives the same run (default: 1)', parseNumber)
    .option('--radius <distance>', "of each agent's body (default: by the corridors' width)", parseNumber)
    .option('--speed <distance>', 'covered in one step (default: half the radius)', parseNumber)
    .option('--sight <distance>', 'how far an agent senses (default: nine corridor widths)', parseNumber)
    .option('--tolerance <distance>', 'how far the lines that agents sense may stray from the walls', parseNumber)
    .option('--json', 'print only the result, as JSON')
    .option('--out <file>', 'draw trails and markers into an .svg or .png file, or the run into a .gif file')
    .option('--sensors', "with a .gif file: also draw the agents' sensors")
    .addHelpText('after', HELP_FOOTER)
    .action(async (file: string, flags: SwarmFlags) => {
      process.exitCode = await explore(file, flags)
    })
  addMapFlags(command)
}

async function explore(file: string, flags: SwarmFlags): Promise<number> {
  const { out } = flags
  checkPictureFlags(flags)
  const swarm = await release(file, flags)
  if (out === undefined) run(swarm, swarm)
  else {
    const { SwarmRecorder } = await import('../draw/index.js')
    const recorder = new SwarmRecorder(swarm, isAnimation(out) ? {} : { maxFrames: 2 })
    run(swarm, recorder)
    await draw(out, recorder, { title: `A swarm in ${basename(file)}`, sensors: flags.sensors })
  }
  if (flags.json) printJson(resultOf(swarm), swarm.world.projection)
  else printResult(describeSwarm(swarm, flags))
  if (out !== undefined && !flags.json) printNote(`Drawn in ${out}`)
  return swarm.status === 'done' ? EXIT.done : EXIT.noRoute
}

function checkPictureFlags({ out, sensors }: SwarmFlags): void {
  checkPictureName(out)
  if (sensors && !isAnimation(out ?? ''))
    throw new WayfolkError('invalid-option', '--sensors shows agents on their way. Add --out swarm.gif.')
}

async function release(file: string, flags: SwarmFlags): Promise<Swarm> {
  const { agents, seed, radius, speed, sight, tolerance } = flags
  const world = await openWorld(file, flags, 'but a swarm needs a map with walls. Use wayfolk route.')
  const ends = endsOf(world, { from: flags.from, to: flags.to === undefined ? undefined : [flags.to] }, '')
  const from = whereIn(world, ends.from, '--from')
  const to = whereIn(world, ends.to[0], '--to')
  return new Swarm(world, { from, to, agents, seed, radius, speed, sight, tolerance })
}

function run(swarm: Swarm, stepper: Swarm | SwarmRecorder): void {
  ProgressLine.during((progress) => {
    while (stepper.step(STEPS_AT_ONCE) === 'exploring') {
      progress.show(() => {
        const { steps, agents } = swarm
        return `Step ${steps}, ${agents.filter(({ arrived }) => arrived).length} of ${agents.length} arrived`
      })
    }
  })
}

async function draw(
  out: string,
  recorder: SwarmRecorder,
  options: { title: string; sensors?: boolean },
): Promise<void> {
  const { drawSwarm, drawSwarmFrames } = await import('../draw/index.js')
  if (isAnimation(out)) await saveAnimation(out, ProgressLine.counting(drawSwarmFrames(recorder, options), 'Frame'))
  else await saveDrawing(out, drawSwarm(recorder, options))
}

function resultOf(swarm: Swarm): Record<string, unknown> {
  const { status, from, to, radius, steps, firstArrival = null, lastArrival = null, explored, route } = swarm
  const counts = { agents: swarm.agents.length, markers: swarm.markers.length }
  return { status, from, to, radius, ...counts, steps, firstArrival, lastArrival, explored, route }
}

function describeSwarm(swarm: Swarm, { scale }: SwarmFlags): string[] {
  const { from, to, route, world } = swarm
  const agents = `${showCount(swarm.agents.length, 'agent')} of radius ${showNumber(swarm.radius)}`
  const explored = `${Math.round(100 * swarm.explored)}% explored, ${showCount(swarm.markers.length, 'marker')}`
  if (route === undefined) return []
  if (route.length === null)
    return [`No route (${route.reason}). ${route.message}`, `${agents}, ${showCount(swarm.steps, 'step')}, ${explored}`]
  const meters = scale === undefined ? '' : ` (${showNumber(route.length * world.metersPerUnit)} m)`
  return [
    `${agents} went from ${showPoint(from, world.projection)} to ${showPoint(to, world.projection)}`,
    `first arrival at step ${swarm.firstArrival}, last at step ${swarm.lastArrival}`,
    `${explored}, route of length ${showNumber(route.length)}${meters}`,
  ]
}
