import { basename } from 'node:path'
import { type Command, InvalidArgumentError } from 'commander'
import { checkWholeNumber } from '../base/check.js'
import { Mind, type MindOptions, population, type Route, WayfolkError, type World } from '../index.js'
import { checkDrawingPath, saveDrawing } from '../node/save-drawing.js'
import { whereIn } from './ends.js'
import { addMapFlags, type MapFlags, openWorld } from './map-flags.js'
import { endsOf, openingsOf } from './openings.js'
import { EXIT, printJson, printNote, printResult } from './output.js'
import { addText, isJson, parseJsonObject, parseNumber } from './parse.js'
import { mapWithProgress } from './progress.js'
import { type CommandTrip, randomTrips } from './trips.js'
import { describePopulation, describeWalk } from './walk-text.js'

interface WalkFlags extends MapFlags, Pick<MindOptions, 'species' | 'seed' | 'sight' | 'knowledge'> {
  from?: string
  to?: string[]
  people?: number
  closest?: boolean
  json?: boolean
  out?: string
}

const HELP_FOOTER = `
Examples:
  wayfolk walk hotel.png --plan --scale 0.04 --from 150,120 --to 540,630 --out walk.png
  wayfolk walk level.txt --from 0,0 --to 19,4 --district Cellar=9,4:dangerous --species cat
  wayfolk walk level.txt --from 0,0 --to 19,4 --knowledge none --sight 5 --json
  wayfolk walk park.geojson --lon-lat --people 200 --out desire-lines.png

Exit status: 0 done, 1 no way for someone, 2 bad input.`

export function addWalkCommand(program: Command): void {
  const command = program
    .command('walk')
    .description('let a person or an animal choose a way, and tell why')
    .argument('<file>', 'a picture, or any flat map that route reads')
    .option('--from <where>', "the start: X,Y, X,Y@FLOOR or a place's name (default: a maze's opening)")
    .option('--to <where>', 'the goal; repeat it to take the nearest of several', addText)
    .option(
      '--species <name>',
      'human (the default), dog, cat, mouse, duck, tactical, or your own as JSON',
      parseSpecies,
    )
    .option('--seed <number>', 'a whole number; the same seed gives the same walk (default: 1)', parseNumber)
    .option('--sight <distance>', 'how far it sees, in world units (default: 30 meters)', parseNumber)
    .option('--knowledge <share>', 'how much of the map it knows: full (the default), none, or 0 to 1', parseKnowledge)
    .option('--people <count>', 'let many varied characters walk; without ends, between random spots', parseNumber)
    .option('--closest', 'if the goal cannot be reached, go as near as possible')
    .option('--json', 'print only the result, as JSON')
    .option('--out <file>', 'draw the walk, or the desire lines of many, into an .svg or .png file')
    .addHelpText('after', HELP_FOOTER)
    .action(async (file: string, flags: WalkFlags) => {
      process.exitCode = await answer(file, flags)
    })
  addMapFlags(command)
}

async function answer(file: string, flags: WalkFlags): Promise<number> {
  const { out, people } = flags
  if (out !== undefined) checkDrawingPath(out)
  if (people !== undefined) checkWholeNumber(people, 1, '--people')
  const world = await openWorld(file, flags, 'but a mind needs a map with walls. Use wayfolk route.')
  if (world.kind === 'voxel')
    throw new WayfolkError('unsupported', 'wayfolk walk is for flat maps, not voxels. Use wayfolk route --gravity.')
  const routes = await (people === undefined ? walkOne(world, file, flags) : walkMany(world, file, people, flags))
  if (out !== undefined && !flags.json) printNote(`Drawn in ${out}`)
  return routes.some(({ length }) => length === null) ? EXIT.noRoute : EXIT.done
}

async function walkOne(world: World, file: string, flags: WalkFlags): Promise<Route[]> {
  const mind = new Mind(world, mindOptionsOf(flags))
  const trip = tripOf(world, flags)
  const route = mind.walk(trip.from, trip.to, { closest: flags.closest })
  const shortest = mind.shortest(trip.from, trip.to, { closest: flags.closest })
  if (flags.out !== undefined) {
    const { drawMind } = await import('../draw/index.js')
    await saveDrawing(flags.out, drawMind(mind, { ...trip, route, shortest, title: `A walk in ${basename(file)}` }))
  }
  if (flags.json) printJson({ ...route, radius: mind.radius, shortest }, world.projection)
  else printResult(describeWalk(route, shortest, world))
  return [route]
}

async function walkMany(world: World, file: string, count: number, flags: WalkFlags): Promise<Route[]> {
  const options = mindOptionsOf(flags)
  const typical = new Mind(world, { ...options, knowledge: 'full' })
  const isRoaming = flags.from === undefined && flags.to === undefined && openingsOf(world).length !== 2
  const common = isRoaming ? undefined : tripOf(world, flags)
  const shortest = common && typical.shortest(common.from, common.to, { closest: flags.closest })
  const nextTrip = common === undefined ? randomTrips(typical, flags.seed) : () => common
  const walks = mapWithProgress(population(count, { species: flags.species, seed: flags.seed }), 'walks', (walker) => {
    const { from, to } = nextTrip()
    const route = new Mind(world, { ...options, ...walker }).walk(from, to, { closest: flags.closest })
    return { walker, from, to, route }
  })
  const routes = walks.map(({ route }) => route)
  if (flags.out !== undefined) {
    const { drawDesireLines } = await import('../draw/index.js')
    const title = `Desire lines in ${basename(file)}`
    await saveDrawing(flags.out, drawDesireLines(world, routes, { ...common, shortest, title }))
  }
  if (flags.json) printJson({ walks, radius: typical.radius, shortest: shortest ?? null }, world.projection)
  else printResult(describePopulation(routes, shortest, world))
  return routes
}

function mindOptionsOf({ species, seed, sight, knowledge }: WalkFlags): MindOptions {
  return { species, seed, sight, knowledge }
}

function tripOf(world: World, flags: WalkFlags): CommandTrip {
  const ends = endsOf(world, flags, '')
  const goals = ends.to.map((text) => whereIn(world, text, '--to'))
  return { from: whereIn(world, ends.from, '--from'), to: goals.length === 1 ? goals[0] : goals }
}

function parseSpecies(text: string): unknown {
  return isJson(text) ? parseJsonObject(text) : text
}

function parseKnowledge(text: string): MindOptions['knowledge'] {
  if (text === 'full' || text === 'none') return text
  if (/^[\d.+-]/.test(text)) return parseNumber(text)
  throw new InvalidArgumentError('Give full, none, or a share from 0 to 1.')
}
