import { basename } from 'node:path'
import { type Command, Option } from 'commander'
import {
  directions,
  type Endpoint,
  findRoute,
  type Navigable,
  type Route,
  recordSearch,
  type SearchRecord,
  WayfolkError,
  World,
} from '../index.js'
import { checkDrawingPath, saveDrawing } from '../node/save-drawing.js'
import { writeWholeFiles } from '../node/write-file.js'
import { endOf } from './ends.js'
import { addGravityFlags, type GravityFlags, underGravityIfAsked } from './gravity-flags.js'
import { addMapFlags, type MapFlags, openMap } from './map-flags.js'
import { endsOf } from './openings.js'
import { EXIT, printJson, printNote, printResult, showCount, showNumber, showPoint } from './output.js'
import { addText } from './parse.js'
import { answerScenario } from './route-queries.js'
import { addSearchFlags, prepareIfAsked, routeOptionsOf, type SearchFlags } from './search-flags.js'

interface RouteFlags extends MapFlags, SearchFlags, GravityFlags {
  from?: string
  to?: string[]
  queries?: string
  json?: boolean
  out?: string
  showSearch?: boolean
  directions?: boolean
}

const HELP_FOOTER = `
Examples:
  wayfolk route maze.png --out route.png
  wayfolk route office.png --plan --from 850,300 --to 600,850 --radius 7
  wayfolk route level.txt --from 0,0 --to 9,4 --legend '~=water:3' --json
  wayfolk route level.txt --from 0,0 --to 9,4 --algorithm wavefront --show-search --out search.png
  wayfolk route level.ldtk --gravity --from Player --to Chest --jump 4,2 --out route.png
  wayfolk route park.geojson --from 10.7502,59.9101 --to Pond --out route.geojson
  wayfolk route city.gr --from 1 --to 5000 --directions
  wayfolk route arena.map --queries arena.map.scen --prepare

Exit status: 0 done, 1 no route or a length that differs, 2 bad input.`

export function addRouteCommand(program: Command): void {
  const command = program
    .command('route')
    .description('find the shortest route through a map, a picture or a graph')
    .argument(
      '<file>',
      'a picture, a ROS, Tiled, LDtk, Moving AI or text map, a matrix, GeoJSON, a saved world, or a graph',
    )
    .option(
      '--from <where>',
      "the start: X,Y, X,Y,Z, X,Y@FLOOR, a place's name or a node's id (default: a maze's opening)",
    )
    .option('--to <where>', 'the goal; repeat it to take the cheapest of several', addText)
    .addOption(
      new Option('--queries <file>', 'answer a Moving AI scenario and compare with its lengths').conflicts([
        'from',
        'to',
        'out',
        'showSearch',
        'directions',
        'gravity',
      ]),
    )
    .option('--json', 'print only the result, as JSON')
    .option('--out <file>', 'draw the route into an .svg or .png file, or save it as .geojson')
    .option('--show-search', 'with --out: also draw what the search explored')
    .option('--directions', 'also give the route as steps to follow')
    .addHelpText('after', HELP_FOOTER)
    .action(async (file: string, flags: RouteFlags) => {
      const { queries } = flags
      process.exitCode = await (queries === undefined ? answerQuery(file, flags) : answerScenario(file, queries, flags))
    })
  addSearchFlags(command)
  addGravityFlags(command)
  addMapFlags(command)
}

async function answerQuery(file: string, flags: RouteFlags): Promise<number> {
  const { out } = flags
  const isDrawn = out !== undefined && !/\.geojson$/i.test(out)
  if (isDrawn) checkDrawingPath(out)
  else if (flags.showSearch)
    throw new WayfolkError('invalid-option', '--show-search draws a picture. Add --out search.png or --out search.svg.')
  const map = underGravityIfAsked(await openMap(file, flags, [out]), flags)
  const ends = endsOf(map, flags)
  const from = endOf(map, ends.from, '--from')
  const goals = ends.to.map((text) => endOf(map, text, '--to'))
  const to = goals.length === 1 ? goals[0] : goals
  prepareIfAsked(map, flags)
  const record = flags.showSearch ? recordSearch(map, from, to, routeOptionsOf(flags)) : undefined
  const route = record?.route ?? findRoute(map, from, to, routeOptionsOf(flags))
  const steps = flags.directions ? directions(map, route) : undefined
  if (out !== undefined && !isDrawn) await writeWholeFiles([[out, geoJsonOfRoute(route, map)]])
  if (isDrawn)
    await draw(out, map, record ?? route, { from, to: goals, title: `Route through ${basename(file)}` }, flags)
  if (flags.json) printJson({ ...route, directions: steps }, map.projection)
  else
    printResult([
      ...describeRoute(route, map, flags),
      ...describeSearch(record),
      ...(steps ?? []).map(({ text }) => text),
    ])
  if (out !== undefined && !flags.json) printNote(`${isDrawn ? 'Drawn in' : 'Written to'} ${out}`)
  return route.length === null ? EXIT.noRoute : EXIT.done
}

async function draw(
  out: string,
  map: Navigable,
  result: Route | SearchRecord,
  marks: { from: Endpoint; to: Endpoint[]; title: string },
  { yAxis }: RouteFlags,
): Promise<void> {
  const { drawRoute, drawSearch } = await import('../draw/index.js')
  const options = map instanceof World ? marks : { ...marks, yAxis }
  await saveDrawing(out, 'visits' in result ? drawSearch(map, result, options) : drawRoute(map, result, options))
}

/** One line, or none if there is no route. */
function geoJsonOfRoute({ status, points, length, cost }: Route, { projection }: Navigable): string {
  const line = points.length === 1 ? [points[0], points[0]] : points
  const coordinates = line.map(projection?.toLonLat ?? (({ x, y, z }) => (z ? [x, y, z] : [x, y])))
  const floors = line[0]?.floor === undefined ? undefined : line.map(({ floor }) => floor)
  const feature = {
    type: 'Feature',
    properties: { status, length, cost, floors },
    geometry: { type: 'LineString', coordinates },
  }
  return `${JSON.stringify({ type: 'FeatureCollection', features: length === null ? [] : [feature] })}\n`
}

function describeSearch(record: SearchRecord | undefined): string[] {
  if (record === undefined) return []
  const expanded = record.visits.filter((visit) => visit.expanded).length
  return [`${showCount(expanded, 'node')} expanded, ${record.visits.length - expanded} left on the frontier`]
}

function describeRoute(
  route: Route,
  map: Navigable,
  { scale, radius = 0, to = [], gravity = false }: RouteFlags,
): string[] {
  if (route.length === null) return [`No route (${route.reason}). ${route.message}`]
  const { points, nodes, length, cost } = route
  const nameOf = (index: number): string =>
    nodes === undefined ? showPoint(points[index], map.projection) : `node ${nodes[index]}`
  const ends = `from ${nameOf(0)} to ${nameOf(points.length - 1)}`
  const goal = to.length > 1 ? `, for goal ${route.goalIndex + 1} of ${to.length}` : ''
  const meters = scale !== undefined ? ` (${showNumber(length * map.metersPerUnit)} m)` : map.projection ? ' m' : ''
  return [
    `${route.status === 'found' ? 'Route' : 'Partial route'} ${ends}${goal}`,
    `length ${showNumber(length)}${meters}, cost ${showNumber(cost)}, ${countParts(route, map, radius, gravity)}`,
    ...(route.startMoved ? ['The start was moved to the nearest spot that fits.'] : []),
    ...(route.status === 'partial' ? [route.message] : []),
  ]
}

function countParts(route: Route, map: Navigable, radius: number, isUnderGravity: boolean): string {
  const { legs, nodes } = route
  if (nodes !== undefined) return showCount(nodes.length, 'node')
  if (isUnderGravity) {
    const modes = [...new Set(legs.map(({ mode }) => mode))]
    return modes.map((mode) => showCount(legs.filter((leg) => leg.mode === mode).length, mode)).join(', ')
  }
  const walked = legs.filter(({ link }) => link === undefined)
  // A body goes round a corner on an arc of many points, which the directions count as one turn.
  const count =
    radius > 0
      ? directions(map, route).filter(({ kind }) => kind === 'turn').length
      : walked.reduce((sum, { start, end }) => sum + Math.max(0, end - start - 1), 0)
  const turns = showCount(count, 'turn')
  return walked.length === legs.length ? turns : `${turns}, ${showCount(legs.length - walked.length, 'link')}`
}
