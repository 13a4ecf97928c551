// The ends that a command takes when none are given: a maze's openings.
import { listChoices } from '../base/describe.js'
import { type Navigable, type Place, WayfolkError, World } from '../index.js'
import { printNote, showCount, showPoint, showSpan } from './output.js'

const MOST_OPENINGS_SHOWN = 12

interface Ends {
  from?: string
  to?: string[]
}

/** Fills in both ends from two openings, or one end from the only one. `orElse` ends the advice if it cannot. */
export function endsOf(map: Navigable, { from, to }: Ends, orElse = ', or a scenario with --queries'): Required<Ends> {
  if (from !== undefined && to !== undefined) return { from, to }
  const openings = map instanceof World ? openingsOf(map) : []
  const wanted = from === undefined && to === undefined ? 2 : 1
  if (openings.length !== wanted) throw missingEnds(map, { from, to }, openings, orElse)
  printNote(`Note: Using the ${wanted === 2 ? 'two openings' : 'one opening'}: ${listOpenings(openings)}.`)
  return { from: from ?? openings[0].name, to: to ?? [openings[wanted - 1].name] }
}

export function openingsOf({ places }: World): Place[] {
  return places.filter(({ name }) => /^opening \d+$/.test(name))
}

function missingEnds(map: Navigable, { from, to }: Ends, openings: readonly Place[], orElse: string): WayfolkError {
  const missing = (form: string): string =>
    [from === undefined ? `--from ${form}` : [], to === undefined ? `--to ${form}` : []].flat().join(' and ')
  if (!(map instanceof World)) {
    return new WayfolkError(
      'invalid-argument',
      `Give ${missing('ID')}. The graph has ${showCount(map.nodeCount, 'node')}.`,
    )
  }
  const { polygons, places } = map
  if (polygons.length > 0 && openings.length === 0) {
    const orPlace = places.length > 0 ? ` Or name a place: ${listChoices(places.map(({ name }) => name))}.` : ''
    return new WayfolkError(
      'invalid-argument',
      `Give ${missing('X,Y')}. The map reaches ${showSpan(polygons)}.${orPlace}`,
    )
  }
  const { columns, rows, layers } = map.size
  const found =
    openings.length === 0 ? 'no opening' : `${showCount(openings.length, 'opening')}: ${listOpenings(openings)}`
  return new WayfolkError(
    'invalid-argument',
    `Give ${missing(layers === undefined ? 'X,Y' : 'X,Y,Z')}${orElse}. The map is ${[columns, rows, layers ?? []].flat().join(' × ')} cells. Found ${found}.`,
  )
}

function listOpenings(openings: readonly Place[]): string {
  const shown = openings
    .slice(0, MOST_OPENINGS_SHOWN)
    .map(({ name, position }) => `"${name}" at ${showPoint(position)}`)
  return shown.join(', ') + (openings.length > shown.length ? ', …' : '')
}
