import { basename } from 'node:path'
import { type Command, Option } from 'commander'
import { findRoute, type Point, type Route, WayfolkError, type World } from '../index.js'
import { checkDrawingPath, saveDrawing } from '../node/save-drawing.js'
import { addMapFlags, type MapFlags, openWorld } from './map-flags.js'
import { EXIT, printJson, printNote, printResult, showCount, showNumber, showPoint } from './output.js'
import { addPoint, parsePoint } from './parse.js'
import { answerScenario } from './route-queries.js'
import { addSearchFlags, prepareIfAsked, routeOptionsOf, type SearchFlags } from './search-flags.js'

interface RouteFlags extends MapFlags, SearchFlags {
  from?: Point
  to?: Point[]
  queries?: string
  json?: boolean
  out?: string
}

const HELP_FOOTER = `
Examples:
  wayfolk route maze.png --from 1,0 --to 39,40 --out route.png
  wayfolk route level.txt --from 0,0 --to 9,4 --legend '~=water:3' --json
  wayfolk route arena.map --queries arena.map.scen --prepare

Exit status: 0 done, 1 no route or a length that differs, 2 bad input.`

export function addRouteCommand(program: Command): void {
  const command = program
    .command('route')
    .description('find the shortest route through a map or a picture')
    .argument('<file>', 'a Moving AI map, a text map or a black-and-white PNG')
    .option('--from <x,y>', 'the start', parsePoint)
    .option('--to <x,y>', 'the goal; repeat it to take the cheapest of several', addPoint)
    .addOption(
      new Option('--queries <file>', 'answer a Moving AI scenario and compare with its lengths').conflicts([
        'from',
        'to',
        'out',
      ]),
    )
    .option('--json', 'print only the result, as JSON')
    .option('--out <file>', 'draw the route into an .svg or .png file')
    .addHelpText('after', HELP_FOOTER)
    .action(async (file: string, flags: RouteFlags) => {
      const { queries } = flags
      process.exitCode = await (queries === undefined ? answerQuery(file, flags) : answerScenario(file, queries, flags))
    })
  addSearchFlags(command)
  addMapFlags(command)
}

async function answerQuery(file: string, flags: RouteFlags): Promise<number> {
  const { from, to, out } = flags
  if (out !== undefined) await checkDrawingPath(out, file)
  const world = await openWorld(file, flags)
  if (from === undefined || to === undefined) throw missingEnds(world, flags)
  prepareIfAsked(world, flags)
  const route = findRoute(world, from, to.length === 1 ? to[0] : to, routeOptionsOf(flags))
  if (out !== undefined) {
    const { drawRoute } = await import('../draw/index.js')
    await saveDrawing(out, drawRoute(world, route, { from, to, title: `Route through ${basename(file)}` }))
  }
  if (flags.json) printJson(route)
  else printResult(describeRoute(route, world, flags))
  if (out !== undefined && !flags.json) printNote(`Drawn in ${out}`)
  return route.length === null ? EXIT.noRoute : EXIT.done
}

function missingEnds(world: World, { from, to }: RouteFlags): WayfolkError {
  const { columns, rows } = world.size
  const missing = [from === undefined ? '--from X,Y' : [], to === undefined ? '--to X,Y' : []].flat().join(' and ')
  return new WayfolkError(
    'invalid-argument',
    `Give ${missing}, or a scenario with --queries. The map is ${columns} × ${rows} cells.`,
  )
}

function describeRoute(route: Route, world: World, { scale, to = [] }: RouteFlags): string[] {
  if (route.length === null) return [`No route (${route.reason}). ${route.message}`]
  const { points, length, cost } = route
  const ends = `from ${showPoint(points[0])} to ${showPoint(points[points.length - 1])}`
  const goal = to.length > 1 ? `, for goal ${route.goalIndex + 1} of ${to.length}` : ''
  const meters = scale === undefined ? '' : ` (${showNumber(length * world.metersPerUnit)} m)`
  const turns = showCount(Math.max(0, points.length - 2), 'turn')
  return [
    `${route.status === 'found' ? 'Route' : 'Partial route'} ${ends}${goal}`,
    `length ${showNumber(length)}${meters}, cost ${showNumber(cost)}, ${turns}`,
    ...(route.startMoved ? ['The start was moved to the nearest spot that fits.'] : []),
    ...(route.status === 'partial' ? [route.message] : []),
  ]
}
