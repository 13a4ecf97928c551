// What `wayfolk walk` tells a person.
import { describe } from '../base/describe.js'
import { appendTo } from '../base/maps.js'
import type { MindRoute, Route, World } from '../index.js'
import { showCount, showNumber, showPoint } from './output.js'

/** A longer chain of districts is cut in the middle. `--json` has it whole. */
const MOST_DISTRICTS_SHOWN = 8
const MOST_WAYS_SHOWN = 5

export function describeWalk(route: MindRoute, shortest: Route, { metersPerUnit, projection }: World): string[] {
  if (route.length === null) return [`No way (${route.reason}). ${route.message}`]
  const { points, legs, length, duration, districts, focalPoints, why } = route
  const modes = new Set(legs.map(({ mode }) => mode))
  const ends = `from ${showPoint(points[0], projection)} to ${showPoint(points[points.length - 1], projection)}`
  return [
    `${route.status === 'found' ? 'Walk' : 'Partial walk'} ${ends}`,
    `${showLength(length, metersPerUnit)} in ${Math.round(duration ?? 0)} s${compared(length, shortest)}`,
    ...(modes.size > 1 || !modes.has('walk') ? [`Legs: ${legs.map(({ mode }) => mode).join(', ')}`] : []),
    ...(route.startMoved ? ['The start was moved to the nearest spot that fits.'] : []),
    ...(route.status === 'partial' ? [route.message] : []),
    `It heads for ${showCount(focalPoints.length, 'focal point')}, through ${showCount(districts.length, 'district')}${districts.length > 0 ? ':' : ''}`,
    ...indented(shortened(namesOf(districts))),
    'Why:',
    ...indented(why.sentences),
  ]
}

/** With a `shortest` route, all had the same ends, so that their ways can be compared. */
export function describePopulation(routes: readonly MindRoute[], shortest: Route | undefined, world: World): string[] {
  const walked = routes.filter((route) => route.length !== null)
  const arrived = routes.filter(({ status }) => status === 'found').length
  const failure = routes.find(({ status }) => status !== 'found')
  const lines = [
    `${arrived} of ${routes.length} arrived`,
    ...(failure ? [`The first who did not: ${failure.message}`] : []),
  ]
  if (walked.length === 0) return lines
  const lengths = walked.map(({ length }) => length ?? 0).sort((a, b) => a - b)
  const [least, median, most] = [0, lengths.length >> 1, lengths.length - 1].map((at) => lengths[at])
  const span = `from ${showNumber(least)} to ${showNumber(most)}`
  lines.push(`median ${showLength(median, world.metersPerUnit)}${shortest ? compared(median, shortest) : ''}; ${span}`)
  return shortest === undefined ? lines : [...lines, ...describeWays(walked)]
}

/** The ways by their districts, the most taken first, each with the reason of the first who took it. */
function describeWays(routes: readonly MindRoute[]): string[] {
  const takers = new Map<string, MindRoute[]>()
  for (const route of routes) appendTo(takers, route.districts.map(({ name }) => name).join('\n'), route)
  const ways = [...takers.values()].sort((a, b) => b.length - a.length)
  const rest = ways.slice(MOST_WAYS_SHOWN).flat().length
  return [
    `${showCount(ways.length, 'way')} taken:`,
    ...indented([
      ...ways.slice(0, MOST_WAYS_SHOWN).map((way) => `${way.length} × ${way[0].why.sentences[0]}`),
      ...(rest > 0 ? [`${rest} × another`] : []),
    ]),
  ]
}

function showLength(length: number, metersPerUnit: number): string {
  return `length ${showNumber(length)}${metersPerUnit === 1 ? '' : ` (${showNumber(length * metersPerUnit)} m)`}`
}

function compared(length: number, shortest: Route): string {
  if (!shortest.length) return ''
  return `, ${(length / shortest.length).toFixed(2)}× the shortest route of ${showNumber(shortest.length)}`
}

function shortened(names: readonly string[]): readonly string[] {
  const half = MOST_DISTRICTS_SHOWN / 2
  if (names.length <= MOST_DISTRICTS_SHOWN + 1) return names
  return [...names.slice(0, half), `… ${names.length - MOST_DISTRICTS_SHOWN} more`, ...names.slice(-half)]
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`)
}

/** Neighbors that would be called alike are counted. */
function namesOf(districts: MindRoute['districts']): string[] {
  const runs: { name: string; count: number }[] = []
  for (const { name: given, description, tags } of districts) {
    const plain = description === describe(given) ? given : description
    const name = tags.length > 0 ? `${plain} (${tags.join(', ')})` : plain
    if (runs.at(-1)?.name === name) runs[runs.length - 1].count++
    else runs.push({ name, count: 1 })
  }
  return runs.map(({ name, count }) => (count > 1 ? `${name}, and ${count - 1} more there` : name))
}
